"""Django's SQLite backend, for a server with many threads."""

from collections import defaultdict, deque
from contextlib import suppress
from sqlite3 import Connection
from typing import Any

from django.db.backends.sqlite3 import base

_MOST_IDLE = 8
_idle: defaultdict[str, deque[Connection]] = defaultdict(lambda: deque(maxlen=_MOST_IDLE))


class DatabaseWrapper(base.DatabaseWrapper):
    """Each request has a new thread, and a new connection would read the whole schema again."""

    def get_new_connection(self, conn_params: dict[str, Any]) -> Connection:
        self._spares = _idle[str(conn_params["database"])]
        with suppress(IndexError):
            return self._spares.pop()
        opened: Connection = super().get_new_connection(conn_params)
        return opened

    def _close(self) -> None:
        if self.connection.in_transaction:
            self.connection.close()
        else:
            self._spares.append(self.connection)
