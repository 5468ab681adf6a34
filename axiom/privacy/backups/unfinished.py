"""Marks a database that a restore has begun on and not finished, with a table of its own.

Nothing serves or backs up such a database, so the next restore may drop whatever the last one
made. The table's rows name the tables that are not the restore's to drop.
"""

from collections.abc import Iterable

from django.db import connection, transaction

_TABLE = "axiom_unfinished_restore"
EXPLANATION = "A restore into this database has not finished. If it has stopped, run it again."


def is_marked() -> bool:
    return _TABLE in connection.introspection.table_names()


@transaction.atomic
def mark(tables_to_keep: Iterable[str]) -> None:
    with connection.cursor() as cursor:
        cursor.execute(f"CREATE TABLE {_TABLE} (kept text)")
        for name in (_TABLE, *tables_to_keep):
            cursor.execute(f"INSERT INTO {_TABLE} VALUES (%s)", [name])


def unmark() -> None:
    with connection.cursor() as cursor:
        cursor.execute(f"DROP TABLE {_TABLE}")


def drop_tables() -> None:
    """By name, as Django may be killed after it commits a migration and before it records it."""
    cascade = " CASCADE" if connection.vendor == "postgresql" else ""
    with connection.schema_editor() as editor, connection.cursor() as cursor:
        cursor.execute(f"SELECT kept FROM {_TABLE}")
        kept = {name for (name,) in cursor.fetchall()}
        # In this order a full-text index comes before the tables that it takes with it.
        for name in sorted(set(connection.introspection.table_names()) - kept):
            editor.execute(f"DROP TABLE IF EXISTS {editor.quote_name(name)}{cascade}")
