"""The numbers that a question states, and where it states each value of a Situation."""

import math
import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import lru_cache
from typing import TypeVar

from solver.answer import Attempted, Place, Quantity, Situation
from solver.english.numbers import find_numbers
from solver.maths.rounding import PRECISION
from solver.reading.wrapping import wrapping_in
from solver.stories.science.measures import Rounding
from solver.stories.science.prose import plain, tokenise, without_rounding
from solver.stories.science.units import NO_UNIT, Unit
from solver.stories.systems.units import written_unit

A = TypeVar("A", bound=Attempted)

_ACCURACY = re.compile(r" ?(?:decimal|significant|d\.?p\b|s\.?f\b|sig|marks?\b)")
_HYDRATE = re.compile(r"\w\.[0-9]+H")
_FRACTION = re.compile(r"(?<![0-9.])(?:([0-9]+) )?([0-9]+)/([1-9][0-9]*)")
_SPACED_THOUSANDS = re.compile(r"(?<![0-9.])[1-9][0-9]{0,2}(?: [0-9]{3})+(?![0-9])")
_SPACED_DECIMAL = re.compile(
    r"(?:\b0\.0[0-9]{2}|\.[0-9]{3} [0-9]{3})(?: [0-9]{3})* [0-9]{1,3}(?![0-9]|[.,/][0-9])"
)
_MULTIPLES = {"twice": 2, "double": 2, "triple": 3, "treble": 3, "dozen": 12, "pair": 2}
_MULTIPLE = re.compile(rf"\b({'|'.join(_MULTIPLES)})", re.IGNORECASE)
_SENTENCE_END = re.compile(r"(?<![ .][a-z]\.)(?<=[.?!]) (?=[A-Za-z])|(?<=\.) (?=[A-Z])")
_ASKS = re.compile(r"\b(?:answers?|give|giving|round|find|calculate|work out|what|how)\b", re.I)
# In these, an accuracy describes the givens unless it is said of the answer, or ends what is asked.
_ROUNDS_GIVENS = re.compile(
    r"\bbounds?\b|error interval|\b\w+(?:st|um) possible|\brounding\b|\bround (?:each|every)",
    re.IGNORECASE,
)
_OF_THE_ANSWER = re.compile(r"\banswers?\b.*|\bbound (?:of|for) [^0-9]*?\bto [0-9].*")


@dataclass(frozen=True)
class Stated:
    value: float
    unit: Unit
    place: Place
    is_figure: bool  # in digits of its own, so a reading must use it or set it aside


@lru_cache(maxsize=8)
def stated_in(question: str) -> tuple[Stated, ...]:
    """Not the digits of a formula, a power, a label or marks, as in Ca(OH)2, x^2, (1) or [3]."""
    text = _SPACED_DECIMAL.sub(lambda found: found[0].replace(" ", ""), plain(question))
    found = [
        (token.measure.value, token.measure.unit, token.start, token.end, True)
        for token in tokenise(text)
        if token.measure and text[token.start - 1 : token.start] not in (")", "^", "_")
        if not (_ACCURACY.match(text, token.end) or _HYDRATE.match(text, max(token.start - 1, 0)))
    ]
    others = [(float(each.value), each.start, each.end) for each in find_numbers(text)]
    others += [(_MULTIPLES[each[1].lower()], *each.span()) for each in _MULTIPLE.finditer(text)]
    others += [(float(m[0].replace(" ", "")), *m.span()) for m in _SPACED_THOUSANDS.finditer(text)]
    others += [
        (int(each[1] or 0) + int(each[2]) / int(each[3]), *each.span())
        for each in _FRACTION.finditer(text)
    ]
    found += [(value, NO_UNIT, start, end, False) for value, start, end in others]
    starts, ends = _offsets(text, question)
    wrapping = wrapping_in(question)
    return tuple(
        Stated(value, unit, Place(start=starts[start], end=ends[end - 1]), is_figure)
        for value, unit, start, end, is_figure in found
        if not any(starts[start] in span for span in wrapping)
    )


def asking_part(question: str) -> str:
    """The sentences that may say how to round the answer. Others say how a value was measured."""
    sentences = _SENTENCE_END.split(plain(question))
    if _ROUNDS_GIVENS.search(re.sub("rounding (?:your|the) answer", "", question)):
        return " ".join(found[0] for each in sentences if (found := _OF_THE_ANSWER.search(each)))
    first = next((at for at, each in enumerate(sentences) if _ASKS.search(each)), 0)
    return " ".join(sentences[first:])


def rounding_of_answer(question: str) -> Rounding:
    phrases = [found[0] for found in PRECISION.finditer(asking_part(question))]
    return without_rounding(phrases[-1])[1] if phrases else Rounding()


def _offsets(text: str, question: str) -> tuple[list[int], list[int]]:
    """Where each character of the plain text starts and ends in the question as it was typed."""
    starts: list[int] = []
    ends: list[int] = []
    for tag, a, b, c, d in SequenceMatcher(None, text, question, autojunk=False).get_opcodes():
        starts += range(c, d) if tag == "equal" else [c] * (b - a)
        ends += range(c + 1, d + 1) if tag == "equal" else [d] * (b - a)
    return starts, ends


def statements_of(quantity: Quantity, question: str) -> list[Stated]:
    """The numbers that say this value. One that has a unit must be the same amount."""
    value, unit = abs(quantity.value or 0), written_unit(quantity.unit).measured

    def says(each: Stated) -> bool:
        is_alike = each.unit.dimension == unit.dimension
        if (
            each.unit
            and is_alike
            and math.isclose(abs(each.value) * each.unit.factor, value * unit.factor)
        ):
            return True
        # The "2 h" of "2 h a day" may stand for 2 h/day.
        is_other_size = each.unit and unit and is_alike
        is_other_kind = each.unit.dimension and unit.dimension and not is_alike and not (
            {part.name for part in each.unit.parts} <= {part.name for part in unit.parts}
        )  # fmt: skip
        return math.isclose(abs(each.value), value) and not (is_other_size or is_other_kind)

    return sorted(filter(says, stated_in(question)), key=lambda each: each.unit != unit)


def located(situation: Situation, question: str) -> Situation:
    """With the words and place of each value. Equal values take their places in order."""
    taken = [each.place for each in situation.quantities]
    quantities = []
    for each in situation.quantities:
        place = each.place
        if place is None and each.value is not None and each.origin == "question":
            places = [found.place for found in statements_of(each, question)]
            place = min(places, key=taken.count, default=None)
        if place is None and each.words and (at := question.find(each.words)) >= 0:
            place = Place(start=at, end=at + len(each.words))
        taken.append(place)
        quantities.append(
            each.but(place=place, words=question[place.start : place.end]) if place else each
        )
    return situation.but(quantities=tuple(quantities))


def located_in(question: str, worked: A) -> A:
    """For a reader's own draft. What the question does not state, the reader knew or worked out."""
    if worked.situation is None:
        return worked
    situation = located(worked.situation, question)
    quantities = (
        each.but(origin="known") if each.value is not None and not each.place else each
        for each in situation.quantities
    )
    places = [each.place for each in situation.quantities]
    spare = (
        each.value for each in stated_in(question) if each.is_figure and each.place not in places
    )
    return worked.but(situation=situation.but(quantities=(*quantities,), not_needed=(*spare,)))
