"""Records what each agent did in one run: its time, its tokens and its checks."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from pydantic import BaseModel

from solver.answer import Check


class Span(BaseModel):
    agent: str
    started: float  # as time.time() gives it
    seconds: float = 0
    tokens: int = 0
    models: list[str] = []
    notes: list[str] = []
    checks: list[Check] = []


_current: ContextVar[Span] = ContextVar("span")


def current_span() -> Span:
    return _current.get()


def note(text: str) -> None:
    """Add a line to the running agent's trace, which a teacher can read."""
    current_span().notes.append(text)


class Tracer:
    def __init__(self) -> None:
        self.spans: list[Span] = []

    @contextmanager
    def span(self, agent: str) -> Iterator[None]:
        span, started = Span(agent=agent, started=time.time()), time.perf_counter()
        self.spans.append(span)
        token = _current.set(span)
        try:
            yield
        finally:
            _current.reset(token)
            span.seconds = time.perf_counter() - started
