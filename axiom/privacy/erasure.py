"""Erases a member or a school, in short transactions. One that was cut short can be run again.

The caller then runs `purging.purge`.
"""

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from axiom.accounts import audit
from axiom.accounts.models import ApiKey, Member, School, User
from axiom.accounts.scope import school_scope
from axiom.accounts.services import change_member, lock_school
from axiom.privacy import deletion, mentions, purging
from axiom.privacy.deletion import batches
from feedback.models import Card
from knowledge.bank.models import Exercise, Solution
from knowledge.documents.models import Document
from tutoring.chat.models import Question


def entries_in_words_of(member: Member) -> QuerySet[Exercise]:
    """Bank entries that began as this member's question, and so may be in their own words."""
    asked = _questions_of(member).filter(
        exercise=OuterRef("exercise"), created_at__lte=OuterRef("decided_at")
    )
    entered = Card.objects.filter(Exists(asked), was_in_bank=False).exclude(
        decision=Card.Decision.CLOSED
    )
    entries = Exercise.objects.filter(in_bank=True, pk__in=entered.values("exercise"))
    return entries.exclude(solutions__source=Solution.Origin.IMPORT).order_by("created_at")


def erase_member(member: Member, by: Member | str, *, keep_entries: bool = False) -> bool:
    """Erase a member and their work, and return whether their user account was deleted too.

    The account stays if it also belongs to another school.
    """
    change_member(member, member.role, is_active=False, by=by)  # which refuses the last admin
    entries = [] if keep_entries else [each.pk for each in entries_in_words_of(member)]
    mentions.remove_receipts(member, entries)
    # The entries are found through their questions. So those questions are deleted last, in the
    # entries' own transaction, and an erasure that is run again still finds them.
    _delete_in_batches(_questions_of(member).filter(about=None).exclude(exercise__in=entries))
    deletion.delete_documents(Document.objects.filter(private_to=member))
    with transaction.atomic():
        lock_school()
        _delete_in_batches(_questions_of(member))
        deletion.delete_exercises(deletion.unused(Exercise.objects.filter(pk__in=entries)))
        deletion.delete_exercises(Exercise.objects.filter(private_to=member))
        mentions.remove_name(member)
        audit.record(by, "Erased a member", mentions.pseudonym(member))
        member.delete()
        purging.owe()
        return bool(_delete_users([member.user_id]))


def erase_school(school: School) -> int:
    """Erase a school, and return how many user accounts were deleted with it."""
    with school_scope(school.pk):
        for model in (Member, ApiKey):
            model.objects.update(is_active=False)
        _delete_in_batches(Question.objects.all())
        for batch in batches(Exercise.objects.all()):
            deletion.delete_exercises(Exercise.objects.filter(pk__in=batch))
        deletion.delete_documents(Document.objects.all())
        with transaction.atomic():
            user_ids = list(Member.objects.values_list("user", flat=True))
            school.delete()
            purging.owe()
            return len(_delete_users(user_ids))


def _questions_of(member: Member) -> QuerySet[Question]:
    return Question.objects.filter(conversation__member=member)


def _delete_in_batches(questions: QuerySet[Question]) -> None:
    for batch in batches(questions):
        deletion.delete_questions(batch)


def _delete_users(user_ids: list[int]) -> list[int]:
    alone = [pk for pk in user_ids if not Member.objects.in_any_school(pk)]
    for start in range(0, len(alone), deletion.BATCH):
        User.objects.filter(pk__in=alone[start : start + deletion.BATCH]).delete()
    mentions.end_sessions(alone)
    return alone
