"""Tells the open sockets of a group, in any process, from any thread."""

import asyncio
from threading import Lock, Thread

from channels.layers import get_channel_layer

_TIMEOUT_SECONDS = 5
_loops: list[asyncio.AbstractEventLoop] = []
_starting = Lock()


def send(group: str, message: dict[str, str]) -> None:
    if layer := get_channel_layer():
        sending = asyncio.wait_for(layer.group_send(group, message), _TIMEOUT_SECONDS)
        asyncio.run_coroutine_threadsafe(sending, _loop()).result()


def _loop() -> asyncio.AbstractEventLoop:
    """`async_to_sync` would start a loop, and so a connection to Redis, for every message."""
    with _starting:
        if not _loops:
            _loops.append(asyncio.new_event_loop())
            Thread(target=_loops[0].run_forever, name="broadcasts", daemon=True).start()
        return _loops[0]
