"""What a school's admin does to keys and webhooks."""

from django.db import transaction
from django.utils import timezone

from axiom.accounts import audit
from axiom.accounts.models import ApiKey, Member
from axiom.accounts.services import issue_api_key
from axiom.api.models import Notice, Webhook
from axiom.api.webhooks.notices import send_on_commit


@transaction.atomic
def make_key(key: ApiKey, by: Member) -> str:
    audit.record(by, "Made an API key", f"{key} ({key.scopes})")
    key.made_by = by
    return issue_api_key(key)


@transaction.atomic
def revoke_key(key: ApiKey, by: Member) -> None:
    if ApiKey.objects.filter(pk=key.pk, is_active=True).update(is_active=False):
        audit.record(by, "Revoked an API key", key)


@transaction.atomic
def save_webhook(webhook: Webhook, by: Member) -> None:
    audit.record(by, "Changed a webhook" if webhook.pk else "Added a webhook", webhook.host)
    webhook.save()


@transaction.atomic
def delete_webhook(webhook: Webhook, by: Member) -> None:
    audit.record(by, "Deleted a webhook", webhook.host)
    webhook.delete()


@transaction.atomic
def resend(notice: Notice) -> None:
    Notice.objects.filter(pk=notice.pk).update(due_at=timezone.now(), delivered=False)
    send_on_commit(notice)
