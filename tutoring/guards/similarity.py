"""Scores a message by whether its meaning is nearer to one file of examples or to another."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float32]
Embed = Callable[[list[str]], list[Vector]]

_RIDGE = 1.0


def similarity(message: Vector, embed: Embed, *, like: str, unlike: str) -> float:
    """About 1 for the examples in the file `like`, and -1 for those in the file `unlike`."""
    examples, weights = _fit(embed, like, unlike)
    return float(_kernel(examples @ message) @ weights)


@cache
def _fit(embed: Embed, like: str, unlike: str) -> tuple[Vector, ...]:
    """Kernel ridge regression weighs each example, which does better than taking the nearest."""
    positive, negative = _embedded(embed, like), _embedded(embed, unlike)
    examples = np.stack(positive + negative)
    labels = np.array([1.0] * len(positive) + [-1.0] * len(negative))
    similarities = _kernel(examples @ examples.T) + _RIDGE * np.eye(len(examples))
    return examples, np.linalg.solve(similarities, labels)


def _kernel(cosines: Vector) -> Vector:
    return np.exp(cosines)


@cache
def _embedded(embed: Embed, file: str) -> list[Vector]:
    lines = Path(__file__).with_name(file).read_text("utf-8").splitlines()
    return embed([line for line in lines if line and not line.startswith("#")])
