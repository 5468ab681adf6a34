"""Marks against all that a teacher accepts beside the key: other answers, tolerances, ranges.

Each is a line of text, such as "side c", "7.2 ± 0.5 cm", "980 ± 2%" or "6.4 to 6.9".
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Self, TypeVar

from solver.marking import marker
from solver.marking.answers.comparing import compare
from solver.marking.marks import Mark, MarkedAttempt
from solver.marking.text.tidying import tidied

_NUMBER = r"-?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,2})?"
_UNIT = r"(?P<unit> ?[^\s0-9.,].*)?"
_TOLERANCE = re.compile(rf"({_NUMBER}) ?(?:±|\+/?-) ?({_NUMBER})(?P<relative>%)?{_UNIT}")
_RANGE = re.compile(rf"(?:between |from )?({_NUMBER}) (?:to|(?P<and>and)) ({_NUMBER}){_UNIT}")
_A_SUM = re.compile(r"[0-9)%] ?(?:[-+÷(]|of |[*×x](?! ?10 ?[\^⁰-⁹¹²³⁻]))")

M = TypeVar("M", bound=Mark)


@dataclass(frozen=True)
class Interval:
    low: Decimal
    high: Decimal
    unit: str

    @classmethod
    def read(cls, line: str) -> Self | None:
        line = line.replace("−", "-")
        if found := _TOLERANCE.fullmatch(line):
            middle, margin = Decimal(found[1]), Decimal(found[2])
            margin = abs(middle * margin / 100 if found["relative"] else margin)
            return cls(middle - margin, middle + margin, (found["unit"] or "").strip())
        if (found := _RANGE.fullmatch(line)) and (not found["and"] or line.startswith("between")):
            low, high = sorted([Decimal(found[1]), Decimal(found[3])])
            return cls(low, high, (found["unit"] or "").strip())
        return None

    def __str__(self) -> str:
        return f"between {self.low:f} and {self.high:f} {self.unit}".strip()

    def key_for(self, given: str) -> str | None:
        """The key that a value inside it stands for, so that units are marked as for any key."""
        if _A_SUM.search(given):
            return None
        if compare(given, str(self)).right:
            return given
        figure = re.search(_NUMBER, given.replace("−", "-"))
        if figure and self.low <= Decimal(figure[0]) <= self.high:
            return f"{figure[0]} {self.unit}".strip()
        return None


def mark(given: str, expected: str, question: str, working: str, accepted: Sequence[str]) -> Mark:
    def against(key: str) -> Mark:
        return marker.mark(given, key, question, working)

    return best_mark(given.strip() or working, expected, accepted if expected else (), against)


def best_mark(
    working: str, key: str, accepted: Sequence[str], mark_against: Callable[[str], M]
) -> M:
    """Mark against the key, and then against each accepted answer until one fits."""
    usual = mark_against(key)
    if not accepted:
        return usual
    given = marker.last_line(working).strip()
    if _unit_of(given):  # A line with no unit lets it be left off, but allows no other unit.
        unit = next(filter(None, map(_unit_of, [key, *accepted])), "")
        accepted = [f"{e} {unit}".strip() if _has_no_unit(e) else e for e in accepted]
    read = {line: Interval.read(line) for line in accepted}
    keys = [interval.key_for(given) if interval else line for line, interval in read.items()]
    marks = [mark_against(each) for each in keys if each]
    if right := next(filter(_is_right, marks), None):
        return right
    if _A_SUM.search(given) and any(read.values()) and usual.result == "incorrect":
        feedback = "Work that out to one value, and I will mark it."
        return usual.but(result="unsure", feedback=feedback, mistake=None, first_wrong_line=None)
    # A key alone forgives rounding. A tolerance around it says how much to forgive.
    around = [each for each in read.values() if each and each.key_for(key)]
    too_far = around and all(compare(given, str(each)).right is False for each in around)
    if too_far and usual.result != "incorrect":
        return mark_against(str(around[0]))
    return next((each for each in [usual, *marks] if each.result == "correct"), usual)


def _unit_of(text: str) -> str:
    if interval := Interval.read(text):
        return interval.unit
    found = re.fullmatch(_NUMBER + _UNIT, tidied(text))
    unit = (found["unit"] or "").strip() if found else ""
    return unit if re.match(r"[^\W\d]|[°%]", unit) else ""


def _has_no_unit(line: str) -> bool:
    interval = Interval.read(line)
    return not interval.unit if interval else bool(re.fullmatch(_NUMBER, line))


def _is_right(given: Mark) -> bool:
    return given.result == "correct" and (not isinstance(given, MarkedAttempt) or given.final)
