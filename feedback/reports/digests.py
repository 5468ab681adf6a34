"""The daily e-mail. It gives counts and a link: no student's name, and none of their words."""

import logging

from django.conf import settings
from django.core.mail import send_mail
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from axiom.accounts.models import Member
from feedback import queue
from feedback.models import Digest

logger = logging.getLogger(__name__)
HOUR = 7


def mail_those_due() -> None:
    now = timezone.localtime()
    if now.hour < HOUR:
        return
    due = Digest.objects.filter(member__is_active=True).exclude(sent_on=now.date())
    for digest in due.select_related("member__user", "member__school"):
        # Every process runs the schedule. The one whose update takes the row sends the mail.
        row = Digest.objects.filter(pk=digest.pk)
        if row.exclude(sent_on=now.date()).update(sent_on=now.date()):
            try:
                _mail(digest.member)
            except OSError as error:
                logger.warning("A daily e-mail was not sent, and will be tried again: %s", error)
                row.update(sent_on=digest.sent_on)


def _mail(teacher: Member) -> None:
    tally = queue.tally(teacher)
    if not (teacher.user.email and tally.due_today):
        return
    link = settings.SITE_URL + reverse("feedback:queue", args=[teacher.school.slug])
    context = {"tally": tally, "school": teacher.school, "link": link}
    body = render_to_string("feedback/digest.txt", context)
    send_mail("[Axiom] Today's review queue", body, None, [teacher.user.email])
