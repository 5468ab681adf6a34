"""The first wall between schools: the base of every school-owned model.

Each query is filtered by the school in scope, and no row can point at another school's. A join
therefore cannot leave the school it starts in, and the models outside any school (`School` and
`User`) have no reverse relations to start one from.
"""

from collections.abc import Iterable
from functools import cache
from typing import Any, ClassVar, Self, TypeVar

from django.core.exceptions import ObjectDoesNotExist
from django.db import models

from axiom.accounts import row_security
from axiom.accounts.prepared import Arg, Rows
from axiom.accounts.scope import OutOfScope, ScopedId, current_school_id

M = TypeVar("M", bound="SchoolOwned")


def in_school(column: str, connection: Any) -> str:
    # Or SQLite takes a school for a rare value, and reads all its rows in every subquery.
    hint = "likely" if connection.vendor == "sqlite" else ""
    return f"{hint}({column} = %s)"


class InScope(models.Lookup):  # type: ignore[type-arg]
    """Reads the scope when the query runs, so that a queryset can be declared at import."""

    prepare_rhs = False

    def __init__(self, column: str) -> None:
        super().__init__(models.F(column), True)

    def as_sql(self, compiler: Any, connection: Any, *args: Any, **kwargs: Any) -> tuple[str, Any]:
        column, _ = compiler.compile(self.lhs)
        return in_school(column, connection), [ScopedId(current_school_id())]


class SchoolQuerySet(models.QuerySet[M]):
    def bulk_create(self, objs: Iterable[M], *args: Any, **kwargs: Any) -> list[M]:
        rows = list(objs)
        for row in rows:
            row.confine_to_scope()
        return super().bulk_create(rows, *args, **kwargs)

    def update(self, **kwargs: Any) -> int:
        related = {name for name in kwargs if self.model._meta.get_field(name).is_relation}
        if related:
            self.model(**{name: kwargs[name] for name in related}).confine_to_scope()
        return super().update(**kwargs)


@cache
def _rows_in_scope(model: type[M]) -> SchoolQuerySet[M]:
    """Built once and then copied, which is five times quicker."""
    return SchoolQuerySet(model).filter(InScope("school_id"))


@cache
def _looked_up(model: type[M], field: str) -> Rows[M]:
    return Rows(models.QuerySet(model).filter(**{field: Arg("value")}), related=["school"])


class SchoolManager(models.Manager[M]):
    def get_queryset(self) -> SchoolQuerySet[M]:
        return _rows_in_scope(self.model).using(self._db)

    def in_any_school(self, value: str | int) -> list[M]:
        """The one way past the scope: the rows that a user id, key or join code names."""
        field = self.model.lookup_field
        if field is None:
            raise OutOfScope(f"{self.model.__name__} cannot be looked up outside a school.")
        with row_security.looking_up(field, value):
            return _looked_up(self.model, field)(value=value)


class SchoolOwned(models.Model):
    school = models.ForeignKey("accounts.School", models.CASCADE, related_name="+", editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    lookup_field: ClassVar[str | None] = None
    objects: ClassVar[SchoolManager[Self]] = SchoolManager()

    class Meta:
        abstract = True
        base_manager_name = "objects"  # following a foreign key is scoped too

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.confine_to_scope()
        super().save(*args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        self.confine_to_scope()
        return super().delete(*args, **kwargs)

    def confine_to_scope(self) -> None:
        """Give a new row its school. Raise if it, or a row that it points at, is another's."""
        school_id = current_school_id()
        self.school_id = self.school_id or school_id
        if self.school_id != school_id:
            raise OutOfScope(f"This {type(self).__name__} belongs to another school.")
        for field in _keys_to_school_rows(type(self)):
            try:
                related = getattr(self, field.name) if getattr(self, field.attname) else None
            except ObjectDoesNotExist:
                raise OutOfScope(f"{field} points outside the school in scope.") from None
            if related and related.school_id != school_id:
                raise OutOfScope(f"{field} points outside the school in scope.")


@cache
def _keys_to_school_rows(model: type[SchoolOwned]) -> list["models.Field[Any, Any]"]:
    return [
        field
        for field in model._meta.concrete_fields
        if isinstance(field.related_model, type) and issubclass(field.related_model, SchoolOwned)
    ]
