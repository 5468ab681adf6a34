"""Before a process takes work, it reaches its backends and brings the database up to date."""

import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager

import psycopg
import redis
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection

from axiom.lib.postgresql import WatchedConnection
from axiom.privacy.backups import unfinished
from axiom.site.backends.redis_server import server_at

_MIGRATION_LOCK = 0x41_78_69_6F_6D  # "Axiom"


def prepare(*, is_restoring: bool = False) -> None:
    if settings.EMBEDDED:
        _migrate(is_restoring)
        return
    try:
        server_at(settings.REDIS_URL).check()
    except redis.RedisError as error:
        raise CommandError(f"Cannot reach Redis at REDIS_URL: {error}") from None
    with _migration_lock():
        _migrate(is_restoring)
    connection.close()


def _migrate(is_restoring: bool) -> None:
    if not is_restoring and unfinished.is_marked():
        raise CommandError(unfinished.EXPLANATION)
    call_command("migrate", verbosity=0, skip_checks=False)


@contextmanager
def _migration_lock() -> Iterator[None]:
    """Let one process migrate while any others that are starting wait."""
    try:
        own = WatchedConnection.connect(**connection.get_connection_params(), autocommit=True)
    except psycopg.Error as error:
        raise CommandError(f"Cannot reach PostgreSQL at DATABASE_URL: {error}") from None
    with own:
        # Polled: a query blocked on the lock would itself block CREATE INDEX CONCURRENTLY.
        while own.execute("SELECT pg_try_advisory_lock(%s)", [_MIGRATION_LOCK]).fetchone() != (
            True,
        ):
            time.sleep(0.5)
        yield


def require_free_port(host: str, port: int) -> None:
    """Daphne only logs a port that it cannot have, and then exits as if all were well."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        socket.create_server((host, port), family=family).close()
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot listen on {host} port {port}: {error}") from None


def serve(host: str, port: int) -> None:
    from daphne.endpoints import build_endpoint_description_strings

    from axiom.site import stopping
    from axiom.site.asgi import application
    from axiom.site.backends.thread_task import finish_questions
    from axiom.site.monitoring import metrics
    from axiom.site.web.server import WebServer
    from tutoring.safety import unstored

    metrics.start()
    unstored.start_watching()
    WebServer(
        application,
        build_endpoint_description_strings(host=host, port=port),
    ).run()
    finish_questions()
    stopping.end()
