"""Takes what a student does with a question. Once it is finished, nothing changes it."""

from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils import timezone

from knowledge.bank import models as bank
from solver import client as solver
from solver.answer import Check, Draft, FinalAnswer
from solver.skills import catalogue
from tutoring.chat.models import Conversation, Progress, Question
from tutoring.chat.services import asking
from tutoring.guards.care import Concern
from tutoring.practice import reveal
from tutoring.practice.models import Attempt, Body, Task
from tutoring.practice.planning import Choice, Kind
from tutoring.practice.services import keys, rounds, tests
from tutoring.practice.services.outcomes import (
    finish,
    locked,
    mark_by,
    mastery_in,
    note_working,
    record,
    weigh,
)
from tutoring.practice.tracing import Evidence
from tutoring.practice.working import is_missing

_NO_WORKING = "Show your working too: write at least one step that leads to your answer."
# The solver hands out no practice question whose answer has not passed such a check.
_CHECKED = Check(
    name="skill", passed=True, detail="I wrote this question, and checked its answer another way."
)


def answer(task: Task, given: str, working: str = "") -> None:
    """Only the first try that is surely right or surely wrong counts towards mastery."""
    if task.is_test:
        tests.save_answer(task, given, working)
        return
    keys.follow(task)
    if not task.outcome and is_missing(task, given, working):
        raise ValidationError(_NO_WORKING)
    mark = mark_by(task.content, given, working)
    with locked(task):
        if task.outcome:
            return
        is_repeat = task.wrong_tries and task.attempts.filter(given=given, working=working).exists()
        result = record(task, given, working, mark).result
        if result == Attempt.Result.CORRECT:
            note_working(task, given, working, mark)
            if _saw_the_solution(task):
                finish(task, Task.Outcome.SHOWN, Evidence.MISSED)
            elif task.wrong_tries:
                finish(task, Task.Outcome.RETRIED, Evidence.MISSED)
            elif task.had_help:
                finish(task, Task.Outcome.HELPED, Evidence.HELPED)
            else:
                finish(task, Task.Outcome.ALONE, Evidence.ALONE)
        elif task.content.origin == "untaught":
            task.outcome, task.finished_at = Task.Outcome.UNSURE, timezone.now()
        elif result == Attempt.Result.INCORRECT and task.is_quiz:
            finish(task, Task.Outcome.WRONG, Evidence.MISSED)
        elif result == Attempt.Result.INCORRECT and not is_repeat:
            weigh(task, Evidence.MISSED)  # now, as the student may never finish it
            task.wrong_tries += 1
            if mark.is_slip:
                mastery_in(task).update(misconception=mark.mistake)


def check_working(task: Task, working: str) -> None:
    """This counts as help, since its ticks could be used to try answers at no cost."""
    _require_help_allowed(task)
    mark = solver.mark_practice(task.question, "", working)
    with locked(task):
        if not task.outcome:
            record(task, "", working, mark)
            task.had_help = True


def keep_for_later(task: Task, given: str, working: str) -> None:
    with locked(task):
        if not task.outcome:
            Task.objects.filter(pk=task.pk).update(saved_answer=given, saved_working=working)


def hint(task: Task, seen: int | None = None) -> None:
    """Give one more than the student has `seen`, so that a double click gives only one."""
    _require_help_allowed(task)
    with locked(task):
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
    with locked(task):
        if not (task.outcome or task.example):
            task.body = Body(question=question, example=example).model_dump(mode="json")
            task.had_help = True


def open_solution(task: Task) -> None:
    with locked(task):
        if task.outcome:
            return
        if not reveal.may_open_solution(task):
            raise ValidationError("The solution is not open to you yet. Try a hint or an example.")
        finish(task, Task.Outcome.SHOWN, Evidence.MISSED)


def skip(task: Task) -> None:
    if task.is_test:
        raise ValidationError(
            "In a test, go on to another question. You can come back to this one."
        )
    with locked(task):
        if not task.outcome:
            finish(task, Task.Outcome.SKIPPED, Evidence.MISSED)


def ask_about(task: Task) -> Conversation:
    """The student's conversation about this question, which is the same one each time."""
    _require_help_allowed(task)
    with locked(task):
        task.had_help = task.had_help or not task.outcome
        conversation, _ = Conversation.objects.get_or_create(
            pk=task.pk, defaults={"course": task.round.course, "member": task.round.member}
        )
        if task.content.origin in ("entry", "long entry", "taught", "untaught"):
            # The bank answers, so that a teacher's key or approval keeps its own verdict.
            text = f"New problem: {task.text}"
            asking.ask(conversation, text, task.pk, in_portal=True, concern=Concern.NONE)
            return conversation
        question = task.question
        draft = Draft(answer=FinalAnswer(latex=question.answer), steps=question.steps)
        solution = bank.Body(draft=draft, checks=(_CHECKED,))
        homework = task.round.problem_set if task.round.kind == Kind.HOMEWORK else None
        asking.pose(conversation, question.in_symbols or question.question, solution, homework)
    return conversation


def _require_help_allowed(task: Task) -> None:
    if task.is_quiz:
        raise ValidationError("The quiz has no help, so that it finds the right place to start.")
    if task.is_test and not task.outcome:
        raise ValidationError("A test has no help.")


def _saw_the_solution(task: Task) -> bool:
    """Homework's solution can be opened in the chat too, and its answer then earns no credit."""
    if not (task.slot_id and task.had_help):
        return False
    asked = Question.objects.filter(
        Q(gives_away=task.round.problem_set_id) | Q(conversation=task.pk),
        conversation__member=task.round.member_id,
        created_at__gte=task.created_at,
    )
    opened = Progress.objects.filter(member=task.round.member_id, opened=True, solved=False)
    return opened.filter(exercise__questions__in=asked).exists()
