"""Keeps each entry findable: by its wording, by its words and by its meaning."""

import logging
from collections.abc import Sequence

from django.db import connection, transaction

from knowledge.bank import variants
from knowledge.bank.models import Alias, Embedding, Exercise, Listing, Solution
from knowledge.search import vectors
from solver import client as solver
from solver.errors import NoAnswer
from solver.marking import choices
from solver.verbatim.telling import Telling
from solver.verbatim.wording import Wording

logger = logging.getLogger(__name__)
_BATCH = 250


def new_listing(entry: Exercise) -> Listing:
    return Listing(exercise=entry, text=entry.text, key=Wording.of(entry.text).key)


def new_aliases(entry: Exercise) -> list[Alias]:
    sets = entry.solution.content.numbers if entry.solution else ()
    texts = [variants.fill(entry.text, values) for values in sets]
    found = {Wording.of(each).key for text in texts for each in (text, choices.split(text)[0])}
    if not sets and (stem := choices.split(entry.text)[0]) != entry.text:
        try:
            found.add(solver.identify(stem).fingerprint)
        except NoAnswer:  # Its wording still finds it.
            found.add(Wording.of(stem).key)
    versions = (entry.solution, entry.solution.replaces) if entry.solution else ()
    if any(each and each.content.has_reading for each in versions):
        found.add(Telling.of(entry.text).key)  # for `wordings`
    return [Alias(exercise=entry, fingerprint=fingerprint) for fingerprint in found]


def list_aliases(entry: Exercise) -> None:
    entry.aliases.all().delete()
    Alias.objects.bulk_create(new_aliases(entry))


def list_entry(entry: Exercise) -> None:
    """Call this when an exercise enters the bank, and when its text changes."""
    fresh = new_listing(entry)
    listing, _ = Listing.objects.get_or_create(
        exercise=entry, defaults={"text": fresh.text, "key": fresh.key}
    )
    list_aliases(entry)
    if listing.text != fresh.text:
        Embedding.objects.filter(exercise=entry).delete()
    if (listing.text, listing.key) != (fresh.text, fresh.key):
        Listing.objects.filter(pk=listing.pk).update(text=fresh.text, key=fresh.key)


def unlist(exercise: Exercise) -> None:
    Listing.objects.filter(exercise=exercise).delete()
    Embedding.objects.filter(exercise=exercise).delete()


def embed_missing() -> bool:
    """Give a vector to each entry that has none from the current model. False without the model."""
    entries = Exercise.objects.filter(in_bank=True).only("text", "school")
    return embed(list(entries.exclude(embedding__model=vectors.MODEL)))


def embed(entries: Sequence[Exercise]) -> bool:
    """False without the model."""
    try:
        for start in range(0, len(entries), _BATCH):
            _embed(entries[start : start + _BATCH])
    except vectors.ModelUnavailable as error:
        logger.warning("%s Exact matches and search by words still work.", error)
        return False
    return True


def update_statistics() -> None:
    """Refresh the query planner's statistics after a large import.

    Without them, the planner takes `school` for a selective column and reads all of a school's
    rows.
    """
    with connection.cursor() as cursor:
        for model in (Exercise, Solution, Listing, Embedding, Alias):
            cursor.execute(f"ANALYZE {model._meta.db_table}")


def _embed(entries: Sequence[Exercise]) -> None:
    vectors.download()
    embedded = vectors.embed_in_bulk([entry.text for entry in entries])
    with transaction.atomic():
        Embedding.objects.filter(exercise__in=entries).exclude(model=vectors.MODEL).delete()
        Embedding.objects.bulk_create(
            (
                Embedding(exercise=entry, model=vectors.MODEL, vector=vector)
                for entry, vector in zip(entries, embedded, strict=True)
            ),
            ignore_conflicts=True,  # another process may be at the same job
        )
