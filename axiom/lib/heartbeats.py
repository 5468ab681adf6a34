"""A long job holds a short lease and keeps renewing it, so its death is noticed in seconds."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import copy_context
from datetime import datetime, timedelta
from threading import Event, Thread
from typing import Any

from django.db import Error
from django.db.models import QuerySet
from django.utils import timezone

from axiom.lib.connections import brief_connection

_LEASE = timedelta(seconds=8)
_RENEW_SECONDS = 2


def new_lease() -> datetime:
    return timezone.now() + _LEASE


def start(renew: Callable[[], object], seconds: float, until: Event) -> None:
    """Call `renew` this often from another thread, in the caller's school."""

    def beat() -> None:
        while not until.wait(seconds):
            renew()

    Thread(target=copy_context().run, args=[beat], name="heartbeat", daemon=True).start()


@contextmanager
def renewing(rows: QuerySet[Any]) -> Iterator[None]:
    """Keep moving these rows' `lease_until` on."""

    def renew() -> None:
        # While the database is out of reach nobody can take the lease either.
        with suppress(Error), brief_connection():
            rows.update(lease_until=new_lease())

    start(renew, _RENEW_SECONDS, until=(ended := Event()))
    try:
        yield
    finally:
        ended.set()
