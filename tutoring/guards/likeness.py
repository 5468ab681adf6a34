"""Judges a message's topic by how like it is to on_topic.txt and off_topic.txt."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Embed = Callable[[list[str]], list[NDArray[np.float32]]]

_RIDGE = 1.0


def likeness(message: str, embed: Embed) -> float:
    """About 1 for the examples on topic, and -1 for those off it."""
    examples, weights = _examples(embed)
    (vector,) = embed([message])
    return float(_kernel(examples @ vector) @ weights)


@cache
def _examples(embed: Embed) -> tuple[NDArray[np.float32], ...]:
    """Kernel ridge regression weighs each example, which does better than taking the nearest."""
    on, off = (embed(_lines(name)) for name in ("on_topic", "off_topic"))
    examples, labels = np.stack(on + off), np.array([1.0] * len(on) + [-1.0] * len(off))
    similarities = _kernel(examples @ examples.T) + _RIDGE * np.eye(len(examples))
    return examples, np.linalg.solve(similarities, labels)


def _kernel(cosines: NDArray[np.float32]) -> NDArray[np.float32]:
    return np.exp(cosines)


def _lines(name: str) -> list[str]:
    lines = Path(__file__).with_name(f"{name}.txt").read_text("utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]
