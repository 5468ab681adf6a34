"""A school's retention period, and the deletion of work that is older."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from axiom.accounts import audit
from axiom.accounts.models import Member
from axiom.accounts.services import lock_school
from axiom.courses.models import Invitation
from axiom.privacy import deletion
from axiom.privacy.models import Retention
from knowledge.documents.models import Document
from tutoring.chat.models import Conversation, Question
from tutoring.practice.models import Attempt, Round, Task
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
    """The problems that are due for deletion.

    A problem is deleted with its follow-ups, so it stays while any of them is recent, is still
    being answered, or belongs to an open alert.
    """
    waiting = Alert.objects.filter(taken_at=None).values("member")
    untaken_alert = Q(is_private=True, conversation__member__in=waiting)
    stays = Q(created_at__gte=_cutoff(days)) | Q(state=Question.State.PENDING) | untaken_alert
    staying = Question.objects.filter(stays)
    return Question.objects.filter(about=None, created_at__lt=_cutoff(days)).exclude(
        Exists(staying.filter(pk=OuterRef("pk"))) | Exists(staying.filter(about=OuterRef("pk")))
    )


def old_uploads(days: int) -> QuerySet[Document]:
    return Document.objects.filter(private_to__isnull=False, updated_at__lt=_cutoff(days))


def old_practice(days: int) -> QuerySet[Task]:
    """A set's question stays with its result, so it is here only while it has answers to delete."""
    has_words = Exists(Attempt.objects.filter(task=OuterRef("pk"))) | ~Q(
        saved_answer="", saved_working=""
    )
    old = Task.objects.filter(Q(slot=None) | has_words, created_at__lt=_cutoff(days))
    return old.exclude(attempts__created_at__gte=_cutoff(days))


def delete_next_batch() -> bool:
    """Delete one batch of what is past the period. Returns False when nothing is left."""
    if not (kept := period()):
        return False
    if problems := next(deletion.batches(old_problems(kept.days)), None):
        deletion.delete_questions(problems)
        return True
    if upload := next(deletion.batches(old_uploads(kept.days), 1), None):
        deletion.delete_documents(old_uploads(kept.days).filter(pk__in=upload))
        return True
    if practice := next(deletion.batches(old_practice(kept.days)), None):
        Task.objects.filter(pk__in=practice, slot=None).delete()
        Attempt.objects.filter(task__in=practice).delete()
        Task.objects.filter(pk__in=practice).update(saved_answer="", saved_working="")
        return True
    # What a placement quiz found stays, as mastery does.
    Round.objects.filter(tasks=None, start_age=None, created_at__lt=_cutoff(kept.days)).delete()
    taken = Alert.objects.filter(taken_at__isnull=False)
    taken.exclude(messages__created_at__gte=_cutoff(kept.days)).delete()
    Invitation.objects.filter(member=None, created_at__lt=_cutoff(kept.days)).delete()
    return _delete_emptied_conversations()


def _delete_emptied_conversations() -> bool:
    asked = Exists(Question.objects.filter(conversation=OuterRef("pk")))
    emptied = Conversation.objects.filter(~asked, last_seq__gt=0)
    if batch := next(deletion.batches(emptied), None):
        with transaction.atomic():
            deletion.lock(Conversation.objects.filter(pk__in=batch))
            emptied.filter(pk__in=batch).delete()  # asked again, now that none can gain a question
    return bool(batch)


def _cutoff(days: int) -> datetime:
    return timezone.now() - timedelta(days=days)
