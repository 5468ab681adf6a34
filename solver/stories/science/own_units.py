"""Chooses the units of a working, so that givens which agree with each other are not converted."""

import math
from collections.abc import Iterator, Mapping
from itertools import islice, product

from solver.stories.science.formula import evaluate
from solver.stories.science.laws import Law, Variable
from solver.stories.science.problem import LawProblem
from solver.stories.science.units import Unit

Units = dict[Variable, Unit]

_MOST_CHOICES = 300


def working_units(problem: LawProblem, values: Mapping[Variable, float]) -> Units:
    """With the least converting after which each law holds of the bare numbers."""
    written = {known.variable: known.measure.unit for known in problem.route.knowns}
    written[problem.unknown] = problem.answer_unit
    usual = {variable: variable.quantity.unit for variable in values}

    def converting(units: Units) -> int:
        return sum(
            len(unit.parts) or 1
            for variable, unit in written.items()
            if not is_same_size(variable, unit, units[variable])
        )

    options = {variable: list(_options(variable, written)) for variable in values}
    choices = [
        dict(zip(options, units, strict=True))
        for units in islice(product(*options.values()), _MOST_CHOICES)
    ]
    for units in sorted(choices, key=converting):
        if converting(units) > converting(usual):
            break
        laws = (link.law for link in problem.route.links)
        if all(_is_shared(law, units) and _holds(law, units, values) for law in laws):
            return units
    return usual


def is_same_size(variable: Variable, first: Unit, second: Unit) -> bool:
    difference = variable.quantity.difference
    return all(
        math.isclose(first.to_si(n, difference=difference), second.to_si(n, difference=difference))
        for n in (0, 1)
    )


def _options(variable: Variable, written: Units) -> Iterator[Unit]:
    """Its unit as written, those of the other values, and its usual one. Angles keep the last."""
    usual = variable.quantity.unit
    pieces = [part.base for unit in written.values() for part in unit.parts]
    units = [*written.values(), *pieces]
    if variable in written or not variable.quantity.difference:  # a rise in °C stays in °C
        units.insert(0, written.get(variable, usual))
    alike = [unit for unit in units if usual.dimension and unit.dimension == usual.dimension]
    yield from dict.fromkeys([*(u for u in alike if u.is_angular == usual.is_angular), usual])


def _is_shared(law: Law, units: Units) -> bool:
    """An unusual unit must meet itself again: that mA times kΩ is volts is not plain to see."""
    for variable in law.variables.values():
        unit = units[variable]
        if is_same_size(variable, unit, variable.quantity.unit):
            continue
        others = {
            part.prefix + part.name
            for other in law.variables.values()
            if other != variable
            for part in units[other].parts
        }
        if law.plain_numbers or others.isdisjoint(part.prefix + part.name for part in unit.parts):
            return False
    return True


def _holds(law: Law, units: Units, values: Mapping[Variable, float]) -> bool:
    numbers = law.numbers(values) | {
        name: variable.from_si(values[variable], units[variable])
        for name, variable in law.variables.items()
        if variable.quantity.unit.dimension
    }
    try:
        left, right = (evaluate(side, numbers) for side in (law.equation.left, law.equation.right))
    except (ValueError, ArithmeticError):
        return False
    return left != 0 and math.isclose(left, right, rel_tol=1e-7)
