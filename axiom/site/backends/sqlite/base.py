"""Django's SQLite backend, for a server with many threads."""

from collections import defaultdict, deque
from contextlib import suppress
from sqlite3 import Connection
from threading import Lock
from typing import Any

from django.db.backends.sqlite3 import base

_MOST_IDLE = 8
# Each request has a new thread, and a new connection would read the whole schema again.
_idle: defaultdict[str, deque[Connection]] = defaultdict(lambda: deque(maxlen=_MOST_IDLE))
# SQLite has writers sleep and try again, ever longer, so one can lose for seconds. Here they queue.
_writing = Lock()


class _Cursor(base.SQLiteCursorWrapper):
    def convert_query(self, query: str, *, param_names: Any = None) -> str:
        if param_names is None and "%%" not in query:
            return query.replace("%s", "?")  # Django's regular expression is far slower
        return str(super().convert_query(query, param_names=param_names))  # type: ignore[misc]


class DatabaseWrapper(base.DatabaseWrapper):
    _has_turn = False

    def create_cursor(self, name: str | None = None) -> Any:
        return self.connection.cursor(factory=_Cursor)

    def get_new_connection(self, conn_params: dict[str, Any]) -> Connection:
        self._spares = _idle[str(conn_params["database"])]
        with suppress(IndexError):
            return self._spares.pop()
        opened: Connection = super().get_new_connection(conn_params)
        return opened

    def _start_transaction_under_autocommit(self) -> None:
        self._has_turn = _writing.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"])
        try:
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self._end_turn()
            raise

    def _set_autocommit(self, autocommit: bool) -> None:
        """`atomic` ends with this, whether it committed or not."""
        self._end_turn()
        super()._set_autocommit(autocommit)  # type: ignore[misc]

    def _close(self) -> None:
        if self.connection.in_transaction:
            self.connection.close()
        else:
            self._spares.append(self.connection)
        self._end_turn()

    def _end_turn(self) -> None:
        if self._has_turn:
            self._has_turn = False
            _writing.release()
