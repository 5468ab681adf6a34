"""The channel layer of one process.

Channels' own in-memory layer is meant for tests. It cannot be sent to from another thread, and it
looks through every channel for each message.
"""

import asyncio
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

from channels.layers import BaseChannelLayer

Message = dict[str, Any]


@dataclass
class _Channel:
    loop: asyncio.AbstractEventLoop
    queue: asyncio.Queue[Message]
    groups: set[str] = field(default_factory=set)

    def put(self, message: Message) -> None:
        # A reader that is this far behind reads what it missed from the database.
        with suppress(asyncio.QueueFull):
            self.queue.put_nowait(message)


class ChannelLayer(BaseChannelLayer):
    """A channel lasts as long as the task that made it, so nothing has to expire."""

    extensions = ("groups",)

    def __init__(self) -> None:
        super().__init__()
        self._channels: dict[str, _Channel] = {}
        self._groups: defaultdict[str, set[str]] = defaultdict(set)

    async def new_channel(self, prefix: str = "specific") -> str:
        name = f"{prefix}.{uuid4().hex}"
        self._channels[name] = _Channel(asyncio.get_running_loop(), asyncio.Queue(self.capacity))
        if task := asyncio.current_task():
            task.add_done_callback(lambda _: self._remove(name))
        return name

    async def receive(self, channel: str) -> Message:
        return await self._channels[channel].queue.get()

    async def send(self, channel: str, message: Message) -> None:
        self._deliver(channel, message)

    async def group_add(self, group: str, channel: str) -> None:
        self._channels[channel].groups.add(group)
        self._groups[group].add(channel)

    async def group_discard(self, group: str, channel: str) -> None:
        if found := self._channels.get(channel):
            found.groups.discard(group)
        self._leave(group, channel)

    async def group_send(self, group: str, message: Message) -> None:
        await asyncio.to_thread(self.broadcast, group, message)

    def broadcast(self, group: str, message: Message) -> None:
        """`group_send`, for a thread that has no event loop."""
        for channel in list(self._groups.get(group, ())):
            self._deliver(channel, message)

    def _deliver(self, channel: str, message: Message) -> None:
        if found := self._channels.get(channel):
            # An asyncio queue wakes its reader only when it is filled from the reader's own loop.
            with suppress(RuntimeError):  # which may have just been closed
                found.loop.call_soon_threadsafe(found.put, dict(message))

    def _remove(self, channel: str) -> None:
        for group in self._channels.pop(channel).groups:
            self._leave(group, channel)

    def _leave(self, group: str, channel: str) -> None:
        self._groups[group].discard(channel)
        if not self._groups[group]:
            del self._groups[group]
