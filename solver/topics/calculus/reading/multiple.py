"""Writes a double or triple integral over a box or a described region as an iterated one."""

import re

from solver.topics.calculus.reading.sentence import refusal

_MULTIPLE = re.compile(r"\\(ii?)int(?:\\limits)?_\{?([A-Z])\}?([^$]+?)(?:\\,)? *d[AV]\b")
_SIDE = re.compile(r"\[([^\[\],]+),([^\[\],]+)\]")
_BETWEEN = re.compile(r"(.+?)\\leq? *([xyz]) *\\leq?(.+)")


def as_iterated(question: str) -> str:
    if not (integral := _MULTIPLE.search(question)):
        return question
    signs, name, integrand = integral.groups()
    letters = "xyz"[: len(signs) + 1]
    described = re.search(rf"\${name} *=([^$]+)\$", question)
    bounds = _bounds(described[1], letters) if described else {}
    if not described or sorted(bounds) != list(letters):
        raise refusal(f"I need {name} as a box, or as one range for each letter")
    # A letter that another's bounds depend on is integrated later.
    order = sorted(bounds, key=lambda letter: sum(_depends(bounds[letter], o) for o in letters))
    if any(_depends(bounds[a], b) for i, a in enumerate(order) for b in order[i:]):
        raise refusal(f"the ranges of {name} depend on each other")
    signs = "".join(rf"\int_{{{bounds[x][0]}}}^{{{bounds[x][1]}}}" for x in order)
    iterated = f"{signs}({integrand})" + "".join(f" d{x}" for x in reversed(order))
    return (
        question.replace(integral[0], iterated).replace(described[0], "").replace(f"${name}$", "")
    )


def _depends(bounds: tuple[str, str], letter: str) -> bool:
    return letter in re.sub(r"\\[a-z]+", "", "".join(bounds))


def _bounds(region: str, letters: str) -> dict[str, tuple[str, str]]:
    region = re.sub(r"\\left|\\right|\\,|[.,] *$", "", region).strip()
    sides = [_SIDE.fullmatch(side.strip()) for side in region.split(r"\times")]
    if len(sides) == len(letters) and all(sides):
        return {x: (side[1], side[2]) for x, side in zip(letters, sides, strict=True) if side}
    listed = re.fullmatch(r"\\\{ *\([xyz, ]+\) *(?:\||\\mid|:)(.*)\\\}", region)
    ranges = [_BETWEEN.fullmatch(part.strip()) for part in listed[1].split(",")] if listed else []
    return {r[2]: (r[1], r[3]) for r in ranges if r} if len(ranges) == len(letters) else {}
