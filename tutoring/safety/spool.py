"""Keeps JSON records outside the database: a file each, which only Axiom's user can read.

The files outlive the process. Memory stands in when the disk takes no more.
"""

import json
import logging
import os
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings

logger = logging.getLogger(__name__)

_LONGEST_WRITE_SECONDS = 60
_in_memory: dict[str, str] = {}


def add(name: str, record: str) -> None:
    """Of two records with one name, the first stays."""
    try:
        _write(_folder() / name, record)
    except FileExistsError:
        pass
    except OSError:
        logger.exception("A safety alert waits in memory, as the data folder would not take it")
        _in_memory.setdefault(name, record)


def size() -> int:
    return len(_files()) + len(_in_memory)


def records() -> Iterator[tuple[str, Any]]:
    """Each name and its record, the files oldest first."""
    found = []
    for path in _files():
        with suppress(OSError):  # Another process may have just removed it.
            written_at = path.stat().st_mtime
            try:
                found.append((written_at, path.name, json.loads(path.read_bytes())))
            except ValueError:  # It is being written, or its writer was killed.
                if time.time() - written_at > _LONGEST_WRITE_SECONDS:
                    path.unlink()
    yield from ((name, record) for _, name, record in sorted(found))
    yield from ((name, json.loads(record)) for name, record in list(_in_memory.items()))


def remove(name: str) -> None:
    if _in_memory.pop(name, None) is None:
        (_folder() / name).unlink(missing_ok=True)


def _folder() -> Path:
    return Path(settings.DATA_DIR, "waiting-alerts")


def _files() -> list[Path]:
    return list(_folder().glob("*"))


def _write(path: Path, record: str) -> None:
    with suppress(FileExistsError):
        path.parent.mkdir(mode=0o700)
    with open(path, "x", encoding="utf-8", opener=partial(os.open, mode=0o600)) as file:
        try:
            file.write(record)
            file.flush()
            os.fsync(file.fileno())
        except OSError:
            path.unlink()
            raise
