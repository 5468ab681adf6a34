"""A number with its unit, and how it is rounded and printed."""

from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

from solver.maths import rounding as school
from solver.stories.science.units import NO_UNIT, Unit

_FLOAT_FIGURES = 12  # beyond these, a float's digits are the noise of its arithmetic
_PLAIN_EXPONENTS = range(-3, 6)


@dataclass(frozen=True)
class Measure:
    """`figures` is how many significant figures were written. None means exact."""

    value: float
    unit: Unit = NO_UNIT
    figures: int | None = None

    @property
    def si(self) -> float:
        return self.unit.to_si(self.value)

    @property
    def latex(self) -> str:
        number = number_latex(self.value, self.figures)
        if not self.unit:
            return number
        if str(self.unit).startswith(("°", "%")):
            return number + self.unit.latex.removeprefix("{}" if "^" not in number else "")
        return rf"{number}\ {self.unit.latex}"


@dataclass(frozen=True)
class Rounding:
    """To significant `figures` or to decimal `places`. With neither, the givens decide."""

    figures: int | None = None
    places: int | None = None

    def describe(self) -> str:
        if self.places is not None:
            return str(school.Rounding(self.places))
        return str(school.Rounding(self.figures, significant=True)) if self.figures else ""


def rounded(value: float, unit: Unit, rounding: Rounding) -> Measure:
    """Halves round up, as they do at school."""
    exact = _decimal(value)
    if rounding.places is not None:
        last = -rounding.places
    else:
        last = exact.adjusted() + 1 - (rounding.figures or _FLOAT_FIGURES)
    last = max(last, exact.adjusted() + 1 - _FLOAT_FIGURES)
    result = exact.quantize(Decimal(1).scaleb(last), ROUND_HALF_UP)
    figures = rounding.figures if rounding.places is None else result.adjusted() + 1 - last
    return Measure(float(result) + 0.0, unit, figures if result else None)


def shortened(value: float, unit: Unit, figures: int) -> Measure:
    """Rounded to `figures`, but with no trailing zeros when it is exact in fewer."""
    measure = rounded(value, unit, Rounding(figures))
    return Measure(measure.value, unit) if _decimal(value) == _decimal(measure.value) else measure


def number_latex(value: float, figures: int | None = None) -> str:
    number = _decimal(value).normalize()
    if not number:
        return "0"
    if figures:
        number = Decimal(f"{number:.{figures - 1}e}")
    exponent = number.adjusted()
    if exponent in _PLAIN_EXPONENTS:
        return f"{number:f}"
    return rf"{number.scaleb(-exponent):f} \times 10^{{{exponent}}}"


def _decimal(value: float) -> Decimal:
    return Decimal(f"{value:.{_FLOAT_FIGURES}g}")
