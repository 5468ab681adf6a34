import time
from collections.abc import AsyncIterator, Callable
from typing import Any, Literal
from uuid import UUID

from django.db.models import Q
from django.http import StreamingHttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from pydantic import Field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

import solver
from axiom.accounts.models import Member
from axiom.api import streams, tasks
from axiom.api.endpoint import Action
from axiom.api.keys import key_of
from axiom.api.v1.fields import ForStudentSerializer
from knowledge.bank.writing import MAX_ACCEPTED
from solver.answer import Answer, Record, Status
from solver.limits import MAX_CHARACTERS
from tutoring.chat import access
from tutoring.chat.answering import runs
from tutoring.chat.models import Question
from tutoring.chat.progress.turns import turn
from tutoring.chat.services import asking
from tutoring.chat.services.screening import Screening


class Solved(Answer):
    id: Any = None


class Marked(solver.Mark):
    id: Any = None


class StreamEvent(Record):
    id: str
    event: Literal["agent_start", "agent_done", "token", "done"]
    data: str = Field(
        description="JSON: `agent`; `text` and `replace`; or, for `done`, the answer."
    )


class SolveSerializer(ForStudentSerializer):
    id = serializers.JSONField(default=None, allow_null=True, help_text="Comes back as it is.")
    # Not trimmed, so that the position of an error matches the text that was sent.
    question = serializers.CharField(trim_whitespace=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        attrs = super().validate(attrs)
        # A question over the limit is refused in the usual way, without being stored.
        return attrs | {"student": None} if len(attrs["question"]) > MAX_CHARACTERS else attrs


def _optional_text() -> serializers.CharField:
    return serializers.CharField(
        default=None, allow_null=True, allow_blank=True, trim_whitespace=False
    )


class MarkingSerializer(serializers.Serializer[Any]):
    id = serializers.JSONField(default=None, allow_null=True, help_text="Comes back as it is.")
    given = serializers.CharField(allow_blank=True)
    expected = _optional_text()
    accepted = serializers.ListField(
        child=serializers.CharField(),
        default=list,
        max_length=MAX_ACCEPTED,
        help_text="What is right beside `expected`, as in an answer's `accepted`.",
    )
    question = _optional_text()
    working = _optional_text()


class _Asking(Action):
    scope = "solve"

    def ask_in_chat(self, asked: dict[str, Any], ask: Callable[..., Question]) -> Question:
        is_narrow = key_of(self.request).is_narrow
        find = asking.conversation_for_narrow_key if is_narrow else asking.latest_conversation
        return ask(
            find(asked["student"], asked["course"]),
            asked["question"],
            self.call_id,
            by_narrow_key=is_narrow,
            concern=self.screened.concern,
        )


class Solve(_Asking):
    def screen(self) -> Screening:
        return self.screen_for_student("question")

    @extend_schema(request=SolveSerializer, responses=Solved)
    def post(self, request: Request) -> Response:
        """Answer a question. With `student` it joins their conversation, under their course's
        policies. Without, nothing is stored."""
        if reply := self.screened.reply:
            return Response({"id": request.data.get("id"), **reply.model_dump(mode="json")})
        asked = self.validated(SolveSerializer)
        if asked["student"]:
            answer = self._answer_in_chat(asked)
        else:
            answer = runs.answer_once(asked["question"], asked["course"])
        return Response({"id": asked["id"], **answer.model_dump(mode="json")})

    def _answer_in_chat(self, asked: dict[str, Any]) -> Answer:
        started = time.perf_counter()
        question = self.ask_in_chat(asked, asking.accept)
        runs.answer_question(question.pk, may_wait=True)
        reply = turn(question).reply or Answer(
            status=Status.UNANSWERED, reason="The answer will appear in the student's conversation."
        )
        return reply.taking(time.perf_counter() - started)


class SolveStream(_Asking):
    def screen(self) -> Screening:
        if "Last-Event-ID" in self.request.headers:  # It was screened when it was first sent.
            return Screening()
        return self.screen_for_student("question")

    @extend_schema(
        request=SolveSerializer,
        responses={(200, streams.MEDIA_TYPE): StreamEvent},
        parameters=[OpenApiParameter("Last-Event-ID", str, OpenApiParameter.HEADER)],
    )
    def post(self, request: Request) -> StreamingHttpResponse:
        """As `solve`, with the events `agent_start`, `agent_done`, `token` and `done`. To resume,
        send the same call with Last-Event-ID."""
        if reply := self.screened.reply:
            feed_id = self.screened.question.pk if self.screened.question else self.call_id
            return _event_stream(streams.immediate_events(feed_id, reply, request.data.get("id")))
        asked, seen = self.validated(SolveSerializer), 0
        student, course = asked["student"], asked["course"]
        feed: streams.Feed
        if last := request.headers.get("Last-Event-ID"):
            feed_id, seen = streams.read_event_id(last)
            if student:
                feed = streams.ChatFeed(self._resumable(student, feed_id))
            else:
                feed = streams.CachedFeed.resume(feed_id)
        elif student:
            feed = streams.ChatFeed(self.ask_in_chat(asked, asking.ask))
        else:
            feed = streams.CachedFeed(self.call_id)
            if feed.open():
                slug = course and course.slug
                tasks.answer_in_stream.delay(feed.school_id, str(feed.id), asked["question"], slug)
        return _event_stream(streams.events(feed, seen, asked["id"], key_of(request)))

    def _resumable(self, student: Member, question_id: UUID) -> Question:
        """Only what this key could have asked. An alert's reply draws on nothing of theirs."""
        questions = access.questions_of(student).filter(in_portal=False)
        if key_of(self.request).is_narrow:
            questions = questions.filter(Q(by_narrow_key=True) | Q(is_private=True))
        return get_object_or_404(questions, pk=question_id)


def _event_stream(frames: AsyncIterator[str]) -> StreamingHttpResponse:
    return StreamingHttpResponse(
        frames,
        content_type=streams.MEDIA_TYPE,
        headers={"X-Accel-Buffering": "no"},  # or nginx holds the events back
    )


class Mark(Action):
    scope = "solve"

    @extend_schema(request=MarkingSerializer, responses=Marked)
    def post(self, request: Request) -> Response:
        """Mark an answer against `expected` or else `question`, and its working line by line."""
        work = self.validated(MarkingSerializer)
        return Response({"id": work.pop("id"), **solver.mark(**work).model_dump(mode="json")})
