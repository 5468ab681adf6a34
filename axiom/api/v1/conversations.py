"""Everything here is shown and done as the conversation's student would see and do it.

The messages of a safety alert are the exception: they need the scope `alerts:read` too.
"""

from typing import Any
from uuid import UUID

from django.db.models import F, QuerySet
from django.http import Http404
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.exceptions import APIException
from rest_framework.mixins import ListModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from axiom.api.endpoint import Endpoint
from axiom.api.errors import Conflict
from axiom.api.keys import key_of
from axiom.api.v1.fields import AnswerField, CareField, enrolled
from axiom.courses.access import require_open
from feedback import services as feedback
from feedback.forms import MAX_COMMENT
from feedback.models import Rating
from solver.limits import MAX_CHARACTERS
from solver.marking.marks import Mark
from tutoring.chat.models import Attempt, Conversation, Question
from tutoring.chat.progress.standings import Standing
from tutoring.chat.progress.turns import Turn, turn, turns
from tutoring.chat.services import asking
from tutoring.chat.services.screening import Screening
from tutoring.coach.decisions import Move
from tutoring.safety.access import key_reads_alerts

# As on the pages, a conversation closes when its student leaves.
_CONVERSATIONS = Conversation.objects.filter(
    member__is_active=True, member__enrolments__course=F("course")
).select_related("course", "member__user")
_QUESTIONS = Question.objects.filter(conversation__in=_CONVERSATIONS)
_UNREAD = {"reply": None, "mark": None}  # what a key that cannot read conversations is shown


class ConversationSerializer(serializers.Serializer[Conversation]):
    id = serializers.UUIDField()
    course = serializers.CharField(source="course.slug")
    student = serializers.CharField(source="member.user.username")
    title = serializers.CharField(allow_blank=True)
    created_at = serializers.DateTimeField()


class StudentSerializer(serializers.Serializer[Any]):
    student = serializers.CharField(help_text="A login.")


class StudentFilterSerializer(serializers.Serializer[Any]):
    student = serializers.CharField(required=False, help_text="Only those of this login.")


class AttemptMarkSerializer(serializers.Serializer[Mark]):
    result = serializers.ChoiceField(Attempt.Result.values)
    first_wrong_line = serializers.IntegerField(
        allow_null=True, help_text="Of the working, from 1."
    )
    feedback = serializers.CharField()
    mistake = serializers.CharField(allow_null=True)


class MessageSerializer(serializers.Serializer[Turn]):
    id = serializers.UUIDField(source="question.pk")
    conversation = serializers.UUIDField(source="question.conversation_id")
    text = serializers.CharField(source="question.text", allow_blank=True)
    created_at = serializers.DateTimeField(source="question.created_at")
    reply = AnswerField(help_text="Null while it is being worked on.")
    move = serializers.SerializerMethodField(help_text="What the message was taken as.")
    mark = AttemptMarkSerializer(allow_null=True, help_text="Null unless an attempt was marked.")
    solved = serializers.BooleanField(
        source="is_solved", help_text="Whether the problem that it is about is now solved."
    )
    standing = serializers.ChoiceField(
        Standing.choices,
        allow_null=True,
        help_text="With the problem that the message is about, as of now.",
    )
    teacher_note = serializers.CharField(source="question.teacher_note", allow_blank=True)
    teacher_reply = serializers.CharField(source="question.teacher_reply", allow_blank=True)

    @extend_schema_field(serializers.ChoiceField([move.value for move in Move], allow_null=True))
    def get_move(self, shown: Turn) -> str | None:
        return shown.question.move or None


class NewMessageSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(max_length=MAX_CHARACTERS)


class RatingSerializer(serializers.Serializer[Rating]):
    message = serializers.UUIDField(source="delivery.question_id", read_only=True)
    student = serializers.CharField(
        source="delivery.question.conversation.member.user.username", read_only=True
    )
    opinion = serializers.ChoiceField(Rating.Opinion.choices)
    comment = serializers.CharField(default="", allow_blank=True, max_length=MAX_COMMENT)
    created_at = serializers.DateTimeField(read_only=True)
    care = CareField()


class Conversations(ListModelMixin, Endpoint):
    area, serializer_class = "conversations", ConversationSerializer

    def get_queryset(self) -> QuerySet[Conversation]:
        found = _CONVERSATIONS.filter(course=self.course)
        login = self.validated(StudentFilterSerializer).get("student")
        return found.filter(member=enrolled(self.course, login)) if login else found

    @extend_schema(parameters=[StudentFilterSerializer])
    def get(self, request: Request, course: str) -> Response:
        return self.list(request)

    @extend_schema(request=StudentSerializer, responses={201: ConversationSerializer})
    def post(self, request: Request, course: str) -> Response:
        """Start a conversation. If the student's latest is still empty, it is that one."""
        require_open(self.course)
        student = enrolled(self.course, self.validated(StudentSerializer)["student"])
        return self.respond(asking.start_conversation(student, self.course), 201)


class OneConversation(Endpoint):
    area, serializer_class, queryset = "conversations", ConversationSerializer, _CONVERSATIONS

    def get(self, request: Request, pk: UUID) -> Response:
        return self.respond(self.get_object())


class Messages(Endpoint):
    area, serializer_class, queryset = "conversations", MessageSerializer, _CONVERSATIONS

    def screen(self) -> Screening:
        found = Conversation.objects.filter(pk=self.kwargs["pk"], member__is_active=True)
        conversation = found.select_related("member__school").first()
        member = conversation.member if conversation else None
        return self.screen_field("text", member, lambda: conversation)

    @extend_schema(responses=MessageSerializer(many=True))
    def get(self, request: Request, pk: UUID) -> Response:
        """Each message, with as much of its reply as the student may see now."""
        conversation = self.get_object()
        readable = conversation.questions.all()
        if not key_reads_alerts(key_of(request)):
            readable = readable.filter(is_private=False)
        page = [question.pk for question in self.paginate_queryset(readable) or ()]
        shown = turns(conversation, conversation.questions.filter(pk__in=page))
        return self.get_paginated_response(self.get_serializer(shown, many=True).data)

    @extend_schema(request=NewMessageSerializer, responses={202: MessageSerializer})
    def post(self, request: Request, pk: UUID) -> Response:
        """Ask, answer or follow up. Fetch the message for its reply, or await `answer.ready`."""
        if self.screened.question:
            return self.respond(turn(self.screened.question), 202)
        if self.screened.reply:
            raise APIException("That message could not be stored.")
        conversation = self.get_object()
        text = self.validated(NewMessageSerializer)["text"].replace("\r\n", "\n")
        question = asking.ask(conversation, text, self.call_id, concern=self.screened.concern)
        shown = self.get_serializer(turn(question)).data
        # A retry may find it answered.
        return Response(shown | _UNREAD if key_of(request).is_narrow else shown, 202)


class OneMessage(Endpoint):
    area, serializer_class, queryset = "conversations", MessageSerializer, _QUESTIONS

    def get(self, request: Request, pk: UUID) -> Response:
        """Without `alerts:read`, a message that you sent and that joined an alert has no text."""
        shown = turn(self.get_object())
        if shown.question.is_private and not key_reads_alerts(key_of(request)):
            if shown.question.in_portal:
                raise Http404
            shown.question.text = ""
        return self.respond(shown)


class MessageRating(Endpoint):
    area, serializer_class, queryset = "conversations", RatingSerializer, _QUESTIONS

    def screen(self) -> Screening:
        found = Conversation.objects.filter(questions=self.kwargs["pk"], member__is_active=True)
        conversation = found.select_related("member__school").first()
        member = conversation.member if conversation else None
        return self.screen_field("comment", member, lambda: conversation)

    def put(self, request: Request, pk: UUID) -> Response:
        """Rate the answer. `wrong`, or any comment, goes to the teacher."""
        if self.screened.reply:  # The comment went to an alert. The rating is still saved.
            request.data["comment"] = ""
        question, fields = self.get_object(), self.validated(RatingSerializer)
        if not (delivery := question.delivery):
            raise Conflict("This message has no answer to rate.")
        feedback.rate(delivery, fields["opinion"], fields["comment"])
        return self.respond(Rating.objects.get(delivery=delivery))


class Ratings(ListModelMixin, Endpoint):
    area, serializer_class = "conversations", RatingSerializer

    def get_queryset(self) -> QuerySet[Rating]:
        questions = _QUESTIONS.filter(conversation__course=self.course)
        ratings = Rating.objects.filter(delivery__question__in=questions)
        return ratings.select_related("delivery__question__conversation__member__user")

    def get(self, request: Request, course: str) -> Response:
        return self.list(request)
