"""Follows a route with numbers."""

import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from solver.errors import Unsolved
from solver.stories.science.formula import evaluate, imbalance, isolate
from solver.stories.science.laws import Variable
from solver.stories.science.search import Known, Link, Route

_GRID = [10 ** (step / 8) for step in range(-280, 281)]


class Impossible(Unsolved):
    """The question was understood, and its numbers cannot be right."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason, understood=0.95)


def require_possible(known: Known) -> None:
    variable, measure = known.variable, known.measure
    if measure.unit.dimension != variable.quantity.unit.dimension:
        expected = variable.quantity.unit
        needs = f"a unit such as ${expected.latex}$" if expected else "no unit"
        raise Impossible(f"The {variable.words} cannot be ${measure.latex}$: it needs {needs}.")
    if fault := variable.quantity.fault(variable.to_si(measure)):
        raise Impossible(f"The {variable.words} is given as ${measure.latex}$, but it {fault}.")


def calculate(route: Route) -> dict[Variable, float]:
    """The value of every variable on the route, in SI units."""
    for known in route.knowns:
        require_possible(known)
    values = {known.variable: known.variable.to_si(known.measure) for known in route.knowns}
    for link in route.links:
        values[link.finds] = _solve(link, values)
    return values


def cancelling(route: Route) -> Iterator[Known]:
    """The givens that the route uses only to cancel them again."""
    inputs = [v for link in route.links for v in link.law.variables.values() if v != link.finds]
    if len(set(inputs)) == len(inputs):
        return
    unknown = route.links[-1].finds
    result = calculate(route)[unknown]
    for given in (each for each in route.knowns if not each.looked_up and each.measure.value):
        nudged = replace(given, measure=replace(given.measure, value=0.999 * given.measure.value))
        knowns = tuple(nudged if each is given else each for each in route.knowns)
        with suppress(Impossible):
            if math.isclose(calculate(Route(knowns, route.links))[unknown], result, rel_tol=1e-12):
                yield given


def _solve(link: Link, values: Mapping[Variable, float]) -> float:
    law, quantity = link.law, link.finds.quantity
    name, numbers = law.name_of(link.finds), law.numbers(values)

    def residual(value: float) -> float:
        return imbalance(law.equation, numbers | {name: value})

    formula = isolate(law.equation, name)
    try:
        roots = (
            [*scan_for_roots(residual, quantity.sign)]
            if formula is None
            else [evaluate(formula, numbers)]
        )
    except (ValueError, ArithmeticError):
        roots = []
    if law.plain_numbers:
        roots = [quantity.unit.to_si(root, difference=quantity.difference) for root in roots]
    possible = [root for root in roots if not quantity.fault(root)]
    if len(possible) == 1:
        return possible[0]
    if possible:
        raise Impossible(f"More than one {link.finds.words} fits these values.")
    cause = f", which {quantity.fault(roots[0])}" if roots else ""
    raise Impossible(
        f"These values cannot all be right: they give no possible {link.finds.words}{cause}."
    )


def scan_for_roots(residual: Callable[[float], float], sign: str) -> Iterator[float]:
    """For an unknown that occurs twice: bisect each change of sign of a function with no poles."""

    def tried(value: float) -> float:
        try:
            return residual(value)
        except (ValueError, ArithmeticError):
            return math.nan

    grid = [-point for point in reversed(_GRID)] + _GRID if sign == "any" else _GRID
    for (low, at_low), (high, at_high) in pairwise((point, tried(point)) for point in grid):
        if at_low < 0 <= at_high or at_high < 0 <= at_low:
            for _ in range(60):
                middle = (low + high) / 2
                low, high = (middle, high) if (tried(middle) < 0) == (at_low < 0) else (low, middle)
            if abs(tried(high)) <= 1e-6 * max(abs(at_low), abs(at_high)):
                yield high
