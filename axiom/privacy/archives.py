"""Streams ZIP files, and saves them so that only their owner can read them."""

import os
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import NamedTemporaryFile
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
    """The file has mode 600, appears whole or not at all, and never replaces another."""
    if path.exists():
        raise FileExistsError("A file of that name exists already")
    with NamedTemporaryFile(dir=path.parent, prefix=f".{path.name}.", delete=False) as draft:
        try:
            draft.writelines(zipped(entries))
            draft.flush()
            os.fsync(draft.fileno())
            Path(draft.name).rename(path)
        finally:
            Path(draft.name).unlink(missing_ok=True)
