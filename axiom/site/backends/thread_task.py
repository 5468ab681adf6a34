"""Stands in for the Celery worker when everything runs in one process."""

import logging
from functools import partial
from typing import Any

from celery.contrib.django.task import DjangoTask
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
