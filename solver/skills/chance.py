"""The functions by which a generator draws its values."""

import random
from collections.abc import Callable
from typing import Any

from solver.topics.school.numbers import Number

# No two start with the same letter, so that an initial can label a figure.
_NAMES = (
    "Amara", "Ben", "Chloe", "Dev", "Elif", "Femi", "Grace", "Hassan", "Isla", "Jin", "Kofi",
    "Lena", "Mateo", "Nia", "Omar", "Priya", "Rosa", "Sam", "Tariq", "Uma", "Viktor", "Wei",
    "Yusuf", "Zara",
)  # fmt: skip


def draws(seed: str) -> dict[str, Callable[..., Any]]:
    chance = random.Random(seed)

    def between(least: Number, most: Number, step: Number = 1) -> Number:
        return least + step * chance.randint(0, (most - least) // step)

    def nonzero(least: Number, most: Number, step: Number = 1) -> Number:
        return between(least, most, step) or nonzero(least, most, step)

    return {
        "between": between,
        "nonzero": nonzero,
        "pick": lambda *options: chance.choice(options if len(options) > 1 else options[0]),
        "sample": chance.sample,
        "shuffled": lambda items: chance.sample(items, len(items)),
        "name": lambda: chance.choice(_NAMES),
        "names": lambda count: chance.sample(_NAMES, count),
    }
