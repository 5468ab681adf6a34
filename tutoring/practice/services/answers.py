"""Takes what a student does with a question. Once it is finished, nothing changes it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from axiom.courses.access import require_open
from knowledge.bank import models as bank
from solver import client as solver
from solver.answer import Check, Draft, FinalAnswer
from solver.skills import catalogue
from solver.skills.records import PracticeMark
from tutoring.chat.models import Conversation
from tutoring.chat.services import asking
from tutoring.practice import reveal, tracing
from tutoring.practice.models import Attempt, Body, Mastery, Task
from tutoring.practice.planning import Choice
from tutoring.practice.services import rounds
from tutoring.practice.tracing import Evidence

_WHAT_CHANGES = ["body", "hints", "had_help", "wrong_tries", "outcome", "earned_mastery"]
# The solver hands out no practice question whose answer has not passed such a check.
_CHECKED = Check(
    name="skill", passed=True, detail="I wrote this question, and checked its answer another way."
)


def answer(task: Task, given: str, working: str = "") -> None:
    """Only the first try that is surely right or surely wrong counts towards mastery."""
    mark = solver.mark_practice(task.question, given, working)
    with _locked(task):
        if task.outcome:
            return
        is_repeat = task.attempts.filter(given=given, working=working).exists()
        result = _record(task, given, working, mark).result
        if result == Attempt.Result.CORRECT:
            if task.wrong_tries:
                _finish(task, Task.Outcome.RETRIED, Evidence.MISSED)
            elif task.had_help:
                _finish(task, Task.Outcome.HELPED, Evidence.HELPED)
            else:
                _finish(task, Task.Outcome.ALONE, Evidence.ALONE)
        elif result == Attempt.Result.INCORRECT and task.is_quiz:
            _finish(task, Task.Outcome.WRONG, Evidence.MISSED)
        elif result == Attempt.Result.INCORRECT and not (is_repeat and task.wrong_tries):
            _weigh(task, Evidence.MISSED)  # now, as the student may never finish it
            task.wrong_tries += 1
            if mark.is_slip:
                _mastery_in(task).update(misconception=mark.mistake)


def check_working(task: Task, working: str) -> None:
    """This counts as help, since its ticks could be used to try answers at no cost."""
    _require_help_allowed(task)
    mark = solver.mark_practice(task.question, "", working)
    with _locked(task):
        if not task.outcome:
            _record(task, "", working, mark)
            task.had_help = True


def hint(task: Task, seen: int | None = None) -> None:
    """Give one more than the student has `seen`, so that a double click gives only one."""
    _require_help_allowed(task)
    with _locked(task):
        if not task.outcome:
            wanted = task.hints + 1 if seen is None else min(seen, task.hints) + 1
            task.hints = min(max(task.hints, wanted), len(reveal.hints_for(task.question)))
            task.had_help = True


def show_example(task: Task) -> None:
    _require_help_allowed(task)
    if task.outcome or task.example:
        return
    question, example = task.question, None
    if task.skill in catalogue.skills():
        choice = Choice(task.skill, task.level)
        example = rounds.write_question(task.round, choice, lambda e: e.answer != question.answer)
    if not example or example.answer == question.answer:
        raise ValidationError("I have no example that would not give this one away. Try a hint.")
    with _locked(task):
        if not (task.outcome or task.example):
            task.body = Body(question=question, example=example).model_dump(mode="json")
            task.had_help = True


def open_solution(task: Task) -> None:
    with _locked(task):
        if task.outcome:
            return
        if not reveal.may_open_solution(task):
            raise ValidationError("The solution is not open to you yet. Try a hint or an example.")
        _finish(task, Task.Outcome.SHOWN, Evidence.MISSED)


def skip(task: Task) -> None:
    with _locked(task):
        if not task.outcome:
            _finish(task, Task.Outcome.SKIPPED, Evidence.MISSED)


def ask_about(task: Task) -> Conversation:
    """The student's conversation about this question, which is the same one each time."""
    _require_help_allowed(task)
    with _locked(task):
        task.had_help = task.had_help or not task.outcome
        conversation, _ = Conversation.objects.get_or_create(
            pk=task.pk, defaults={"course": task.round.course, "member": task.round.member}
        )
        question = task.question
        draft = Draft(answer=FinalAnswer(latex=question.answer), steps=question.steps)
        solution = bank.Body(draft=draft, checks=(_CHECKED,))
        asking.pose(conversation, question.in_symbols or question.question, solution)
    return conversation


@contextmanager
def _locked(task: Task) -> Iterator[None]:
    """Bring the task up to date for the block, and save it afterwards."""
    require_open(task.round.course)
    with transaction.atomic():
        rounds.lock(task.round.member_id)
        task.refresh_from_db(fields=[*_WHAT_CHANGES, "finished_at"])
        was_open = not task.outcome
        yield
        if was_open:
            task.save(update_fields=[*_WHAT_CHANGES, "finished_at"])
        if was_open and task.outcome:
            rounds.end_if_over(task.round)


def _require_help_allowed(task: Task) -> None:
    if task.is_quiz:
        raise ValidationError("The quiz has no help, so that it finds the right place to start.")


def _record(task: Task, given: str, working: str, mark: PracticeMark) -> Attempt:
    """Store an attempt, unless it is the latest one sent again."""
    result, feedback, lines = Attempt.Result(mark.result), mark.feedback, mark.lines
    if mark.nearly:
        result = Attempt.Result.NEARLY
    elif given and result is Attempt.Result.UNSURE and not mark.first_wrong_line:
        # This costs nothing, so it must not say which lines are on the way to the answer.
        lines = ()
    latest = task.attempts.last()
    if latest and (latest.given, latest.working, latest.result) == (given, working, result):
        return latest
    return task.attempts.create(
        given=given,
        working=working,
        result=result,
        feedback=feedback,
        mistake=mark.mistake or "",
        line_marks=list(lines),
    )


def _finish(task: Task, outcome: Task.Outcome, evidence: Evidence) -> None:
    _weigh(task, evidence)
    task.outcome, task.finished_at = outcome, timezone.now()
    if task.retests and evidence is Evidence.ALONE:
        _mastery_in(task).filter(misconception=task.retests).update(misconception="")


def _weigh(task: Task, evidence: Evidence) -> None:
    """A task is weighed once: at its first wrong answer, or else when it is finished."""
    if task.is_quiz or task.wrong_tries:
        return
    now, skill = timezone.now(), catalogue.skills().get(task.skill)
    mastery = _mastery_in(task).first() or Mastery(skill=task.skill)
    before = mastery.grasp
    grasp = tracing.after(before, evidence, task.level, skill.levels if skill else [1], now)
    for name, value in asdict(grasp).items():
        setattr(mastery, name, value)
    mastery.member, mastery.practised_at = task.round.member, now
    mastery.save()
    task.earned_mastery = bool(grasp.mastered_at and not before.mastered_at)


def _mastery_in(task: Task) -> QuerySet[Mastery]:
    return Mastery.objects.filter(member=task.round.member_id, skill=task.skill)
