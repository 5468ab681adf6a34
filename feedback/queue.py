"""Which cards a teacher sees first, and how many of them a day."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db.models import (
    Count,
    Exists,
    Min,
    OuterRef,
    Prefetch,
    QuerySet,
    Subquery,
    prefetch_related_objects,
)
from django.db.models.functions import Coalesce
from django.utils import timezone

from axiom.accounts.models import Member
from feedback import access
from feedback.models import Card, Concern
from solver.answer import Verdict
from tutoring.chat.models import Question

DAILY_LIMIT = 10
UNDO_WITHIN = timedelta(hours=1)
_BULK_VERDICTS = (Verdict.VERIFIED, Verdict.PARTLY_CHECKED, Verdict.UNVERIFIED)
_BULK_REASONS = (
    Concern.Reason.HELD,
    Concern.Reason.UNCHECKED,
    Concern.Reason.GUESSED,
    Concern.Reason.AUDIT,
)


@dataclass(frozen=True)
class Tally:
    open: int
    waiting: int  # open cards on which a student waits
    decided_today: int

    @property
    def due_today(self) -> int:
        """How many cards, from the top of the queue, are left to review within the daily limit."""
        return min(self.open, max(DAILY_LIMIT - self.decided_today, 0))

    @property
    def later(self) -> int:
        return self.open - self.due_today

    @property
    def also_waiting(self) -> int:
        return max(self.waiting - self.due_today, 0)


def tally(teacher: Member) -> Tally:
    cards = access.open_cards(teacher)
    return Tally(
        cards.count(), cards.filter(_student_is_waiting()).count(), decided_today(teacher).count()
    )


def decided_today(teacher: Member) -> QuerySet[Card]:
    midnight = timezone.localtime().replace(hour=0, minute=0, second=0, microsecond=0)
    cards = access.cards_for(teacher).filter(decided_by=teacher, decided_at__gte=midnight)
    return cards.order_by("-decided_at")


def in_order(teacher: Member) -> QuerySet[Any]:
    """Open cards, with `waiting` and `students`, which is how many a decision would reach."""
    askers = Question.objects.filter(exercise=OuterRef("exercise")).order_by().values("exercise")
    students = askers.annotate(n=Count("conversation__member", distinct=True)).values("n")
    cards = access.open_cards(teacher).annotate(
        waiting=_student_is_waiting(), students=Coalesce(Subquery(students), 0)
    )
    return cards.order_by("-waiting", "-students", "created_at")


def with_reasons(cards: Iterable[Card]) -> list[Card]:
    """Loads one concern for each reason, where a whole class may have the same one."""
    found = list(cards)
    kinds = Concern.objects.filter(card__in=found).order_by().values("card", "reason")
    firsts = Concern.objects.filter(pk__in=kinds.annotate(first=Min("pk")).values("first"))
    answers = "exercise__solution__endorsements", "exercise__solution__exercise"
    prefetch_related_objects(found, Prefetch("concerns", firsts), *answers)
    return found


def after(card: Card, teacher: Member) -> UUID | None:
    """The card to go on to. There is none after the last of today's share, or of the queue."""
    order: list[UUID] = list(in_order(teacher).values_list("pk", flat=True))
    following = order.index(card.pk) + 1 if card.pk in order else len(order)
    return None if following in (len(order), tally(teacher).due_today) else order[following]


def suits_bulk(card: Card) -> bool:
    """Not if a check failed, or if a student has said something that the teacher should read."""
    routine = all(concern.reason in _BULK_REASONS for concern in card.concerns.all())
    return routine and card.current_verdict in _BULK_VERDICTS


def may_undo(card: Card, teacher: Member) -> bool:
    if card.decided_by_id != teacher.pk or not card.decided_at or card.was_in_bank is None:
        return False
    return timezone.now() - card.decided_at < UNDO_WITHIN


def _student_is_waiting() -> Exists:
    return Exists(Concern.objects.filter(card=OuterRef("pk"), reason__in=Concern.WAITING))
