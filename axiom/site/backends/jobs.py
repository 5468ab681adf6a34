"""Shares a process's threads between the queues, and each queue's threads between the schools."""

from collections import Counter, deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Lock
from typing import Any

from celery import current_app
from django.conf import settings

Job = tuple[Future[None], Callable[[], object]]


class FairThreads:
    """The school with the fewest jobs running goes next, and none is given the last threads."""

    def __init__(self, name: str, size: int) -> None:
        self._threads = ThreadPoolExecutor(size, thread_name_prefix=name)
        self._share = max(size * 3 // 4, 1)
        self._waiting: dict[int | None, deque[Job]] = {}  # the longest since its turn comes first
        self._running: Counter[int | None] = Counter()
        self._lock = Lock()

    def submit(self, school_id: int | None, work: Callable[[], object]) -> Future[None]:
        done: Future[None] = Future()
        with self._lock:
            self._waiting.setdefault(school_id, deque()).append((done, work))
        self._threads.submit(self._work)
        return done

    def drop_waiting(self) -> None:
        with self._lock:
            self._waiting.clear()

    def finish(self) -> None:
        self._threads.shutdown()

    def _work(self) -> None:
        while turn := self._next_turn():
            school_id, (done, work) = turn
            try:
                if done.set_running_or_notify_cancel():
                    work()
                    done.set_result(None)
            except BaseException as error:
                done.set_exception(error)
            with self._lock:
                self._running[school_id] -= 1

    def _next_turn(self) -> tuple[int | None, Job] | None:
        with self._lock:
            if not (due := [each for each in self._waiting if self._running[each] < self._share]):
                return None
            school_id = min(due, key=self._running.__getitem__)
            jobs = self._waiting.pop(school_id)
            job = jobs.popleft()
            if jobs:
                self._waiting[school_id] = jobs
            self._running[school_id] += 1
            return school_id, job


QUEUES = {queue: FairThreads(queue, size) for queue, size in settings.JOB_THREADS.items()}


def submit(task: str, args: Sequence[Any], work: Callable[[], object]) -> Future[None]:
    """A task that takes arguments takes its school's id first."""
    queue = current_app.amqp.router.route({}, task)["queue"].name
    return QUEUES[queue].submit(args[0] if args else None, work)
