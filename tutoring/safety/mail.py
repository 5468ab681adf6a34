"""Mails staff about each open alert until one of them takes it.

A mail is recorded only once it is sent, so two processes may both send it, but none is lost.
"""

from collections.abc import Iterable
from datetime import timedelta

from django.conf import settings
from django.core.mail import send_mail
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone

from axiom.accounts.models import Member, School
from tutoring.safety import access, live
from tutoring.safety.models import Alert

NEW_MESSAGE_DELAY = timedelta(minutes=2)  # so that a run of messages makes one mail
REMIND_AFTER = timedelta(minutes=15)
ESCALATE_AFTER = timedelta(minutes=30)
REMIND_ESCALATED_AFTER = timedelta(hours=4)


def escalate_overdue() -> None:
    now = timezone.now()
    overdue = Alert.objects.filter(
        taken_at=None, escalated_at=None, opened_at__lte=now - ESCALATE_AFTER
    )
    if overdue.update(escalated_at=now, mailed_at=None):
        live.announce()


def send_due() -> None:
    """Mail each open alert that is new or due a reminder, naming nobody and quoting nothing."""
    now = timezone.now()
    is_due = (
        Q(mailed_at=None)
        | Q(mailed_at__lte=now - NEW_MESSAGE_DELAY, messages__created_at__gt=F("mailed_at"))
        | Q(mailed_at__lte=now - REMIND_AFTER, escalated_at=None)
        | Q(mailed_at__lte=now - REMIND_ESCALATED_AFTER)
    )
    for alert in Alert.objects.filter(is_due, taken_at=None).distinct().select_related("school"):
        readers = access.responders() + (access.admins() if alert.escalated_at else [])
        link = settings.SITE_URL + reverse("safety:alerts", args=[alert.school.slug])
        if _send(addresses_of(readers), f"{_body(alert)}\n\n{link}\n"):
            Alert.objects.filter(pk=alert.pk).update(mailed_at=now)


def _body(alert: Alert) -> str:
    student = f"A student at {alert.school.name}"
    has_more = alert.mailed_at and alert.messages.filter(created_at__gt=alert.mailed_at).exists()
    if alert.taken_by_id or has_more:
        return f"{student} has written more since their alert was raised. Please read it."
    body = f"{student} wrote something that may need your care."
    if alert.escalated_at:
        return f"{body} Nobody has taken the alert, so it has gone to the school's admins too."
    return f"{body} Nobody has taken the alert yet." if alert.mailed_at else body


def send_unstored(login: str, school: School, addresses: list[str]) -> None:
    """With no alert to link to, this one mail has to say whom to look for."""
    _send(
        addresses,
        f"The student with the login {login} at {school.name} wrote something that may need your "
        "care, and Axiom could not store it. Please find them, and tell whoever runs the server.\n",
    )


def addresses_of(readers: Iterable[Member]) -> list[str]:
    return sorted({member.user.email for member in readers} - {""})


def _send(addresses: list[str], body: str) -> bool:
    return bool(addresses and send_mail("[Axiom] A student may need help", body, None, addresses))
