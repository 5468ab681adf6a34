from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection


@contextmanager
def brief_connection() -> Iterator[None]:
    """For a thread that soon ends, or waits long: its connection goes straight back to the pool."""
    try:
        yield
    finally:
        if not connection.in_atomic_block:
            connection.close()
