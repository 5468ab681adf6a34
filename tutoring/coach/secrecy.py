"""Finds a final answer in text, by its spelling. It is quick enough to run for every page."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Self

from solver.answer import Answer, Step
from solver.english.numbers import SCALES, find_numbers

_DECORATION = re.compile(r"\\(?:left|right|displaystyle|[ ,;!])|[\s{}]")
_BETWEEN_STATEMENTS = re.compile(
    r"\$|\\text\{\s*(?:or|and|so)\s*\}|\\q?quad|\\\\|\\(?:begin|end)\{\w+\}|\\Rightarrow|[;&]"
    r"|,(?=[\\\s]*[A-Za-z]\w*\s*=)|\b(?:or|and|so|is|gives)\b|[.:](?:\s|$)"
)
_EQUALS = re.compile(r"=|≈|\\approx")
_NUMBER = re.compile(r"(?<![0-9.])[0-9]+(?:(?:\{,\}|,|\\,)[0-9]{3})*(?:\.[0-9]+)?")
_POWER = re.compile(r"(?:\\times\s*10|(?<=[A-Za-z]\}))\^(?:\{[^}]*\}|.)")  # of ten, or of a unit
_SCALE = re.compile(rf"\b(?:{'|'.join(SCALES)})\b", re.IGNORECASE)
# A shorter number, or formula, turns up in honest working by chance.
_MIN_SECRET_DIGITS, _MIN_SECRET_LENGTH = 3, 6
_ROUNDING = 0.005


@dataclass(frozen=True)
class Secret:
    """The final answer of a problem, or of one of its parts."""

    values: dict[str, set[str]]  # by the name of each unknown, which may be ""
    numbers: frozenset[float]  # that are in the answer and not in the problem
    words: str
    problem: str

    @classmethod
    def of(cls, solution: Answer, question: str) -> Self:
        assert solution.answer
        final, problem = solution.answer, f"{question} {solution.reading or ''}"
        values: dict[str, set[str]] = {}
        for sides in _statements(final.text or final.latex):
            name = sides[0] if len(sides) > 1 else ""
            values.setdefault(name, set()).update(sides[1:] or sides)
        written = _numbers(_POWER.sub("", final.text or final.latex))
        is_number = final.value is not None or len(written) == 1 == len(values)
        if final.value is not None:
            # The 3 and 4 of 3/4 say nothing by themselves.
            written = {abs(float(final.value)), *(written if len(written) == 1 else ())}
        numbers = written - _numbers(problem) if is_number else set()
        return cls(
            values,
            frozenset(numbers),
            re.sub("^(the|an?) ", "", (final.text or "").lower()),
            _plain(problem),
        )

    def is_in(self, texts: Iterable[str], *, prose: bool = False) -> bool:
        """In `prose`, even a small number counts. A system is told when all its unknowns are."""
        untold = set(self.values)
        for text in texts:
            if self._has_number(text, prose) or self._has_words(text):
                return True
            untold -= {name for name in untold if self._has_value(text, name)}
        return not untold

    def safe_steps(self, steps: Iterable[Step]) -> int:
        """How many steps can be shown before one tells."""
        lines: list[str] = []
        count = 0
        for step in steps:
            lines += _texts(step)
            written = step.rule in ("teacher", "model")
            if self.is_in(lines) or (written and self.is_in([step.text], prose=True)):
                break
            count += 1
        return count

    def _has_number(self, text: str, prose: bool) -> bool:
        secret = [n for n in self.numbers if prose or _digits(n) >= _MIN_SECRET_DIGITS]
        return any(
            found == number or (number % 1 and abs(found - number) <= _ROUNDING * number)
            for found in (_numbers(text) | _spelt_numbers(text) if secret else ())
            for number in secret
        )

    def _has_words(self, text: str) -> bool:
        return bool(
            self.words and re.search(rf"(?<!\w){re.escape(self.words)}s?(?!\w)", text.lower())
        )

    def _has_value(self, text: str, name: str) -> bool:
        values = self.values[name]
        long = [v for v in values if len(v) >= _MIN_SECRET_LENGTH and v not in self.problem]
        return any(
            any(value in side for value in long for side in sides)
            or (not values.isdisjoint(sides) and (not name or any(_names(s, name) for s in sides)))
            for sides in _statements(text)
        )


def _names(side: str, name: str) -> bool:
    # Spaces are gone, so "Therefore x" is one word.
    return side == name or (side.endswith(name) and side.isalpha() and len(side) > len(name) + 1)


def _texts(step: Step) -> Iterator[str]:
    yield from (step.text, step.latex, step.hint or "")
    for substep in step.substeps:
        yield from _texts(substep)


def _statements(text: str) -> list[list[str]]:
    """Each statement, as the sides between its equals signs."""
    statements = (_EQUALS.split(each) for each in _BETWEEN_STATEMENTS.split(text))
    sides = ([side for side in map(_plain, each) if side] for each in statements)
    return [one for each in sides if each for one in _by_coordinate(each)]


def _by_coordinate(sides: list[str]) -> list[list[str]]:
    """(x, y) = (4, 3) says the same as x = 4 and y = 3."""
    names, values = (side.strip("()").split(",") for side in (sides[0], sides[-1]))
    is_point = len(sides) == 2 and 1 < len(names) == len(values)
    return [list(pair) for pair in zip(names, values, strict=True)] if is_point else [sides]


def _plain(text: str) -> str:
    # A fraction keeps the mark between its two parts, so that 1/23 is not 12/3.
    return _DECORATION.sub("", text.replace("}{", "/").replace(r"\dfrac", r"\frac")).strip(",")


def _numbers(text: str) -> set[float]:
    return {float(re.sub(r"[^0-9.]", "", found)) for found in _NUMBER.findall(text)}


def _spelt_numbers(text: str) -> set[float]:
    """The shared reader wants a count before "hundred", but "the hundred legs" tells as much."""
    read = {at for number in find_numbers(text) for at in range(number.start, number.end)}
    text = _SCALE.sub(lambda word: word[0] if word.start() in read else f"a {word[0]}", text)
    return {float(number.value) for number in find_numbers(text)}


def _digits(number: float) -> int:
    return len(f"{number:f}".rstrip("0").replace(".", "").lstrip("0"))
