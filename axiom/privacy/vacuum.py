"""Removes the traces of deleted rows from SQLite's files. PostgreSQL has autovacuum."""

import logging
import sqlite3
from contextlib import closing

from django.db import connection

logger = logging.getLogger(__name__)

_BUSY_TIMEOUT_SECONDS = 3


def size() -> int:
    """In bytes, of what a rewrite would copy."""
    if connection.vendor != "sqlite":
        return 0
    with connection.cursor() as cursor:
        cursor.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        return int(cursor.fetchone()[0])


def purge_deleted_rows(*, rewrite: bool = False) -> bool:
    """Returns False if the database was too busy.

    `secure_delete` blanks a deleted row, but not a copy that an earlier move left in a page's
    spare room. Only rewriting the file is sure of those.
    """
    if connection.vendor != "sqlite":
        return True
    # Not Django's connection: writers queue behind a checkpoint for as long as it waits.
    path = connection.settings_dict["NAME"]
    with closing(sqlite3.connect(path, _BUSY_TIMEOUT_SECONDS, isolation_level=None)) as own:
        try:
            own.execute("PRAGMA secure_delete=ON")
            # A full-text index only notes that a row has gone, until its parts are merged.
            indexes = "SELECT name FROM sqlite_master WHERE sql LIKE 'CREATE VIRTUAL TABLE%fts5%'"
            for (index,) in own.execute(indexes).fetchall():
                own.execute(f"INSERT INTO {index}({index}) VALUES ('optimize')")
            if rewrite:
                own.execute("VACUUM")
            return not own.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
        except sqlite3.OperationalError as error:
            logger.warning("Deleted rows may remain in the database's files: %s", error)
            return False
