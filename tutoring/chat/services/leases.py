"""A question belongs to one run at a time, for as long as that run renews its lease."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from functools import cache
from threading import Event, Thread
from typing import Final
from uuid import UUID

from django.conf import settings
from django.db import Error, transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from axiom.accounts import plain_sql
from axiom.accounts.prepared import Arg, Rows
from axiom.accounts.scope import school_scope
from axiom.lib.connections import brief_connection
from tutoring.chat.models import Question

_RENEW_SECONDS = 1  # also how soon a run notices that the student has stopped it
_runs: dict[Event, Question] = {}
_IS_PENDING: Final = "t.id = %s AND t.state = 'pending'"
_PENDING = Question.objects.filter(state=Question.State.PENDING).order_by()
_TO_RUN = Rows(_PENDING.filter(pk=Arg("pk")), related=["conversation", "conversation__course"])


def new_lease() -> datetime:
    return timezone.now() + timedelta(seconds=settings.LEASE_SECONDS)


def take(question_id: UUID | str) -> Question | None:
    """Lease a pending question to a new run, or return None if it is settled or another has it."""
    pk, first_run = UUID(str(question_id)), {"runs": 1, "lease_until": new_lease()}
    with transaction.atomic():  # On SQLite, only a transaction waits its turn to write.
        if not plain_sql.update(Question, first_run, _IS_PENDING + " AND runs = 0", pk):
            lapsed = _pending(pk).filter(lease_until__lte=timezone.now())
            if not lapsed.update(runs=F("runs") + 1, lease_until=new_lease()):
                return None
    return _TO_RUN.first(pk=pk)


def hand_over(question: Question) -> None:
    """Give up the lease, so that a job on the models' queue can take it."""
    _pending(question.pk).update(needs_model=True, runs=0, lease_until=new_lease())


def lock_if_pending(question: Question) -> bool:
    """Lock the question until the commit, and say whether it still needs a reply."""
    # An update that changes nothing takes the lock on either database.
    return bool(plain_sql.update(Question, {"state": "pending"}, _IS_PENDING, question.pk))


@contextmanager
def renewed(question: Question) -> Iterator[Event]:
    """Renew the lease while a run lasts. The event is set once the question needs no more work."""
    stopped = Event()
    _start_renewing()
    _runs[stopped] = question
    try:
        yield stopped
    finally:
        del _runs[stopped]
        stopped.set()


@cache
def _start_renewing() -> None:
    Thread(target=_keep_renewing, name="leases", daemon=True).start()


def _keep_renewing() -> None:
    """Most runs end within milliseconds, and are never renewed."""
    while True:
        earlier = set(_runs)
        time.sleep(_RENEW_SECONDS)
        for stopped in earlier:
            if question := _runs.get(stopped):
                _renew(question, stopped)


def _renew(question: Question, stopped: Event) -> None:
    # While the database is out of reach nobody can take the lease either, so try again later.
    with suppress(Error), school_scope(question.school_id), brief_connection():
        if not _pending(question.pk).update(lease_until=new_lease()):
            stopped.set()


def _pending(question_id: UUID | str) -> QuerySet[Question]:
    return _PENDING.filter(pk=question_id)
