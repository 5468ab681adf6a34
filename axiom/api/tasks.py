from datetime import timedelta
from uuid import UUID

from celery import shared_task
from django.utils import timezone

from axiom.accounts.access import all_school_ids
from axiom.accounts.scope import school_scope
from axiom.api import idempotency, streams
from axiom.api.models import Notice, Receipt
from axiom.api.webhooks import sending
from axiom.courses.models import Course
from tutoring.chat.answering.runs import answer_once

_NOTICE_LIFE = timedelta(days=30)
_NOTICES_PER_SWEEP = 50  # for each school, so that a receiver's return does not flood the queue


@shared_task
def answer_in_stream(school_id: int, feed_id: str, question: str, slug: str | None) -> None:
    with school_scope(school_id):
        feed, answer = streams.CachedFeed(UUID(feed_id)), streams.FAILURE_ANSWER
        try:
            course = Course.objects.get(slug=slug) if slug else None
            answer = answer_once(question, course, report=feed.report, on_draft=feed.show)
        finally:
            feed.finish(answer)


@shared_task
def send_notice(school_id: int, notice_id: str) -> None:
    with school_scope(school_id):
        sending.send(notice_id)


@shared_task
def send_due_notices() -> None:
    for school_id in all_school_ids():
        with school_scope(school_id):
            for pk in (
                sending.due().order_by("due_at").values_list("pk", flat=True)[:_NOTICES_PER_SWEEP]
            ):
                send_notice.delay(school_id, str(pk))


@shared_task
def forget_old_calls() -> None:
    for school_id in all_school_ids():
        with school_scope(school_id):
            Receipt.objects.filter(
                created_at__lt=timezone.now() - idempotency.RECEIPT_LIFE
            ).delete()
            Notice.objects.filter(created_at__lt=timezone.now() - _NOTICE_LIFE).delete()
