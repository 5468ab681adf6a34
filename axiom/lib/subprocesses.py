"""Reads a file in a process of its own, with limits on memory and time.

A small file can ask its parser for any amount of either, in more ways than can be counted first.
"""

import logging
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

logger = logging.getLogger(__name__)
T = TypeVar("T")

MAX_MEMORY_BYTES = 1024**3
MAX_SECONDS = 120
MAX_AT_ONCE = 4
_slots = threading.BoundedSemaphore(MAX_AT_ONCE)


class BadFile(Exception):
    """None of the file can be used. The message names the cause, for whoever chose the file."""


def run_in_subprocess(read: Callable[..., T], *arguments: Any, seconds: float | None = None) -> T:
    """What `read` returns. It must not need Django to be set up. Raises `BadFile`."""
    seconds = seconds or MAX_SECONDS
    search_path = [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH", "")]
    if not _slots.acquire(timeout=seconds):
        raise BadFile(f"{MAX_AT_ONCE} other files are being read, which is the limit. Try again.")
    try:
        reader = subprocess.run(
            [sys.executable, "-P", "-c", f"import {__name__} as m; m.serve({MAX_MEMORY_BYTES})"],
            input=pickle.dumps((read, arguments)),
            capture_output=True,
            timeout=seconds,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, search_path))},
        )
    except subprocess.TimeoutExpired:
        raise BadFile(f"It could not be read in {seconds:g} seconds. Split it.") from None
    finally:
        _slots.release()
    if reader.returncode:
        # Its traceback is not logged, as that may quote the file.
        logger.warning("%s ended with status %s", read.__qualname__, reader.returncode)
        raise BadFile(
            f"It is damaged, or needs over {MAX_MEMORY_BYTES // 1024**2:,} MB of memory to read."
        )
    result: T | BadFile = pickle.loads(reader.stdout)
    if isinstance(result, BadFile):
        raise result
    return result


def serve(memory: int) -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (memory, resource.getrlimit(resource.RLIMIT_AS)[1]))
    read, arguments = pickle.load(sys.stdin.buffer)
    try:
        result = read(*arguments)
    except BadFile as error:
        result = error
    pickle.dump(result, sys.stdout.buffer)
