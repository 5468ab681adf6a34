"""Keeps one school's rush from filling the threads that every school's pages and sockets use."""

import asyncio
from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import asynccontextmanager
from contextvars import ContextVar
from weakref import WeakValueDictionary

AT_ONCE = 3
# Work that takes longer is mostly waiting for something else, and must not hold its school up.
_COUNTED_SECONDS = 0.3
_shares: WeakValueDictionary[Hashable, asyncio.Semaphore] = WeakValueDictionary()
_end_turn: ContextVar[Callable[[], object]] = ContextVar("end_turn", default=lambda: None)


def step_aside() -> None:
    """End this request's turn, from any thread, because it is about to wait long."""
    _end_turn.get()()


@asynccontextmanager
async def turn(whose: Hashable) -> AsyncIterator[None]:
    loop = asyncio.get_running_loop()
    share = _shares.setdefault((loop, whose), asyncio.Semaphore(AT_ONCE))
    await share.acquire()
    held = [share]

    def release() -> None:
        if held:
            held.pop().release()

    timer = loop.call_later(_COUNTED_SECONDS, release)
    token = _end_turn.set(lambda: loop.call_soon_threadsafe(release))
    try:
        yield
    finally:
        _end_turn.reset(token)
        timer.cancel()
        release()
