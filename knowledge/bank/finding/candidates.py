"""Finds candidates by meaning and by words. Nothing found here is served as an answer."""

from dataclasses import dataclass

from django.db.models import Q

from knowledge.bank.models import Embedding, Exercise, Listing
from knowledge.search import full_text, ranking, vectors


@dataclass(frozen=True)
class Candidate:
    entry: Exercise
    cosine: float | None  # None without the embedding model, or before the entry has a vector


def candidates(among: Q, text: str, limit: int) -> list[Candidate]:
    """Up to `limit` from each search. `among` is a condition on `exercise`."""
    listings, embeddings = Listing.objects.filter(among), Embedding.objects.filter(among)
    embedded = embeddings.filter(model=vectors.MODEL).exists()
    if not (embedded or listings.exists()):
        return []
    query = _vector(text) if embedded else None
    # Vectors barely tell apart questions that differ only in their numbers, so search by those.
    has_numbers = query is not None and full_text.numbers(text)
    rank = full_text.by_numbers if has_numbers else full_text.by_words
    listed = [pk for pk, _ in rank(listings, "text", text, limit)]
    worded = Exercise.objects.filter(listing__in=listed)
    if query is None:
        return [Candidate(entry, None) for entry in worded]
    cosines = dict(ranking.by_meaning(embeddings, query, limit))
    near = Embedding.objects.filter(pk__in=cosines).select_related("exercise").defer("vector")
    found = {each.exercise: Candidate(each.exercise, cosines[each.pk]) for each in near}
    for entry in worded.select_related("embedding"):
        found.setdefault(entry, Candidate(entry, _cosine(entry, query)))
    return list(found.values())


def _cosine(entry: Exercise, query: vectors.Vector) -> float | None:
    current = hasattr(entry, "embedding") and entry.embedding.model == vectors.MODEL
    return float(entry.embedding.vector @ query) if current else None


def _vector(text: str) -> vectors.Vector | None:
    try:
        return vectors.embed([text])[0]
    except vectors.ModelUnavailable:
        return None
