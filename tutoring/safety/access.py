"""Alerts are for the staff whom the school names, and for its admins until it names any.

An admin may also read an alert that went to the admins because nobody took it.
"""

from typing import Any

from django.db.models import QuerySet
from django.http import Http404

from axiom.accounts.models import ApiKey, Member
from tutoring.chat.models import Conversation
from tutoring.chat.services import asking
from tutoring.safety.models import Alert

# How each id in a URL leads to a conversation.
_CONVERSATION_LOOKUPS = {
    "conversation_id": "pk",
    "question_id": "questions",
    "delivery_id": "questions__deliveries",
}


def staff() -> QuerySet[Member]:
    members = Member.objects.filter(is_active=True).exclude(role=Member.Role.STUDENT)
    return members.select_related("user")


def admins() -> list[Member]:
    return list(staff().filter(role=Member.Role.ADMIN))


def responders() -> list[Member]:
    """The staff who are named for alerts, or the admins if nobody is."""
    return list(staff().filter(hears_alerts=True)) or admins()


def is_responder(member: Member) -> bool:
    return member.is_staff and (member.hears_alerts or (member.is_admin and member in responders()))


def may_be_alerted(member: Member) -> bool:
    return member.is_admin or (member.is_staff and member.hears_alerts)


def alerts_for(member: Member) -> QuerySet[Alert]:
    if is_responder(member):
        return Alert.objects.all()
    escalated = Alert.objects.filter(escalated_at__isnull=False)
    if member.is_admin and escalated.exists():
        return escalated
    raise Http404


def open_count(member: Member) -> int | None:
    """How many alerts wait for this member, or None if they may read none."""
    try:
        return alerts_for(member).filter(taken_at=None).count()
    except Http404:
        return None


def key_reads_alerts(key: ApiKey) -> bool:
    """The scope lasts only while whoever granted it may read alerts themselves."""
    if not key.has_scope(ApiKey.Scope.READ_ALERTS):
        return False
    return any(member.pk == key.made_by_id for member in responders())


def conversation_at(member: Member, route: dict[str, Any]) -> Conversation | None:
    """The conversation that a URL names, even in a course that the student has just left."""
    if "course" in route:
        return asking.conversation_in(member, route["course"])
    named = {
        _CONVERSATION_LOOKUPS[name]: value
        for name, value in route.items()
        if name in _CONVERSATION_LOOKUPS
    }
    return Conversation.objects.filter(member=member, **named).first()
