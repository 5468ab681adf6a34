"""How a set stands for one student, for Today, the list of sets and the set's own page."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property

from django.utils import timezone

from axiom.accounts.models import Member
from tutoring.assignments import marks
from tutoring.assignments.columns import Column
from tutoring.chat.models import ProblemSet
from tutoring.practice import embargo
from tutoring.practice.models import Round
from tutoring.practice.places import Place, places_in
from tutoring.practice.planning import Kind

_REMINDED_FOR = timedelta(days=14)  # after which late work leaves Today, and stays in the list


@dataclass(frozen=True)
class Work:
    problem_set: ProblemSet
    columns: list[Column]
    row: marks.Row
    rounds: dict[str, Round]  # by kind

    @property
    def sitting(self) -> Round | None:
        return self.rounds.get(Kind.TEST)

    @property
    def is_past_due(self) -> bool:
        return bool(self.row.due_at and self.row.due_at <= timezone.now())

    @property
    def stage(self) -> str:
        if not self.problem_set.is_test:
            return "to_do" if self.row.left else "done"
        if not (sitting := self.sitting):
            return "not_sat" if self.is_past_due else "to_sit"
        if sitting.marked_at:
            return "to_correct" if self.corrections_left and not self.is_held_back else "marked"
        return "sitting" if sitting.is_being_sat else "handed_in"

    @cached_property
    def is_held_back(self) -> bool:
        """They have their marks, but a classmate has still to sit the test."""
        is_marked = self.sitting and self.sitting.marked_at
        return bool(is_marked) and embargo.is_still_to_be_sat(self.problem_set)

    @property
    def done(self) -> int:
        return self.row.out_of - self.row.left

    @property
    def has_boxes_left(self) -> bool:
        """Whatever else is left is worked in the chat."""
        pairs = zip(self.columns, self.row.cells, strict=True)
        return any(each.slot and not (each.is_withdrawn or cell.is_done) for each, cell in pairs)

    @cached_property
    def corrections(self) -> list[Place]:
        if not (self.sitting and self.sitting.marked_at):
            return []
        unbegun = Round(problem_set=self.problem_set, member=self.row.member, kind=Kind.CORRECTIONS)
        return places_in(self.rounds.get(Kind.CORRECTIONS, unbegun))

    @property
    def corrections_left(self) -> int:
        return sum(place.state == "to_do" for place in self.corrections)


def work_of(member: Member, sets: Sequence[ProblemSet]) -> list[Work]:
    theirs = list(Round.objects.filter(member=member, problem_set__in=sets))
    return [
        Work(
            sheet.problem_set,
            sheet.columns,
            sheet.rows[0],
            {r.kind: r for r in theirs if r.problem_set_id == sheet.problem_set.pk},
        )
        for sheet in marks.sheets(sets, [member])
        if sheet.rows
    ]


def to_do(member: Member, sets: Sequence[ProblemSet]) -> list[Work]:
    """What is left to do, the most pressing first."""
    since = timezone.now() - _REMINDED_FOR
    running = [each for each in sets if each.is_test or each.is_running]
    works = [
        work
        for work in work_of(member, running)
        if (work.row.due_at or since) >= since
        and work.stage in ("to_do", "to_sit", "sitting", "to_correct")
        and work.row.out_of
    ]

    def urgency(work: Work) -> tuple[bool, bool, str]:
        due: datetime | None = work.row.due_at
        by = due or work.problem_set.solutions_open_on
        return work.stage != "sitting", not by, by.isoformat() if by else ""

    return sorted(works, key=urgency)
