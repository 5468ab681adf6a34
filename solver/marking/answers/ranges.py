"""Keys that allow a range of values, as for a reading from a graph."""

import re

from solver.audit.lines import Reader
from solver.marking.answers import spelling
from solver.marking.answers.quantities import is_between
from solver.marking.answers.values import items_of
from solver.marking.verdicts import UNSURE, Outcome

_RANGE = re.compile(
    r"(?:(?:accept|allow|any|in the range)[a-z ]*? )?(?:between|from)? ?"
    r"(?P<low>-?[0-9.]+) ?(?P<unit>(?!and|to)[^\s0-9]*?)"
    r" ?(?P<link> and | to |-) ?(?P<high>-?[0-9.]+)(?P<after> ?[^0-9.=+*(-]*[23]?)",
    re.IGNORECASE,
)


def in_range(given: str, expected: str) -> Outcome | None:
    """For a key such as "between 6.4 and 6.9". None for any other."""
    if not (found := _RANGE.fullmatch(expected)) or _RANGE.fullmatch(given):
        return None
    if found["link"] == " and " and "between" not in expected.lower():
        return None
    ends = [f"{found[end]} {found['after'].strip()}".strip() for end in ("low", "high")]
    if found["link"] == "-" and (found["unit"] or re.match(r"\S", found["after"])):
        return None  # 2x - 3, or 2 - 3x
    reader = Reader()
    nodes = [reader.side(spelling.as_latex(text, measures=True)) for text in (given, *ends)]
    values = [items_of(node)[0].value for node in nodes if node and len(items_of(node)) == 1]
    if len(values) < 3 or (inside := is_between(values[0], values[1], values[2], reader)) is None:
        return None
    if found["link"] == "-":  # it may as well be a subtraction
        return UNSURE if inside else None
    return Outcome(inside)


def is_within_tolerance(given: str, expected: str) -> bool:
    """A key of 9.8 ± 0.2 may be two roots, or one measurement."""
    key = re.fullmatch(r"([0-9]+\.?[0-9]*) ?± ?([0-9]+\.?[0-9]*)( .*)?", expected)
    mine = re.fullmatch(r"([0-9]+\.?[0-9]*)(?: [^0-9]*[23]?)?", given)
    return bool(key and mine and abs(float(mine[1]) - float(key[1])) <= float(key[2]))
