"""Rounding as school does it: a half goes away from zero."""

import math
import re
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from solver.english.numbers import CARDINALS
from solver.errors import Unsolved
from solver.limits import limit_digits
from solver.maths import numeric
from solver.notation import tree
from solver.notation.tree import Node

MOST_DIGITS = 30  # well inside the fifty to which values are known

# Decimal places, by the name of the last one kept.
_PLACES = {
    "whole number": 0, "integer": 0, "unit": 0, "one": 0, "degree": 0, "tenth": 1, "hundredth": 2,
    "thousandth": 3, "ten thousandth": 4, "hundred thousandth": 5, "ten": -1, "hundred": -2,
    "thousand": -3, "ten thousand": -4, "hundred thousand": -5, "million": -6,
}  # fmt: skip
_PLACE = "|".join(sorted(_PLACES, key=len, reverse=True)).replace(" ", "[ -]")
PRECISION = re.compile(
    rf"""(?: (?<![\w.^/*+=-])\$?(?P<count>[0-9]+|{"|".join(CARDINALS)})\$?[ -]?
            (?: decimal(?:\ places?|s)?\b | d\.?\ ?p\b\.?
              | (?P<significant>sig(?:nificant|\.)?\ ?(?:fig(?:ure)?|digit)s?\b | s\.?f\b\.?) )
      | \b(?:the\ )?nearest\ (?: (?P<power>10+)\b(?![,.][0-9]) | (?P<place>{_PLACE})\b ) )""",
    re.VERBOSE | re.IGNORECASE,
)
_PHRASE = re.compile(rf"\(?(?:\bto\ )?{PRECISION.pattern}\)?", PRECISION.flags)


@dataclass(frozen=True)
class Rounding:
    digits: int  # as decimal places, -2 is the nearest hundred
    significant: bool = False
    with_exact: bool = False  # the exact value is wanted beside the rounded one

    def __str__(self) -> str:
        return f"exactly and {self.precision}" if self.with_exact else self.precision

    @property
    def precision(self) -> str:
        if self.digits <= 0:
            return f"to the nearest {10**-self.digits if self.digits else 'whole number'}"
        unit = "significant figure" if self.significant else "decimal place"
        return f"to {self.digits} {unit}{'' if self.digits == 1 else 's'}"


def rounding_asked(text: str) -> Rounding | None:
    """What the `PRECISION` phrases of a question ask for."""
    asked = {_rounding(found) for found in PRECISION.finditer(text)}
    if len(asked) > 1:
        raise Unsolved(
            "I can't solve this one: it asks for two different roundings.", understood=0.9
        )
    return next(iter(asked), None)


def without_rounding(text: str) -> str:
    """The phrases are padded out, so that every other word keeps its place."""
    return _PHRASE.sub(lambda phrase: ";".ljust(len(phrase[0])), text)


def with_unit_of_rounding(text: str) -> str:
    """ "To the nearest degree" also says which unit the answer is in."""
    return f"{text}; in degrees" if re.search(r"nearest degree", text, re.IGNORECASE) else text


def _rounding(found: re.Match[str]) -> Rounding:
    if found["place"]:
        return Rounding(_PLACES[found["place"].lower().replace("-", " ")])
    count = (found["count"] or "").lower()
    digits = CARDINALS[count] if count in CARDINALS else int(count[:9] or 1 - len(found["power"]))
    if abs(digits) > MOST_DIGITS or (found["significant"] and not digits):
        raise Unsolved(f"I can round to between 1 and {MOST_DIGITS} digits.", understood=0.9)
    return Rounding(digits, significant=bool(found["significant"]))


def rounded(value: numeric.Value, rounding: Rounding, degrees: bool = False) -> Node:
    # Forty digits of the fifty, so that an exact half is not tipped by the last of them.
    size = Decimal(numeric.mp.nstr(abs(value), 40))
    limit_digits(abs(size.adjusted()))
    places = rounding.digits
    if rounding.significant and size:
        size = Context(prec=rounding.digits, rounding=ROUND_HALF_UP).plus(size)
        places -= 1 + size.adjusted()
    unit = Fraction(10) ** -places
    exact = math.floor(Fraction(size) / unit + Fraction(1, 2)) * unit
    number: Node = tree.Number(exact, max(places, 0))
    number = tree.Degrees(number) if degrees else number
    return tree.Negative(number) if value < 0 and exact else number
