"""What stands in for Redis and the Celery worker when everything runs in one process."""

import asyncio
import logging
import time
from functools import partial
from typing import Any

from celery.contrib.django.task import DjangoTask
from channels.layers import InMemoryChannelLayer
from django.db import close_old_connections
from structlog.contextvars import bound_contextvars

from axiom.site.backends import jobs
from axiom.site.monitoring import logs

logger = logging.getLogger(__name__)


def finish_questions() -> None:
    jobs.QUEUES["questions"].finish()


class ThreadTask(DjangoTask):  # type: ignore[type-arg]
    """Runs on its queue's threads. As in a worker, the caller's school scope does not follow."""

    def apply_async(self, args: Any = None, kwargs: Any = None, *_: Any, **options: Any) -> Any:
        if self.app.conf.task_always_eager:
            return super().apply_async(args, kwargs, **options)
        run = partial(self._run, args or (), kwargs or {}, logs.request_id())
        jobs.submit(self.name, args or (), run)
        return None

    def _run(self, args: Any, kwargs: Any, request_id: str | None) -> None:
        with bound_contextvars(job=self.name, request_id=request_id):
            try:
                self.run(*args, **kwargs)
            except Exception:
                logger.exception("The job failed")
            finally:
                close_old_connections()


class ChannelLayer(InMemoryChannelLayer):
    """Channels' in-memory layer, made safe to send to from a job's thread."""

    def __init__(self) -> None:
        # By default a socket drops out of its group after a day.
        super().__init__(group_expiry=365 * 24 * 3600)
        self._loop: asyncio.AbstractEventLoop | None = None
        self._swept_at = 0.0

    async def group_add(self, group: str, channel: str) -> None:
        self._loop = asyncio.get_running_loop()
        await super().group_add(group, channel)

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        # asyncio's queues wake their readers only when filled from the readers' own loop.
        if self._loop and not self._loop.is_closed():
            asyncio.run_coroutine_threadsafe(super().group_send(group, message), self._loop)

    def _clean_expired(self) -> None:
        # The base class sweeps every channel on each message: 13 ms with 1,000 sockets.
        if time.monotonic() - self._swept_at > 1:
            self._swept_at = time.monotonic()
            super()._clean_expired()  # type: ignore[misc]
