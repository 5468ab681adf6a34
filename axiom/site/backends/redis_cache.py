"""Django's Redis cache, for which this process's memory stands in while Redis is away.

So rate limits and the throttle on signing in still hold, though each process counts by itself.
"""

from collections.abc import Callable
from typing import Any

from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.dummy import DummyCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import ConnectionPool, RedisError

from axiom.site.backends.redis_server import server_at

# Each of these allows a thing once among all processes, so no one process can vouch for it.
_ONLY_IN_REDIS = ("lti-nonce:", "mailing-invitation:")


class SharedPool(ConnectionPool):
    """Django makes a cache client for each request and each node of a graph."""

    @classmethod
    def from_url(cls, url: str, **options: Any) -> Any:
        return server_at(url).client.connection_pool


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
    """Whoever deletes must hear that Redis was not reached."""

    def call(self: "Cache", *args: Any, **kwargs: Any) -> Any:
        getattr(self.memory, method)(*args, **kwargs)
        with self.server.attempt():
            return getattr(RedisCache, method)(self, *args, **kwargs)

    return call


class Cache(RedisCache):
    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, params | {"OPTIONS": {"pool_class": SharedPool}})
        self.server = server_at(server)
        self.memory: BaseCache = LocMemCache(server, params | {"OPTIONS": {"MAX_ENTRIES": 50_000}})

    add, get, set = _or_in_memory("add"), _or_in_memory("get"), _or_in_memory("set")
    touch, incr = _or_in_memory("touch"), _or_in_memory("incr")
    has_key, delete = _or_in_memory("has_key"), _or_in_memory("delete")
    delete_many, clear = _in_both("delete_many"), _in_both("clear")


class TextCache(Cache):
    """Keeps nothing while Redis is away, as no erasure could reach another process's memory."""

    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, params)
        self.memory = DummyCache(server, params)

    def delete_matching(self, pattern: str) -> None:
        """Not `clear`, which in Redis would lift sign-in locks and drop every waiting job."""
        client = self.server.client
        with self.server.attempt():
            if found := list(client.scan_iter(self.make_key(pattern), count=1000)):
                client.delete(*found)
