"""Writes the database as it stood at one moment, while the server goes on using it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.db import connection
from django.db.models import Model
from django.utils import timezone

from axiom.accounts.scope import school_scope
from axiom.accounts.tenancy import InScope
from axiom.privacy import archives
from axiom.privacy.backups import contents, unfinished
from axiom.privacy.backups.contents import Manifest, Refused, Table
from axiom.privacy.rows import in_pages, json_line

# Not `atomic`, which on SQLite takes the write lock.
_BEGIN = {
    "sqlite": "BEGIN DEFERRED",
    "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
}
_LAST_ID = {
    "sqlite": "SELECT max(seq) FROM sqlite_sequence WHERE name = %(table)s",
    "postgresql": "SELECT pg_sequence_last_value(pg_get_serial_sequence(%(table)s, %(column)s))",
}


def back_up(path: Path) -> Manifest:
    """It does not migrate first, so a new release can back up what the last one left."""
    with _snapshot():
        if unfinished.is_marked():
            raise Refused(unfinished.EXPLANATION)
        migrations = contents.applied_migrations()
        if unknown := contents.unknown_among(migrations):
            raise Refused(f"A newer Axiom has migrated this database ({unknown[0]}). Use that one.")
        models = contents.models_at(migrations)
        if "accounts.School" not in models:
            raise Refused("There is no data to back up. Check AXIOM_DATA_DIR or DATABASE_URL.")
        manifest = Manifest(
            format=contents.FORMAT,
            version=contents.VERSION,
            made_at=timezone.now(),
            key_check=contents.key_check(),
            migrations=migrations,
        )
        archives.save(_entries(models, manifest), path)
    return manifest


@contextmanager
def _snapshot() -> Iterator[None]:
    with connection.cursor() as cursor:
        cursor.execute(_BEGIN[connection.vendor])
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _entries(models: dict[str, type[Model]], manifest: Manifest) -> Iterator[archives.Entry]:
    schools = list(models["accounts.School"]._base_manager.values_list("pk", flat=True))
    for label, model in models.items():
        if label != contents.LEFT_OUT:
            table = Table(columns=list(contents.stored_fields(model)), last_id=_last_id(model))
            manifest.tables[label] = table
            yield contents.file_of(label), _lines(model, table, sorted(schools))
    yield contents.MANIFEST, [manifest.model_dump_json(indent=1).encode()]


def _lines(model: type[Model], table: Table, schools: list[int]) -> Iterator[bytes]:
    def lines(*conditions: InScope) -> Iterator[bytes]:
        for row in in_pages(model._base_manager.filter(*conditions), table.columns):
            table.rows += 1
            yield json_line(list(row.values()))

    if "school_id" not in table.columns:
        yield from lines()
        return
    for school_id in schools:
        with school_scope(school_id):
            yield from lines(InScope("school_id"))


def _last_id(model: type[Model]) -> int:
    if not contents.has_auto_id(model):
        return 0
    names = {"table": model._meta.db_table, "column": model._meta.pk.column}
    with connection.cursor() as cursor:
        cursor.execute(_LAST_ID[connection.vendor], names)
        return int(cursor.fetchone()[0] or 0)
