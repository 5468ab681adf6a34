"""Numbers as methods hold them, exactly, and as a teacher writes them."""

import math
import re
from dataclasses import dataclass
from decimal import ROUND_DOWN, Context, Decimal
from fractions import Fraction
from typing import Any

Number = int | Fraction

_TRUSTED = Context(prec=12)  # a root or a sine is known to 14 figures, and sums lose some
_MOST_FIGURES_IN_FULL = 8
_FIGURES_BEFORE_DOTS = 5


@dataclass(frozen=True)
class Written:
    """A piece of maths, as a student would type it and as it is typeset."""

    plain: str
    latex: str


def exact(value: Any) -> Any:
    """0.1 becomes a tenth, so that 0.1 + 0.2 is 0.3. Whole numbers stay `int`, to count with."""
    if isinstance(value, float):
        value = Fraction(f"{value:.14g}")
    if isinstance(value, Fraction) and value.denominator == 1:
        return value.numerator
    if isinstance(value, list | tuple):
        return [exact(item) for item in value]
    return value


def round_to(value: Number, places: int = 0) -> Number:
    """A half goes away from zero. With -2 places, to the nearest hundred."""
    step = Fraction(10) ** -places
    size = math.floor(abs(Fraction(value)) / step + Fraction(1, 2)) * step
    rounded: Number = exact(-size if value < 0 else size)
    return rounded


def exponent(value: Number) -> int:
    """The power of ten in its standard form."""
    return _decimal(value).adjusted()


def fixed(value: Number, places: int) -> Written:
    """Rounded, with its zeros: 7.40."""
    return _digits(f"{_decimal(round_to(value, places)):.{max(places, 0)}f}")


def written(value: Any) -> Written:
    """A decimal that does not end is cut short with dots, and a list is parted by commas."""
    if isinstance(value, Written):
        return value
    if isinstance(value, str):
        return Written(value, value)
    if isinstance(value, list):
        return joined(value, ", ", r",\ ")
    if isinstance(value, bool) or not isinstance(value, Number):
        raise TypeError(f"{value!r} cannot be written in a question")
    if isinstance(value, int):
        return _digits(str(value))
    decimal = _decimal(value).normalize()
    if len(decimal.as_tuple().digits) <= _MOST_FIGURES_IN_FULL:
        return _digits(f"{decimal:f}")
    figures = max(_FIGURES_BEFORE_DOTS, decimal.adjusted() + 4)
    start = _digits(f"{Context(prec=figures, rounding=ROUND_DOWN).plus(decimal):f}")
    return Written(f"{start.plain}…", rf"{start.latex}\ldots")


def joined(items: list[Any], between: str, between_in_latex: str | None = None) -> Written:
    pieces = [written(item) for item in items]
    return Written(
        between.join(piece.plain for piece in pieces),
        (between_in_latex or between).join(piece.latex for piece in pieces),
    )


def in_thousands(text: str, space: str) -> str:
    """Whole numbers of five digits or more get spaces: 12 500."""
    return re.sub(
        r"(?<![0-9.])[1-9][0-9]{4,}", lambda found: f"{int(found[0]):,}".replace(",", space), text
    )


def _digits(plain: str) -> Written:
    return Written(plain, in_thousands(plain, r"\,"))


def _decimal(value: Number) -> Decimal:
    return _TRUSTED.divide(Decimal(value.numerator), Decimal(value.denominator))
