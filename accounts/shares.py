"""Keeps one school's rush from filling the threads that every school's pages and sockets use."""

import asyncio
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

AT_ONCE = 3
# Work that takes longer is waiting for something else, such as a model, and holds nobody up.
_COUNTED_SECONDS = 1
_shares: WeakValueDictionary[Hashable, asyncio.Semaphore] = WeakValueDictionary()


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
    try:
        yield
    finally:
        timer.cancel()
        release()
