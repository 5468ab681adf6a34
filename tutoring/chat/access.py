"""A conversation is its student's alone, and only while they are enrolled."""

from uuid import UUID

from django.db.models import F, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from axiom.accounts.models import Member
from axiom.accounts.prepared import Arg, Rows
from axiom.courses.access import taught_by
from tutoring.chat.models import Conversation, Delivery, Question, Trace

_UNREAD = (
    Question.objects.filter(
        unread=True, conversation__course__enrolments__member=F("conversation__member")
    )
    .order_by()
    .values_list("pk")
)

_OWN_CONVERSATION = Rows(
    Conversation.objects.filter(
        pk=Arg("pk"), member=Arg("member"), course__enrolments__member=Arg("member")
    ),
    related=["course"],
)


def conversations_of(member: Member) -> QuerySet[Conversation]:
    owned = Conversation.objects.filter(member=member.pk, course__enrolments__member=member.pk)
    return owned.select_related("course", "school").order_by("-created_at")


def own_conversation(member: Member, conversation_id: UUID) -> Conversation:
    if not (found := _OWN_CONVERSATION.first(pk=conversation_id, member=member.pk)):
        raise Http404
    found.school = member.school
    return found


def questions_of(member: Member) -> QuerySet[Question]:
    return Question.objects.filter(conversation__in=conversations_of(member))


def count_unread(member: Member) -> int:
    """Every page shows this, so most of its query is built once."""
    return len(_UNREAD.filter(conversation__member=member))


def own_question(member: Member, question_id: UUID) -> Question:
    questions = questions_of(member).select_related("conversation__course")
    return get_object_or_404(questions, pk=question_id)


def own_delivery(member: Member, delivery_id: int) -> Delivery:
    deliveries = Delivery.objects.filter(question__conversation__in=conversations_of(member))
    return get_object_or_404(deliveries.select_related("question", "solution"), pk=delivery_id)


def taught_trace(teacher: Member, question_id: UUID) -> Trace:
    traces = Trace.objects.filter(question__conversation__course__in=taught_by(teacher))
    return get_object_or_404(traces.select_related("question"), question=question_id)
