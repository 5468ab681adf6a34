"""Django makes a cache client for each request and each node of a graph. They share this pool."""

from functools import cache
from typing import Any

from redis import ConnectionPool


class SharedPool(ConnectionPool):
    @classmethod
    def from_url(cls, url: str, **options: Any) -> Any:
        return _pool(url, **options)


_pool = cache(ConnectionPool.from_url)
