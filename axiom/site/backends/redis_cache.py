"""Django connects to Redis anew for each request and each node of a graph. This connects once."""

from typing import Any

from django.core.cache.backends import redis

_clients: dict[str, Any] = {}


class RedisCache(redis.RedisCache):
    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, params)
        self._class = _SharedClient


class _SharedClient(redis.RedisCacheClient):
    _servers: list[str]

    def get_client(self, key: Any = None, *, write: bool = False) -> Any:
        if (server := self._servers[0]) not in _clients:
            _clients[server] = super().get_client(key, write=True)
        return _clients[server]
