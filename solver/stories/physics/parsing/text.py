"""A question as words and numbers, with the ways of writing a number made alike."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace

from solver.english.numbers import find_numbers
from solver.stories.physics.phrases import VOCABULARY, Mention, listed_as, stem
from solver.stories.science.measures import Measure, Rounding
from solver.stories.science.prose import Token, plain, tokenise, without_rounding
from solver.stories.science.unit_grammar import read_unit

_REWRITES = [(re.compile(old, re.IGNORECASE), new) for old, new in VOCABULARY["rewrites"]]
_WARMTH = re.compile(r"\b(?:temp|heat|warm|cool|thermal|hot|cold|boil|gas\b)", re.IGNORECASE)
_BARE_CELSIUS = re.compile(r"(?:(?<=[0-9g/·])|(?<=[0-9g] ))C\b(?! ?=)")
_BARE_DEGREES = re.compile(r"(?<=[0-9]) ?(?:°|degrees?\b)(?! ?(?:[CFKcf]\b|[CcFfKk][ea]))")
_BETWEEN_LIKE_NUMBERS = {"to", "and", ",", "by", "x", "×"}


class Text:
    """`stems` has "#" for each number."""

    def __init__(self, question: str) -> None:
        self.guesses: list[str] = []
        self.rounding = Rounding()
        self.plain = self._tidied(plain(question))
        self.tokens = [t for t in tokenise(self.plain) if not self._is_hyphen(t)]
        self.words = [token.text.lower() for token in self.tokens]
        self.stems = ["#" if token.measure else stem(token.text) for token in self.tokens]
        self.sentences = list(self._sentence_numbers())
        self.numbers = {p: t.measure for p, t in enumerate(self.tokens) if t.measure}
        self._share_units()
        self._drop_restatements()

    def word(self, place: int) -> str:
        return self.words[place] if 0 <= place < len(self.words) else ""

    def quote(self, start: int, end: int) -> str:
        return self.plain[self.tokens[start].start : self.tokens[end - 1].end]

    def together(self, first: int, second: int) -> bool:
        return self.sentences[first] == self.sentences[second]

    def mentions(self, *lists: str) -> list[Mention[str]]:
        return listed_as(*lists).longest(self.stems)

    def _tidied(self, text: str) -> str:
        for pattern, replacement in _REWRITES:
            text = pattern.sub(replacement, text)
        text, self.rounding = without_rounding(text)
        text = _measures_in_digits(text)
        if _WARMTH.search(text):
            text, bare = _BARE_DEGREES.subn("°C", _BARE_CELSIUS.sub("°C", text))
            if bare:
                self.guesses.append("I took the degrees to be Celsius.")
        return text

    def _is_hyphen(self, token: Token) -> bool:
        if token.text != "-":
            return False
        joins = self.plain[token.end : token.end + 1].isalpha()
        is_a_sign = re.match(r" -[A-Za-z]{1,2}\b", self.plain[max(token.start - 1, 0) :])
        return joins and not is_a_sign

    def _sentence_numbers(self) -> Iterator[int]:
        number = 0
        for word in self.words:
            yield number
            number += word in (".", "?", "!")

    def _share_units(self) -> None:
        """In "from 20 to 80 °C" and "2, 3 and 6 Ω", the last number's unit is that of all."""
        for place in sorted(self.numbers, reverse=True):
            linked = self.word(place + 1) in _BETWEEN_LIKE_NUMBERS
            measure, later = self.numbers[place], self.numbers.get(place + 1 + linked)
            listed = linked or self.word(place + 2) in _BETWEEN_LIKE_NUMBERS
            if later and listed and not measure.unit and not self._stands_alone(place):
                self.numbers[place] = replace(measure, unit=later.unit)

    def _stands_alone(self, place: int) -> bool:
        if self.word(place - 1) == "=":
            return True
        before = self.stems[max(place - 6, 0) : place]
        return "#" not in before and bool(listed_as("plain_numbers").longest(before))

    def _drop_restatements(self) -> None:
        """Such as the brackets of "105 km/h (about 65 mi/h)" and "(1 hp = 746 W)"."""
        for place, measure in list(self.numbers.items()):
            other = self.numbers.get(place - 2)
            if other and self.word(place - 1) == "=" and _alike(measure, other, 0.01):
                dropped = [place, place - 2] if other.value == 1 else [place]
            elif "(" in self.words[max(place - 2, 0) : place] and any(
                place - 6 < p < place and m.unit != measure.unit and _alike(measure, m, 0.03)
                for p, m in self.numbers.items()
            ):
                dropped = [place]
            else:
                continue
            for spent in dropped:
                del self.numbers[spent]


def _measures_in_digits(text: str) -> str:
    """ "Two metres" becomes "2 metres". The "two" of "two slits" only counts, and stays a word."""
    for number in reversed([*find_numbers(text, fractions=False)]):
        gap, rest = text[number.end : number.end + 1], text[number.end + 1 :]
        if number.value and gap in (" ", "-") and read_unit(rest):
            text = f"{text[: number.start]}{float(number.value):.15g} {rest}"
    return text


def _alike(first: Measure, second: Measure, tolerance: float) -> bool:
    sizes = first.si, second.si
    return first.unit.dimension == second.unit.dimension and math.isclose(*sizes, rel_tol=tolerance)
