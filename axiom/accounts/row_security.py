"""The second wall between schools: PostgreSQL's row-level security, which holds for raw SQL too."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.core import checks
from django.db import connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.operations.base import Operation
from django.db.migrations.state import ProjectState

from axiom.accounts.scope import school_in_scope

_QUERIES = ("SELECT", "INSERT", "UPDATE", "DELETE", "WITH", "(")


def _setting(name: str, kind: str) -> str:
    # Once a transaction has set it, a setting reads as '' instead of NULL.
    return f"nullif(current_setting('axiom.{name}', true), '')::{kind}"


class ProtectRows(Operation):
    """Every school-owned model needs this in a migration. `lookup` is its `lookup_field`."""

    def __init__(self, model: str, lookup: str | None = None) -> None:
        self.model, self.lookup = model, lookup

    def describe(self) -> str:
        return f"Turn on row-level security for {self.model}"

    def state_forwards(self, app_label: str, state: ProjectState) -> None:
        pass

    def database_forwards(
        self,
        app_label: str,
        schema_editor: BaseDatabaseSchemaEditor,
        from_state: ProjectState,
        to_state: ProjectState,
    ) -> None:
        if schema_editor.connection.vendor != "postgresql":
            return
        options = to_state.apps.get_model(app_label, self.model)._meta
        table = schema_editor.quote_name(options.db_table)
        # FORCE, because Axiom's role owns the tables, and an owner is otherwise exempt.
        schema_editor.execute(
            f"ALTER TABLE {table} ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY"
        )
        school = _setting("school", "bigint")
        schema_editor.execute(f"CREATE POLICY own_school ON {table} USING (school_id = {school})")
        if self.lookup:
            field = options.get_field(self.lookup)
            value = _setting(f"lookup_{self.lookup}", "bigint" if field.is_relation else "text")
            schema_editor.execute(
                f"CREATE POLICY lookup ON {table} FOR SELECT USING ({field.column} = {value})"
            )

    def database_backwards(
        self,
        app_label: str,
        schema_editor: BaseDatabaseSchemaEditor,
        from_state: ProjectState,
        to_state: ProjectState,
    ) -> None:
        if schema_editor.connection.vendor != "postgresql":
            return
        options = from_state.apps.get_model(app_label, self.model)._meta
        table = schema_editor.quote_name(options.db_table)
        for policy in ("own_school", "lookup"):
            schema_editor.execute(f"DROP POLICY IF EXISTS {policy} ON {table}")
        schema_editor.execute(f"ALTER TABLE {table} DISABLE ROW LEVEL SECURITY")


def _send_school(
    execute: Callable[..., Any], sql: str, params: Any, many: bool, context: dict[str, Any]
) -> Any:
    """Send the school in the same message as each query.

    Two statements in one message share a transaction, so the setting cannot outlive it or reach
    the next user of a pooled connection, and a scope need not hold a transaction open.
    """
    if many or not (isinstance(sql, str) and sql.lstrip().upper().startswith(_QUERIES)):
        return execute(sql, params, many, context)
    school = school_in_scope() or ""
    result = execute(f"SET LOCAL axiom.school = '{school}'; {sql}", params, many, context)
    context["cursor"].nextset()
    return result


def watch_connection(connection: BaseDatabaseWrapper, **kwargs: Any) -> None:
    if connection.vendor == "postgresql" and _send_school not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, _send_school)


@contextmanager
def looking_up(field: str, value: str | int) -> Iterator[None]:
    """Let queries read the rows whose `field` has this value, whatever their school."""
    if connection.vendor != "postgresql":
        yield
        return
    outlasted = connection.in_atomic_block  # or else the setting ends with this transaction
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SELECT set_config(%s, %s, true)", [f"axiom.lookup_{field}", str(value)])
        yield
        if outlasted:
            cursor.execute("SELECT set_config(%s, '', true)", [f"axiom.lookup_{field}"])


def check_role(
    app_configs: Any = None, databases: Sequence[str] | None = None, **kwargs: Any
) -> list[checks.CheckMessage]:
    for alias in databases or []:
        if connections[alias].vendor != "postgresql":
            continue
        with connections[alias].cursor() as cursor:
            cursor.execute(
                "SELECT rolsuper OR rolbypassrls FROM pg_roles WHERE rolname = current_user"
            )
            if cursor.fetchone()[0]:
                return [
                    checks.Error(
                        "The role in DATABASE_URL can bypass row-level security.",
                        hint="Use a role without SUPERUSER and BYPASSRLS: see docs/operator.md.",
                        id="accounts.E001",
                    )
                ]
    return []
