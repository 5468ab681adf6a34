"""Django's Redis cache, for which this process's memory stands in while Redis is away.

So rate limits and the throttle on signing in still hold, though each process counts by itself.
"""

from collections.abc import Callable
from typing import Any

from django.core.cache.backends.base import DEFAULT_TIMEOUT
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import ConnectionPool, RedisError

from axiom.site.backends.redis_server import server_at

# Each of these allows a thing once among all processes, so no one process can vouch for it.
_ONLY_IN_REDIS = ("lti-nonce:", "mailing-invitation:")
_LONGEST_SECONDS = 3600  # in memory, where another process's erasure cannot reach


class SharedPool(ConnectionPool):
    """Django makes a cache client for each request and each node of a graph."""

    @classmethod
    def from_url(cls, url: str, **options: Any) -> Any:
        return server_at(url).client.connection_pool


class _Memory(LocMemCache):
    def get_backend_timeout(self, timeout: Any = DEFAULT_TIMEOUT) -> float | None:
        seconds = self.default_timeout if timeout is DEFAULT_TIMEOUT else timeout
        is_too_long = seconds is None or seconds > _LONGEST_SECONDS
        return super().get_backend_timeout(_LONGEST_SECONDS if is_too_long else seconds)


def _or_in_memory(method: str) -> Callable[..., Any]:
    def call(self: "Cache", key: str, *args: Any, **kwargs: Any) -> Any:
        try:
            with self.server.attempt():
                return getattr(RedisCache, method)(self, key, *args, **kwargs)
        except RedisError:
            if key.startswith(_ONLY_IN_REDIS):
                raise
        return getattr(self.memory, method)(key, *args, **kwargs)

    return call


def _in_both(method: str) -> Callable[..., Any]:
    """Whoever erases must hear that Redis was not reached."""

    def call(self: "Cache", *args: Any, **kwargs: Any) -> Any:
        getattr(self.memory, method)(*args, **kwargs)
        with self.server.attempt():
            return getattr(RedisCache, method)(self, *args, **kwargs)

    return call


class Cache(RedisCache):
    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, params | {"OPTIONS": {"pool_class": SharedPool}})
        self.server = server_at(server)
        self.memory = _Memory(server, params | {"OPTIONS": {"MAX_ENTRIES": 50_000}})

    add, get, set = _or_in_memory("add"), _or_in_memory("get"), _or_in_memory("set")
    touch, incr = _or_in_memory("touch"), _or_in_memory("incr")
    has_key, delete = _or_in_memory("has_key"), _or_in_memory("delete")
    delete_many, clear = _in_both("delete_many"), _in_both("clear")
