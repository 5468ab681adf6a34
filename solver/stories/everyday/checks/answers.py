"""Reads anyone's final answer to a story: each value, with its unit and how finely it is given."""

import re
from dataclasses import dataclass

from solver.errors import Unsolved
from solver.maths import numeric
from solver.notation.parser import parse
from solver.stories.everyday.question import Form
from solver.stories.science.measures import Rounding, rounded
from solver.stories.science.prose import plain
from solver.stories.science.unit_grammar import read_unit
from solver.stories.science.units import NO_UNIT, Unit

_BETWEEN_RESULTS = re.compile(r",\s*\\quad|;|,\s|\\text\{ ?(?:and|or) ?\}| and ")
_CURRENCY = re.compile(r"\\text\{[£€₹]\}|\\?[$£€₹]")
_UNIT_START = re.compile(r"\\ |\\text|\\%|%|\^\{?\\circ|°|(?<=[0-9}]) ?(?=[A-Za-z])(?!pi|sqrt)")
_DECIMAL = re.compile(r"-?[0-9,]*\.?([0-9]*)")
_EXACT = 1e-10
_COARSEST = 0.006  # what rounding to three figures can do


@dataclass(frozen=True)
class Claimed:
    """The true value must lie within `slack` of `value`."""

    value: float
    unit: Unit
    slack: float
    decimal: bool


def read_results(answer: str, form: Form) -> list[list[Claimed]]:
    """For each result, each way in which it is written. Empty if any cannot be read."""
    results = []
    for result in _BETWEEN_RESULTS.split(_CURRENCY.sub("", answer)):
        first, *others = re.split(r"=|\\approx|≈", result)
        money = bool(_CURRENCY.search(answer))
        claims = [_claimed(text.strip(), form, money) for text in others or [first]]
        if None in claims:
            return []
        results.append([claim for claim in claims if claim])
    return results


def _claimed(text: str, form: Form, money: bool) -> Claimed | None:
    unit = NO_UNIT
    if start := _UNIT_START.search(text):
        text, words = text[: start.start()].strip(), plain(text[start.start() :])
        words = words.replace("per ", "/", 1) if words.startswith("per ") else words
        found = read_unit(words)
        if not found or found[1] != len(words):
            return None
        unit = found[0]
    try:
        value = numeric.real_value(parse(text).node)
    except Unsolved:
        return None
    if value is None:
        return None
    if form.whole and value.is_integer():
        return Claimed(value + (0.5 if form.whole == "down" else -0.5), unit, 0.5, True)
    decimal = _DECIMAL.fullmatch(text)
    places = len(text.partition(".")[2])
    slack = _slack(value, places, form.rounding, money) if decimal else 0
    return Claimed(value, unit, slack + _EXACT * abs(value), bool(decimal))


def _slack(value: float, places: int, rounding: Rounding, money: bool) -> float:
    if rounding == Rounding():
        if money and places == 2:
            return 0.005
        return min(0.5 * 10.0**-places, _COARSEST * abs(value)) if places else 0
    if rounded(value, NO_UNIT, rounding).value != value:
        return -abs(value)  # not rounded as asked, so nothing is near enough
    if rounding.places is not None:
        return 0.5 * 10.0**-rounding.places
    return 0.5 * 10.0 ** (int(f"{value:e}".partition("e")[2]) + 1 - (rounding.figures or 1))
