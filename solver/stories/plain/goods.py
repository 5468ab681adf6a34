"""The things and the sums of money in a story's marks."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from solver.english.numbers import CARDINALS
from solver.stories.grammar.lexicon import singular
from solver.stories.plain.marking import Mark
from solver.stories.science.measures import Measure

_SIGNS = ("£", "$", "€", "₹")
_MONEY_WORDS = {"dollar": ("$", 1), "euro": ("€", 1), "rupee": ("₹", 1), "p": ("£", 0.01)}
_MONEY_WORDS |= {"pence": ("£", 0.01), "cent": ("$", 0.01)}
_DOLLAR = re.compile(r"(?<!\\)\$(?=[0-9])")
_PLURALS = {"children": "child", "loaves": "loaf", "knives": "knife", "men": "man"}
_CONTAINERS = {"cup", "bag", "box", "bottle", "can", "packet", "pack", "slice", "glass", "tin"}
_CONTAINERS |= {"portion", "bar", "loaf", "piece", "mug", "bunch", "pair", "carton"}


@dataclass(frozen=True)
class Lot:
    count: float  # 0 where the story gives none: "pens cost 40p each"
    thing: tuple[str, ...]  # with its unit first: ("kg of", "apple")
    is_stated: bool  # or else its count is only "a"


@dataclass(frozen=True)
class Money:
    amount: float
    sign: str


def with_dollars(question: str) -> str:
    """Two dollar signs before numbers are not the ends of some LaTeX."""
    return _DOLLAR.sub(r"\\$", question)


def count_of(mark: Mark) -> float | None:
    return mark.measure.value if mark.measure else CARDINALS.get(mark.text)


def money_in(marks: Sequence[Mark]) -> Money | None:
    """What the first two marks make, as "£ 5" and "40 p" do."""
    if not marks[1:]:
        return None
    first, second = marks[:2]
    if first.text in _SIGNS and second.measure and not second.measure.unit:
        return Money(second.measure.value, first.text)
    if (count := count_of(first)) and (word := _MONEY_WORDS.get(singular(second.text))):
        return Money(round(count * word[1], 9), word[0])
    return None


def thing_in(marks: Sequence[Mark], count: Measure | None) -> tuple[tuple[str, ...], int]:
    """The thing that these words begin with, and how many they take."""
    words = [_PLURALS.get(mark.text) or singular(mark.text) for mark in marks]
    start, portion = 0, ""
    if count and count.unit:
        start, portion = int(words[:1] == ["of"]), f"{count.unit} of"
    elif words[1:2] == ["of"] and words[0] in _CONTAINERS:
        start = 2
    end = next((at for at in range(start, len(marks)) if marks[at].kind != "noun"), len(marks))
    return ((*filter(None, [portion]), *words[start:end]), end) if end > start else ((), 0)
