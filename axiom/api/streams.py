"""A question's progress as server-sent events.

As on the page's socket, a broadcast only wakes the reader, who then reads what is stored.
"""

import asyncio
import json
import re
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import suppress
from threading import Lock
from typing import Any, Self
from uuid import UUID

from channels.db import database_sync_to_async
from channels.layers import get_channel_layer
from django.core.cache import cache
from rest_framework.exceptions import NotFound, ParseError

from axiom.accounts.models import ApiKey
from axiom.accounts.scope import current_school_id, school_scope
from solver.answer import Answer, Record, Status
from tutoring.chat.models import Question
from tutoring.chat.progress.turns import turn
from tutoring.chat.services import events as broadcasts

MEDIA_TYPE = "text/event-stream"
KEPT_SECONDS = 600
FAILURE_ANSWER = Answer(
    status=Status.UNANSWERED, reason="Something went wrong on our side. Ask again."
)
_POLL_SECONDS = 1  # in case a broadcast is lost
_KEY_CHECK_SECONDS = 1  # before the key is checked again
_KEEPALIVE_SECONDS = 15  # after which a proxy might close the connection
_EVENT_ID = re.compile(r"(?P<feed>[0-9a-f]{32})-(?P<number>[0-9]{1,6})")


class FeedState(Record):
    happenings: tuple[tuple[str, str], ...] = ()  # the kind of each event, and its agent
    answer: Answer | None = None


class ChatFeed:
    """A student's question, as their own page would show it."""

    def __init__(self, question: Question) -> None:
        self.id, self.room, self._question = question.pk, question.conversation_id, question

    def read(self) -> FeedState:
        with school_scope(self._question.school_id):
            now = turn(Question.objects.get(pk=self.id))
            reply = now.reply
            # Read after the reply, so that none of its events can be missing.
            agents = self._question.events.exclude(agent="").values_list("kind", "agent")
            return FeedState(happenings=tuple(agents), answer=reply)


class CachedFeed:
    """A question asked for no student, which is not stored in the database.

    Its progress is kept in the cache for `KEPT_SECONDS`, so that a client can resume the stream.
    """

    def __init__(self, feed_id: UUID) -> None:
        self.id = self.room = feed_id
        self.school_id = current_school_id()
        self._key = f"stream:{self.school_id}:{feed_id}"
        self._lock = Lock()  # specialists report from threads of their own

    @classmethod
    def resume(cls, feed_id: UUID) -> Self:
        feed = cls(feed_id)
        if not cache.has_key(feed._key):
            raise NotFound("That stream is no longer kept. Ask again without Last-Event-ID.")
        return feed

    def open(self) -> bool:
        """Create the feed. Returns False if an earlier try of the same call has done so."""
        return cache.add(self._key, FeedState().model_dump(), KEPT_SECONDS)

    def read(self) -> FeedState:
        return FeedState.model_validate(cache.get(self._key, {"answer": FAILURE_ANSWER}))

    def report(self, kind: str, agent: str) -> None:
        with self._lock:
            self._store(FeedState(happenings=(*self.read().happenings, (kind, agent))))

    def show(self, text: str) -> None:
        broadcasts.send(self.room, {"type": "draft", "question": str(self.id), "text": text})

    def finish(self, answer: Answer) -> None:
        self._store(self.read().but(answer=answer))

    def _store(self, state: FeedState) -> None:
        cache.set(self._key, state.model_dump(), KEPT_SECONDS)
        broadcasts.send(self.room, {"type": "catch_up"})


Feed = ChatFeed | CachedFeed


def read_event_id(text: str) -> tuple[UUID, int]:
    if not (match := _EVENT_ID.fullmatch(text)):
        raise ParseError("Last-Event-ID is not the id of an event from this API.")
    return UUID(match["feed"]), int(match["number"])


async def events(feed: Feed, seen: int, caller_id: Any, key: ApiKey) -> AsyncIterator[str]:
    """Yield the feed's events after the first `seen`, until it has an answer.

    The stream ends without `done` if the key is revoked or the question is erased. A client that
    resumes then gets the error that says which.
    """
    layer, group = get_channel_layer(), broadcasts.group_name(feed.room)
    assert layer
    channel, writer = await layer.new_channel(), _EventWriter(feed.id, seen)
    await layer.group_add(group, channel)
    try:
        message: dict[str, Any] = {}
        checked_at = time.monotonic()
        while True:
            if time.monotonic() - checked_at > _KEY_CHECK_SECONDS:
                if not await database_sync_to_async(_is_active, thread_sensitive=False)(key):
                    return
                checked_at = time.monotonic()
            if message.get("type") != "draft":
                state = await database_sync_to_async(feed.read, thread_sensitive=False)()
                if frames := "".join(writer.catch_up(state, caller_id)):
                    yield frames
                if state.answer:
                    return
            elif message["question"] == str(feed.id):
                yield writer.token(message["text"])
            message = {}
            with suppress(TimeoutError):
                message = await asyncio.wait_for(layer.receive(channel), _POLL_SECONDS)
    except Question.DoesNotExist:
        return
    finally:
        await layer.group_discard(group, channel)


async def immediate_events(feed_id: UUID, answer: Answer, caller_id: Any) -> AsyncIterator[str]:
    """Stream a reply that is already known, such as a caring one, without relying on Redis."""
    yield "".join(_EventWriter(feed_id, 0).catch_up(FeedState(answer=answer), caller_id))


def _is_active(key: ApiKey) -> bool:
    with school_scope(key.school_id):
        return ApiKey.objects.filter(pk=key.pk, is_active=True).exists()


class _EventWriter:
    """Formats server-sent events.

    A token has the id of the event before it, because tokens are not replayed. A client that
    resumes is sent the whole text again.
    """

    def __init__(self, feed_id: UUID, seen: int) -> None:
        self._feed_id, self._seen = feed_id, seen
        self._text, self._wrote_at = "", time.monotonic()

    def catch_up(self, state: FeedState, caller_id: Any) -> Iterator[str]:
        for kind, agent in state.happenings[self._seen :]:
            self._seen += 1
            yield self._frame(kind, {"agent": agent})
        if state.answer:
            yield self.token("\n\n".join(filter(None, _paragraphs(state.answer))))
            yield self._frame("done", {"id": caller_id, **state.answer.model_dump(mode="json")})
        elif time.monotonic() - self._wrote_at > _KEEPALIVE_SECONDS:
            self._wrote_at = time.monotonic()
            yield ": still working\n\n"

    def token(self, text: str) -> str:
        """An event with the text that was added or, if the draft was rewritten, with all of it."""
        grown = bool(self._text) and text.startswith(self._text)
        added, self._text = text.removeprefix(self._text) if grown else text, text
        return self._frame("token", {"text": added, "replace": not grown})

    def _frame(self, kind: str, data: dict[str, Any]) -> str:
        self._wrote_at = time.monotonic()
        return f"id: {self._feed_id.hex}-{self._seen}\nevent: {kind}\ndata: {json.dumps(data)}\n\n"


def _paragraphs(answer: Answer) -> Iterator[str | None]:
    """The reply as Markdown."""
    yield answer.care
    yield from (answer.label and f"({answer.label})", answer.reading)
    for step in answer.steps:
        yield from (step.text, step.latex and f"$${step.latex}$$")
    for part in answer.parts:
        yield from _paragraphs(part)
    yield answer.explanation
    if answer.answer and not answer.parts:
        yield answer.answer.text or f"Answer: ${answer.answer.latex}$"
    yield from dict.fromkeys((answer.reason, *(() if answer.parts else answer.hints)))
