"""Django's SQLite backend, for a server with many threads. It overrides only public methods."""

from collections import defaultdict, deque
from contextlib import suppress
from sqlite3 import Connection
from threading import Lock
from typing import Any

from django.db.backends.sqlite3 import base

_MAX_IDLE = 8
# Each request has a new thread, so `CONN_MAX_AGE` keeps nothing, and a new connection would read
# the whole schema again.
_idle: defaultdict[str, deque[Connection]] = defaultdict(lambda: deque(maxlen=_MAX_IDLE))
# SQLite has writers sleep and try again, ever longer, so one can lose for seconds. Here they queue.
_write_lock = Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    _holds_write_lock = False

    def get_new_connection(self, conn_params: dict[str, Any]) -> Connection:
        self._idle_connections = _idle[str(conn_params["database"])]
        with suppress(IndexError):
            return self._idle_connections.pop()
        opened: Connection = super().get_new_connection(conn_params)
        return opened

    def close(self) -> None:
        self.validate_thread_sharing()
        if self.connection and not (self.in_atomic_block or self.connection.in_transaction):
            self._idle_connections.append(self.connection)
            self.connection = None
        try:
            super().close()
        finally:
            self._release_write_lock()

    def set_autocommit(self, autocommit: bool, *args: Any, **kwargs: Any) -> None:
        """`atomic` turns autocommit off to begin, and on again after a commit or a rollback."""
        self._release_write_lock()
        if not autocommit:
            timeout = self.settings_dict["OPTIONS"]["timeout"]
            self._holds_write_lock = _write_lock.acquire(timeout=timeout)
        try:
            super().set_autocommit(autocommit, *args, **kwargs)
        except BaseException:
            self._release_write_lock()
            raise

    def _release_write_lock(self) -> None:
        if self._holds_write_lock:
            self._holds_write_lock = False
            _write_lock.release()
