"""The units that a maths question uses, as they are spelt and as they are typed."""

import re
from fractions import Fraction

# Each unit: what it measures, its size, and how else it is written.
_UNITS = {
    "mm": ("length", "1/1000", "millimet(?:re|er)s?"),
    "cm": ("length", "1/100", "centimet(?:re|er)s?"),
    "m": ("length", "1", "met(?:re|er)s?"),
    "km": ("length", "1000", "kilomet(?:re|er)s?"),
    "inches": ("length", "0.0254", "inch"),
    "ft": ("length", "0.3048", "feet|foot"),
    "yards": ("length", "0.9144", "yards?|yds?"),
    "miles": ("length", "1609.344", "mile"),
    "mg": ("mass", "1/1000", "milligrams?"),
    "g": ("mass", "1", "gram(?:me)?s?"),
    "kg": ("mass", "1000", "kilo(?:gram(?:me)?)?s?"),
    "tonnes": ("mass", "1000000", "tonne"),
    "ml": ("capacity", "1/1000", "mL|millilit(?:re|er)s?"),
    "litres": ("capacity", "1", "lit(?:re|er)s?"),
    "s": ("time", "1", "seconds|secs?|(?<=per )second"),
    "minutes": ("time", "60", "minute|mins?"),
    "h": ("time", "3600", "hours?|hrs?"),
    "mph": ("speed", "1", "mph"),
    "N": ("force", "1", "[Nn]ewtons?"),
    "°C": ("temperature", "1", "° C|degrees (?:C|Celsius)"),
    "°": ("angle", "1", "degrees?|deg"),
    "%": ("share", "1", "per ?cent"),
}
_ONE = "|".join(f"{others}|{name}" for name, (_, _, others) in _UNITS.items())
_POWERED = rf"(?:(?:square|sq\.?|cubic) )?(?:{_ONE})(?:[²³]|\^?[23](?![0-9])| squared| cubed)?"
UNIT = rf"{_POWERED}(?:(?:/| per ){_POWERED})?(?![A-Za-z0-9_])"
_POWERS = {"^2": r"^sq(?:uare|\.)? | squared$|\^?[2²]$", "^3": r"^cubic | cubed$|\^?[3³]$"}


def typed(unit: str) -> str:
    """As a method takes it: "square metres" is "m^2"."""
    return "/".join(map(_typed, re.split(r"/|(?<=\S) per (?!cent)", unit)))


def _typed(unit: str) -> str:
    for power, spelling in _POWERS.items():
        if re.search(spelling, unit):
            return _typed(re.sub(spelling, "", unit)) + power
    spelt = (name for name, (_, _, others) in _UNITS.items() if re.fullmatch(others, unit))
    return next(spelt, "s" if unit == "second" else unit)


def measures(unit: str) -> str:
    """Such as "length" or "length^2". Empty for a unit that is not in the table."""
    name, hat, power = unit.partition("^")
    return _UNITS[name][0] + hat + power if name in _UNITS and "/" not in unit else ""


def factor(unit: str, into: str) -> Fraction | None:
    """How many of `into` make one `unit`, if they measure the same thing."""
    if unit == into:
        return Fraction(1)
    if not measures(unit) or measures(unit) != measures(into):
        return None
    (name, _, power), other = unit.partition("^"), into.partition("^")[0]
    return (Fraction(_UNITS[name][1]) / Fraction(_UNITS[other][1])) ** int(power or 1)
