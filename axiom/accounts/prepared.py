"""Queries whose SQL the ORM writes once, for the few that every answer or message makes.

The ORM takes several times as long to write such a query as the database takes to run it. So
declare its queryset at import, with an `Arg` for each value that varies, and call it with those:

    _ROUNDS = Rows(Round.objects.filter(member=Arg("member")), related=["course"])
    rounds = _ROUNDS(member=member.pk)

The school's filter reads the scope on every call, as it does in any other query.
"""

from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime
from functools import cache, cached_property
from typing import Any, Generic, NoReturn, TypeVar
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections, models

from axiom.accounts.scope import ScopedId, current_school_id

M = TypeVar("M", bound=models.Model)
Reader = Callable[[Any], Any] | None  # of a column's value, if it needs one
_FIELD_FOR: dict[type, Any] = {UUID: models.UUIDField(), datetime: models.DateTimeField()}


class Arg(models.Expression):
    """A value that is given at each call: an id and not a row, or a list or set after `__in`."""

    def __init__(self, name: str) -> None:
        super().__init__(output_field=models.Field())
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]


class Values:
    """As `values_list`. An annotation comes as the database gives it."""

    def __init__(self, queryset: models.QuerySet[Any], *columns: str) -> None:
        self._queryset, self._columns = queryset, columns

    def __call__(self, **arguments: object) -> list[Any]:
        pieces, params = self._statement
        sql, values = pieces[0], []
        for param, piece in zip(params, pieces[1:], strict=True):
            many = _values_for(param, arguments)
            sql += (", ".join(["%s"] * len(many)) or "NULL") + piece
            values += many
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.execute(sql, values)
            rows = cursor.fetchall()
        return [
            [
                read(value) if read and value is not None else value
                for read, value in zip(self._readers, row, strict=True)
            ]
            for row in rows
        ]

    @cached_property
    def _statement(self) -> tuple[list[str], Sequence[object]]:
        """The SQL around each parameter, and the parameters."""
        inner = _Unrun(self._queryset.values_list(*self._columns), models.Field())
        try:
            list(models.QuerySet(self._queryset.model).values_list(inner))
        except _Written as written:
            return written.args[0].split("%s"), written.args[1]
        raise AssertionError("Django did not write the query.")

    @cached_property
    def _readers(self) -> list[Reader]:
        return [_reader(_field_at(self._queryset.model, column)) for column in self._columns]


class Rows(Generic[M]):
    """Whole rows. `related` is as `select_related`, but names each step of a chain, in order."""

    def __init__(
        self,
        queryset: models.QuerySet[M],
        related: Sequence[str] = (),
        annotations: Sequence[str] = (),
    ) -> None:
        self._queryset, self._related, self._annotations = queryset, related, annotations

    def __call__(self, **arguments: object) -> list[M]:
        return [self._built(iter(row)) for row in self._values(**arguments)]

    def first(self, **arguments: object) -> M | None:
        return next(iter(self(**arguments)), None)

    @cached_property
    def _models(self) -> dict[str, Any]:
        model = self._queryset.model
        return {"": model} | {path: _field_at(model, path).related_model for path in self._related}

    @cached_property
    def _values(self) -> Values:
        columns = (
            f"{path}__{name}" if path else name
            for path, model in self._models.items()
            for name in _columns_of(model)
        )
        return Values(self._queryset, *columns, *self._annotations)

    def _built(self, row: Iterator[Any]) -> M:
        built: dict[str, Any] = {}
        for path, model in self._models.items():
            names = _columns_of(model)
            built[path] = model.from_db(DEFAULT_DB_ALIAS, names, [next(row) for _ in names])
            if path and built[path].pk is not None:
                owner, _, key = path.rpartition("__")
                setattr(built[owner], key, built[path])
        found: M = built[""]
        vars(found).update(zip(self._annotations, row, strict=True))
        return found


def as_parameter(value: object) -> Any:
    field = _FIELD_FOR.get(type(value))
    return field.get_db_prep_value(value, connections[DEFAULT_DB_ALIAS]) if field else value


class _Written(Exception):
    """Carries a query's SQL and its parameters."""


class _Unrun(models.Subquery):
    """A queryset has no public way to give its SQL, but an expression that holds one has."""

    template = "%(subquery)s"

    def as_sql(self, compiler: Any, connection: Any, *args: Any, **kwargs: Any) -> NoReturn:
        raise _Written(*super().as_sql(compiler, connection))


def _values_for(param: object, arguments: dict[str, object]) -> list[Any]:
    if not isinstance(param, Arg):
        return [current_school_id() if isinstance(param, ScopedId) else param]
    given = arguments[param.name]
    return list(map(as_parameter, given if isinstance(given, list | set) else [given]))


@cache
def _columns_of(model: Any) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields]


def _field_at(model: Any, path: str) -> Any:
    """None for an annotation."""
    field = None
    for name in path.split("__"):
        field = next((f for f in model._meta.concrete_fields if name in (f.name, f.attname)), None)
        model = field and field.related_model
    return field


def _reader(field: Any) -> Reader:
    """SQLite has no type for an id or a truth value, and keeps times in UTC without saying so."""
    field = field.target_field if field and field.is_relation else field
    if hasattr(field, "from_db_value"):
        return lambda value: field.from_db_value(value, None, connections[DEFAULT_DB_ALIAS])
    if isinstance(field, models.DateTimeField):
        return lambda value: value if value.tzinfo else value.replace(tzinfo=UTC)
    return field.to_python if isinstance(field, models.UUIDField | models.BooleanField) else None
