"""Finds the skills that a text is about, by likeness to their names, lessons and wordings."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from threading import Lock
from uuid import uuid4

import numpy as np
from django.conf import settings
from numpy.typing import NDArray

from knowledge.search import vectors
from solver.answer import Answer, Status, Verdict
from solver.skills.catalogue import Skill, skills
from solver.skills.recognising import SLOT, also_asked, word_scores

_WORDINGS = 3
_LEAST_LIKENESS = 0.1  # below this, a text shares next to nothing with a skill
_SAME_STRAND = 0.1  # is taken off, since a second guess is worth more in another strand
_embedding = Lock()


@dataclass(frozen=True)
class SkillMatch:
    skill: Skill
    score: float  # a cosine: under about 0.45, the text is seldom about the skill


def best_skills(text: str, count: int = 3) -> list[SkillMatch]:
    """Best first. With no embedding model there are none."""
    matches = map(SkillMatch, skills().values(), _meaning_scores(text))
    return sorted(matches, key=lambda match: -match.score)[:count]


def recognise(question: str, answer: Answer | None = None) -> tuple[str, ...]:
    """The ids of up to three skills that a question is about, best first, answered or not."""
    if answer and answer.status in (Status.REFUSED, Status.WITHHELD):
        return ()
    # The solver's concepts say in words what a question in symbols is about.
    text = ". ".join([question, *(answer.concepts if answer else ())])
    scores = word_scores(text)
    # Embedding costs as much as solving, and a verified answer leans on no skill.
    is_verified = answer and answer.verdict is Verdict.VERIFIED
    if not is_verified and (meanings := _meaning_scores(question)):
        scores += meanings
    listed, strands = list(skills().values()), _strands()
    found: list[str] = []
    while len(found) < 3 and scores[best := int(scores.argmax())] >= _LEAST_LIKENESS:
        found.append(listed[best].id)
        scores -= _SAME_STRAND * (strands == strands[best])
        scores[best] = 0
    return tuple(found)


@cache
def _strands() -> NDArray[np.str_]:
    return np.array([str(each.strand) for each in skills().values()])


def _meaning_scores(text: str) -> list[float]:
    try:
        vector = _vector_of(text)
        with _embedding:
            passages, starts = _index()
    except vectors.ModelUnavailable:
        return []
    # A skill's two best passages count, so that one chance likeness does not decide.
    return [float(np.sort(each)[-2:].mean()) for each in np.split(passages @ vector, starts)]


@lru_cache(maxsize=32)
def _vector_of(text: str) -> vectors.Vector:
    """A question is recognised for a model's prompt, and again when its answer is stored."""
    return vectors.embed([text])[0]


def _passages(skill: Skill) -> list[str]:
    wordings = [SLOT.sub("2", each.wordings[0]) for each in skill.questions[:_WORDINGS]]
    texts = [skill.name, f"{skill.name}. {skill.lesson.partition('. ')[0]}", *wordings]
    return [text.replace("$", "") for text in texts] + also_asked().get(skill.id, [])


@cache
def _index() -> tuple[vectors.Vector, list[int]]:
    """Every passage's vector, and where those of each skill after the first start."""
    by_skill = [_passages(skill) for skill in skills().values()]
    starts = np.cumsum([len(each) for each in by_skill])[:-1].tolist()
    return _embedded([text for each in by_skill for text in each]), starts


def _embedded(texts: list[str]) -> vectors.Vector:
    """They take seconds to embed, so they are kept beside the model where that is allowed."""
    digest = hashlib.sha256(repr((vectors.MODEL, texts)).encode()).hexdigest()[:16]
    path = Path(settings.MODEL_DIR) / f"skills-{digest}.npy"
    with suppress(OSError, ValueError, EOFError):
        return np.asarray(np.load(path), np.float32)
    found = np.stack(vectors.embed(texts))
    with suppress(OSError):
        np.save(draft := path.with_stem(uuid4().hex), found)
        draft.replace(path)
    return found
