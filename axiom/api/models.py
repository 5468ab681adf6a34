import base64
import secrets
from urllib.parse import urlsplit
from uuid import uuid4

from django.db import models

from axiom.accounts.models import ApiKey
from axiom.accounts.tenancy import SchoolOwned


def new_secret() -> str:
    return f"whsec_{base64.b64encode(secrets.token_bytes(32)).decode()}"


class Receipt(SchoolOwned):
    """A call that came with an Idempotency-Key and, once it has succeeded, its response."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    key = models.ForeignKey(ApiKey, models.CASCADE, related_name="+")
    name = models.CharField(max_length=255)
    digest = models.CharField(max_length=64)  # of the request
    lease_until = models.DateTimeField()
    status = models.PositiveSmallIntegerField(null=True)
    body = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["key", "name"], name="one_receipt_a_name")]

    def __str__(self) -> str:
        return self.name


class Webhook(SchoolOwned):
    class Event(models.TextChoices):
        READY = "answer.ready", "answer.ready: a student has a reply"
        REVIEWED = "answer.reviewed", "answer.reviewed: a teacher approved or rejected it"
        CORRECTED = "answer.corrected", "answer.corrected: a teacher rewrote it"
        REOPENED = "answer.reopened", "answer.reopened: a teacher undid their decision"

    url = models.CharField(max_length=500)
    events = models.TextField()  # separated by spaces
    secret = models.CharField(max_length=100, default=new_secret)  # not hashed: signing needs it
    is_paused = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.url

    @property
    def host(self) -> str:
        """What the audit log may name, as the rest of an address can hold a token."""
        return urlsplit(self.url).netloc


class Notice(SchoolOwned):
    """One event for one webhook, and how its delivery has gone."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="notices")
    event = models.CharField(max_length=30, choices=Webhook.Event)
    body = models.TextField()
    due_at = models.DateTimeField(null=True)  # None once delivered or given up
    tries = models.PositiveSmallIntegerField(default=0)
    delivered = models.BooleanField(default=False)
    outcome = models.CharField(max_length=300, blank=True)  # of the latest try

    class Meta:
        ordering = ["-created_at"]
        indexes = [
            models.Index(
                fields=["school", "due_at"],
                condition=models.Q(due_at__isnull=False),
                name="due_notices",
            )
        ]

    def __str__(self) -> str:
        return f"{self.event} to {self.webhook}"

    @property
    def message_id(self) -> str:
        return f"msg_{self.pk.hex}"
