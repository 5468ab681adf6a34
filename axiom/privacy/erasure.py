"""Erases a member or a school, in short transactions. One that was cut short can be run again."""

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from axiom.accounts import audit
from axiom.accounts.models import ApiKey, Member, School, User
from axiom.accounts.scope import school_scope
from axiom.accounts.services import change_member, lock_school
from axiom.privacy import forgetting, mentions
from axiom.privacy.forgetting import batches
from feedback.models import Card
from knowledge.bank.models import Exercise, Solution
from knowledge.documents.models import Document
from tutoring.chat.models import Question


def entries_in_words_of(member: Member) -> QuerySet[Exercise]:
    """Bank entries that were the member's question, until a teacher decided on it."""
    asked = _questions_of(member).filter(
        exercise=OuterRef("exercise"), created_at__lte=OuterRef("decided_at")
    )
    entered = Card.objects.filter(Exists(asked), was_in_bank=False).exclude(
        decision=Card.Decision.CLOSED
    )
    entries = Exercise.objects.filter(in_bank=True, pk__in=entered.values("exercise"))
    return entries.exclude(solutions__source=Solution.Origin.IMPORT).order_by("created_at")


def erase_member(member: Member, by: Member | str, *, keep_entries: bool = False) -> bool:
    """Whether their sign-in went too, as it does unless it belongs to another school."""
    change_member(member, member.role, is_active=False, by=by)  # which refuses the last admin
    entries = [] if keep_entries else [each.pk for each in entries_in_words_of(member)]
    mentions.remove_receipts(member, entries)
    # The questions that lead to those entries go last, and with them, so that none is missed.
    _forget(_questions_of(member).filter(about=None).exclude(exercise__in=entries))
    forgetting.forget_documents(Document.objects.filter(private_to=member))
    with transaction.atomic():
        lock_school()
        _forget(_questions_of(member))
        forgetting.forget_exercises(forgetting.unused(Exercise.objects.filter(pk__in=entries)))
        forgetting.forget_exercises(Exercise.objects.filter(private_to=member))
        mentions.remove_name(member)
        audit.record(by, "Erased a member", mentions.stand_in(member))
        member.delete()
        gone = _delete_sign_ins([member.user_id])
    mentions.end_sessions(gone)
    return bool(gone)


def erase_school(school: School) -> int:
    """How many sign-ins went with it."""
    with school_scope(school.pk):
        for model in (Member, ApiKey):
            model.objects.update(is_active=False)
        _forget(Question.objects.all())
        for batch in batches(Exercise.objects.all()):
            forgetting.forget_exercises(Exercise.objects.filter(pk__in=batch))
        forgetting.forget_documents(Document.objects.all())
        with transaction.atomic():
            user_ids = list(Member.objects.values_list("user", flat=True))
            school.delete()
            gone = _delete_sign_ins(user_ids)
    mentions.end_sessions(gone)
    return len(gone)


def _questions_of(member: Member) -> QuerySet[Question]:
    return Question.objects.filter(conversation__member=member)


def _forget(questions: QuerySet[Question]) -> None:
    for batch in batches(questions):
        forgetting.forget_questions(batch)


def _delete_sign_ins(user_ids: list[int]) -> list[int]:
    alone = [pk for pk in user_ids if not Member.objects.in_any_school(pk)]
    for start in range(0, len(alone), forgetting.BATCH):
        User.objects.filter(pk__in=alone[start : start + forgetting.BATCH]).delete()
    return alone
