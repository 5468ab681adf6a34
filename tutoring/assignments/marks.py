"""Each student's standing with each question of some sets, in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import Min

from axiom.accounts.models import Member
from knowledge.bank.models import Exercise
from tutoring.assignments.columns import Column, columns_of
from tutoring.assignments.models import Assignee
from tutoring.chat.models import Attempt, ProblemSet, Progress
from tutoring.chat.progress.standings import WORK_FIELDS, Standing, count_parts, standing_with
from tutoring.practice.models import Task
from tutoring.practice.planning import Kind

_RIGHT = (Task.Outcome.ALONE, Task.Outcome.HELPED, Task.Outcome.RETRIED)
_TROUBLE = 3  # questions in a row not answered alone, on the way to mastery
_TASK_FIELDS = (
    "id",
    "slot_id",
    "round__member_id",
    "outcome",
    "had_help",
    "wrong_tries",
    "finished_at",
    "left_mastered",
    "working_followed",
    "saved_answer",
)


@dataclass(frozen=True, slots=True)
class Cell:
    standing: Standing = Standing.NOT_STARTED
    is_late: bool = False
    task_id: UUID | None = None  # the latest. Work in the chat has none
    is_missed: bool = False  # its last question ended without a right answer
    is_saved: bool = False  # a test's answer, which is not marked until the test closes
    needs_marking: bool = False  # a test's answer that Axiom could not judge
    working_followed: bool | None = None  # False if working was due, and Axiom could follow none

    @property
    def is_done(self) -> bool:
        """Nothing is left that the student has to do."""
        is_left = self.standing is Standing.NOT_STARTED or self.standing.is_unfinished
        return not is_left or self.is_missed or self.is_saved or self.needs_marking


_NOT_STARTED = Cell()


@dataclass(frozen=True)
class Row:
    member: Member
    cells: list[Cell]  # one for each column
    due_at: datetime | None  # theirs, if they were given longer
    score: int
    out_of: int  # withdrawn entries count for nobody
    left: int

    @property
    def has_started(self) -> bool:
        return any(cell.standing is not Standing.NOT_STARTED for cell in self.cells)

    @property
    def is_late(self) -> bool:
        return any(cell.is_late for cell in self.cells)


@dataclass(frozen=True)
class Sheet:
    problem_set: ProblemSet
    columns: list[Column]
    rows: list[Row]  # of those members whom the set is for, in their order


def sheet(problem_set: ProblemSet, members: Sequence[Member]) -> Sheet:
    return sheets([problem_set], members)[0]


def sheets(sets: Sequence[ProblemSet], members: Sequence[Member]) -> list[Sheet]:
    columns = columns_of(sets)
    own = Assignee.objects.filter(problem_set__in=sets, member__in=members)
    dates = {(s, m): due for s, m, due in own.values_list("problem_set", "member", "due_at")}
    in_chat = [c.entry for each in columns.values() for c in each if c.entry and not c.slot]
    chat, tasks = _chat_work(in_chat, members), _tasks(sets, members)

    def row(problem_set: ProblemSet, member: Member) -> Row:
        due = due_for(problem_set, dates.get((problem_set.pk, member.pk)))
        cells, counted = [], []
        for column in columns[problem_set.pk]:
            cell = _NOT_STARTED
            if column.slot and (done := tasks.get((member.pk, column.slot.pk))):
                to_mastery = problem_set.until_mastered and bool(column.slot.skill)
                cell = _cell(done, None if problem_set.is_test else due, to_mastery)
            elif not column.slot and column.entry and (member.pk, column.entry.pk) in chat:
                standing, solved_at = chat[member.pk, column.entry.pk]
                cell = Cell(standing, bool(due and solved_at and solved_at > due))
            cells.append(cell)
            if not column.is_withdrawn:
                counted.append(cell)
        score = sum(cell.standing.earns_credit for cell in counted)
        return Row(member, cells, due, score, len(counted), sum(not c.is_done for c in counted))

    return [
        Sheet(
            each,
            columns[each.pk],
            [row(each, m) for m in members if not each.is_for_some or (each.pk, m.pk) in dates],
        )
        for each in sets
    ]


def due_for(problem_set: ProblemSet, extended_to: datetime | None) -> datetime | None:
    """An extension never leaves a student with less time than the class."""
    due = problem_set.due_at
    return max(due, extended_to) if due and extended_to else due


def _tasks(
    sets: Sequence[ProblemSet], members: Sequence[Member]
) -> dict[tuple[int, int], list[Any]]:
    tasks = Task.objects.filter(
        round__problem_set__in=sets,
        round__member__in=members,
        round__kind__in=[Kind.HOMEWORK, Kind.TEST],
    )
    found = defaultdict(list)
    rows: Any = tasks.values_list(*_TASK_FIELDS, named=True)
    for task in rows:
        found[task.round__member_id, task.slot_id].append(task)
    return found


def _cell(tasks: Sequence[Any], due: datetime | None, to_mastery: bool) -> Cell:
    """A fresh variant of a missed question earns its credit, as solved with help."""
    last = tasks[-1]
    for task in tasks:
        if task.left_mastered if to_mastery else task.outcome in _RIGHT:
            is_alone = to_mastery or (task is tasks[0] and not task.had_help)
            return Cell(
                Standing.ALONE if is_alone else Standing.HELPED,
                is_late=bool(due and task.finished_at > due),
                task_id=task.id,
                working_followed=task.working_followed,
            )
    if last.outcome == Task.Outcome.UNSURE:
        return Cell(Standing.IN_PROGRESS, task_id=last.id, needs_marking=True)
    if to_mastery:
        lately = [task.outcome for task in tasks if task.outcome][-_TROUBLE:]
        is_stuck = len(lately) == _TROUBLE and Task.Outcome.ALONE not in lately
    else:
        is_stuck = bool(tasks[0].outcome or last.wrong_tries)
    is_missed = bool(last.outcome) and not to_mastery
    return Cell(
        Standing.STUCK if is_stuck else Standing.IN_PROGRESS,
        is_late=bool(is_missed and due and tasks[0].finished_at > due),
        task_id=last.id,
        is_missed=is_missed,
        is_saved=bool(last.saved_answer and not last.outcome),
    )


def _chat_work(
    entries: Sequence[Exercise], members: Sequence[Member]
) -> dict[tuple[int, UUID], tuple[Standing, datetime | None]]:
    """By member and entry: the standing, and when its last part was first answered rightly."""
    if not entries:
        return {}
    found = defaultdict(list)
    progress = Progress.objects.filter(exercise__in=entries, member__in=members)
    rows: Any = progress.values_list("member_id", "exercise_id", *WORK_FIELDS, named=True)
    for part in rows:
        found[part.member_id, part.exercise_id].append(part)
    who, what = "problem__conversation__member", "problem__exercise"
    right = Attempt.objects.filter(
        final=True, result=Attempt.Result.CORRECT, **{f"{who}__in": members, f"{what}__in": entries}
    )
    firsts = right.values_list(who, what, "part").annotate(at=Min("created_at")).order_by("at")
    solved_at = {(member, entry): at for member, entry, _, at in firsts}
    parts = {e.pk: count_parts(e.solution.content.draft) if e.solution else 1 for e in entries}
    return {
        key: (standing_with(work, parts[key[1]]), solved_at.get(key)) for key, work in found.items()
    }
