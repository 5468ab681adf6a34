"""A question's numbers as a student sees them: "1 hour 15 minutes" and "2½ kg" are one each."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from solver.stories.science.prose import plain, tokenise
from solver.stories.science.units import NO_UNIT, Unit
from solver.stories.systems.stated import stated_in
from solver.stories.systems.units import written_unit
from solver.topics.school.numbers import exact

_MOST = 40
_LONGEST_UNIT = 30  # characters
_WITH_A_FRACTION_SIGN = re.compile(r"(?:(?<![0-9.])([0-9]{1,9}) ?)?([¼-¾⅐-⅞])")
_UNIT_WANTED = re.compile(r" in (\S+)$")
_PENCE = r"([0-9]{1,3}) ?(?:p|pence)\b"
_POUNDS_AND_PENCE = re.compile(rf"(?:£([0-9]{{1,9}})|\b([0-9]{{1,9}}) pounds?) (and )?{_PENCE}")
_PENCE_ALONE = re.compile(rf"(?<![0-9.]){_PENCE}")


@dataclass(frozen=True)
class Amount:
    start: int
    end: int
    value: Fraction
    unit: Unit = NO_UNIT
    smaller_unit: Unit = NO_UNIT  # the minutes of "1 hour 15 minutes", whose value is in hours
    equals: str = ""  # the value in words, where the question does not show it

    def ways(self, wanted: Unit = NO_UNIT) -> list[tuple[Fraction, Unit]]:
        """A method converts no unit, so for "the time in s" 2 minutes is 120 s."""
        unit = self.unit
        if not (unit and wanted):
            return [(self.value, unit)] + [
                (self.in_unit(each), each) for each in [self.smaller_unit] if each
            ]
        if unit.dimension != wanted.dimension:
            return []
        if unit.factor == wanted.factor:
            return [(self.value, unit)]
        can_convert = unit.dimension and not unit.is_temperature_scale
        return [(self.in_unit(wanted), wanted)] if can_convert else []

    def in_unit(self, unit: Unit) -> Fraction:
        return self.value * _simplest(self.unit.factor / unit.factor)


def amounts_in(question: str) -> list[Amount]:
    """In order. Where two start together, as 3 and 3/4 do, the shorter comes first."""
    found: list[Amount] = []
    for each in stated_in(question):
        start, end, value = each.place.start, each.place.end, _simplest(each.value)
        if not any(one.start <= start < one.end and abs(one.value) == abs(value) for one in found):
            found.append(Amount(start, end, value, each.unit))
    for sign in _WITH_A_FRACTION_SIGN.finditer(question):
        value = int(sign[1] or 0) + _simplest(unicodedata.numeric(sign[2]))
        found = _in_place_of_parts(Amount(*sign.span(), value), found)
    found = sorted(found, key=lambda each: (each.start, each.end))[:_MOST]
    for amount in found.copy():
        if amount.value.denominator > 1 and (measure := _with_its_unit(amount, question)):
            found = _in_place_of_parts(measure, found)
    found = _with_money(_with_compounds(found, question), question)
    return sorted(found, key=lambda each: (each.start, each.end))[:_MOST]


def unit_wanted(meaning: str) -> Unit:
    """The seconds of "the time in s"."""
    if wanted := _UNIT_WANTED.search(meaning):
        with suppress(ValueError):
            return written_unit(wanted[1]).measured
    return NO_UNIT


def _simplest(number: float) -> Fraction:
    """A third is 1/3, and not the decimal that is nearest to it."""
    simple = Fraction(number).limit_denominator(10_000)
    return simple if abs(simple - number) <= 1e-14 * abs(number) else Fraction(exact(number))


def _in_place_of_parts(whole: Amount, found: list[Amount]) -> list[Amount]:
    return [*(each for each in found if not whole.start <= each.start < whole.end), whole]


def _with_its_unit(number: Amount, question: str) -> Amount | None:
    """The hours of "2 1/2 hours" are not the denominator's."""
    if number.unit:
        return None
    first = tokenise(plain(f"1{question[number.end : number.end + _LONGEST_UNIT]}"))[0]
    if not (first.measure and first.measure.unit and first.measure.value == 1):
        return None
    return Amount(number.start, number.end + first.end - 1, number.value, first.measure.unit)


def _with_compounds(found: list[Amount], question: str) -> list[Amount]:
    """The parts of "5 m and 30 cm" are kept as well, since they may be two lengths."""
    last = None
    for each in sorted(found, key=lambda each: each.start):
        between = question[last.end : each.start].strip() if last else None
        if last and between in ("", "and") and _is_the_rest_of(last, each):
            value = last.value + each.in_unit(last.unit)
            last = Amount(last.start, each.end, value, last.unit, each.unit)
            found = [*found, last] if between else _in_place_of_parts(last, found)
        else:
            last = each
    return found


def _is_the_rest_of(first: Amount, second: Amount) -> bool:
    larger, smaller = first.smaller_unit or first.unit, second.unit
    is_alike = bool(smaller.dimension) and larger.dimension == smaller.dimension
    return is_alike and smaller.factor < larger.factor and min(first.value, second.value) > 0


def _with_money(found: list[Amount], question: str) -> list[Amount]:
    """Beside pounds, pence are offered in pounds too."""
    if not re.search("£|pound", question):
        return found
    for each in _PENCE_ALONE.finditer(question):
        found = [*found, _pounds(each, Fraction(int(each[1]), 100))]
    for each in _POUNDS_AND_PENCE.finditer(question):
        whole = _pounds(each, int(each[1] or each[2]) + Fraction(int(each[4]), 100))
        found = [*found, whole] if each[3] else _in_place_of_parts(whole, found)
    return found


def _pounds(words: re.Match[str], value: Fraction) -> Amount:
    return Amount(*words.span(), value, equals=f"£{float(value):.2f}")
