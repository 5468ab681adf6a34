"""A unit, and what Pint knows of it. Pint is only ever handed names from our own table."""

import math
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any

# Each base dimension with its power, sorted, and without those whose power is zero.
Dimension = tuple[tuple[str, float], ...]

_ZERO_IN_KELVIN = {"degC": 273.15, "degF": 459.67 * 5 / 9}
_ANGULAR = {"radian", "degree", "revolution", "revolutions_per_minute"}
# Pint has no dioptre, and would turn decibels into a ratio. Our laws take the level itself.
_STAND_INS = {"diopter": "1 / meter", "decibel": "dimensionless"}
_LATEX = {"Ω": r"\Omega", "%": r"\%", "°": r"{}^{\circ}", "μ": r"\mu"}


@dataclass(frozen=True)
class Part:
    """One unit of a product, such as the s⁻² of m/s². `name` is Pint's, without its prefix."""

    symbol: str
    name: str
    prefix: str = ""
    power: int = 1

    @property
    def base(self) -> "Unit":
        """The s of s⁻²."""
        return Unit((replace(self, power=1),))


@dataclass(frozen=True)
class Unit:
    """With no parts, the unit of a plain number."""

    parts: tuple[Part, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.parts)

    def __str__(self) -> str:
        return self._fraction([(part.symbol, part.power) for part in self.parts], "·", "{}^{}")

    @property
    def latex(self) -> str:
        symbols = [(_symbol_latex(part.symbol), part.power) for part in self.parts]
        return self._fraction(symbols, r" \cdot ", "{}^{{{}}}")

    def pint(self, *, difference: bool = False) -> str | None:
        """In Pint's syntax. `difference` says that °C or °F measures a change of temperature."""
        difference = difference or not self.is_temperature_scale
        names = []
        for part in self.parts:
            name, power = part.prefix + part.name, part.power
            if name == "diopter":
                name, power = "meter", -power
            names.append(
                ("delta_" + name if difference and name in _ZERO_IN_KELVIN else name, power)
            )
        return self._fraction(names, "*", "{}**{}") or None

    @cached_property
    def factor(self) -> float:
        """The size of this unit in SI base units."""
        return math.prod(_base(p.prefix + p.name)[0] ** p.power for p in self.parts)

    @cached_property
    def dimension(self) -> Dimension:
        return combine(*((_base(part.prefix + part.name)[1], part.power) for part in self.parts))

    @property
    def is_angular(self) -> bool:
        """Tells rad/s from Hz, and degrees from a plain number, which dimensions cannot."""
        return any(part.name in _ANGULAR for part in self.parts)

    @property
    def is_temperature_scale(self) -> bool:
        return [(p.name in _ZERO_IN_KELVIN, p.power) for p in self.parts] == [(True, 1)]

    def to_si(self, value: float, *, difference: bool = False) -> float:
        return value * self.factor + self._zero(difference)

    def from_si(self, value: float, *, difference: bool = False) -> float:
        return (value - self._zero(difference)) / self.factor

    def _zero(self, difference: bool) -> float:
        if difference or not self.is_temperature_scale:
            return 0.0
        return _ZERO_IN_KELVIN[self.parts[0].name]

    @staticmethod
    def _fraction(parts: list[tuple[str, int]], times: str, raised: str) -> str:
        def product(some: list[tuple[str, int]]) -> str:
            return times.join(text if n == 1 else raised.format(text, n) for text, n in some)

        above = [(text, power) for text, power in parts if power > 0]
        below = [(text, -power) for text, power in parts if power < 0]
        if not above or not below:
            return product(parts)
        return product(above) + "/" + (f"({product(below)})" if below[1:] else product(below))


NO_UNIT = Unit()


def combine(*factors: tuple[Dimension, float]) -> Dimension:
    """The dimension of a product of powers."""
    powers: dict[str, float] = {}
    for dimension, exponent in factors:
        for base, power in dimension:
            powers[base] = round(powers.get(base, 0) + power * exponent, 9)
    return tuple(sorted((base, power) for base, power in powers.items() if power))


def converted(value: float, named: str, unit: Unit) -> float | None:
    """From the unit that an answer names in Pint's syntax. None if the two are unlike."""
    given = _registry().Quantity(value, named).to_base_units()
    if tuple(sorted(given.dimensionality.items())) != unit.dimension:
        return None
    if unit.is_angular != ("radian" in str(given.units)):
        return None
    return unit.from_si(float(given.magnitude), difference="delta_" in named)


def _symbol_latex(symbol: str) -> str:
    start = end = ""
    if symbol[0] in _LATEX:
        start, symbol = _LATEX[symbol[0]], symbol[1:]
    if symbol[-1:] in _LATEX:
        symbol, end = symbol[:-1], _LATEX[symbol[-1]]
    return start + (rf"\text{{{symbol}}}" if symbol else "") + end


@cache
def _registry() -> Any:
    import pint  # takes over half a second, which a question with no units should not pay

    return pint.UnitRegistry()


@cache
def _base(name: str) -> tuple[float, Dimension]:
    name = "delta_" + name if name in _ZERO_IN_KELVIN else _STAND_INS.get(name, name)
    one = _registry().Quantity(1.0, name).to_base_units()
    return float(one.magnitude), tuple(sorted(one.dimensionality.items()))
