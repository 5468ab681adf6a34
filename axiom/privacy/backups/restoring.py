"""Migrates an empty database to where a backup was made, and loads it in one transaction."""

import json
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from io import TextIOWrapper
from itertools import groupby
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

import numpy as np
from django.core.exceptions import ValidationError
from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import CharField, DateField, Field, Model, TextField

from axiom.accounts.scope import school_scope
from axiom.lib.texts import storable
from axiom.privacy import vacuum
from axiom.privacy.backups import contents, unfinished
from axiom.privacy.backups.contents import Manifest, Migration, Refused, Table
from knowledge.search.vectors import VectorField

_BATCH_CHARACTERS = 500_000
_SET_LAST_ID = {
    "sqlite": [
        "DELETE FROM sqlite_sequence WHERE name = %(table)s",
        "INSERT INTO sqlite_sequence (name, seq) VALUES (%(table)s, %(last)s)",
    ],
    "postgresql": ["SELECT setval(pg_get_serial_sequence(%(table)s, %(column)s), %(last)s)"],
}


def restore(path: Path, upgrade: Callable[[], None]) -> Manifest:
    """Load a backup into an empty database, or over an unfinished restore, and then `upgrade`."""
    with _opened(path) as (archive, manifest):
        models = contents.models_at(manifest.migrations)
        _require_every_table(manifest, models)
        if is_a_retry := unfinished.is_marked():
            unfinished.drop_tables()
        else:
            _claim_database(manifest.migrations)
        _migrate_to(manifest.migrations)
        if is_a_retry:
            vacuum.purge_deleted_rows(rewrite=True)  # which may have been another backup's
        label = ""
        try:
            with transaction.atomic():  # links are checked as it commits, so any order will do
                for label in manifest.tables:
                    _clear(models[label])
                for label, table in manifest.tables.items():
                    _load(archive, models[label], table)
                label = "the links between tables"
        except (DatabaseError, ValidationError, ValueError, TypeError) as error:
            with suppress(DatabaseError):
                unfinished.unmark()
            raise Refused(f"Nothing was restored, because of {label}: {error}") from None
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")
    upgrade()
    unfinished.unmark()
    return manifest


@contextmanager
def _opened(path: Path) -> Iterator[tuple[ZipFile, Manifest]]:
    try:
        archive = ZipFile(path)
    except BadZipFile:
        raise Refused(f"{path} is not an Axiom backup, or has been cut short.") from None
    with archive:
        try:
            manifest = _manifest(archive, path)
            is_whole = archive.testzip() is None
        except (BadZipFile, zlib.error, EOFError, NotImplementedError):
            is_whole = False
        if not is_whole:
            raise Refused(f"{path} is damaged. Use another copy.")
        yield archive, manifest


def _manifest(archive: ZipFile, path: Path) -> Manifest:
    foreign = Refused(f"{path} is not an Axiom backup. Use a file that `axiom backup` made.")
    newer = f"A newer Axiom made {path}. Upgrade this one, then restore it."
    try:
        stated = json.loads(archive.read(contents.MANIFEST))
        if stated["format"] != contents.FORMAT:
            raise foreign
        if stated["version"] > contents.VERSION:
            raise Refused(newer)
        manifest = Manifest.model_validate(stated)
    except (KeyError, TypeError, ValueError, RuntimeError):  # the last, if it is encrypted
        raise foreign from None
    if unknown := contents.unknown_among(manifest.migrations):
        raise Refused(f"{newer} It needs the migration {unknown[0]}.")
    if not set(map(contents.file_of, manifest.tables)) <= set(archive.namelist()):
        raise BadZipFile
    return manifest


def _require_every_table(manifest: Manifest, models: dict[str, type[Model]]) -> None:
    wanted = {label: set(contents.stored_fields(model)) for label, model in models.items()}
    wanted.pop(contents.LEFT_OUT, None)
    if wanted != {label: set(table.columns) for label, table in manifest.tables.items()}:
        raise Refused("The backup's tables are not those that its migrations make.")


def _claim_database(migrations: list[Migration]) -> None:
    """Refuse if it has a school or a user. Leave it marked, and with no later migration."""
    applied = contents.applied_migrations()
    if unknown := contents.unknown_among(applied):
        raise Refused(f"This database is another program's, or a newer Axiom's ({unknown[0]}).")
    present = contents.models_at(applied)
    for label in {"accounts.School", "accounts.User", "auth.User"} & present.keys():
        if present[label]._base_manager.exists():
            raise Refused(
                "This database already has a school or a user, and was left as it is. "
                "Restore into a new AXIOM_DATA_DIR or a new PostgreSQL database."
            )
    ours = {model._meta.db_table for model in present.values()} | {"django_migrations"}
    unfinished.mark(tables_to_keep=set(connection.introspection.table_names()) - ours)
    if not set(applied) <= set(migrations):
        unfinished.drop_tables()  # Not every migration can be reversed, and no row needs keeping.


def _migrate_to(migrations: list[Migration]) -> None:
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    # Named as targets, applied migrations would have those that follow them reversed.
    order = dict.fromkeys(key for leaf in graph.leaf_nodes() for key in graph.forwards_plan(leaf))
    due = set(migrations) - set(executor.loader.applied_migrations)
    executor.migrate([], plan=[(graph.nodes[key], False) for key in order if key in due])


def _clear(model: type[Model]) -> None:
    """Delete the rows that `migrate` creates by itself, such as content types."""
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {connection.ops.quote_name(model._meta.db_table)}")


def _load(archive: ZipFile, model: type[Model], table: Table) -> None:
    fields = contents.stored_fields(model)
    for field in fields.values():
        if isinstance(field, DateField):  # This is a historical model, so it is safe to change.
            field.auto_now = field.auto_now_add = False

    def row_of(line: str) -> Model:
        values = zip(table.columns, json.loads(line), strict=True)
        return model(**{name: _value(fields[name], value) for name, value in values})

    loaded = 0
    with TextIOWrapper(archive.open(contents.file_of(model._meta.label)), "utf-8") as file:
        while lines := file.readlines(_BATCH_CHARACTERS):
            for school_id, rows in groupby(map(row_of, lines), _school_of):
                with school_scope(school_id) if school_id else nullcontext():
                    loaded += len(model._base_manager.bulk_create(rows))
    if loaded != table.rows:
        raise ValueError(f"it has {loaded} rows, and should have {table.rows}")
    if table.last_id:
        names = {"table": model._meta.db_table, "column": model._meta.pk.column}
        with connection.cursor() as cursor:
            for sql in _SET_LAST_ID[connection.vendor]:
                cursor.execute(sql, names | {"last": table.last_id})


def _school_of(row: Model) -> int | None:
    return getattr(row, "school_id", None)


def _value(field: "Field[Any, Any]", stored: Any) -> Any:
    if stored is None:
        return None
    if isinstance(field, VectorField):
        return np.array(stored, np.float32)
    if isinstance(field, CharField | TextField) and connection.vendor == "postgresql":
        return storable(stored)
    return field.to_python(stored)
