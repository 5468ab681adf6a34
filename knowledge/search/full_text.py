"""Ranks the rows of any school-owned model by the words that they share with a text."""

import re
from typing import Any

from django.apps.registry import Apps
from django.db import connection, migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import BooleanField, FloatField, QuerySet
from django.db.models.expressions import RawSQL

from knowledge.search.ranking import Ranked, first_within

_WORDS = re.compile(r"[^\W_]+")
_NUMBERS = re.compile(r"(?<![\w.])[0-9]+(?:\.[0-9]+)?(?!\.?\w)")
_MOST_TERMS = 10
# Nearly every row has one of these, and each row that matches has to be ranked.
_EVERYWHERE = frozenset(
    """about after all also and answer any are been before but calculate can could did does each
    find first for from get give had has have help her him his how if in into is it its many more
    much number of on one only other out per please question she should some than that the their
    them then there they this time times to total two value was were what when where which who why
    will with would you your""".split()  # noqa: SIM905
)
_CREATE = {
    "sqlite": [
        "CREATE VIRTUAL TABLE {index} USING fts5({field}, content={table}, content_rowid=id, "
        "tokenize='porter unicode61')",
        "CREATE TRIGGER {index}_insert AFTER INSERT ON {table} BEGIN {add}; END",
        "CREATE TRIGGER {index}_delete AFTER DELETE ON {table} BEGIN {remove}; END",
        "CREATE TRIGGER {index}_update AFTER UPDATE OF {field} ON {table} "
        "BEGIN {remove}; {add}; END",
        "INSERT INTO {index}({index}) VALUES ('rebuild')",
    ],
    # No GIN index: under row-level security PostgreSQL would not use one, as @@ is not leakproof.
    "postgresql": [
        "ALTER TABLE {table} ADD COLUMN {field}_words tsvector "
        "GENERATED ALWAYS AS (to_tsvector('english', {field})) STORED"
    ],
}
_DROP = {
    "sqlite": [
        *(f"DROP TRIGGER IF EXISTS {{index}}_{event}" for event in ("insert", "delete", "update")),
        "DROP TABLE IF EXISTS {index}",
    ],
    "postgresql": ["ALTER TABLE {table} DROP COLUMN IF EXISTS {field}_words"],
}


def index_words(model: str, field: str) -> migrations.RunPython:
    """The migration that `by_words` needs, for a model such as "app.Name" with an integer key.

    SQLite alters a table by making it anew, without its triggers: run this again after that.
    """

    def run(statements: list[str], apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
        table = apps.get_model(model)._meta.db_table
        index = f"{table}_{field}_words"
        add = f"INSERT INTO {index}(rowid, {field}) VALUES (new.id, new.{field})"
        remove = (
            f"INSERT INTO {index}({index}, rowid, {field}) VALUES ('delete', old.id, old.{field})"
        )
        for sql in statements:
            editor.execute(
                sql.format(table=table, field=field, index=index, add=add, remove=remove)
            )

    def drop(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
        run(_DROP[editor.connection.vendor], apps, editor)

    def create(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
        drop(apps, editor)
        run(_CREATE[editor.connection.vendor], apps, editor)

    return migrations.RunPython(create, drop)


def by_words(rows: QuerySet[Any], field: str, text: str, limit: int) -> Ranked:
    """Best first. The scores differ between the databases, and only their order means anything."""
    # The longest words tend to be the rarest.
    terms = sorted(set(telling_words(text)), key=lambda term: (-len(term), term))[:_MOST_TERMS]
    return _rank(rows, field, terms, limit, every=False)


def by_numbers(rows: QuerySet[Any], field: str, text: str, limit: int) -> Ranked:
    """The rows that have every number of the text. They are few, so this is far quicker."""
    return _rank(rows, field, sorted(set(numbers(text)))[:_MOST_TERMS], limit, every=True)


def numbers(text: str) -> list[str]:
    return _NUMBERS.findall(text)


def telling_words(text: str) -> list[str]:
    words = _WORDS.findall(text.lower())
    return [word for word in words if word not in _EVERYWHERE and (len(word) > 1 or word.isdigit())]


def _rank(rows: QuerySet[Any], field: str, terms: list[str], limit: int, every: bool) -> Ranked:
    if not terms:
        return []
    if connection.vendor == "postgresql":
        return _in_postgresql(rows, field, (" & " if every else " | ").join(terms), limit)
    query = (" AND " if every else " OR ").join(f'"{term}"' for term in terms)
    return _in_sqlite(rows, field, query, limit)


def _in_postgresql(rows: QuerySet[Any], field: str, query: str, limit: int) -> Ranked:
    column = f"{rows.model._meta.db_table}.{field}_words"
    matches = RawSQL(f"{column} @@ to_tsquery('english', %s)", [query], BooleanField())
    score = RawSQL(f"ts_rank({column}, to_tsquery('english', %s))", [query], FloatField())
    ranked = rows.filter(matches).annotate(score=score).order_by("-score", "pk")
    return list(ranked.values_list("pk", "score")[:limit])


def _in_sqlite(rows: QuerySet[Any], field: str, query: str, limit: int) -> Ranked:
    index = f"{rows.model._meta.db_table}_{field}_words"

    def best(count: int | None) -> Ranked:
        with connection.cursor() as cursor:
            cursor.execute(
                f"SELECT rowid, -bm25({index}) AS score FROM {index} WHERE {index} MATCH %s "
                "ORDER BY score DESC LIMIT %s",
                [query, count or -1],
            )
            return list(cursor.fetchall())

    return first_within(rows, best, limit)
