"""Streams ZIP files, and saves them so that only their owner can read them."""

import os
import shutil
import time
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, cast
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

Entry = tuple[str, Iterable[bytes]]  # a file's name, and its content
_CHUNK = 64 * 1024


class _Pipe(bytearray):
    """A buffer that cannot seek, so `ZipFile` never rewrites bytes that were already sent."""

    def write(self, data: bytes) -> int:
        self.extend(data)
        return len(data)

    def flush(self) -> None:
        pass

    def __bool__(self) -> bool:
        return True  # or `ZipFile` takes an empty one for closed

    def take(self) -> bytes:
        data = bytes(self)
        self.clear()
        return data


def zipped(entries: Iterable[Entry]) -> Iterator[bytes]:
    pipe = _Pipe()
    with ZipFile(cast(IO[bytes], pipe), "w") as archive:
        for name, content in entries:
            info = ZipInfo(name, time.localtime()[:6])
            info.compress_type = ZIP_DEFLATED
            with archive.open(info, "w", force_zip64=True) as file:
                for part in content:
                    file.write(part)
                    if len(pipe) >= _CHUNK:
                        yield pipe.take()
    yield pipe.take()


def save(entries: Iterable[Entry], path: Path) -> None:
    """The file has mode 600, and never replaces another.

    It has no name until it is whole, so a process that is killed leaves no copy of anyone's data.
    """
    if path.exists():
        raise FileExistsError("A file of that name exists already")
    with _nameless_file(path.parent) as draft:
        draft.writelines(zipped(entries))
        _sync(draft)
        try:
            # With a `src_dir_fd`, which this path overrides, Python has the link followed.
            os.link(f"/proc/self/fd/{draft.fileno()}", path, src_dir_fd=draft.fileno())
        except (OSError, NotImplementedError):
            _copy(draft, path)


def delete_old_drafts(folder: Path) -> None:
    """The first release wrote an archive under a hidden name, and left it there if killed."""
    for path in folder.glob(".*.????????"):
        if path.is_file():
            with path.open("rb") as file:
                start = file.read(64)
            if start.startswith(b"PK") and (b"tables/" in start or b"README.txt" in start):
                path.unlink()


def _nameless_file(folder: Path) -> IO[bytes]:
    """One that can be given a name later, which takes Linux and a local disk, or else any."""
    try:
        return os.fdopen(os.open(folder, os.O_TMPFILE | os.O_RDWR, 0o600), "r+b")
    except (AttributeError, OSError):
        return TemporaryFile(dir=folder)


def _copy(draft: IO[bytes], path: Path) -> None:
    with open(path, "xb", opener=partial(os.open, mode=0o600)) as file:
        try:
            draft.seek(0)
            shutil.copyfileobj(draft, file)
            _sync(file)
        except BaseException:
            path.unlink()
            raise


def _sync(file: IO[bytes]) -> None:
    file.flush()
    os.fsync(file.fileno())
