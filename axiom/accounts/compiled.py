"""For the few queries that every question makes. Django takes longer to write one than to run it.

This is the only code that reaches into Django's SQL compiler.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from copy import copy
from functools import wraps
from itertools import islice
from typing import Any, ParamSpec, TypeVar

from django.db import connections
from django.db.models import Model, QuerySet, Value
from django.db.models.expressions import ExpressionList

from axiom.accounts.scope import school_in_scope

P = ParamSpec("P")
Row = TypeVar("Row")
_LONGEST_LIST = 8  # each length is compiled apart
_MOST_KEPT = 500


class _Slot(Value):
    def __init__(self, example: object, place: int) -> None:
        super().__init__(example)
        self.place = place

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        return "%s", [self]


def compiled(build: Callable[P, QuerySet[Any, Row]]) -> Callable[P, list[Row]]:
    """The rows of a query whose SQL is written once for each school.

    The arguments are keys, numbers, strings or lists of them, which `build` may only filter by.
    """
    ready: dict[object, Callable[[list[Any]], list[Row]]] = {}

    @wraps(build)
    def rows(*args: Any) -> list[Row]:
        sizes = [len(arg) if isinstance(arg, list) else None for arg in args]
        if 0 in sizes or any(size and size > _LONGEST_LIST for size in sizes):
            return list(build(*args))  # type: ignore[call-arg]
        values = [v for arg in args for v in (arg if isinstance(arg, list) else [arg])]
        key = (school_in_scope(), *sizes, *map(type, values))
        if not (run := ready.get(key)):
            if len(ready) >= _MOST_KEPT:
                ready.clear()
            slots = (_Slot(value, place) for place, value in enumerate(values))
            blanks = [ExpressionList(*islice(slots, n)) if n else next(slots) for n in sizes]
            run = ready[key] = _compile(build(*blanks))  # type: ignore[arg-type, call-arg]
        return run(values)

    return rows  # type: ignore[return-value]


def _compile(template: Any) -> Callable[[list[Any]], list[Any]]:
    written = template.query.get_compiler(template.db)
    sql, blanks = written.as_sql()

    def run(values: list[Any]) -> list[Any]:
        compiler, query, rows = copy(written), copy(template.query), object.__new__(type(template))
        compiler.connection = connection = connections[template.db]
        params = tuple(
            each.output_field.get_db_prep_value(values[each.place], connection)
            if isinstance(each, _Slot)
            else each
            for each in blanks
        )
        compiler.as_sql = lambda: (sql, params)
        query.get_compiler = lambda *args, **kwargs: compiler
        vars(rows).update(vars(template), _query=query)
        return list(rows)

    return run


def prefetch(
    owners: Sequence[Model], name: str, rows_of: Callable[[list[Any]], list[Row]]
) -> list[Row]:
    """As `prefetch_related`, for the far side of a foreign key, with a compiled query."""
    if not owners:
        return []
    link, rows = getattr(type(owners[0]), name).field, rows_of([owner.pk for owner in owners])
    by_owner = defaultdict(list)
    for row in rows:
        by_owner[getattr(row, link.attname)].append(row)
    for owner in owners:
        fetched = vars(owner).setdefault("_prefetched_objects_cache", {})
        fetched.pop(name, None)
        related = getattr(owner, name).get_queryset()
        related._result_cache, related._prefetch_done = by_owner[owner.pk], True
        fetched[name] = related
        for row in by_owner[owner.pk]:
            link.set_cached_value(row, owner)
    return rows
