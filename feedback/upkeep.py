"""What happens to cards with no teacher's decision."""

from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from axiom.courses.models import Course
from feedback import checkpoints, live, queue
from feedback.models import Card, Concern
from knowledge.bank import services as bank
from tutoring.chat.models import Question

LAPSE_AFTER = timedelta(days=7)


def tidy() -> None:
    note_releases(Card.objects.all())
    for card in Card.objects.filter(decision="", wording="").select_related("exercise"):
        Card.objects.filter(pk=card.pk).update(wording=queue.wording_of(card.exercise.text))
    now = timezone.now()
    for card in lapsing(now).select_related("exercise"):
        with transaction.atomic():
            bank.lock(card.exercise)  # A student may be disputing it at this moment.
            lapsing(now).filter(pk=card.pk).update(decision=Card.Decision.LAPSED, decided_at=now)
            live.announce(card)


def lapsing(at: datetime) -> QuerySet[Card]:
    """Cards that nobody waits on, has written on or has lately asked about."""
    current = Q(reason__in=Concern.PERSONAL) | Q(created_at__gt=at - LAPSE_AFTER)
    is_wanted = Exists(Concern.objects.filter(current, card=OuterRef("pk")))
    return Card.objects.filter(~is_wanted, decision="", holding=False)


def on_settings_changed(course: Course, **kwargs: Any) -> None:
    # After the commit, by when the chat has released what the course no longer holds.
    transaction.on_commit(lambda: note_releases(Card.objects.filter(exercise__course=course)))


def note_releases(cards: QuerySet[Card]) -> None:
    """Nobody waits any more for a held answer that they have been given."""
    held = Concern.objects.filter(reason=Concern.Reason.HELD, card__decision="")
    released = held.exclude(question__state=Question.State.HELD)
    for card in cards.filter(pk__in=released.values("card")).select_related("exercise"):
        with transaction.atomic():
            bank.lock(card.exercise)
            if released.filter(card=card).update(reason=Concern.Reason.RELEASED):
                live.announce(card)
                if not held.filter(card=card).exists():
                    _end_review(card)


def _end_review(card: Card) -> None:
    if Card.objects.filter(pk=card.pk, holding=True).update(holding=False):
        with checkpoints.saver() as saver:
            saver.delete_thread(str(card.pk))
