"""Keeps JSON records outside the database: a file each, which only Axiom's user can read.

The files outlive the process. On a full disk a record is written over a spare file, which has its
room already. Memory stands in when that fails too.
"""

import json
import logging
import os
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO, Any

from django.conf import settings

logger = logging.getLogger(__name__)

_LONGEST_WRITE_SECONDS = 60
_SPARES, _BLANK = 50, " " * 8192  # JSON may end in spaces.
_in_memory: dict[str, str] = {}


def add(name: str, record: str) -> None:
    """Of two records with one name, the first stays."""
    for opened in (_new_file, _spare_file):
        try:
            _write(_folder() / name, record, opened)
        except FileExistsError:
            pass
        except OSError:
            continue
        return
    logger.error("A safety alert waits in memory, as the data folder would not take it")
    _in_memory.setdefault(name, record)


def make_spares() -> None:
    with suppress(OSError):  # until there is room
        for number in range(_SPARES):
            with suppress(FileExistsError):
                _write(_folder() / f"{number}.spare", _BLANK, _new_file)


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
    return [path for path in _folder().glob("*") if path.suffix != ".spare"]


def _new_file(path: Path) -> IO[bytes]:
    with suppress(FileExistsError):
        path.parent.mkdir(mode=0o700)
    return open(path, "xb", opener=partial(os.open, mode=0o600))


def _spare_file(path: Path) -> IO[bytes]:
    for spare in _folder().glob("*.spare"):
        with suppress(FileNotFoundError):  # Another writer took it.
            os.utime(spare)  # or `records` would take it for a write that was killed
            return spare.rename(path).open("r+b")
    raise FileNotFoundError("No spare file is left")


def _write(path: Path, record: str, opened: Callable[[Path], IO[bytes]]) -> None:
    with opened(path) as file:
        try:
            file.write(record.encode())
            file.flush()
            os.fsync(file.fileno())
        except OSError:
            path.unlink()
            raise
