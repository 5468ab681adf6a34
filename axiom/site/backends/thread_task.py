"""Stands in for the Celery worker when everything runs in one process, or Redis is away."""

import logging
from contextlib import suppress
from functools import partial
from typing import Any

from celery.contrib.django.task import DjangoTask
from django.conf import settings
from django.db import close_old_connections
from redis import RedisError
from structlog.contextvars import bound_contextvars

from axiom.site.backends import jobs
from axiom.site.backends.redis_server import server_at
from axiom.site.monitoring import logs

logger = logging.getLogger(__name__)


def finish_questions() -> None:
    jobs.QUEUES["questions"].finish()


class ThreadTask(DjangoTask):  # type: ignore[type-arg]
    """Goes to the workers if it can, and otherwise runs on its queue's threads in this process.

    As in a worker, the caller's school scope does not follow. A job that timed out on its way to
    Redis may run there too, so every job must be safe to run twice.
    """

    def apply_async(self, args: Any = None, kwargs: Any = None, *_: Any, **options: Any) -> Any:
        if self.app.conf.task_always_eager:
            return super().apply_async(args, kwargs, **options)
        if not settings.EMBEDDED:
            with suppress(RedisError), server_at(settings.REDIS_URL).attempt():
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
