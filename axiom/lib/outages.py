"""Tells a backend that is away, or a disk that is full, from a fault in the code."""

import errno
import logging
import math
import sqlite3
import time
from collections.abc import Callable
from enum import Enum
from threading import Lock, Thread

import psycopg
import redis

logger = logging.getLogger(__name__)

RETRY_SECONDS = 10
_PROBE_PAUSE_SECONDS = 0.5
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
# SQLite says "full" only for ENOSPC in some of its writes. A quota gives one of the others.
_SQLITE_NO_ROOM = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE)
# Connection errors, shutdowns and restarts, and too many connections.
_POSTGRESQL_AWAY = ("08", "57P", "53300")
_disk_full_at = -math.inf


class Outage(Enum):
    """Its value is its name in /health."""

    DATABASE = "database"
    CACHE = "cache"
    DISK = "disk"

    @property
    def for_operators(self) -> str:
        return {
            Outage.DATABASE: "The database is not answering.",
            Outage.CACHE: "Redis is not answering, or takes no writes.",
            Outage.DISK: "A disk is full: the database's, or the one for files.",
        }[self]

    @property
    def for_users(self) -> str:
        cause = {
            Outage.DATABASE: "Axiom's database is not answering just now.",
            Outage.CACHE: "A part of Axiom is not answering just now.",
            Outage.DISK: "Axiom's server has run out of space, so it could not save that.",
        }[self]
        return f"{cause} The fault is ours, not yours."


def outage_of(error: BaseException | None) -> Outage | None:
    """Libraries wrap these errors, and a rollback may fail in turn, so the whole chain is read."""
    chain: list[BaseException] = []
    while error and error not in chain:
        chain.append(error)
        error = error.__cause__ or error.__context__
    return next(filter(None, map(_outage, reversed(chain))), None)


def _outage(error: BaseException) -> Outage | None:
    match error:
        case OSError(errno=number) if number in _NO_ROOM:
            return Outage.DISK
        case FileNotFoundError(strerror=str(why)) if why.startswith("No usable temporary"):
            return Outage.DISK  # `tempfile` could write in none of the folders that it tried
        case sqlite3.Error(sqlite_errorcode=code) if code in _SQLITE_NO_ROOM:
            return Outage.DISK
        case sqlite3.Error(sqlite_errorcode=sqlite3.SQLITE_BUSY):
            return Outage.DATABASE
        case psycopg.errors.DiskFull():
            return Outage.DISK
        case psycopg.OperationalError(sqlstate=state):
            return Outage.DATABASE if not state or state.startswith(_POSTGRESQL_AWAY) else None
        case redis.RedisError():
            return Outage.CACHE
    return None


def note(outage: Outage) -> None:
    """A trial write can fit where a real one did not, so /health is told of the real ones."""
    global _disk_full_at
    if outage is Outage.DISK:
        _disk_full_at = time.monotonic()


def disk_was_just_full() -> bool:
    return time.monotonic() - _disk_full_at < RETRY_SECONDS


class Breaker:
    """Remembers that a server is away, so that only the first callers wait to find that out.

    While it is open a thread of its own tries the server, and no caller has to.
    """

    def __init__(self, server: str) -> None:
        self.is_open, self._server, self._lock = False, server, Lock()

    def open_until(self, answers: Callable[[], bool]) -> None:
        with self._lock:
            if not self.is_open:
                logger.info("%s is not answering", self._server)
                self.is_open = True
                Thread(target=self._watch, args=[answers], name="breaker", daemon=True).start()

    def _watch(self, answers: Callable[[], bool]) -> None:
        try:
            while not answers():
                time.sleep(_PROBE_PAUSE_SECONDS)
            logger.info("%s is answering again", self._server)
        finally:
            self.is_open = False
