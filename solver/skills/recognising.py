"""Scores every skill by the words (TF-IDF) and measures that it shares with a text."""

import math
import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solver.english.stems import stem
from solver.skills.catalogue import Skill, skills
from solver.skills.measured import Measured, measured_in

SLOT = re.compile(r"<<.*?>>")
_COMMAND = re.compile(r"\\[a-z]+")
_TERM = re.compile(r"[^\W\d_]+|[%°£:=√]")
_SHAPES = {r"[^\W\d_]{2,}": "|", r"[^\W\d_]": "x", r"\d[\d.]*": "1", "[-−]": "+", "[<≤≥]": ">"}
_SHAPE_LENGTH = 4
_AS_LIKELY = 0.4
_SAME_MEASURES = 0.3  # is added for a skill that gives and asks for the same kinds of thing


@cache
def also_asked() -> dict[str, list[str]]:
    """By skill, other ways in which its questions are put."""
    return tomllib.loads(Path(__file__).with_name("asked.toml").read_text("utf-8"))


def word_scores(text: str) -> NDArray[np.float64]:
    """A cosine for each skill, in the catalogue's order, and more where the measures agree."""
    rarities, index = _index()
    scores = np.zeros(len(skills()))
    for term, weight in _weights(_terms([text]), rarities).items():
        places, theirs = index[term]
        scores[places] += weight * theirs
    if measured := measured_in(text):
        for place in _by_measures().get(measured, ()):
            scores[place] += _SAME_MEASURES
    return scores


def likely(text: str, recognised: Sequence[Skill]) -> list[Skill]:
    """The later skills are hedges. One that is far from the first would only puzzle a student."""
    if not recognised:
        return []
    scores, first = dict(zip(skills(), word_scores(text), strict=True)), recognised[0]
    return [
        each
        for each in recognised
        if each.strand == first.strand
        or (each.subject == first.subject and scores[each.id] >= _AS_LIKELY * scores[first.id])
    ]


def _texts(skill: Skill) -> list[str]:
    wordings = [wording for each in skill.questions for wording in each.wordings]
    return [skill.name, skill.name, skill.lesson, *wordings, *also_asked().get(skill.id, ())]


@cache
def _by_measures() -> dict[Measured, set[int]]:
    found = defaultdict(set)
    for place, skill in enumerate(skills().values()):
        for text in _texts(skill):
            if measured := measured_in(SLOT.sub("2", text)):
                found[measured].add(place)
    return dict(found)


def _terms(texts: Iterable[str]) -> Counter[str]:
    """Words, pairs of neighbouring words, and the shapes of the maths."""
    found: Counter[str] = Counter()
    for text in texts:
        words = list(map(stem, _TERM.findall(_COMMAND.sub(" ", SLOT.sub(" ", text)))))
        found.update([*words, *map(" ".join, pairwise(words)), *_shapes(text)])
    return found


def _shapes(text: str) -> Iterator[str]:
    """Both 2x − 3 = 7 and 5y + 1 = 6 have the shape `1x+1=1`. Its pieces count as well."""
    text = SLOT.sub("slot", text).replace("²", "^2")
    for pattern, shape in _SHAPES.items():
        text = re.sub(pattern, shape, text)
    for part in re.sub(r"[^x1+>=^()/,|]", "", text).split("|"):
        if len(part) >= _SHAPE_LENGTH:
            yield part
            yield from (part[at : at + _SHAPE_LENGTH] for at in range(len(part) - _SHAPE_LENGTH))


def _weights(terms: Counter[str], rarities: Mapping[str, float]) -> dict[str, float]:
    weights = {t: (1 + math.log(n)) * rarities[t] for t, n in terms.items() if t in rarities}
    length = math.hypot(*weights.values()) or 1
    return {term: weight / length for term, weight in weights.items()}


@cache
def _index() -> tuple[dict[str, float], dict[str, tuple[NDArray[Any], NDArray[Any]]]]:
    """How rare each term is, the skills that have it, and its weight in each."""
    by_skill = [_terms(_texts(skill)) for skill in skills().values()]
    spread = Counter(term for terms in by_skill for term in terms)
    rarities = {term: math.log(len(by_skill) / count) for term, count in spread.items()}
    index: defaultdict[str, dict[int, float]] = defaultdict(dict)
    for place, terms in enumerate(by_skill):
        for term, weight in _weights(terms, rarities).items():
            index[term][place] = weight
    return rarities, {
        term: (np.array([*found]), np.array([*found.values()])) for term, found in index.items()
    }
