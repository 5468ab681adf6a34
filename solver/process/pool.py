"""Runs the solver in processes that can be killed, so that no question can hold up a server.

Plain subprocesses, because `multiprocessing` pools cannot start inside Celery's workers.
"""

import json
import logging
import math
import os
import subprocess
import sys
import time
from collections.abc import Callable, Hashable
from contextlib import suppress
from contextvars import ContextVar
from pathlib import Path
from queue import Empty, LifoQueue
from threading import Lock, Semaphore, Thread
from typing import IO, Any, cast

from solver.answer import Answer
from solver.errors import NoAnswer, TooLarge
from solver.limits import MAX_SECONDS

logger = logging.getLogger(__name__)

# Whom the work is for. No one caller is given every worker.
caller: ContextVar[Hashable] = ContextVar("caller", default=None)

_WATCH_SECONDS = 0.1
# A worker takes seconds to load, and a busy one is nearly always free again sooner than this.
_PATIENCE_SECONDS = 0.2


class WorkerDied(RuntimeError):
    """A worker ended for a reason other than the question it was given."""


class Worker:
    def __init__(self, on_loaded: Callable[["Worker"], None]) -> None:
        # -P keeps the current directory, and any solver.py in it, off the worker's path.
        search_path = [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH", "")]
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "solver.process.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, search_path))},
        )
        self._requests = cast(IO[bytes], self.process.stdin)
        self._replies = cast(IO[bytes], self.process.stdout)
        self.has_loaded = False
        self._deadline = math.inf
        Thread(target=self._watch, args=[on_loaded], name="solver watch", daemon=True).start()

    def _watch(self, on_loaded: Callable[["Worker"], None]) -> None:
        with suppress(ValueError):  # it was stopped first, which closed the pipe
            self.has_loaded = bool(self._replies.readline())
        on_loaded(self)
        while self.process.poll() is None:
            time.sleep(_WATCH_SECONDS)
            if time.monotonic() > self._deadline:
                self.process.kill()

    def exchange(self, request: bytes, seconds: float) -> bytes:
        self._deadline = deadline = time.monotonic() + seconds
        with suppress(BrokenPipeError):
            self._requests.write(request + b"\n")
            self._requests.flush()
        reply = self._replies.readline()
        self._deadline = math.inf
        if time.monotonic() > deadline:
            raise TooLarge(f"That took too long: one question may use {seconds:g} seconds.")
        if not reply.endswith(b"\n"):
            raise WorkerDied(f"A solver process ended with status {self.process.wait()}")
        return reply

    def stop(self) -> None:
        self.process.kill()
        with suppress(BrokenPipeError), self.process:
            pass  # leaving the block closes the pipes and reaps the process


class Pool:
    """Safe to share between threads. It grows, one worker at a time, while callers have to wait."""

    def __init__(self, size: int, seconds: float = MAX_SECONDS) -> None:
        self._size, self._seconds = size, seconds
        self._workers: set[Worker] = set()
        self._loading: Worker | None = None
        self._idle: LifoQueue[Worker] = LifoQueue()
        self._shares: dict[Hashable, Semaphore] = {}
        self._lock = Lock()

    def start(self, wanted: int = 1) -> None:
        """Have one more worker load while the caller works, unless there are so many already."""
        if len(self._workers) < wanted:
            self._grow()

    def call(self, operation: str, *arguments: str) -> Any:
        request = json.dumps([operation, arguments]).encode()
        with self._shares.setdefault(caller.get(), Semaphore(max(self._size - 1, 1))):
            worker = self._take()
            try:
                reply = json.loads(worker.exchange(request, self._seconds))
            except BaseException:
                self._drop(worker)
                raise
            self._idle.put(worker)
        if "fault" in reply:
            logger.error("The solver failed in %s. Traceback:\n%s", operation, reply["fault"])
        if "no_answer" in reply:
            raise NoAnswer(Answer.model_validate(reply["no_answer"]))
        return reply["result"]

    def close(self) -> None:
        """Stop the workers that are not busy. The pool starts new ones if it is used again."""
        with self._lock:
            loading, self._loading = self._loading, None
        if loading:
            self._drop(loading)
        with suppress(Empty):
            while True:
                self._drop(self._idle.get_nowait())

    def _take(self) -> Worker:
        while True:
            self.start()
            try:
                worker = self._idle.get(timeout=_PATIENCE_SECONDS)
            except Empty:
                self._grow()
                continue
            # One that could not even load is handed out, so that its caller hears of it.
            if worker.process.poll() is None or not worker.has_loaded:
                return worker
            self._drop(worker)

    def _grow(self) -> None:
        with self._lock:
            if not self._loading and len(self._workers) < self._size:
                self._loading = Worker(self._on_loaded)
                self._workers.add(self._loading)

    def _on_loaded(self, worker: Worker) -> None:
        with self._lock:
            if worker is self._loading:
                self._idle.put(worker)
                self._loading = None

    def _drop(self, worker: Worker) -> None:
        worker.stop()
        self._workers.discard(worker)
