"""The units of a method's givens and answer, in a question that is not its own."""

import math
import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, product

from solver.errors import Unsolved
from solver.stories.science.units import Unit
from solver.stories.systems.amounts import amounts_in
from solver.stories.systems.stated import stated_in
from solver.stories.systems.units import written_unit
from solver.topics.school.method import Method

_LENGTH = re.compile(r"[ck]?m(\^[23])?")
_NAMES_A_UNIT = re.compile(r" in \S+$|\bunit\b")
_METRIC = ("mm", "cm", "m", "km")
_CONVERTS = re.compile(r"\b(?:larger|smaller|part's) unit|unit wanted|\bmap\b|1 : n")
_IN_ITS_OWN_UNIT = re.compile(r" in (?:\S+|J/\(kg °C\)|Ω m)$")
_PENCE = re.compile(r"[0-9.]+ ?(?:p|c|¢|pence|cents?)\b")
_MIXED = "These are in different units. Change them to one unit, and ask again."


def require_one_unit(
    method: Method, question: str, used: Mapping[str, list[float]], chosen: str
) -> None:
    """A method converts nothing, unless it says so. `used` has the numbers of each given."""
    if any(map(_CONVERTS.search, method.givens.values())):
        return
    free = [
        n for name in used if not _IN_ITS_OWN_UNIT.search(method.givens[name]) for n in used[name]
    ]
    numbers = [each for each in stated_in(question) if each.value in free]
    units = _units_of(free, question)
    with suppress(ValueError):
        units.append(written_unit(chosen).measured)
    starts = [each.place.start for each in numbers]
    has_pounds = {"£", "$", "€"} & {chosen, *(question[at - 1] for at in starts if at)}
    is_in_pounds = any(each.equals and float(each.value) in free for each in amounts_in(question))
    has_pence = any(_PENCE.match(question, at) for at in starts)
    if ((has_pounds or is_in_pounds) and has_pence) or any(
        _clash(*pair) for pair in combinations(units, 2)
    ):
        raise Unsolved(_MIXED)


def _units_of(used: Collection[float], question: str) -> list[Unit]:
    """Of the numbers as they stand, and of those that are joined, as "2 m 50 cm" is in 2.5 m."""
    found = [(each.value, each.unit) for each in stated_in(question)]
    found += [(float(value), unit) for each in amounts_in(question) for value, unit in each.ways()]
    return [unit for value, unit in found if value in used]


def _clash(*units: Unit) -> bool:
    """As cm does with m, with m² and with m/s."""
    sizes = ([unit, *(Unit((replace(part, power=1),)) for part in unit.parts)] for unit in units)
    return any(
        a.dimension and a.dimension == b.dimension and not math.isclose(a.factor, b.factor)
        for a, b in product(*sizes)
    )


def unit_of_answer(method: Method, question: str, used: Collection[float]) -> str | None:
    """Geometry holds in any one unit, and converts none. None leaves the method's own."""
    own = _LENGTH.fullmatch(method.unit)
    if not own or any(map(_NAMES_A_UNIT.search, method.givens.values())):
        return None
    units = {_length_unit(each) for each in _units_of(used, question)} - {None}
    if len(units) > 1:
        raise Unsolved(_MIXED)
    unit = next(iter(units), None)
    return f"{unit}{own[1] or ''}" if unit else ""


def _length_unit(given: Unit) -> str | None:
    """It is "cm" for 5 cm or 5 cm², empty for inches or litres, and None for an angle."""
    if not given:
        return None
    found = None
    for power in ("", "^2", "^3"):
        for name in _METRIC:
            unit = written_unit(name + power).measured
            if unit and unit.dimension == given.dimension:
                if math.isclose(unit.factor, given.factor):
                    return name
                found = ""
    return found
