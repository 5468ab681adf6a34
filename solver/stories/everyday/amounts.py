"""An amount of money, of a unit or of things, and how a maths class writes it."""

import math
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from solver.stories.science.measures import Measure, Rounding, rounded
from solver.stories.science.unit_grammar import unit
from solver.stories.science.units import NO_UNIT, Unit

PERCENT, DEGREE, RADIAN = unit("%"), unit("°"), unit("rad")
_KINDS = {"length": "m", "area": "m^2", "volume": "m^3", "time": "s", "speed": "m/s", "mass": "g"}
_CALENDAR = {"year": {"month": 12, "week": 52, "day": 365}, "month": {"week": 4, "day": 30}}
_LARGEST_EXACT = 1e5  # above this a float has too few digits left to tell a fraction by


@dataclass(frozen=True)
class Amount:
    value: float
    unit: Unit = NO_UNIT
    currency: str = ""
    pieces: tuple[Measure, ...] = ()  # of an amount in two units, such as 2 h 15 min

    @property
    def kind(self) -> str:
        return "money" if self.currency and not self.unit else kind_of(self.unit)

    @property
    def written_unit(self) -> str:
        """As a Situation has it: £/kg."""
        per = "".join(f"/{part.symbol}" for part in self.unit.parts if part.power == -1)
        return self.currency + per if self.currency else str(self.unit)

    @property
    def latex(self) -> str:
        if self.pieces:
            return r"\ ".join(Amount(piece.value, piece.unit).latex for piece in self.pieces)
        if self.currency and Fraction(f"{self.value:.12g}") * 100 % 1 == 0:
            return self.labelled(decimal_latex(self.value, 2 if round(self.value, 2) % 1 else 0))
        return self.labelled(short_latex(self.value))

    def labelled(self, number: str) -> str:
        """The number with this amount's currency and unit."""
        if self.currency:
            number = (r"\$" if self.currency == "$" else rf"\text{{{self.currency}}}") + number
        if self.unit in (PERCENT, DEGREE):
            return number + (r"\%" if self.unit == PERCENT else r"^{\circ}")
        if self.currency and [part.power for part in self.unit.parts] == [-1]:
            return rf"{number}\ \text{{per {self.unit.parts[0].symbol}}}"
        if word := spelt_out(self.unit):
            return rf"{number}\ \text{{{word}{'s' * (number != '1')}}}"
        return rf"{number}\ {self.unit.latex}" if self.unit else number

    def to(self, other: Unit) -> float:
        """A number with no unit is taken to be in the unit that is wanted already."""
        if not self.unit or self.unit == other:
            return self.value
        names = [part.name for unit in (self.unit, other) for part in unit.parts]
        if len(names) == 2 and {"year", "month"} & {*names} and self.kind == "time":
            return float(f"{self.value * _calendar_ratio(self.unit, other):.15g}")
        si = self.unit.to_si(self.value)
        if is_turning(self.unit, other):
            si *= math.tau if other.is_angular else 1 / math.tau
        return float(f"{other.from_si(si):.15g}")


def spelt_out(measured_in: Unit) -> str:
    """The word for a unit that school does not shorten, such as a day."""
    names = [part.name for part in measured_in.parts]
    is_one = names in (["day"], ["week"], ["month"], ["year"]) and measured_in.parts[0].power == 1
    return names[0] if is_one else ""


def is_turning(old: Unit, new: Unit) -> bool:
    """Whether one unit counts turns in hertz, and the other measures their angle."""
    in_hertz = any([part.name for part in one.parts] == ["hertz"] for one in (old, new))
    return in_hertz and old.dimension == new.dimension and old.is_angular != new.is_angular


def _calendar_ratio(old: Unit, new: Unit) -> float:
    """At school a year is 365 days or 52 weeks, where Pint has 365.25 days."""
    if old.factor < new.factor:
        return 1 / _calendar_ratio(new, old)
    if old.factor == new.factor:
        return 1
    holds = _CALENDAR[old.parts[0].name]
    return holds.get(new.parts[0].name) or holds["day"] * unit("d").factor / new.factor


def kind_of(measured_in: Unit) -> str:
    named = {NO_UNIT: "plain", PERCENT: "percent", DEGREE: "angle", RADIAN: "angle"}
    if measured_in in named:
        return named[measured_in]
    fitting = (kind for kind, si in _KINDS.items() if unit(si).dimension == measured_in.dimension)
    return next(fitting, "other")


def decimal_latex(value: float, places: int | None = None) -> str:
    """Never in scientific notation. With `places`, rounded and padded to that many."""
    if places is not None:
        value = rounded(value, NO_UNIT, Rounding(places=places)).value
    number = Decimal(f"{value + 0.0:.12g}").normalize()
    return f"{number:f}" if places is None else f"{number:.{max(places, 0)}f}"


def ends(value: float) -> bool:
    """Whether the value is a decimal short enough to write in full."""
    return math.isclose(value, float(f"{value:.9g}"), rel_tol=1e-14)


def exact_latex(value: float) -> str | None:
    """As a short decimal, a fraction, a multiple of π or a surd, if it is one."""
    if ends(value):
        return decimal_latex(value)
    sign, size = "-" * (value < 0), abs(value)
    if fraction := _fraction(size, 100):
        return sign + _multiple(fraction, "")
    if fraction := _fraction(size / math.pi, 100):
        return sign + _multiple(fraction, r"\pi")
    if square := _fraction(size * size, 16):
        whole = square.numerator * square.denominator
        outside = max(n for n in range(1, math.isqrt(whole) + 1) if whole % (n * n) == 0)
        root = rf"\sqrt{{{whole // outside**2}}}"
        return sign + _multiple(Fraction(outside, square.denominator), root)
    return None


def short_latex(value: float) -> str:
    """Exact where that is short, and otherwise with enough figures to carry on from."""
    return exact_latex(value) or decimal_latex(float(f"{value:.8g}")) + r"\ldots"


def _fraction(value: float, largest_denominator: int) -> Fraction | None:
    if value > _LARGEST_EXACT:
        return None
    fraction = Fraction(value).limit_denominator(largest_denominator)
    return fraction if math.isclose(fraction, value, rel_tol=1e-14) else None


def _multiple(fraction: Fraction, of: str) -> str:
    top = of if of and fraction.numerator == 1 else f"{fraction.numerator}{of}"
    return top if fraction.denominator == 1 else rf"\frac{{{top}}}{{{fraction.denominator}}}"
