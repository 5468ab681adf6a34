"""What the cache, the channel layer and the job queue know together of whether Redis is there."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache

import redis
from django.conf import settings
from kombu.exceptions import OperationalError

from axiom.lib.outages import Breaker

logger = logging.getLogger(__name__)


class RedisServer:
    def __init__(self, url: str) -> None:
        self.client = redis.Redis.from_url(url, **settings.REDIS_OPTIONS)
        self.breaker = Breaker("Redis")

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """Goes around any call to Redis. It raises `RedisError`, and at once during an outage."""
        if self.breaker.is_open:
            raise redis.ConnectionError("Redis is not answering")
        try:
            yield
        except (redis.RedisError, OperationalError) as error:
            logger.warning("This process does without Redis until it answers: %s", error)
            self.breaker.open_until(self._answers)
            raise redis.ConnectionError(str(error)) from error

    def check(self) -> None:
        with self.attempt():
            self._write()

    def _answers(self) -> bool:
        with suppress(redis.RedisError):
            self._write()
            return True
        return False

    def _write(self) -> None:
        """Out of memory or of disk, Redis still answers a read."""
        self.client.set("health", 1, ex=1)


server_at = cache(RedisServer)
