"""Finds bank entries for the set editor."""

import re

from django.db.models import Case, F, Q, QuerySet, TextField, Value, When
from django.db.models.functions import Replace

from knowledge.bank.models import Exercise

_MAX_WORDS = 10
_CONCEPTS = "solution__body__draft__concepts"
_NOT_MATHS = {" ": "", "$": "", "−": "-"}  # what changes with how it was typed


def matching(entries: QuerySet[Exercise], query: str) -> QuerySet[Exercise]:
    """Words match from their start, and maths whatever its spaces. Whole matches come first."""
    words = query.split()[:_MAX_WORDS]
    if not words:
        return entries.order_by("created_at")
    compact: F | Replace = F("text")
    for old, new in _NOT_MATHS.items():
        compact = Replace(compact, Value(old), Value(new), output_field=TextField())
    entries = entries.alias(compact=compact)
    for word in words:
        if word.isalpha() and len(word) > 1:
            found = _has(rf"(^|[^a-z]){word}")
        else:
            found = Q(compact__icontains=_compact(word)) | Q(**{f"{_CONCEPTS}__icontains": word})
        entries = entries.filter(found | Q(given_ref__iexact=word))
    phrase = " ".join(words)
    is_whole = _has(rf"(^|[^a-z0-9]){re.escape(phrase)}s?([^a-z0-9]|$)")
    has_maths = Q(compact__icontains=_compact(phrase))
    rank = Case(When(is_whole, then=0), When(has_maths, then=1), default=2)
    return entries.order_by(rank, "created_at")


def _has(pattern: str) -> Q:
    return Q(text__iregex=pattern) | Q(**{f"{_CONCEPTS}__iregex": pattern})


def _compact(text: str) -> str:
    return text.translate(str.maketrans(_NOT_MATHS))
