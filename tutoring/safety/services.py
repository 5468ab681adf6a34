from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone
from kombu.exceptions import OperationalError

from axiom.accounts import audit
from axiom.accounts.models import Member, School
from tutoring.chat.models import Question
from tutoring.chat.services.screening import DOUBLE_CLICK, Source
from tutoring.safety import live, mail, tasks
from tutoring.safety.models import Alert

_PAST_MIDNIGHT = timedelta(hours=2)


def todays_alert(member: Member, **kwargs: Any) -> Alert | None:
    """Midnight does not cut off a student whose alert was raised just before it."""
    now = timezone.localtime()
    since = min(now.replace(hour=0, minute=0, second=0, microsecond=0), now - _PAST_MIDNIGHT)
    return member.alerts.filter(created_at__gte=since).last()


def raise_alert(
    member: Member, words: str, source: Source, question: Question | None, **kwargs: Any
) -> None:
    """Or add to today's, and open that again if it had been taken."""
    alert = todays_alert(member) or Alert.objects.create(member=member, question=question)
    now = timezone.now()
    if alert.messages.filter(text=words, created_at__gt=now - DOUBLE_CLICK).exists():
        return
    course = question.conversation.course if question else None
    alert.messages.create(text=words, source=source, course=course)
    taken = Alert.objects.filter(pk=alert.pk, taken_at__isnull=False)
    taken.update(taken_at=None, opened_at=now, mailed_at=None)
    transaction.on_commit(lambda: _mail_soon(member.school_id), robust=True)
    live.announce()


def _mail_soon(school_id: int) -> None:
    try:
        tasks.mail_alerts.delay(school_id)
    except OperationalError:  # The queue is down, and this cannot wait for it.
        mail.send_due()


@transaction.atomic
def take(alert: Alert, by: Member, seen: int | None = None) -> bool:
    """The first to take an alert keeps it. False if it has a message after the one last `seen`."""
    Member.objects.select_for_update(no_key=True).get(pk=alert.member_id)  # as screening does
    if seen is not None and alert.messages.filter(pk__gt=seen).exists():
        return False
    untaken = Alert.objects.filter(pk=alert.pk, taken_at=None)
    if untaken.update(taken_by=by, taken_at=timezone.now()):
        audit.record(by, "Took a safety alert", alert)  # which names no student
        live.announce()
    return True


@transaction.atomic
def set_plan(
    school: School, contacts: str, responders: Iterable[Member], web_search: bool, by: Member
) -> None:
    school.safety_contacts, school.allows_web_search = contacts, web_search
    school.save(update_fields=["safety_contacts", "allows_web_search"])
    Member.objects.update(hears_alerts=False)
    Member.objects.filter(pk__in=[member.pk for member in responders]).update(hears_alerts=True)
    alerted = ", ".join(map(str, responders)) or "the admins"
    summary = f"alerts go to {alerted}; web search is {'on' if web_search else 'off'}"
    audit.record(by, "Changed the safety settings", summary)
    live.announce()
