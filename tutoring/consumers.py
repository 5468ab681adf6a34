"""The conversation's socket. A client says which event it has, and gets each later one as HTML."""

from typing import Any

from django.template.loader import render_to_string
from pydantic import BaseModel, Field, ValidationError

from accounts.consumers import MemberConsumer
from tutoring import access
from tutoring.events import group_name
from tutoring.models import Event
from tutoring.turns import turns

_BAD_MESSAGE = 4400


class Hello(BaseModel):
    after: int = Field(ge=0, lt=2**31)


class ConversationConsumer(MemberConsumer):
    seen: int | None = None

    def admit(self) -> list[str]:
        return [group_name(access.own_conversation(self.member, self.route["conversation_id"]).pk)]

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            hello = Hello.model_validate_json(text_data or "")
        except ValidationError:
            await self.close(_BAD_MESSAGE)
            return
        self.seen = max(hello.after, self.seen or 0)
        await self.catch_up()

    async def catch_up(self, message: Any = None) -> None:
        for seq, html in await self.in_school(self._render_after, self.seen):
            await self.send(html)
            self.seen = seq

    async def draft(self, message: dict[str, str]) -> None:
        await self.send(render_to_string("tutoring/draft.html", message))

    def _render_after(self, seen: int | None) -> list[tuple[int, str]]:
        conversation = access.own_conversation(self.member, self.route["conversation_id"])
        if seen is None or seen >= conversation.last_seq:
            return []
        events = list(conversation.events.filter(seq__gt=seen))
        questions = conversation.questions.filter(pk__in={e.question_id for e in events})
        by_question = {turn.question.pk: turn for turn in turns(conversation, questions)}

        def render(event: Event) -> str:
            turn = by_question[event.question_id]
            context = {"conversation": conversation, "event": event, "turn": turn}
            context |= {"trail": turn.trail(until=event.seq)}
            return render_to_string("tutoring/event.html", context)

        return [(event.seq, render(event)) for event in events]
