from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from axiom.accounts import audit
from axiom.accounts.models import Member, School
from axiom.accounts.prepared import Arg, Rows
from tutoring.chat.models import Question
from tutoring.chat.services.screening import DOUBLE_CLICK_WINDOW, Disclosure
from tutoring.safety import access, live, mail_thread
from tutoring.safety.models import Alert

_MIDNIGHT_GRACE = timedelta(hours=2)
_ALERTS = Rows(Alert.objects.filter(member=Arg("member"), created_at__gte=Arg("since")))


def todays_alert(member: Member, **kwargs: Any) -> Alert | None:
    """Midnight does not cut off a student whose alert was raised just before it."""
    now = timezone.localtime()
    since = min(now.replace(hour=0, minute=0, second=0, microsecond=0), now - _MIDNIGHT_GRACE)
    return max(_ALERTS(member=member.pk, since=since), key=lambda alert: alert.pk, default=None)


def raise_alert(
    member: Member, disclosure: Disclosure, question: Question | None, **kwargs: Any
) -> None:
    """Raise an alert, or add to today's and open that again if it had been taken."""
    alert = todays_alert(member) or Alert.objects.create(member=member, question=question)
    now, text = timezone.now(), disclosure.text
    if alert.messages.filter(text=text, created_at__gt=now - DOUBLE_CLICK_WINDOW).exists():
        return
    start = max(text.find(disclosure.noticed), 0)
    alert.messages.create(
        text=text,
        source=disclosure.source,
        course=question.conversation.course if question else None,
        shows_distress=disclosure.shows_distress,
        noticed_start=start,
        noticed_end=start + len(disclosure.noticed),
    )
    taken = Alert.objects.filter(pk=alert.pk, taken_at__isnull=False)
    taken.update(taken_at=None, opened_at=now, mailed_at=None)
    mail_thread.wake_on_commit(member.school_id)
    live.announce()


@transaction.atomic
def take(alert: Alert, by: Member, seen: int | None = None) -> bool:
    """The first to take an alert keeps it. Returns False if a message came after the one `seen`."""
    Member.objects.select_for_update(no_key=True).get(pk=alert.member_id)  # as screening does
    if seen is not None and alert.messages.filter(pk__gt=seen).exists():
        return False
    untaken = Alert.objects.filter(pk=alert.pk, taken_at=None)
    if untaken.update(taken_by=by, taken_at=timezone.now()):
        audit.record(by, "Took a safety alert", alert)  # which names no student
        live.announce()
    return True


@transaction.atomic
def save_settings(
    school: School, contacts: str, responders: Iterable[Member], web_search: bool, by: Member
) -> int:
    """Returns how many open alerts have passed to other people."""
    before = set(access.responders())
    school.safety_contacts, school.allows_web_search = contacts, web_search
    school.save(update_fields=["safety_contacts", "allows_web_search"])
    Member.objects.update(hears_alerts=False)
    Member.objects.filter(pk__in=[member.pk for member in responders]).update(hears_alerts=True)
    alerted = ", ".join(map(str, responders)) or "the admins"
    summary = f"alerts go to {alerted}; web search is {'on' if web_search else 'off'}"
    audit.record(by, "Changed the safety settings", summary)
    live.announce()
    after, open_alerts = set(access.responders()), Alert.objects.filter(taken_at=None)
    if after - before:  # Those who are newly named must not wait for the next reminder.
        open_alerts.update(mailed_at=None)
        mail_thread.wake_on_commit(school.pk)
    return open_alerts.count() if after != before else 0
