"""Ranks the rows of any school-owned model by how near their vectors are to another.

The model has an integer key, a `vector`, and the name of the embedding `model` that made it, with
an index on school and model. Once a row has a vector from a model, that vector never changes.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from threading import Lock
from typing import Any

import numpy as np
from django.db import connection, transaction
from django.db.models import QuerySet
from numpy.typing import NDArray
from pgvector.django import CosineDistance

from axiom.accounts.scope import current_school_id
from knowledge.search.vectors import DIMENSIONS, MODEL, Vector

Ranked = list[tuple[int, float]]  # keys and scores, best first


def by_meaning(rows: QuerySet[Any], query: Vector, limit: int) -> Ranked:
    """The scores are cosines."""
    rank = _in_postgresql if connection.vendor == "postgresql" else _in_memory
    return rank(rows.filter(model=MODEL), query, limit)


def first_within(rows: QuerySet[Any], best: Callable[[int | None], Ranked], limit: int) -> Ranked:
    """Narrow a ranking of a whole table to `rows`. Usually its first few are enough."""
    keys = rows.order_by().values_list("pk", flat=True)
    ranked = best(4 * limit)
    allowed = set(keys.filter(pk__in=[pk for pk, _ in ranked]))
    if len(allowed) < limit and len(ranked) == 4 * limit:
        ranked, allowed = best(None), set(keys)
    return [(pk, score) for pk, score in ranked if pk in allowed][:limit]


def _in_postgresql(rows: QuerySet[Any], query: Vector, limit: int) -> Ranked:
    by_distance = rows.annotate(distance=CosineDistance("vector", query)).order_by("distance")
    with transaction.atomic(), connection.cursor() as cursor:
        # HNSW filters after it searches. Without this, other schools' rows crowd out this one's.
        cursor.execute("SET LOCAL hnsw.iterative_scan = strict_order")
        cursor.execute("SET LOCAL hnsw.ef_search = 100")
        nearest = by_distance.values_list("pk", "distance")[:limit]
        return [(pk, 1 - distance) for pk, distance in nearest]


def _in_memory(rows: QuerySet[Any], query: Vector, limit: int) -> Ranked:
    cached = _cache_for(rows.model._meta.label, current_school_id())
    keys, matrix = cached.synced_with(rows.model.objects.filter(model=MODEL))
    scores = np.einsum("ij,j->i", matrix, query)  # on one thread, however BLAS is set up
    order = np.argsort(-scores)

    def best(count: int | None) -> Ranked:
        return list(zip(keys[order[:count]].tolist(), scores[order[:count]].tolist(), strict=True))

    return first_within(rows, best, limit)


@dataclass
class _VectorCache:
    """One school's vectors. Reading them for each question would cost far more than ranking."""

    keys: NDArray[np.int64] = field(default_factory=lambda: np.empty(0, np.int64))
    matrix: Vector = field(default_factory=lambda: np.empty((0, DIMENSIONS), np.float32))
    lock: Lock = field(default_factory=Lock)

    def synced_with(self, stored: QuerySet[Any]) -> tuple[NDArray[np.int64], Vector]:
        with self.lock:
            # SQLite's keys only rise. A deleted row may linger here, and `first_within` drops it.
            last = stored.order_by("pk").values_list("pk", flat=True).last() or 0
            if last != self.keys.max(initial=0):
                self._catch_up(stored)
            return self.keys, self.matrix

    def _catch_up(self, stored: QuerySet[Any]) -> None:
        present = np.array(stored.values_list("pk", flat=True), np.int64)
        first_new = np.setdiff1d(present, self.keys).min(initial=np.iinfo(np.int64).max)
        kept = np.isin(self.keys, present) & (self.keys < first_new)
        new = list(stored.filter(pk__gte=first_new).values_list("pk", "vector"))
        self.keys = np.append(self.keys[kept], np.array([pk for pk, _ in new], np.int64))
        self.matrix = np.vstack([self.matrix[kept], *(vector for _, vector in new)])


@lru_cache(maxsize=16)
def _cache_for(model: str, school_id: int) -> _VectorCache:
    return _VectorCache()
