"""Each student's standing with each question of some sets, in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import compress
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Case, Count, Exists, Max, Min, OuterRef, Q, QuerySet, When
from django.utils import timezone

from axiom.accounts.models import Member
from axiom.courses.access import students_by_name
from axiom.courses.models import Course
from knowledge.bank.access import with_decision
from knowledge.bank.models import Exercise
from tutoring.assignments.columns import Column, columns_of
from tutoring.assignments.models import Assignee
from tutoring.chat.models import Attempt, ProblemSet, Progress, SetProblem
from tutoring.chat.progress.standings import WORK_FIELDS, Standing, count_parts, standing_with
from tutoring.practice import models as practice
from tutoring.practice.models import Round, Slot, Task
from tutoring.practice.planning import Kind

_Ends = dict[tuple[UUID | None, int], datetime | None]  # by test and member
_TROUBLE = 3  # questions in a row not answered alone, on the way to mastery
_TASK_FIELDS = (
    "id",
    "slot_id",
    "round__member_id",
    "round__kind",
    "outcome",
    "had_help",
    "is_untouched",
    "wrong_tries",
    "finished_at",
    "left_mastered",
    "working_followed",
    "saved_answer",
    "after_solution",
)


@dataclass(frozen=True, slots=True)
class Cell:
    standing: Standing = Standing.NOT_STARTED
    is_late: bool = False
    task_id: UUID | None = None  # the latest. Work in the chat has none
    is_missed: bool = False  # its last question ended without a right answer
    is_saved: bool = False  # a test's answer, which is not marked until the test closes
    needs_marking: bool = False  # an answer that Axiom could not judge
    working_followed: bool | None = None  # False if working was due, and Axiom could follow none
    solved_at: datetime | None = None
    is_retried: bool = False  # solved in a box, after a wrong answer

    @property
    def label(self) -> str:
        if self.needs_marking:
            return "For you to mark"
        if self.is_saved:
            return "Answered, not marked yet"
        if self.is_missed and self.standing is not Standing.AFTER_SOLUTION:
            return "Not solved"
        return str(self.standing.label)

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
    is_finished: bool  # nothing is left, or their test is over with some unanswered
    is_marked: bool  # False for a test that they have not sat, or that has yet to close
    earned_at: datetime | None  # when they gave the last answer that counts

    @property
    def standings(self) -> list[Standing]:
        return [cell.standing for cell in self.cells]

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


class Size(NamedTuple):
    """One of these changes whenever a question is added, removed or withdrawn."""

    questions: int = 0  # that count
    newest: int = 0  # the last problem's id, plus the last slot's


def sizes(sets: QuerySet[ProblemSet]) -> defaultdict[UUID, Size]:
    """What each set is out of, for many sets at once and without reading their entries."""
    entries = with_decision(Exercise.objects.filter(pk=OuterRef("exercise"), retired=False))
    undecided = Q(decision=None) & ~Q(solution__checks_passed=False)
    usable = entries.filter(undecided | Q(decision=True), solution__isnull=False)
    found: defaultdict[UUID, Size] = defaultdict(Size)
    for questions in (SetProblem.objects.filter(Exists(usable)), Slot.objects.filter(problem=None)):
        groups = questions.filter(problem_set__in=sets).order_by().values_list("problem_set")
        for pk, count, last in groups.annotate(Count("pk"), Max("pk")):
            found[pk] = Size(found[pk].questions + count, found[pk].newest + last)
    return found


def class_of(course: Course) -> list[Member]:
    """The course's students, in the order of their names."""
    return list(students_by_name(course))


def class_sheet(problem_set: ProblemSet) -> Sheet:
    return sheet(problem_set, class_of(problem_set.course))


def sheet(problem_set: ProblemSet, members: Sequence[Member]) -> Sheet:
    return sheets([problem_set], members)[0]


def sheets(sets: Sequence[ProblemSet], members: Sequence[Member]) -> list[Sheet]:
    columns = columns_of(sets)
    own = Assignee.objects.filter(problem_set__in=sets, member__in=members)
    dates = {(s, m): due for s, m, due in own.values_list("problem_set", "member", "due_at")}
    in_chat = [c.entry for each in columns.values() for c in each if c.entry and not c.slot]
    chat, tasks = _chat_work(in_chat, members), _tasks(sets, members)

    counts = {pk: [not column.is_withdrawn for column in each] for pk, each in columns.items()}
    over, marked = _tests_over(sets, members)

    def row(problem_set: ProblemSet, member: Member) -> Row:
        who, is_test = member.pk, problem_set.is_test
        due = due_for(problem_set, dates.get((problem_set.pk, who)))
        cells = []
        for column in columns[problem_set.pk]:
            cell = _NOT_STARTED
            if column.slot and (done := tasks.get((who, column.slot.id))):
                to_mastery = problem_set.until_mastered and bool(column.slot.skill)
                cell = _cell(done, None if is_test else due, to_mastery)
            elif not column.slot and column.entry and (who, column.entry.pk) in chat:
                standing, at = chat[who, column.entry.pk]
                at = at if standing.earns_credit else None
                cell = Cell(standing, bool(due and at and at > due), solved_at=at)
            cells.append(cell)
        counted = list(compress(cells, counts[problem_set.pk]))
        solved = [cell for cell in counted if cell.standing.earns_credit]
        latest = max((cell.solved_at for cell in solved if cell.solved_at), default=None)
        left = sum(not cell.is_done for cell in counted)
        return Row(
            member,
            cells,
            due,
            score=len(solved),
            out_of=len(counted),
            left=left,
            is_finished=(problem_set.pk, who) in over if is_test else not left,
            is_marked=not is_test or (problem_set.pk, who) in marked,
            earned_at=marked.get((problem_set.pk, who)) if is_test else latest,
        )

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


def _tests_over(sets: Sequence[ProblemSet], members: Sequence[Member]) -> tuple[_Ends, _Ends]:
    """When each student stopped writing: in every sitting that is over, and in those marked."""
    rounds = Round.objects.filter(
        Q(finished_at__isnull=False) | Q(ends_at__lt=timezone.now()),
        problem_set__in=[each for each in sets if each.is_test],
        member__in=members,
        kind=Kind.TEST,
    )
    over: _Ends = {}
    marked: _Ends = {}
    fields = "problem_set", "member", "marked_at", "finished_at", "ends_at"
    for test, who, marked_at, *ends in rounds.values_list(*fields):
        over[test, who] = min(filter(None, ends), default=None)
        if marked_at:
            marked[test, who] = over[test, who]
    return over, marked


def _tasks(
    sets: Sequence[ProblemSet], members: Sequence[Member]
) -> dict[tuple[int, int], list[Any]]:
    tasks = Task.objects.filter(
        round__problem_set__in=sets,
        round__member__in=members,
        round__kind__in=[Kind.HOMEWORK, Kind.TEST],
    )
    found = defaultdict(list)
    attempts = practice.Attempt.objects.filter(task=OuterRef("pk"))
    right = attempts.filter(result=Attempt.Result.CORRECT)
    # Each question after the first is written ahead, before the student opens it.
    is_new = Q(
        ~Exists(attempts), round__kind=Kind.HOMEWORK, number__gt=1, outcome="", had_help=False
    )
    is_after = Case(When(Q(outcome=Task.Outcome.SHOWN) & Exists(right), then=True), default=False)
    rows: Any = tasks.annotate(
        after_solution=is_after, is_untouched=Case(When(is_new, then=True), default=False)
    ).values_list(*_TASK_FIELDS, named=True)
    for task in rows:
        found[task.round__member_id, task.slot_id].append(task)
    return found


def _cell(tasks: Sequence[Any], due: datetime | None, to_mastery: bool) -> Cell:
    """A fresh variant of a missed question earns its credit, as solved with help."""
    last = tasks[-1]
    for task in tasks:
        if task.left_mastered if to_mastery else task.outcome in Task.RIGHT:
            is_alone = to_mastery or (task is tasks[0] and not task.had_help)
            return Cell(
                Standing.ALONE if is_alone else Standing.HELPED,
                is_late=bool(due and task.finished_at > due),
                task_id=task.id,
                working_followed=task.working_followed,
                solved_at=task.finished_at,
                is_retried=task.outcome == Task.Outcome.RETRIED,
            )
    if last.outcome == Task.Outcome.UNSURE:
        return Cell(Standing.IN_PROGRESS, task_id=last.id, needs_marking=True)
    if tasks[0].is_untouched:
        return _NOT_STARTED
    if to_mastery:
        lately = [task.outcome for task in tasks if task.outcome][-_TROUBLE:]
        is_stuck = len(lately) == _TROUBLE and Task.Outcome.ALONE not in lately
    else:
        is_stuck = bool(tasks[0].outcome or last.wrong_tries)
    is_missed = bool(last.outcome) and not to_mastery
    unsolved = Standing.STUCK if is_stuck else Standing.IN_PROGRESS
    return Cell(
        Standing.AFTER_SOLUTION if is_missed and last.after_solution else unsolved,
        is_late=bool(is_missed and due and tasks[0].finished_at > due),
        task_id=last.id,
        is_missed=is_missed,
        is_saved=bool(last.round__kind == Kind.TEST and last.saved_answer and not last.outcome),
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
    firsts = right.values_list(who, what, "part").annotate(at=Min("message__created_at"))
    solved_at = {(member, entry): at for member, entry, _, at in firsts.order_by("at")}
    parts = {e.pk: count_parts(e.solution.content.draft) if e.solution else 1 for e in entries}
    return {
        key: (standing_with(work, parts[key[1]]), solved_at.get(key)) for key, work in found.items()
    }
