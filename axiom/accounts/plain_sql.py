"""The few writes that every chat message makes, as the ORM's own cannot be `prepared`.

A caller gives only a condition, as a literal, and the school's filter is always added here. In it
the table is called `t`, and `%s` stands for a value. No signal is sent.
"""

from collections.abc import Mapping
from typing import Any, LiteralString

from django.db import DEFAULT_DB_ALIAS, connections, models

from axiom.accounts.prepared import as_parameter
from axiom.accounts.scope import OutOfScope, current_school_id
from axiom.accounts.tenancy import SchoolOwned, in_school


def update(
    model: type[SchoolOwned],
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
    where = f"{in_school('t.school_id', connection)} AND ({condition})"
    sql = f'UPDATE "{model._meta.db_table}" AS t SET {", ".join(assignments)} WHERE {where}'
    with connection.cursor() as cursor:
        cursor.execute(sql, [*new, current_school_id(), *map(as_parameter, values)])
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
    marks = ", ".join([f"({', '.join(['%s'] * len(fields))})"] * len(rows))
    sql = f'INSERT INTO "{options.db_table}" ({columns}) VALUES {marks}'
    with connection.cursor() as cursor:
        cursor.execute(f"{sql} ON CONFLICT DO NOTHING" if ignore_conflicts else sql, params)
