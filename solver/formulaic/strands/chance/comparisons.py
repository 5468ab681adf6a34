"""Finds where a probability is asked for, and reads "at least 3" and its like as intervals."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from solver.formulaic.passage import Passage
from solver.formulaic.reading import declined
from solver.topics.school.numbers import Number, exact, written

PROBABILITY = "probability prob chance likelihood likely"
NEGATIONS = "not doesnt isnt wont dont didnt arent cannot non"
COMPARING = """at least atleast atmost most than more greater bigger larger higher taller heavier
longer older wider less fewer smaller lower shorter lighter younger over above under below exceed
between inclusive exactly only or equal < > ≤ ≥"""

_N = r"(-?[0-9]+(?:/[0-9]+)?)"
_MORE = "more|greater|bigger|larger|higher|taller|heavier|longer|older|wider"
_LESS = "less|fewer|smaller|lower|shorter|lighter|younger"
_INTERVALS = (
    (rf"{_N} (<|≤) [a-z] (<|≤) {_N}", r"\1\2_\3\4"),
    (rf"(?:between|from) {_N} (?:and|to) {_N} inclusive", r"\1≤_≤\2"),
    (rf"between {_N} and {_N}", r"\1<_<\2"),
    (rf"(?:at least|not? (?:{_LESS}) than|(?:{_MORE}) than or equal to|≥) {_N}", r"\1≤_"),
    (rf"(?:at most|atmost|not? (?:{_MORE}) than|(?:{_LESS}) than or equal to|≤) {_N}", r"_≤\1"),
    (rf"atleast {_N}", r"\1≤_"),
    (rf"(?<!\S){_N} or (?:{_MORE}|above|over)(?! than)", r"\1≤_"),
    (rf"(?<!\S){_N} or (?:{_LESS}|below|under)(?! than)", r"_≤\1"),
    (rf"(?:(?:{_MORE}) than|over|above|exceed(?:s|ing)?|>) {_N}", r"\1<_"),
    (rf"(?:(?:{_LESS}) than|under|below|<) {_N}", r"_<\1"),
    (rf"(?:exactly|only|just) {_N}(?!\S)", r"\1≤_≤\1"),
)  # fmt: skip
_INTERVAL = re.compile(rf"(?:{_N}([<≤]))?_(?:([<≤]){_N})?")


@dataclass(frozen=True)
class Interval:
    low: Number | None
    high: Number | None
    has_low: bool = True
    has_high: bool = True

    def __contains__(self, value: Number) -> bool:
        low = -math.inf if self.low is None else self.low
        high = math.inf if self.high is None else self.high
        is_an_end = (value == low and self.has_low) or (value == high and self.has_high)
        return low < value < high or is_an_end

    def latex(self, letter: str) -> str:
        low, high = ("" if end is None else written(end).latex for end in (self.low, self.high))
        if low == high:
            return f"{letter} = {low}"
        if not high:
            return " ".join([letter, r"\ge" if self.has_low else ">", low])
        start = [low, r"\le" if self.has_low else "<"] if low else []
        return " ".join([*start, letter, r"\le" if self.has_high else "<", high])


def plain_words(passage: Passage, places: Iterable[int]) -> list[str]:
    """In small letters and digits, with each comparison as one word, such as "3≤_"."""
    tokens = (passage.tokens[at] for at in places)
    text = " ".join(
        str(token.value) if token.kind == "number" else token.text.lower().replace("'", "")
        for token in tokens
    )
    for pattern, interval in _INTERVALS:
        text = re.sub(rf"(?<!\S){pattern}", interval, text)
    return text.split()


def interval(word: str) -> Interval | None:
    """Of one of the `plain_words`. A number is the interval that holds only itself."""
    if re.fullmatch(_N, word):
        return Interval(*[exact(Fraction(word))] * 2)
    if not (found := _INTERVAL.fullmatch(word)):
        return None
    low, high = (exact(Fraction(end)) if end else None for end in (found[1], found[4]))
    return Interval(low, high, found[2] == "≤", found[3] == "≤")


def event_asked(passage: Passage) -> range:
    """What follows the last "probability", to the end of its sentence."""
    if not (marks := passage.where(PROBABILITY)):
        raise declined()
    passage.use(marks[-1:])
    return range(marks[-1] + 1, passage.sentence(marks[-1]).stop)


def expects_a_count(passage: Passage) -> bool:
    """Whether the question asks how many times something will happen."""
    counts = passage.peek("how many|often", "number of", "expected frequency")
    asks = [found for found in counts if found.last in passage.asked]
    return bool(asks) and not passage.where(PROBABILITY, passage.asked)


def as_a_chance(passage: Passage, at: int) -> Number | None:
    """The number here, if it can only be a probability."""
    token = passage.tokens[at]
    if token.kind != "number" or token.unit not in ("", "%"):
        return None
    value: Number = exact(Fraction(token.value, 100)) if token.unit else token.value
    return value if 0 < value < 1 else None
