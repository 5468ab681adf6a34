from typing import Any
from uuid import UUID

from celery import shared_task
from django.db import transaction

from axiom.accounts.access import all_school_ids
from axiom.accounts.scope import school_scope
from knowledge.bank.models import Exercise
from tutoring.assignments import sittings
from tutoring.practice.models import Task
from tutoring.practice.services import keys


@shared_task
def check_worksheet(school_id: int, worksheet_id: str) -> None:
    from tutoring.assignments.worksheets import services  # which queues this task

    with school_scope(school_id):
        services.check_rows(worksheet_id)


@shared_task
def mark_closed_tests() -> None:
    for school_id in all_school_ids():
        with school_scope(school_id):
            sittings.mark_closed_tests()


@shared_task
def follow_key(school_id: int, entry_id: str) -> None:
    with school_scope(school_id):
        keys.follow_entry(UUID(entry_id))


def follow_key_on_commit(exercise: Exercise, **kwargs: Any) -> None:
    """Queue the marking of sets' answers again. This receives any news of an entry's key."""
    if Task.objects.filter(slot__problem__exercise=exercise).exists():
        school_id, entry_id = exercise.school_id, str(exercise.pk)
        transaction.on_commit(lambda: follow_key.delay(school_id, entry_id), robust=True)
