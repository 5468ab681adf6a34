"""Delivers a notice as Standard Webhooks specifies."""

import random
from datetime import timedelta

import httpx
import standardwebhooks
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from axiom.accounts import audit
from axiom.api.models import Notice, Webhook
from axiom.lib import outbound

# The specification's example schedule, which gives up after three days.
WAITS = [timedelta(seconds=5), *(timedelta(minutes=m) for m in (5, 30))]
WAITS += [timedelta(hours=hours) for hours in (2, 5, 10, 14, 20, 24)]
_LEASE = timedelta(minutes=2)


def due() -> QuerySet[Notice]:
    active = Webhook.objects.filter(is_paused=False)
    return Notice.objects.filter(due_at__lte=timezone.now(), webhook__in=active)


def send(notice_id: str) -> None:
    """Safe to call twice. If this process dies, the notice falls due again."""
    if not due().filter(pk=notice_id).update(due_at=timezone.now() + _LEASE, tries=F("tries") + 1):
        return
    notice = Notice.objects.select_related("webhook").get(pk=notice_id)
    try:
        response = _post(notice)
    except httpx.HTTPError as error:
        _record(notice, f"Failed: {str(error) or 'the connection failed.'}")
    else:
        _record(notice, f"HTTP {response.status_code}", response)


def _post(notice: Notice) -> httpx.Response:
    webhook, now, message_id = notice.webhook, timezone.now(), notice.message_id
    signer = standardwebhooks.Webhook(webhook.secret)
    headers = {
        "Content-Type": "application/json",
        "webhook-id": message_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": signer.sign(message_id, now, notice.body),
    }
    return outbound.request(
        "POST", webhook.url, content=notice.body, headers=headers, read_body=False
    )


@transaction.atomic
def _record(notice: Notice, outcome: str, response: httpx.Response | None = None) -> None:
    delivered = response is not None and response.is_success
    gone = response is not None and response.status_code == httpx.codes.GONE
    due_at = None
    if not (delivered or gone or notice.tries > len(WAITS)):
        wait = WAITS[notice.tries - 1] * random.uniform(1, 1.1)
        due_at = timezone.now() + max(wait, _retry_after(response))
    Notice.objects.filter(pk=notice.pk).update(
        delivered=delivered, due_at=due_at, outcome=outcome[:300]
    )
    if gone and Webhook.objects.filter(pk=notice.webhook_id).update(is_paused=True):
        audit.record("Axiom", "Paused a webhook that answered 410 Gone", notice.webhook.host)


def _retry_after(response: httpx.Response | None) -> timedelta:
    seconds = response.headers.get("Retry-After", "") if response else ""
    return min(timedelta(seconds=int(seconds[:9]) if seconds.isdecimal() else 0), WAITS[-1])
