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
_release: ContextVar[Callable[[], object]] = ContextVar("release_slot", default=lambda: None)


def release_slot() -> None:
    """Give up this request's slot, from any thread, because it is about to wait long."""
    _release.get()()


@asynccontextmanager
async def slot(school: Hashable) -> AsyncIterator[None]:
    """Wait until the school has fewer than `AT_ONCE` requests at work, and count this one."""
    loop = asyncio.get_running_loop()
    share = _shares.setdefault((loop, school), asyncio.Semaphore(AT_ONCE))
    await share.acquire()
    held = [share]

    def release() -> None:
        if held:
            held.pop().release()

    timer = loop.call_later(_COUNTED_SECONDS, release)
    token = _release.set(lambda: loop.call_soon_threadsafe(release))
    try:
        yield
    finally:
        _release.reset(token)
        timer.cancel()
        release()
