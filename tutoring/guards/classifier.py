"""Scores passages for signs that a student needs an adult: about 1 if so, and -1 if not.

There are two linear models. One sees only the spelling: character n-grams, words, pairs of words
and classes of word. The other also sees how near the passage's embedding is to a set of centres.
scripts/train_care.py fits both to the files in examples/, and writes the weights.
The coach classes a student's words with the same machinery, and weights of its own.
"""

import re
import tomllib
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations, pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

FOLDER = Path(__file__).parent
WEIGHTS = FOLDER / "weights.npz"
BUCKETS = 2**17  # Features are hashed, so that no vocabulary is stored.

_KERNEL_SHARPNESS = 2.0
_CLASSES = tomllib.loads((FOLDER / "word_classes.toml").read_text("utf-8"))
_CLASS_OF = {
    word: name
    for name, words in (_CLASSES["alarming"] | _CLASSES["context"]).items()
    for word in words.split()
}


@dataclass(frozen=True)
class Spelling:
    """A sparse vector. A bucket may be listed twice, and then its values add up."""

    buckets: NDArray[np.int64]
    values: Floats


@dataclass(frozen=True)
class Classifier:
    """Each set of weights over the spelling ends with its model's intercept.

    With more than two classes, weights have a column for each, and so do scores.
    """

    spelling_alone: Floats
    spelling_with_meaning: Floats
    centres: Floats
    centre_weights: Floats

    def scores(self, features: Spelling, embedding: Floats | None) -> Floats:
        if embedding is None:
            return _dot(self.spelling_alone, features)
        meaning = nearness(embedding, self.centres) @ self.centre_weights
        return np.asarray(_dot(self.spelling_with_meaning, features) + meaning)

    def score_spelling(self, features: Spelling) -> float:
        return float(self.scores(features, None))

    def score(self, features: Spelling, embedding: Floats) -> float:
        return float(self.scores(features, embedding))


@cache
def shipped(weights: Path = WEIGHTS) -> Classifier:
    with np.load(weights) as stored:
        arrays = {name: stored[name].astype(np.float32) for name in Classifier.__annotations__}
    return Classifier(**arrays | {"centres": unit(arrays["centres"])})


def unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True), np.float32)


def nearness(embeddings: Floats, centres: Floats) -> Floats:
    return np.asarray(np.exp(_KERNEL_SHARPNESS * (embeddings @ centres.T - 1)), np.float32)


def spelling(passage: str) -> Spelling:
    words = _words(passage)
    classes = _word_classes(passage)
    in_order = (f"{a}>{b}" for at, a in enumerate(classes) for b in classes[at + 1 : at + 4])
    together = (f"{a}&{b}" for a, b in combinations(sorted(set(classes)), 2))
    groups = [
        {bucket for word in words for bucket in _character_ngrams(word)},
        _hashed("word", [*words, *map(" ".join, pairwise(words))]),
        _hashed("class", [*classes, *in_order, *together]),
        _hashed("alarming", [str(min(3, len(alarming_classes(passage))))]),
    ]
    # Each group has length 1, so that a long passage weighs no more than a short one.
    values = [len(group) ** -0.5 for group in groups for _ in group]
    buckets = [bucket for group in groups for bucket in group]
    return Spelling(np.array(buckets, np.int64), np.array(values, np.float32))


def alarming_classes(passage: str) -> set[str]:
    return set(_word_classes(passage)).intersection(_CLASSES["alarming"])


def _word_classes(passage: str) -> list[str]:
    return [_CLASS_OF[word] for word in _words(passage) if word in _CLASS_OF]


def _words(passage: str) -> list[str]:
    return re.sub(r"[0-9][0-9.,]*", "0", passage.replace("'", "")).split()


@lru_cache(maxsize=2048)
def _character_ngrams(word: str) -> tuple[int, ...]:
    padded = f" {word[:30]} "
    ngrams = (padded[at : at + n] for n in (3, 4, 5) for at in range(len(padded) - n + 1))
    return tuple(_hashed("characters", ngrams))


def _hashed(kind: str, features: Iterable[str]) -> set[int]:
    return {zlib.crc32(f"{kind}:{feature}".encode()) % BUCKETS for feature in features}


def _dot(weights: Floats, features: Spelling) -> Floats:
    """A small model has fewer weights than there are buckets, and folds those together."""
    return np.asarray(
        features.values @ weights[features.buckets % (len(weights) - 1)] + weights[-1]
    )
