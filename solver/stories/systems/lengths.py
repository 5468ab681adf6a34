"""The unit of a method's answer, when the lengths come from a question that is not its own."""

import math
import re
from collections.abc import Collection

from solver.errors import Unsolved
from solver.stories.systems.stated import Stated, stated_in
from solver.stories.systems.units import written_unit
from solver.topics.school.method import Method

_LENGTH = re.compile(r"[ck]?m(\^[23])?")
_NAMES_A_UNIT = re.compile(r" in \S+$|\bunit\b")
_METRIC = ("mm", "cm", "m", "km")


def unit_of_answer(method: Method, question: str, used: Collection[float]) -> str | None:
    """Geometry holds in any one unit, and converts none. None leaves the method's own."""
    own = _LENGTH.fullmatch(method.unit)
    if not own or any(map(_NAMES_A_UNIT.search, method.givens.values())):
        return None
    units = {_length_unit(each) for each in stated_in(question) if each.value in used} - {None}
    if len(units) > 1:
        raise Unsolved("These are in different units. Change them to one unit, and ask again.")
    unit = next(iter(units), None)
    return f"{unit}{own[1] or ''}" if unit else ""


def _length_unit(number: Stated) -> str | None:
    """It is "cm" for 5 cm or 5 cm², empty for inches or litres, and None for an angle."""
    if not number.unit:
        return None
    found = None
    for power in ("", "^2", "^3"):
        for name in _METRIC:
            unit = written_unit(name + power).measured
            if unit and unit.dimension == number.unit.dimension:
                if math.isclose(unit.factor, number.unit.factor):
                    return name
                found = ""
    return found
