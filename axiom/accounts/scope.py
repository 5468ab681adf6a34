"""Which school the running code may touch. With none in scope, a query for school data raises."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from solver.process.pool import caller

_school_id: ContextVar[int | None] = ContextVar("school_id", default=None)


class OutOfScope(RuntimeError):
    """School data was reached with no school, or the wrong one, in scope."""


class ScopedId(int):
    """The school in scope as a query's parameter, which a `prepared` query must not keep."""


@contextmanager
def school_scope(school_id: int) -> Iterator[None]:
    if type(school_id) is not int:
        raise OutOfScope(f"A scope needs a school's id, not {school_id!r}.")
    token, solver_token = _school_id.set(school_id), caller.set(school_id)
    try:
        yield
    finally:
        _school_id.reset(token)
        caller.reset(solver_token)


def school_in_scope() -> int | None:
    return _school_id.get()


def current_school_id() -> int:
    if (school_id := _school_id.get()) is None:
        raise OutOfScope("No school is in scope. Wrap this in `school_scope`.")
    return school_id
