"""Finds the skills that a text is about, by likeness to their names, lessons and wordings."""

import hashlib
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from threading import Lock
from uuid import uuid4

import numpy as np
from django.conf import settings

from knowledge.search import vectors
from solver.skills.catalogue import Skill, skills

_WORDINGS = 3
_SLOT = re.compile(r"<<.*?>>")
_embedding = Lock()


@dataclass(frozen=True)
class SkillMatch:
    skill: Skill
    score: float  # a cosine: under about 0.45, the text is seldom about the skill


def best_skills(text: str, count: int = 3) -> list[SkillMatch]:
    """Best first. With no embedding model there are none."""
    try:
        (vector,) = vectors.embed([text])
        with _embedding:
            passages, starts = _index()
    except vectors.ModelUnavailable:
        return []
    # A skill's two best passages count, so that one chance likeness does not decide.
    scores = [float(np.sort(each)[-2:].mean()) for each in np.split(passages @ vector, starts)]
    matches = map(SkillMatch, skills().values(), scores)
    return sorted(matches, key=lambda match: -match.score)[:count]


def _passages(skill: Skill) -> list[str]:
    wordings = [_SLOT.sub("2", each.wordings[0]) for each in skill.questions[:_WORDINGS]]
    texts = [skill.name, f"{skill.name}. {skill.lesson.partition('. ')[0]}", *wordings]
    return [text.replace("$", "") for text in texts]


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
