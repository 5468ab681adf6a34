"""Takes a test's answers without marking them, and marks them once it has closed."""

from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from axiom.courses.access import require_open
from tutoring.practice import working
from tutoring.practice.models import Attempt, Round, Task
from tutoring.practice.services import keys, outcomes, rounds
from tutoring.practice.tracing import Evidence

GRACE = timedelta(seconds=10)  # for an answer that is on its way when the time runs out


@transaction.atomic
def save_answer(task: Task, given: str, lines: str) -> None:
    round_ = task.round
    require_open(round_.course)
    rounds.lock(round_.member_id)
    round_.refresh_from_db(fields=["ends_at", "finished_at"])
    if round_.finished_at or not round_.ends_at or timezone.now() > round_.ends_at + GRACE:
        raise ValidationError("This test is over, so that answer was not saved.")
    task.saved_answer, task.saved_working = given, lines
    task.save(update_fields=["saved_answer", "saved_working"])


@transaction.atomic
def hand_in(round_: Round) -> None:
    rounds.lock(round_.member_id)
    Round.objects.filter(pk=round_.pk, finished_at=None).update(finished_at=timezone.now())


def mark(round_: Round) -> None:
    """It is safe to call twice, and to call again after it was cut short."""
    hand_in(round_)
    tasks = list(round_.tasks.all())
    for task in tasks:
        if not task.outcome:
            _mark(task)
    with transaction.atomic():
        round_.marked_at = timezone.now()
        round_.save(update_fields=["marked_at"])
        if tasks:
            outcomes.tell_of(tasks[0])


@transaction.atomic
def overrule(task: Task, is_right: bool) -> None:
    """A teacher marks the latest answer to a set's question. What was weighed stays weighed."""
    rounds.lock(task.round.member_id)
    task.refresh_from_db(fields=["outcome"])
    attempt = task.attempts.last()
    if not attempt or (task.is_right and not attempt.is_overruled):
        return
    if task.is_unmarked:
        outcomes.weigh(task, Evidence.ALONE if is_right else Evidence.MISSED)
    right = Task.Outcome.HELPED if task.had_help else Task.Outcome.ALONE
    task.outcome, task.finished_at = right if is_right else Task.Outcome.WRONG, attempt.created_at
    task.save(update_fields=["outcome", "finished_at", "earned_mastery", "left_mastered"])
    attempt.result = Attempt.Result.CORRECT if is_right else Attempt.Result.INCORRECT
    attempt.feedback, attempt.mistake = Attempt.BY_THE_TEACHER, ""
    attempt.save()
    outcomes.tell_of(task)


def _mark(task: Task) -> None:
    given, lines = task.saved_answer, task.saved_working
    keys.follow(task)
    marked = outcomes.mark_by(task.content, given, lines) if given or lines else None
    with outcomes.locked(task):
        if task.outcome:
            return
        # Running out of time says nothing about a skill, so only a sure mark is weighed.
        task.outcome, task.finished_at = Task.Outcome.SKIPPED, timezone.now()
        if not marked:
            return
        result = outcomes.record(task, given, lines, marked).result
        lacks_working = working.is_missing(task, given, lines)
        if result == Attempt.Result.CORRECT:
            outcomes.note_working(task, given, lines, marked)
        if result == Attempt.Result.CORRECT and given and not lacks_working:
            outcomes.finish(task, Task.Outcome.ALONE, Evidence.ALONE)
        elif result == Attempt.Result.INCORRECT:
            outcomes.finish(task, Task.Outcome.WRONG, Evidence.MISSED)
        else:
            task.outcome = Task.Outcome.UNSURE
