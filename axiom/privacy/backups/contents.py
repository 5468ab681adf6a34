"""What a backup holds. Every later release must open it: see docs/backups.md.

It is a ZIP of `manifest.json` and a file for each table, with one JSON array a row. Tables are
read and written through the models as they stood at the backup's migrations, not today's.
"""

from datetime import datetime
from typing import Any

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import AutoField, Field, Model
from django.template.defaultfilters import pluralize
from django.utils.crypto import salted_hmac
from pydantic import BaseModel

MANIFEST = "manifest.json"
FORMAT = "axiom-backup"
VERSION = 1
# A session's key signs its holder in, and a restore would revive one that had been ended.
LEFT_OUT = "sessions.Session"

Migration = tuple[str, str]  # the app, and the name


class Refused(Exception):
    """A backup or restore cannot go on, and nothing was changed. The message says why."""


class Table(BaseModel):
    columns: list[str]
    rows: int = 0
    last_id: int = 0  # the highest id ever issued, so that a deleted row's id is not reused


class Manifest(BaseModel):
    format: str
    version: int
    made_at: datetime
    key_check: str  # tells whether a secret key is the one in use then
    migrations: list[Migration]
    tables: dict[str, Table] = {}

    def __str__(self) -> str:
        schools = self.tables["accounts.School"].rows
        rows = sum(table.rows for table in self.tables.values())
        return f"{schools:,} school{pluralize(schools)} in {rows:,} rows"


def key_check() -> str:
    return salted_hmac("axiom.backup", "key", algorithm="sha256").hexdigest()[:16]


def file_of(label: str) -> str:
    return f"tables/{label}.jsonl"


def applied_migrations() -> list[Migration]:
    return sorted(MigrationLoader(connection).applied_migrations)


def unknown_among(migrations: list[Migration]) -> list[str]:
    known = MigrationLoader(None).graph.nodes
    replaced = {key for each in known.values() if each for key in each.replaces}
    return [".".join(key) for key in migrations if key not in known and key not in replaced]


def models_at(migrations: list[Migration]) -> dict[str, type[Model]]:
    """The models as they stood at these migrations, by label.

    They have no school scope, but row-level security still applies to them.
    """
    loader = MigrationLoader(None)
    state = loader.project_state([key for key in migrations if key in loader.graph.nodes])
    models = state.apps.get_models(include_auto_created=True) if migrations else []
    return {model._meta.label: model for model in models}


def stored_fields(model: type[Model]) -> "dict[str, Field[Any, Any]]":
    return {each.attname: each for each in model._meta.concrete_fields if not each.generated}


def has_auto_id(model: type[Model]) -> bool:
    return isinstance(model._meta.pk, AutoField)
