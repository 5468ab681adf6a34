"""Django's PostgreSQL backend, made to fail at once while the server is away, and then to recover.

With `CONN_HEALTH_CHECKS` the pool finds its dead connections one by one, and waits twice as long
after each, so a request times out before the pool reaches a live one.
"""

from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg_pool import ConnectionPool, PoolTimeout

from axiom.lib import postgresql
from axiom.site.backends.postgresql.operations import DatabaseOperations


class DatabaseWrapper(base.DatabaseWrapper):
    ops_class = DatabaseOperations
    pool: ConnectionPool | None

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection = self._take(conn_params)
        if not self.pool:
            return connection
        try:
            self.pool.check_connection(connection)
        except psycopg.Error:
            self.pool.putconn(connection)
            self.pool.drain()  # the others are dead too, and checking each could hang
            return self._take(conn_params)
        return connection

    def _take(self, conn_params: dict[str, Any]) -> Any:
        postgresql.require_no_outage()
        try:
            return super().get_new_connection(conn_params)
        except PoolTimeout:
            postgresql.note_if_away(conn_params)
            raise
