"""Django's PostgreSQL backend, made to recover at once when the server has restarted.

With `CONN_HEALTH_CHECKS` the pool finds its dead connections one by one, and waits twice as long
after each, so a request times out before the pool reaches a live one.
"""

from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg_pool import ConnectionPool


class DatabaseWrapper(base.DatabaseWrapper):
    pool: ConnectionPool | None

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection = super().get_new_connection(conn_params)
        if not self.pool:
            return connection
        try:
            self.pool.check_connection(connection)
        except psycopg.Error:
            self.pool.putconn(connection)
            self.pool.check()  # replaces every other dead connection too
            return super().get_new_connection(conn_params)
        return connection
