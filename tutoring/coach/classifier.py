"""Says what kind of thing a student's words are, from their spelling and their meaning.

scripts/train_coach.py fits the weights to examples/, which has a file for each kind.
"""

import hashlib
import re
from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import lru_cache
from itertools import groupby
from pathlib import Path

import numpy as np

from knowledge.search import vectors
from tutoring.coach.tokens import tokens
from tutoring.guards import classifier, normalising

WEIGHTS = Path(__file__).with_name("weights.npz")
_EXAMPLES = Path(__file__).with_name("examples")
# A kind scores about 1 for its own examples, and -1 for the others.
_SURE = -0.45
# How far words that echo the tutor's question lean towards being an answer to it.
_ECHO = 0.6


class Kind(StrEnum):
    PROBLEM = auto()
    HINT = auto()
    STEP = auto()
    EXAMPLE = auto()
    SOLUTION = auto()
    WHY = auto()
    PRACTICE = auto()  # another like this one
    HARDER = auto()
    EASIER = auto()
    TOPIC = auto()  # "test me on fractions"
    LESSON = auto()  # "how do I add fractions?", "what is a prime number?"
    TEACHER = auto()
    THANKS = auto()
    GREETING = auto()
    WORRY = auto()  # about maths or a test. Any other is for the guards
    YES = auto()
    NO = auto()
    CHECK = auto()
    GUESS = auto()  # an answer or a line, with words around it
    METHOD = auto()  # what to do next, in words
    CHANGE = auto()
    OTHER = auto()
    LINES = auto()  # maths with no words, which needs no classifier


KINDS: list[Kind] = [kind for kind in Kind if kind is not Kind.LINES]


@dataclass(frozen=True)
class Likeliest:
    kind: Kind
    is_sure: bool


def classify(message: str, asked: str = "", but_not: Collection[Kind] = ()) -> Likeliest:
    """`asked` is the tutor's last question. With no embedding model, the spelling decides."""
    passage = gist(message)
    try:
        meaning = _embedded(passage)
        echo = float(meaning @ _embedded(gist(asked))) if asked else 0
    except vectors.ModelUnavailable:
        meaning, echo = None, 0
    found = classifier.shipped(WEIGHTS).scores(classifier.spelling(passage), meaning)
    scores = {k: score for k, score in zip(KINDS, found.tolist(), strict=True) if k not in but_not}
    if Kind.METHOD in scores and not message.lower().startswith(("wh", "how")):
        scores[Kind.METHOD] += _ECHO * echo
    best = max(scores, key=scores.__getitem__)
    return Likeliest(best, scores[best] > _SURE)


def gist(message: str) -> str:
    """The words in their usual spelling, with one stand-in for any number and one for any maths."""
    parts = []
    for is_maths, run in groupby(tokens(message), lambda token: token.is_maths):
        text = " ".join(token.text for token in run)
        if not is_maths:
            parts += re.findall(r"[^\W_]+(?:'[a-z]+)?", normalising.normalise(text))
        elif text.isalpha():
            parts.append("x")
        else:
            parts.append("5" if re.fullmatch(r"\W?[0-9.,]+%?", text) else "2x=5")
    return " ".join(parts)


@lru_cache(maxsize=1024)
def _embedded(passage: str) -> classifier.Floats:
    return np.asarray(vectors.embed([passage])[0])


def examples() -> dict[str, Kind]:
    files = ((kind, (_EXAMPLES / f"{kind}.txt").read_text("utf-8")) for kind in KINDS)
    return {line: kind for kind, text in files for line in text.splitlines()}


def fingerprint() -> str:
    """A hash that changes with the examples, and with how they are turned into features."""
    digest = hashlib.sha256()
    for message, kind in examples().items():
        buckets = sorted(classifier.spelling(gist(message)).buckets.tolist())
        digest.update(f"{kind}{buckets}".encode())
    return digest.hexdigest()
