"""Marks an answer, and stores what came of it: the attempt, the outcome and the mastery."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from axiom.accounts.prepared import Arg, Rows, Values
from axiom.courses.access import require_open
from solver import client as solver
from solver.skills import catalogue
from solver.skills.records import PracticeMark, PracticeQuestion
from tutoring.practice import entries, tracing
from tutoring.practice import working as shown_working
from tutoring.practice.models import Attempt, Body, Mastery, Task
from tutoring.practice.services import rounds
from tutoring.practice.signals import set_work_marked
from tutoring.practice.tracing import Evidence

_WHAT_CHANGES = [
    "body",
    "hints",
    "had_help",
    "wrong_tries",
    "outcome",
    "earned_mastery",
    "left_mastered",
    "working_followed",
    "finished_at",
]
_AS_STORED = Values(Task.objects.filter(pk=Arg("task")), *_WHAT_CHANGES)
_MASTERY = Rows(Mastery.objects.filter(member=Arg("member"), skill=Arg("skill")))


def mark_by(body: Body, given: str, working: str) -> PracticeMark:
    """A right answer earns its mark beside a line that no known slip explains.

    Such a line may be shorthand that was misread, so it gets neither a tick nor a cross.
    """
    if body.origin == "skill" and not working and _is_the_key(body.question, given):
        return PracticeMark(result="correct", feedback="That is right.")
    if body.origin == "skill":
        mark = solver.mark_practice(body.question, given, working)
    else:
        mark = entries.mark(body, given, working)
    is_doubted = given and working and mark.result == "unsure" and mark.first_wrong_line
    if not is_doubted or mark_by(body, given, "").result != "correct":
        return mark
    return PracticeMark(
        result="correct",
        feedback=f"Your final answer is right. I could not follow line {mark.first_wrong_line}.",
        lines=tuple("unsure" if line == "incorrect" else line for line in mark.lines),
    )


def _is_the_key(question: PracticeQuestion, given: str) -> bool:
    """Letter for letter, but for the unit beside the box. The key was checked as it was written."""
    return bool(given) and question.expected in (given, f"{given} {question.unit}")


def note_working(task: Task, given: str, working: str, mark: PracticeMark) -> None:
    """Working that Axiom cannot follow may be right, so it costs nothing. The teacher is told."""
    if shown_working.is_due(task):
        steps = shown_working.steps_in(task, given, working)
        task.working_followed = any(mark.lines[at : at + 1] == ("correct",) for at in steps)


def tell_of(task: Task) -> None:
    set_work_marked.send(
        Task,
        school_id=task.school_id,
        problem_set_id=task.round.problem_set_id,
        member_id=task.round.member_id,
    )


@contextmanager
def locked(task: Task) -> Iterator[None]:
    """Bring the task up to date for the block, and save it afterwards."""
    if not task.is_test:  # which is still marked if its course is archived first
        require_open(task.round.course)
    with transaction.atomic():
        rounds.lock(task.round.member_id)
        if not (stored := _AS_STORED(task=task.pk)):
            raise Task.DoesNotExist
        before = dict(zip(_WHAT_CHANGES, stored[0], strict=True))
        vars(task).update(before)
        was_open = not task.outcome
        yield
        if was_open:
            after = {name: getattr(task, name) for name in _WHAT_CHANGES}
            if changed := {name: new for name, new in after.items() if new != before[name]}:
                Task.objects.filter(pk=task.pk).update(**changed)
        if was_open and task.outcome and task.slot_id:
            tell_of(task)
        elif was_open and task.outcome:
            rounds.end_if_over(task.round)


def record(task: Task, given: str, working: str, mark: PracticeMark) -> Attempt:
    """Store an attempt, unless it is the latest one sent again."""
    result, feedback, lines = Attempt.Result(mark.result), mark.feedback, mark.lines
    if mark.nearly:
        result = Attempt.Result.NEARLY
    elif given and result is Attempt.Result.UNSURE and not mark.first_wrong_line:
        # This costs nothing, so it must not say which lines are on the way to the answer.
        lines = ()
    if not task.is_test and (task.saved_answer or task.saved_working):  # left for later
        Task.objects.filter(pk=task.pk).update(saved_answer="", saved_working="")
    # A right answer ends its question, so it cannot be a repeat.
    latest = None if result is Attempt.Result.CORRECT and given else task.attempts.last()
    if not latest or (latest.given, latest.working, latest.result) != (given, working, result):
        latest = task.attempts.create(
            given=given,
            working=working,
            result=result,
            feedback=feedback,
            mistake=mark.mistake or "",
            line_marks=list(lines),
        )
    task.latest_attempt = latest
    return latest


def finish(task: Task, outcome: Task.Outcome, evidence: Evidence) -> None:
    weigh(task, evidence)
    task.outcome, task.finished_at = outcome, timezone.now()
    if task.retests and evidence is Evidence.ALONE:
        mastery_in(task).filter(misconception=task.retests).update(misconception="")


def weigh(task: Task, evidence: Evidence) -> None:
    """A task is weighed once: at its first wrong answer, or else when it is finished."""
    if task.is_quiz or task.wrong_tries or not task.skill:
        return
    now, skill = timezone.now(), catalogue.skills().get(task.skill)
    mastery = _MASTERY.first(member=task.round.member_id, skill=task.skill)
    mastery = mastery or Mastery(skill=task.skill)
    before = mastery.grasp
    grasp = tracing.after(before, evidence, task.level, skill.levels if skill else [1], now)
    for name, value in asdict(grasp).items():
        setattr(mastery, name, value)
    mastery.member, mastery.practised_at = task.round.member, now
    mastery.save()
    task.earned_mastery = bool(grasp.mastered_at and not before.mastered_at)
    task.left_mastered = bool(grasp.mastered_at) and evidence is Evidence.ALONE


def mastery_in(task: Task) -> QuerySet[Mastery]:
    return Mastery.objects.filter(member=task.round.member_id, skill=task.skill)
