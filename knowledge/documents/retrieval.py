"""Finds the passages that bear on a question, by meaning and by words."""

from contextlib import suppress
from dataclasses import dataclass, replace

from django.conf import settings
from django.db.models import QuerySet

from knowledge.documents.models import Document, Passage
from knowledge.search import full_text, ranking, vectors
from solver.english.stems import stem

_CANDIDATES = 4  # for each result, from each kind of search


@dataclass(frozen=True)
class Excerpt:
    document: Document
    page: int
    position: int
    text: str
    score: float

    @property
    def end(self) -> int:
        return self.position + len(self.text)

    @property
    def url(self) -> str:
        return self.document.url_of_page(self.page)


def search(documents: QuerySet[Document], query: str) -> list[Excerpt]:
    """At most RAG_TOP_K excerpts, best first."""
    passages = Passage.objects.filter(document__in=documents)
    if not passages.exists():
        return []
    limit, vector = _CANDIDATES * settings.RAG_TOP_K, None
    candidates = full_text.by_words(passages, "text", query, limit)
    with suppress(vectors.ModelUnavailable):
        (vector,) = vectors.embed([query])
        candidates += ranking.by_meaning(passages, vector, limit)
    found = passages.filter(pk__in=[pk for pk, _ in candidates]).select_related("document__school")
    scored = [
        Excerpt(each.document, each.page, each.position, each.text, _score(each, query, vector))
        for each in found
    ]
    best = sorted(scored, key=lambda excerpt: -excerpt.score)[: settings.RAG_TOP_K]
    return _merged([excerpt for excerpt in best if excerpt.score >= settings.RAG_SCORE_THRESHOLD])


def _score(passage: Passage, query: str, vector: vectors.Vector | None) -> float:
    """From 0 to 1: the cosine, raised by up to half its distance from 1 for shared words.

    A passage of 800 characters is about many things, so its cosine alone is often low.
    """
    wanted = _stems(query)
    share = len(wanted & _stems(passage.text)) / max(len(wanted), 1)
    if vector is None or passage.model != vectors.MODEL:
        return share
    cosine = max(float(passage.vector @ vector), 0)
    return cosine + (1 - cosine) * share / 2


def _stems(text: str) -> set[str]:
    return {stem(word) for word in full_text.telling_words(text)}


def _merged(excerpts: list[Excerpt]) -> list[Excerpt]:
    merged: list[Excerpt] = []
    for excerpt in sorted(excerpts, key=lambda each: (each.document.pk, each.page, each.position)):
        last = merged[-1] if merged else None
        same_page = last and (last.document, last.page) == (excerpt.document, excerpt.page)
        if last and same_page and excerpt.position <= last.end:
            text = last.text + excerpt.text[last.end - excerpt.position :]
            merged[-1] = replace(last, text=text, score=max(last.score, excerpt.score))
        else:
            merged.append(excerpt)
    return sorted(merged, key=lambda excerpt: -excerpt.score)
