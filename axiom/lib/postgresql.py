"""A connection to PostgreSQL that gives up on a hung server, but not on a long query.

No setting can do this. A stopped server does not enforce its `statement_timeout`, and its kernel
goes on answering TCP's keepalives. So when a query has been silent for a while, a second connection
is tried: a server that is only busy answers that, and the query is given more time.
"""

import time
from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial
from math import inf
from typing import Any, Self

import psycopg

from axiom.lib.outages import Breaker


@dataclass(frozen=True)
class Patience:
    silence: int  # seconds before the second connection is tried, and then for it to be made
    longest: float  # seconds of silence from a server that answers others, as behind a lock


REQUEST, JOB, COMMAND = Patience(3, 30), Patience(10, 600), Patience(30, inf)
_patience = ContextVar("patience", default=JOB)
breaker = Breaker("PostgreSQL")


@contextmanager
def patience_of(kind: Patience) -> Iterator[None]:
    token = _patience.set(kind)
    try:
        yield
    finally:
        _patience.reset(token)


def require_no_outage() -> None:
    if breaker.is_open:
        raise psycopg.OperationalError("PostgreSQL is not answering")


def note_if_away(options: dict[str, Any]) -> None:
    """For when no connection could be had, which may only mean that all are in use."""
    if not (breaker.is_open or _connects(options)):
        breaker.open_until(partial(_connects, options))


def _connects(options: dict[str, Any]) -> bool:
    with suppress(psycopg.Error):
        _try_connecting(options, REQUEST.silence)
        return True
    return False


def _is_hung(options: dict[str, Any], seconds: int) -> bool:
    """A refusal, such as for too many connections, is a sign of life."""
    try:
        _try_connecting(options, seconds)
    except psycopg.Error as error:
        return isinstance(error, psycopg.errors.ConnectionTimeout)
    return False


def _try_connecting(options: dict[str, Any], seconds: int) -> None:
    limited: dict[str, Any] = options | {"connect_timeout": seconds}
    psycopg.connect(**limited).close()


class _GaveUp(psycopg.OperationalError):
    pass


class WatchedConnection(psycopg.Connection[Any]):
    _options: dict[str, Any]

    @classmethod
    def connect(cls, conninfo: str = "", **options: Any) -> Self:
        connection = super().connect(conninfo, **options)
        connection._options = options | {"conninfo": conninfo}
        return connection

    def wait(self, gen: Any, *args: Any, **kwargs: Any) -> Any:
        """Every exchange with the server passes through here, commits included."""
        try:
            return super().wait(self._watched(gen), *args, **kwargs)
        except _GaveUp:
            self.close()  # its reply may still come
            raise

    def _watched(self, exchange: Generator[Any, Any, Any]) -> Generator[Any, Any, Any]:
        """psycopg resumes an exchange ten times a second, with 0 if nothing has arrived."""
        patience = _patience.get()
        heard_at = checked_at = time.monotonic()
        try:
            wanted = next(exchange)
            while True:
                ready = yield wanted
                now = time.monotonic()
                if ready:
                    heard_at = checked_at = now
                elif now - heard_at > patience.longest:
                    raise _GaveUp(f"PostgreSQL did not reply in {patience.longest:g} seconds")
                elif now - checked_at > patience.silence:
                    self._require_life(patience.silence)
                    checked_at = time.monotonic()
                wanted = exchange.send(ready)
        except StopIteration as finished:
            return finished.value

    def _require_life(self, seconds: int) -> None:
        if _is_hung(self._options, seconds):
            breaker.open_until(partial(_connects, self._options))
            raise _GaveUp("PostgreSQL is not answering")
