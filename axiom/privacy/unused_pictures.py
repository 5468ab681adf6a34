"""Deletes the pictures that nothing shows any more. Only their names in texts lead to them."""

from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django.db.models import Exists, F, OuterRef, QuerySet, TextField
from django.db.models.functions import Cast
from django.utils import timezone

from axiom.privacy.rows import in_pages
from feedback.models import Card
from knowledge.bank import pictures
from knowledge.bank.models import Exercise, Picture, Solution
from tutoring.chat.models import Delivery, Question
from tutoring.practice.models import Task

_GRACE = timedelta(hours=1)  # A picture is stored just before its entry.


def delete_unused() -> None:
    old = Picture.objects.filter(created_at__lt=timezone.now() - _GRACE)
    unused = set(old.values_list("name", flat=True))
    for rows, field in _places():
        if not unused:
            return
        texts = rows.annotate(words=Cast(field, TextField())).filter(words__contains="(picture:")
        for row in in_pages(texts, ["words"]):
            unused -= pictures.named_in(row["words"])
    shown_since = Exercise.objects.filter(text__contains=OuterRef("name"))
    for name in unused:
        old.filter(~Exists(shown_since), name=name).delete()


def _places() -> Iterator[tuple[QuerySet[Any], str]]:
    """The likeliest first, so that students' work is searched only for a removed picture."""
    yield Exercise.objects.all(), "text"
    yield Solution.objects.filter(exercise__solution=F("pk")), "body"
    yield Solution.objects.filter(pk__in=Card.objects.values("solution")), "body"  # for an undo
    yield Solution.objects.filter(pk__in=Delivery.objects.values("solution")), "body"
    yield Question.objects.all(), "text"
    yield Question.objects.all(), "restated"
    yield Task.objects.filter(slot__problem__isnull=False), "body"
