"""Celery's own pools run jobs in the order that they came, whatever their queue or school.

In one of those, a class that waits for a slow model holds up every other school's questions. Celery
takes a pool class by name but does not document what it passes to one, so its minor version is
pinned.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from celery.concurrency.base import BasePool, apply_target

from axiom.site.backends import jobs


class FairPool(BasePool):
    """Threads are enough, because the solver has processes of its own."""

    body_can_be_buffer = True
    signal_safe = False

    def on_apply(
        self,
        target: Callable[..., Any],
        args: tuple[Any, ...],
        kwargs: dict[str, Any],
        callback: Callable[..., Any],
        accept_callback: Callable[..., Any],
        **options: Any,
    ) -> None:
        task, _, request, *_ = args
        work = partial(apply_target, target, args, kwargs, callback, accept_callback)
        jobs.submit(task, request["args"], work)

    def on_stop(self) -> None:
        """A job is acknowledged only as it starts, so those that wait go back to Redis."""
        for each in jobs.QUEUES.values():
            each.drop_waiting()
        for each in jobs.QUEUES.values():
            each.finish()
