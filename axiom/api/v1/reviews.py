from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.mixins import ListModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from axiom.accounts.models import Member
from axiom.api.endpoint import Endpoint
from axiom.api.errors import Conflict
from axiom.api.v1.fields import (
    AnswerField,
    WorkingSerializer,
    as_form_data,
    require_valid,
    teacher_of,
)
from feedback import services
from feedback.forms import MAX_COMMENT, CorrectionForm
from feedback.models import Card, Concern
from solver.answer import Answer, Source, Verdict

_CARDS = Card.objects.select_related("exercise__course").prefetch_related(
    "exercise__solution__endorsements",
    "exercise__solution__exercise",
    "concerns__question__conversation__member__user",
)


class ConcernSerializer(serializers.Serializer[Concern]):
    message = serializers.UUIDField(source="question_id")
    student = serializers.CharField(source="question.conversation.member.user.username")
    reason = serializers.ChoiceField(Concern.Reason.choices)
    comment = serializers.CharField(allow_blank=True)


class ReviewSerializer(serializers.Serializer[Card]):
    id = serializers.UUIDField()
    course = serializers.CharField(source="exercise.course.slug")
    question = serializers.CharField(source="exercise.text")
    solution = serializers.SerializerMethodField(help_text="As it stands, even if it failed.")
    version = serializers.UUIDField(source="exercise.solution_id", allow_null=True)
    concerns = ConcernSerializer(many=True)
    decision = serializers.SerializerMethodField(help_text="Null while it is open.")
    created_at = serializers.DateTimeField()

    @extend_schema_field(AnswerField)
    def get_solution(self, card: Card) -> dict[str, Any] | None:
        if not (solution := card.exercise.solution):
            return None
        answer = solution.as_answer()
        if answer.verdict is Verdict.FAILED:  # `as_answer` hides a failed draft
            draft, checks = solution.content.draft, solution.content.checks
            whole = Answer.of(draft, checks, Verdict.UNVERIFIED, Source(kind="solver"))
            answer = whole.but(status=answer.status, verdict=answer.verdict, source=None)
        return answer.model_dump(mode="json")

    @extend_schema_field(serializers.ChoiceField(Card.Decision.choices, allow_null=True))
    def get_decision(self, card: Card) -> str | None:
        return card.decision or None


class StateSerializer(serializers.Serializer[Any]):
    state = serializers.ChoiceField(["open", "decided"], default="open")


class ApprovalSerializer(serializers.Serializer[Any]):
    teacher = serializers.CharField(help_text="The login of the teacher who decides.")
    version = serializers.UUIDField(allow_null=True, help_text="The one that the teacher saw.")


class RejectionSerializer(ApprovalSerializer):
    note = serializers.CharField(
        default="", allow_blank=True, max_length=MAX_COMMENT, help_text="For those who asked."
    )


class CorrectionSerializer(ApprovalSerializer, WorkingSerializer):
    pass


class Reviews(ListModelMixin, Endpoint):
    area, serializer_class = "reviews", ReviewSerializer

    def get_queryset(self) -> QuerySet[Card]:
        cards = _CARDS.filter(exercise__course=self.course)
        is_open = self.validated(StateSerializer)["state"] == "open"
        return cards.filter(decision="") if is_open else cards.exclude(decision="")

    @extend_schema(parameters=[StateSerializer])
    def get(self, request: Request, course: str) -> Response:
        return self.list(request)


class _CardEndpoint(Endpoint):
    area, serializer_class, queryset = "reviews", ReviewSerializer, _CARDS

    def decide(
        self,
        serializer_class: type[ApprovalSerializer],
        act: Callable[[Card, dict[str, Any], Member], None],
    ) -> Response:
        card, fields = self.get_object(), self.validated(serializer_class)
        try:
            act(card, fields, teacher_of(card.exercise.course, fields["teacher"]))
        except services.StaleCard as error:
            raise Conflict(str(error)) from None
        shown = self.get_serializer(self.get_object()).data
        return Response(shown if self.may_read else shown | {"question": "", "concerns": []})


class OneReview(_CardEndpoint):
    def get(self, request: Request, pk: UUID) -> Response:
        return self.respond(self.get_object())


class Approve(_CardEndpoint):
    @extend_schema(request=ApprovalSerializer)
    def post(self, request: Request, pk: UUID) -> Response:
        """Approve the answer, for everyone who asked, and put it in the bank."""

        def approve(card: Card, fields: dict[str, Any], teacher: Member) -> None:
            services.approve(card, fields["version"], teacher)

        return self.decide(ApprovalSerializer, approve)


class Correct(_CardEndpoint):
    @extend_schema(request=CorrectionSerializer)
    def post(self, request: Request, pk: UUID) -> Response:
        """Replace the answer, or write the one that is missing. The solver checks it first."""

        def correct(card: Card, fields: dict[str, Any], teacher: Member) -> None:
            require_valid(form := CorrectionForm(as_form_data(fields), card=card))
            services.correct(card, fields["version"], form.body, teacher)

        return self.decide(CorrectionSerializer, correct)


class Reject(_CardEndpoint):
    @extend_schema(request=RejectionSerializer)
    def post(self, request: Request, pk: UUID) -> Response:
        """Withdraw the answer from everyone who asked."""

        def reject(card: Card, fields: dict[str, Any], teacher: Member) -> None:
            services.reject(card, fields["version"], fields["note"], teacher)

        return self.decide(RejectionSerializer, reject)
