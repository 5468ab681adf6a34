"""Whether a reading moves a rounded value by half of what it was rounded to, as a bound does."""

import math
import re
from collections.abc import Collection, Iterator

from solver.stories.systems.stated import Stated, stated_in

_ASKS = re.compile(r"\b(?:upper|lower) bounds?\b|error interval", re.IGNORECASE)
_NEAREST = re.compile(r"nearest [£$€]?([0-9]*\.?[0-9]+)\b(?![ ,][0-9])")
_ACCURACY = re.compile(r"nearest|decimal place|significant|\b[0-9] ?(?:d\.?p|s\.?f)")
_IS_UNUSUAL = re.compile(r"truncat|\bhalf\b|quarter|±|%|\b[0-9]/[0-9]|[×x*] ?10")
_HALVES = re.compile(r"/ ?2\b")
_DECIMALS = re.compile(r"[0-9]*\.([0-9]+)(?![0-9]| ?[×xe*])")
_LARGEST_COUNT = 20
_SCALES = [10.0**power for power in range(-6, 7)]


def is_moved_wrongly(question: str, lines: str, numbers: Collection[float]) -> bool:
    """As when 120 m, to the nearest 5 m, is taken down to 115 m."""
    is_plain = _ACCURACY.search(question) and not _IS_UNUSUAL.search(question)
    if not (_ASKS.search(question) and is_plain and _measured(question)) or _HALVES.search(lines):
        return False

    def has(value: float) -> bool:
        return any(math.isclose(each, value) for each in numbers)

    return not any(
        has((value + half) * scale)
        or has((value - half) * scale)
        or (has(value * scale) and has(half * scale))
        for each in _measured(question)
        for value in [abs(each.value)]
        for half in _halves(each, question)
        for scale in _SCALES
        if half < value
    )


def _measured(question: str) -> list[Stated]:
    """Where some numbers have units, a small whole one without is a count."""
    stated = [e for e in stated_in(question) if not _ACCURACY.match(question, e.place.start)]
    has_units = any(each.unit for each in stated)
    return [e for e in stated if e.unit or not has_units or e.value not in range(_LARGEST_COUNT)]


def _halves(stated: Stated, question: str) -> Iterator[float]:
    """An accuracy may be in another unit than the value, so its power of ten is left open."""
    steps = [float(each) for each in _NEAREST.findall(question)]
    yield from (step / 2 * scale for step in steps for scale in _SCALES)
    if len(steps) == len(_ACCURACY.findall(question)) > 0:
        return
    if decimals := _DECIMALS.match(question, stated.place.start):
        yield 0.5 / 10 ** len(decimals[1])
    else:
        yield from (0.5 * scale for scale in _SCALES)
