"""The conversation's socket. A client says which event it has, and gets each later one as HTML."""

import asyncio
from typing import Any

from django.template.loader import render_to_string
from pydantic import BaseModel, Field, ValidationError

from axiom.accounts.consumers import MemberConsumer
from axiom.lib.outages import Outage
from tutoring.chat import access
from tutoring.chat.services.events import group_name
from tutoring.chat.views import missed_events
from tutoring.chat.views.frames import fits, frames_after, reload_frame

_BAD_MESSAGE = 4400
_SOON_SECONDS = 0.3


class Hello(BaseModel):
    after: int = Field(ge=0, lt=2**31)


class ConversationConsumer(MemberConsumer):
    seen: int | None = None
    outage: Outage | None = None  # that the page is showing
    _reminder: asyncio.Task[None] | None = None

    def admit(self) -> list[str]:
        self.conversation = access.own_conversation(self.member, self.route["conversation_id"])
        return [group_name(self.conversation.pk)]

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            hello = Hello.model_validate_json(text_data or "")
        except ValidationError:
            await self.close(_BAD_MESSAGE)
            return
        self.seen = max(hello.after, self.seen or 0)
        missed_events.sockets.add(self)
        await self.catch_up()

    async def catch_up_soon(self, message: Any) -> None:
        """Wait a moment, so that a question and the solver's answer to it are read together."""

        async def remind() -> None:
            await asyncio.sleep(_SOON_SECONDS)
            await self.channel_layer.send(self.channel_name, {"type": "catch_up"})

        self._reminder = self._reminder or asyncio.create_task(remind())

    async def disconnect(self, code: int) -> None:
        missed_events.sockets.discard(self)

    async def catch_up(self, message: Any = None) -> None:
        if self._reminder:
            self._reminder.cancel()
            self._reminder = None
        if self.seen is None:
            return
        for seq, html in await self.in_school(frames_after, self.seen, self.conversation):
            await self.send(html if fits(html) else reload_frame(seq))
            self.seen = seq

    async def show_outage(self, message: dict[str, Any]) -> None:
        self.outage = message["outage"]
        await self.send(render_to_string("tutoring/outage.html", message))

    async def draft(self, message: dict[str, str]) -> None:
        if fits(html := render_to_string("tutoring/draft.html", message)):  # the reply will follow
            await self.send(html)
