"""The chat's background jobs. Each is safe to run twice, and enters its school's scope itself."""

from typing import Any

from celery import shared_task
from django.db import transaction
from django.utils import timezone

from axiom.accounts.access import all_school_ids
from axiom.accounts.scope import school_scope
from tutoring.chat.answering import follow_ups, runs
from tutoring.chat.models import Attempt, Question


@shared_task
def answer_question(school_id: int, question_id: str) -> None:
    """Answer from the bank, the solver or the coach, or pass it on to the models' queue."""
    with school_scope(school_id):
        if runs.answer_question(question_id, may_wait=False):
            answer_with_models.delay(school_id, question_id)


@shared_task
def answer_with_models(school_id: int, question_id: str) -> None:
    """Answer a question that needs a language model, on a queue where it delays no quick one."""
    with school_scope(school_id):
        runs.answer_question(question_id, may_wait=True)


@shared_task
def mark_stale_attempts(school_id: int) -> None:
    with school_scope(school_id):
        stale = Attempt.objects.filter(is_stale=True, problem__deliveries__isnull=False)
        for attempt in stale.distinct().select_related("problem__conversation__course"):
            follow_ups.mark_stale(attempt)


def mark_on_commit(question: Question, **kwargs: Any) -> None:
    """Queue the marking of stale attempts. This receives `attempts_outdated`."""
    transaction.on_commit(lambda: mark_stale_attempts.delay(question.school_id), robust=True)


@shared_task
def retry_lapsed_questions() -> None:
    """Queue again each question whose lease ran out, whatever became of its job."""
    for school_id in all_school_ids():
        with school_scope(school_id):
            lapsed = Question.objects.filter(
                state=Question.State.PENDING, lease_until__lte=timezone.now()
            )
            for question_id, needs_model in lapsed.values_list("pk", "needs_model"):
                task = answer_with_models if needs_model else answer_question
                task.delay(school_id, str(question_id))
            if Attempt.objects.filter(is_stale=True, problem__deliveries__isnull=False).exists():
                mark_stale_attempts.delay(school_id)
