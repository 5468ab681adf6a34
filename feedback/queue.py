"""Which cards a teacher sees first, how many of them a day, and which go together."""

from collections import defaultdict
from collections.abc import Collection, Iterable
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
    Q,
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
from solver.verbatim.notation import is_number
from solver.verbatim.wording import Wording, digest
from tutoring.chat.models import Question

DAILY_LIMIT = 10  # It never holds back a card on which a student waits.
MAX_ALIKE = 30
UNDO_WITHIN = timedelta(hours=1)
_BULK_VERDICTS = (Verdict.VERIFIED, Verdict.PARTLY_CHECKED, Verdict.UNVERIFIED)
_BULK_REASONS = (
    Concern.Reason.HELD,
    Concern.Reason.RELEASED,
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
        """How many cards, from the top of the queue, are left to review today."""
        return max(self.waiting, min(self.open, DAILY_LIMIT - self.decided_today))

    @property
    def later(self) -> int:
        return self.open - self.due_today


def tally(teacher: Member) -> Tally:
    cards = access.open_cards(teacher)
    return Tally(
        cards.count(),
        cards.filter(access.student_is_waiting()).count(),
        decided_today(teacher).count(),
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
        waiting=access.student_is_waiting(), students=Coalesce(Subquery(students), 0)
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


def after(card: Card, teacher: Member, skipping: Collection[UUID] = ()) -> UUID | None:
    """The card to go on to. There is none after the last of today's share, or of the queue."""
    order: list[UUID] = list(in_order(teacher).values_list("pk", flat=True))
    if card.pk not in order:
        return None
    place, due = order.index(card.pk), tally(teacher).due_today
    following = order[place + 1 : due if place < due else None]
    return next((pk for pk in following if pk not in skipping), None)


def wording_of(question: str) -> str:
    tokens = Wording.of(question).tokens
    return digest(" ".join("0" if is_number(token) else token.lower() for token in tokens))


def by_wording(cards: Iterable[Card]) -> list[list[Card]]:
    """Each group stands where its first card did."""
    groups = defaultdict(list)
    for card in cards:
        groups[card.exercise.course_id, card.wording or card.pk].append(card)
    return list(groups.values())


def to_approve_with(card: Card, teacher: Member) -> list[Card]:
    """Routine cards with the same wording. The teacher sees the answer to each."""
    if card.decision or not suits_bulk(card):
        return []
    return list(filter(suits_bulk, with_reasons(_alike(card, teacher)[:MAX_ALIKE])))


def to_reply_with(card: Card, teacher: Member) -> QuerySet[Card]:
    """Cards with the same wording and no answer, whose students sent no words or photo to read.

    A reply can serve them all. An answer cannot, because their numbers differ.
    """
    plainly_sent = Q(reason=Concern.Reason.SENT, comment="", photos=None)
    more = Concern.objects.filter(~plainly_sent, card=OuterRef("pk"))
    return _alike(card, teacher).filter(~Exists(more), exercise__solution=None, holding=False)


def _alike(card: Card, teacher: Member) -> QuerySet[Card]:
    same = in_order(teacher).filter(wording=card.wording, exercise__course=card.exercise.course_id)
    return same.exclude(pk=card.pk) if card.wording else same.none()


def suits_bulk(card: Card) -> bool:
    """Not if a check failed, or if a student has said something that the teacher should read."""
    if card.verdict == Verdict.PARTLY_CHECKED and card.exercise.private_to_id:
        return False  # It may be one student's own reading.
    routine = all(concern.reason in _BULK_REASONS for concern in card.concerns.all())
    return routine and card.current_verdict in _BULK_VERDICTS


def may_undo(card: Card, teacher: Member) -> bool:
    if card.decided_by_id != teacher.pk or not card.decided_at or card.was_in_bank is None:
        return False
    return timezone.now() - card.decided_at < UNDO_WITHIN
