"""SQL written by hand, for the few queries that every chat message makes.

The ORM takes several times as long to write such a query as the database takes to run it. A caller
gives only a condition, as a literal, and the school's filter is always added here. In it the table
is called `t`, and `%s` stands for a value, or for a list or set after `IN`. No signal is sent.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from functools import cache
from typing import Any, LiteralString, TypeVar
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections, models

from axiom.accounts.scope import OutOfScope, current_school_id
from axiom.accounts.tenancy import SchoolOwned, in_school

M = TypeVar("M", bound=SchoolOwned)
Reader = Callable[[Any], Any] | None  # of a column's value, if it needs one
_FIELD_FOR: dict[type, Any] = {UUID: models.UUIDField(), datetime: models.DateTimeField()}


def select(
    model: type[M],
    condition: LiteralString,
    *values: object,
    related: tuple[LiteralString, ...] = (),
    annotate: Mapping[LiteralString, LiteralString] = {},
    order: LiteralString = "",
    limit: int = 0,
    lock: bool = False,
) -> list[M]:
    """Fetch rows, in no order unless one is given.

    `related` is a chain of foreign keys to load too, each joined under its own name. `annotate`
    gives the SQL of further attributes.
    """
    columns, tables, chain = _source(model, related)
    where, params = _where(condition, values)
    sql = f"SELECT {', '.join([columns, *annotate.values()])} FROM {tables} {where}"
    if order:
        sql += f" ORDER BY {order}"
    if limit:
        sql += f" LIMIT {limit:d}"
    connection = connections[DEFAULT_DB_ALIAS]
    if lock and connection.vendor == "postgresql":  # On SQLite the transaction has the one lock.
        sql += " FOR UPDATE OF t"
    with connection.cursor() as cursor:
        cursor.execute(sql, params)
        rows = cursor.fetchall()
    found = []
    for row in map(iter, rows):
        objects = [_read(each, row) for each in chain]
        for owner, name, target in zip(objects, related, objects[1:], strict=False):
            setattr(owner, name, target)
        for name, value in zip(annotate, row, strict=True):
            setattr(objects[0], name, value)
        found.append(objects[0])
    return found


def values_list(
    model: type[M], columns: Sequence[LiteralString], condition: LiteralString, *values: object
) -> list[list[Any]]:
    where, params = _where(condition, values)
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(
            f'SELECT {", ".join(columns)} FROM "{model._meta.db_table}" t {where}', params
        )
        readers = [_readers(model)[column] for column in columns]
        return [_converted(readers, row) for row in cursor.fetchall()]


def exists(model: type[M], condition: LiteralString, *values: object) -> bool:
    where, params = _where(condition, values)
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(f'SELECT 1 FROM "{model._meta.db_table}" t {where} LIMIT 1', params)
        return cursor.fetchone() is not None


def update(
    model: type[M],
    changes: Mapping[LiteralString, object],
    condition: LiteralString,
    *values: object,
) -> int:
    """Set fields, and count the rows. The value of a foreign key is the row that it points at."""
    connection = connections[DEFAULT_DB_ALIAS]
    assignments, new = [], []
    for name, value in changes.items():
        field: Any = model._meta.get_field(name)
        if field.is_relation:
            if not (isinstance(value, SchoolOwned) and value.school_id == current_school_id()):
                raise OutOfScope(f"{field} points outside the school in scope.")
            value = value.pk
        assignments.append(f'"{field.column}" = %s')
        new.append(field.get_db_prep_save(value, connection))
    where, params = _where(condition, values)
    sql = f'UPDATE "{model._meta.db_table}" AS t SET {", ".join(assignments)} {where}'
    with connection.cursor() as cursor:
        cursor.execute(sql, new + params)
        return int(cursor.rowcount)


def insert(*rows: SchoolOwned, ignore_conflicts: bool = False) -> None:
    """Add a few rows of one model. The objects are not to be used again: they learn no id."""
    connection, options = connections[DEFAULT_DB_ALIAS], rows[0]._meta
    fields = [each for each in options.concrete_fields if not isinstance(each, models.AutoField)]
    params = []
    for row in rows:
        row.confine_to_scope()
        params += [each.get_db_prep_save(each.pre_save(row, True), connection) for each in fields]
    columns = ", ".join(f'"{each.column}"' for each in fields)
    marks = ", ".join([_marks(len(fields))] * len(rows))
    sql = f'INSERT INTO "{options.db_table}" ({columns}) VALUES {marks}'
    with connection.cursor() as cursor:
        cursor.execute(f"{sql} ON CONFLICT DO NOTHING" if ignore_conflicts else sql, params)


def _where(condition: str, values: Sequence[object]) -> tuple[str, list[Any]]:
    connection = connections[DEFAULT_DB_ALIAS]
    marks: list[str] = []
    params: list[Any] = [current_school_id()]
    for value in values:
        many = value if isinstance(value, list | set) else [value]
        marks.append(_marks(len(many)) if many is value else "%s")
        for each in many:
            field = _FIELD_FOR.get(type(each))
            params.append(field.get_db_prep_value(each, connection) if field else each)
    return f"WHERE {in_school('t.school_id', connection)} AND ({condition % tuple(marks)})", params


def _marks(count: int) -> str:
    return f"({', '.join(['%s'] * count) or 'NULL'})"


@cache
def _source(model: Any, related: tuple[str, ...]) -> tuple[str, str, list[Any]]:
    """The columns and the tables of a query, and the model of each table."""
    chain, tables, names = [model], f'"{model._meta.db_table}" t', ("t", *related)
    for owner, name in zip(names, related, strict=False):
        key = chain[-1]._meta.get_field(name)
        chain.append(key.related_model)
        tables += f' JOIN "{chain[-1]._meta.db_table}" {name} ON {name}.id = {owner}.{key.column}'
    columns = (
        f'{name}."{field.column}"'
        for name, each in zip(names, chain, strict=True)
        for field in each._meta.concrete_fields
    )
    return ", ".join(columns), tables, chain


def _read(model: Any, row: Iterator[Any]) -> Any:
    """Take one model's columns from the front of a row."""
    readers = _readers(model)
    return model.from_db(DEFAULT_DB_ALIAS, list(readers), _converted(readers.values(), row))


def _converted(readers: Iterable[Reader], row: Iterable[Any]) -> list[Any]:
    return [
        read(value) if read and value is not None else value
        for read, value in zip(readers, row, strict=False)
    ]


@cache
def _readers(model: Any) -> dict[str, Reader]:
    return {field.attname: _reader(field) for field in model._meta.concrete_fields}


def _reader(field: Any) -> Reader:
    """SQLite has no type for an id or a truth value, and keeps times in UTC without saying so."""
    field = field.target_field if field.is_relation else field
    if hasattr(field, "from_db_value"):
        return lambda value: field.from_db_value(value, None, connections[DEFAULT_DB_ALIAS])
    if isinstance(field, models.DateTimeField):
        return lambda value: value if value.tzinfo else value.replace(tzinfo=UTC)
    return field.to_python if isinstance(field, models.UUIDField | models.BooleanField) else None
