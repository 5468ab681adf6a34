"""A school's retention period, and what outlives it."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from axiom.accounts import audit
from axiom.accounts.models import Member
from axiom.accounts.services import lock_school
from axiom.courses.models import Invitation
from axiom.privacy import forgetting
from axiom.privacy.models import Retention
from knowledge.documents.models import Document
from tutoring.chat.models import Conversation, Question
from tutoring.safety.models import Alert


def period() -> Retention | None:
    return Retention.objects.first()


@transaction.atomic
def set_period(days: int | None, by: Member) -> None:
    lock_school()
    Retention.objects.all().delete()
    chosen = Retention.objects.create(days=days) if days else "until erased"
    audit.record(by, "Set the retention period", chosen)


def old_problems(days: int) -> QuerySet[Question]:
    """A problem goes with all that followed it up, so it stays while any of that must."""
    waiting = Alert.objects.filter(taken_at=None).values("member")
    untaken_alert = Q(is_private=True, conversation__member__in=waiting)
    stays = Q(created_at__gte=_cutoff(days)) | Q(state=Question.State.PENDING) | untaken_alert
    staying = Question.objects.filter(stays)
    return Question.objects.filter(about=None, created_at__lt=_cutoff(days)).exclude(
        Exists(staying.filter(pk=OuterRef("pk"))) | Exists(staying.filter(about=OuterRef("pk")))
    )


def old_uploads(days: int) -> QuerySet[Document]:
    return Document.objects.filter(private_to__isnull=False, updated_at__lt=_cutoff(days))


def forget_some() -> bool:
    """One batch of what is past the period. False once there is nothing to forget."""
    if not (kept := period()):
        return False
    if problems := next(forgetting.batches(old_problems(kept.days)), None):
        forgetting.forget_questions(problems)
        return True
    if upload := next(forgetting.batches(old_uploads(kept.days), 1), None):
        forgetting.forget_documents(old_uploads(kept.days).filter(pk__in=upload))
        return True
    taken = Alert.objects.filter(taken_at__isnull=False)
    taken.exclude(messages__created_at__gte=_cutoff(kept.days)).delete()
    Invitation.objects.filter(member=None, created_at__lt=_cutoff(kept.days)).delete()
    return _forget_emptied_conversations()


def _forget_emptied_conversations() -> bool:
    asked = Exists(Question.objects.filter(conversation=OuterRef("pk")))
    emptied = Conversation.objects.filter(~asked, last_seq__gt=0)
    if batch := next(forgetting.batches(emptied), None):
        with transaction.atomic():
            forgetting.lock(Conversation.objects.filter(pk__in=batch))
            emptied.filter(pk__in=batch).delete()  # asked again, now that none can gain a question
    return bool(batch)


def _cutoff(days: int) -> datetime:
    return timezone.now() - timedelta(days=days)
