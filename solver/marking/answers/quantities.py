"""Compares two numbers of a final answer, with their units and their rounding."""

import math
import re
from contextlib import suppress
from dataclasses import dataclass, replace

from solver.audit.amounts import Amount, amount
from solver.audit.lines import Reader
from solver.marking.answers.asked import Asked
from solver.marking.answers.forms import AS_A_PERCENTAGE, lone_number
from solver.marking.sameness import value_of
from solver.marking.verdicts import RIGHT, UNSURE, Outcome, wrong
from solver.maths import numeric
from solver.maths.rounding import Rounding, rounded
from solver.notation import tree
from solver.notation.tree import Node
from solver.stories.science.units import NO_UNIT, Unit

_NOISE = 1e-12
_CONVERSIONS = (1000, 100, 1e6, 1e4, 1e9, 60, 3600, 3.6)
_GRAVITY = 9.81
_TURNING = re.compile(r"^(?!.*\b(?:work done|energy)\b).*\b(?:moment|torque)\b", re.I | re.S)
_TURNS = {"revolution", "revolutions_per_minute"}
_TEMPERATURES_IN_SHORT = ({"degree", "degC"}, {"degree", "degF"}, {"coulomb", "degC"})  # 30°, 30 C
# Units with one dimension that measure different things.
_UNLIKE = (
    {"gray", "sievert"},
    {"hertz", "becquerel"},
    {"percent", "degree"},
    {"percent", "radian"},
)


@dataclass(frozen=True)
class _Written:
    value: float
    unit: Unit
    last_place: float = 0  # the size of its last digit, if it is a lone number
    figures: int = 0
    is_whole: bool = False

    def in_si(self) -> "_Written":
        return replace(
            self, value=self.unit.to_si(self.value), last_place=self.last_place * self.unit.factor
        )

    def is_rounding_of(self, other: "_Written") -> bool:
        is_coarser = self.last_place > other.last_place * 1.001 or other.is_whole
        return is_coarser and abs(self.value - other.value) <= self.last_place * 0.5001


def compare_numbers(mine: Node, key: Node, reader: Reader, asked: Asked) -> Outcome:
    one, other = _written(mine, reader), _written(key, reader)
    if not (one and other):
        first, second = value_of(mine), value_of(key)
        if first is None or second is None:
            return UNSURE
        return Outcome(abs(first - second) <= _NOISE * abs(second))
    if not (one.last_place and other.last_place) or (one.is_whole and other.is_whole):
        with suppress(numeric.NoValue):  # a float cannot tell 2¹⁰⁰ from 2¹⁰⁰ + 1
            is_near = math.isclose(one.value, other.value, rel_tol=_NOISE) and other.value > 1e9
            if is_near and numeric.exact(mine, {}) != numeric.exact(key, {}):
                return wrong()
    if len(asked.units) == 1 and asked.units[0].dimension:
        (named,) = asked.units  # a bare number is in the unit that the question names
        if other.unit == named and not one.unit:
            one = replace(one, unit=named)
        elif one.unit.dimension == named.dimension and not other.unit:
            other = replace(other, unit=named)
        elif one.unit.dimension and not other.unit and _compare(one, other, asked.slack).right:
            return UNSURE  # 7.5 kg for a length, unless the unit named is only a given's
    if asked.key_is_exact:
        other = replace(other, last_place=0, figures=0)
        if not asked.takes_rounding and (other.is_whole or _ends(other.value)):
            one = replace(one, last_place=0, figures=0)
    is_alike = one.unit == other.unit or not (one.unit and other.unit)
    if asked.rounding and is_alike and (outcome := _to_accuracy(one, other, asked)):
        if not outcome.right:
            return outcome
        one = replace(other, unit=one.unit)
    if one.unit and other.unit:
        outcome = _with_units(one, other, asked)
        if outcome.right and one.unit.factor != other.unit.factor and other.unit in asked.units:
            return wrong("unit_asked")
        # Significant figures are the same in any unit.
        figures = asked.rounding.digits if asked.rounding and asked.rounding.significant else 0
        is_off = figures and not (is_alike or one.is_whole) and one.figures != figures
        return wrong("rounding") if outcome.right and is_off else outcome
    slack = asked.slack
    unit = one.unit or other.unit
    if str(other.unit) == "%" and re.search(AS_A_PERCENTAGE, asked.demands):
        is_a_decimal = _compare(one, other.in_si(), slack).right
        return wrong("form") if is_a_decimal and one.value else _compare(one, other, slack)
    if unit and not unit.dimension:  # 25% is 0.25, and 25 will do where a percentage is asked for
        outcome = _compare(one.in_si(), other.in_si(), slack)
        if str(one.unit) == "%" and not outcome.right:  # 33% has two figures, as 0.33 has
            outcome = _compare(replace(one.in_si(), is_whole=False), other, slack)
        if abs(other.value) > 1 and _compare(one, other, slack).right:
            may_be_an_amount = str(one.unit) == "%" and _may_ask_for_an_amount(asked.question)
            return UNSURE if may_be_an_amount else RIGHT
        return outcome
    outcome = _compare(one, other, slack)
    if other.unit and (outcome.right or _compare(one, other.in_si(), slack).right):
        return wrong("no_unit" if outcome.right else "unit")
    return outcome


def _may_ask_for_an_amount(question: str) -> bool:
    """It asks for a count, or speaks of no percentage but those that it gives."""
    rest, given = re.subn(r"[0-9] ?(?:%|per ?cent\b)", "", question.lower())
    return rest.startswith("how many") or bool(given and not re.search("%|per ?cent", rest))


def is_between(mine: Node, low: Node, high: Node, reader: Reader) -> bool | None:
    numbers = [n.in_si() for node in (mine, low, high) if (n := _written(node, reader))]
    if len(numbers) < 3 or len({each.unit.dimension for each in numbers}) > 1:
        return None
    value, least, most = (round(each.value / (numbers[2].value or 1), 12) for each in numbers)
    return min(least, most) <= value <= max(least, most)


def _to_accuracy(mine: _Written, key: _Written, asked: Asked) -> Outcome | None:
    """None where the accuracy that was asked for settles nothing."""
    assert asked.rounding
    target = numeric.real_value(rounded(numeric.mp.mpf(f"{key.value:.14g}"), asked.rounding)) or 0
    place = _last_place(target, asked.rounding)
    if not target or not (_is_near(mine, key, place, asked.slack) or mine.value == target):
        return None
    if not mine.last_place:
        return wrong("form") if key.last_place or target != key.value else None
    is_target = math.isclose(mine.value, target, rel_tol=max(asked.slack, _NOISE))
    # The zeros that end a whole number may or may not be significant.
    shows_place = math.isclose(mine.last_place, place) or (
        mine.is_whole and place >= 1 and math.remainder(mine.value, place) == 0
    )
    is_like_key = key.last_place > place and math.isclose(mine.last_place, key.last_place)
    if is_target and (shows_place or is_like_key):
        return RIGHT
    if is_target and mine.last_place > place and not key.last_place and target == key.value:
        return RIGHT  # an exact 2.5 needs no padding
    return wrong("rounding")


def _last_place(value: float, rounding: Rounding) -> float:
    size = math.floor(math.log10(abs(value)) + _NOISE) + 1 if rounding.significant and value else 0
    return 10.0 ** (size - rounding.digits)


def _is_near(mine: _Written, key: _Written, place: float, slack: float) -> bool:
    allowed = max(place, mine.last_place if mine.last_place < abs(key.value) / 5 else 0) / 2
    return abs(mine.value - key.value) <= max(allowed * 1.001, slack * abs(key.value))


def _with_units(one: _Written, other: _Written, asked: Asked) -> Outcome:
    slack = asked.slack
    as_written = _compare(one, other, slack).right
    if one.unit == other.unit:
        return _compare(one, other, slack)
    if one.unit.dimension != other.unit.dimension:
        one, other = _in_pounds_force(one), _in_pounds_force(other)
    names = {part.name for each in (one, other) for part in each.unit.parts}
    if as_written and names in _TEMPERATURES_IN_SHORT:
        return RIGHT if other.unit.is_temperature_scale else wrong("unit")
    if one.unit.dimension != other.unit.dimension or names in _UNLIKE:
        return wrong("unit" if as_written else None)
    if (str(one.unit), str(other.unit)) == ("J", "N·m") and _TURNING.search(asked.question):
        return wrong("unit" if as_written else None)
    if one.unit.is_temperature_scale or other.unit.is_temperature_scale:
        return _temperatures(one, other, asked)
    outcome = _compare(one.in_si(), other.in_si(), slack)
    if one.unit.dimension and one.unit.is_angular != other.unit.is_angular:
        # A hertz is one turn a second, though Pint takes it for one radian a second.
        in_turns = _compare(_in_turns(one), _in_turns(other), slack)
        if names & _TURNS and (in_turns.right or "hertz" in names):
            outcome = in_turns
        elif "hertz" in names:  # 2π rad/s is the same motion as 1 Hz, but not the same quantity
            outcome = UNSURE if in_turns.right else wrong()
    return wrong("unit") if as_written and outcome.right is False else outcome


def _temperatures(one: _Written, other: _Written, asked: Asked) -> Outcome:
    """A rise of 15 °C is 15 K, but a reading of 15 °C is 288 K."""
    sizes = (n.unit.to_si(n.value) - n.unit.to_si(0) for n in (one, other))
    as_change = bool(other.value) and math.isclose(*sizes, rel_tol=max(asked.slack, 0.001))
    as_reading = abs(one.in_si().value - other.in_si().value) <= 0.5  # 273 for 273.15
    if asked.wants_a_change is None and as_change != as_reading:
        return RIGHT if as_reading and not asked.question else UNSURE
    if not (as_change if asked.wants_a_change else as_reading):
        return wrong()
    return wrong("unit_asked") if other.unit in asked.units else RIGHT


def _in_turns(number: _Written) -> _Written:
    si, turn = number.in_si(), math.tau if number.unit.is_angular else 1
    return replace(si, value=si.value / turn, last_place=si.last_place / turn)


def _in_pounds_force(number: _Written) -> _Written:
    """The lb of ft-lb is a force."""
    parts = (replace(p, name="force_pound") if p.name == "pound" else p for p in number.unit.parts)
    return replace(number, unit=Unit(tuple(parts)))


def _compare(mine: _Written, key: _Written, slack: float) -> Outcome:
    if math.isclose(mine.value, key.value, rel_tol=max(slack, _NOISE)):
        return RIGHT
    measured = bool(slack or mine.unit.dimension or key.unit.dimension)
    for coarse, exact in ((mine, key), (key, mine)):
        if not coarse.is_rounding_of(exact):
            continue
        if measured and coarse.figures >= (2 if coarse is mine or not coarse.is_whole else 3):
            return RIGHT
        if coarse.is_whole or exact.is_whole:
            continue
        if coarse is key and key.figures > 2 and mine.last_place and str(key.value).endswith("5"):
            return UNSURE  # 1.25 is more likely exact than a rounding of 1.254
        if coarse.figures >= 3 or (
            coarse.figures == 2 and abs(exact.value) < 1 and not _ends(exact.value)
        ):
            return RIGHT
    if (
        slack
        and mine.figures > 1
        and abs(mine.value - key.value) <= mine.last_place / 2 + slack * abs(key.value) / 2
    ):
        return RIGHT
    if mine.is_rounding_of(key) and not key.is_whole:
        return wrong("rounding")
    return wrong(likely_slip(mine.value, key.value, measured))


def _ends(value: float) -> bool:
    return math.isclose(value, float(f"{value:.5g}"), rel_tol=_NOISE)


def likely_slip(value: float, right: float, measured: bool = True) -> str | None:
    """The mistake that would turn the right value into this one."""
    if not (value and right):
        return None
    results = [("sign", -right), ("upside_down", 1 / right)]
    if measured:
        results += [("conversion", right * by**way) for by in _CONVERSIONS for way in (1, -1)]
        results += [("weight", right * _GRAVITY**way) for way in (1, -1)]
        results += [("square_root", right * right)]
    results += [("power_of_ten", right * 10.0**power) for power in range(-9, 10) if power]
    return next((name for name, got in results if math.isclose(value, got, rel_tol=0.008)), None)


def _written(node: Node, reader: Reader) -> _Written | None:
    symbols = [part for part in tree.walk(node) if isinstance(part, tree.Symbol)]
    units = [reader.units.get(symbol) or NO_UNIT for symbol in symbols]
    found = amount(node, {s: Amount.of_unit(u) for s, u in reader.units.items()})
    if found is None:
        return None
    if any(isinstance(part, tree.Function) for part in tree.walk(node)) and not any(
        unit.dimension for unit in units
    ):
        return _Written(found.si, NO_UNIT)
    if len(units) > 1:  # 1 h 30 min, or a sum that is not worked out
        same = len({unit.dimension for unit in units}) == 1 and units[0]
        if same and isinstance(node, tree.Product):
            parts = [_written(factor, reader) for factor in node.factors]
            total = sum(part.in_si().value for part in parts if part)
            return _Written(units[0].from_si(total), units[0])
        return _Written(units[0].from_si(found.si), units[0]) if same else None
    written = _Written(found.written, units[0] if units else NO_UNIT)
    if not ((digits := lone_number(node)) and digits.value):
        return written
    shown = str(digits.value * 10**digits.places)
    is_whole = not digits.places and abs(found.written) == digits.value
    figures = max(len(shown.rstrip("0")), min(len(shown), 2)) if is_whole else len(shown)
    place = 10.0 ** (math.floor(math.log10(abs(found.written)) + _NOISE) + 1 - figures)
    return replace(written, last_place=place, figures=figures, is_whole=is_whole)
