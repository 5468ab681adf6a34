"""Run inside the installation, by `axiom shell`."""

import os
import signal

from django.core.management import call_command
from django.db import connection


def main(path, table, value):
    """Restore, and die for real just before a row with this value goes into this table."""

    def die_there(execute, sql, params, *rest):
        if f'INSERT INTO "{table}"' in sql and value in str(params):
            os.kill(os.getpid(), signal.SIGKILL)
        return execute(sql, params, *rest)

    if connection.vendor == "sqlite":
        # So rows reach the disk before they are committed, as a large backup's do.
        connection.cursor().execute("PRAGMA cache_size = 1")
    with connection.execute_wrapper(die_there):
        call_command("restore", path)
