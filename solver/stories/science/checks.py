"""Checks anyone's answer to a `LawProblem`, in any unit, against the laws as they are written."""

import math
from collections.abc import Mapping

from solver.answer import Check
from solver.stories.science.calculation import calculate
from solver.stories.science.formula import imbalance
from solver.stories.science.laws import Variable
from solver.stories.science.measures import Measure, Rounding
from solver.stories.science.problem import LawProblem
from solver.stories.science.prose import read_answer
from solver.stories.science.search import Link

_LEAST_SLACK = 0.002  # someone else may have rounded a constant or a step differently
_MOST_SLACK = 0.05  # the worst that rounding to two figures can do


def check_answer(problem: LawProblem, answer: str) -> list[Check]:
    measure = read_answer(answer)
    if measure is None:
        return []
    dimensions = _dimensions(problem, measure)
    if not dimensions.passed:
        return [dimensions]
    checks = [dimensions, _substitution(problem, measure)]
    if problem.unit and problem.unit_required and not _same_size(problem, measure):
        detail = f"The question asks for the answer in ${problem.unit.latex}$."
        checks.append(Check(name="unit", passed=False, detail=detail))
    return checks


def _same_size(problem: LawProblem, measure: Measure) -> bool:
    one = problem.unknown.to_si(Measure(1, measure.unit))
    return math.isclose(one, problem.unknown.to_si(Measure(1, problem.answer_unit)))


def _dimensions(problem: LawProblem, measure: Measure) -> Check:
    unknown = problem.unknown
    for link in problem.route.links:
        if fault := link.law.dimension_fault():
            return Check(name="dimensions", passed=False, detail=f"{link.law.name}: {fault}.")
    passed = measure.unit.dimension == unknown.quantity.unit.dimension
    if passed and not measure.unit:
        return Check(name="dimensions", passed=True, detail=f"The {unknown.words} has no unit.")
    unit = f"${measure.unit.latex}$" if measure.unit else "A plain number"
    detail = f"{unit} {'has' if passed else 'does not have'} the dimensions of the {unknown.words}."
    return Check(name="dimensions", passed=passed, detail=detail)


def _substitution(problem: LawProblem, measure: Measure) -> Check:
    """The values found on the way are not trusted: each is put back into its own law too."""
    *earlier, last = problem.route.links
    unknown, values = problem.unknown, calculate(problem.route)
    claimed = unknown.to_si(measure)
    allowed = slack(measure, problem.rounding) * measure.unit.factor
    passed = (
        not unknown.quantity.fault(min(claimed, unknown.quantity.at_most))
        and _balances(last, values, claimed, allowed)
        and all(
            _balances(link, values, values[link.finds], 1e-7 * abs(values[link.finds]))
            for link in earlier
        )
    )
    law = last.law.latex
    outcome = "agree, to the figures given" if passed else "do not agree"
    detail = f"With ${unknown.latex} = {measure.latex}$, the two sides of ${law}$ {outcome}."
    return Check(name="substitution", passed=passed, detail=detail)


def slack(measure: Measure, rounding: Rounding) -> float:
    """How far the true value may be from one that is written so."""
    size = abs(measure.value)
    if rounding.places is not None:
        return 0.5001 * 10.0**-rounding.places
    if not size:
        return 0.0
    first_place = math.floor(math.log10(size) + 1e-12)
    if rounding.figures:
        return 0.5001 * 10.0 ** (first_place + 1 - rounding.figures)
    figures = measure.figures or 1
    if size.is_integer():  # the zeros of 24500 may only hold places
        figures = min(figures, max(len(f"{size:.0f}".rstrip("0")), 3))
    half_place = 0.5001 * 10.0 ** (first_place + 1 - figures)
    return min(max(half_place, _LEAST_SLACK * size), _MOST_SLACK * size)


def _balances(link: Link, values: Mapping[Variable, float], value: float, slack: float) -> bool:
    """Whether the law holds exactly somewhere within `slack` of the value."""
    gaps = []
    highest = link.finds.quantity.at_most * (1 - 1e-15)
    for trial in (value - slack, value, value + slack):
        try:
            numbers = link.law.numbers({**values, link.finds: min(trial, highest)})
            gaps.append(imbalance(link.law.equation, numbers))
        except (ValueError, ArithmeticError):
            continue
    if not gaps:
        return False
    return min(gaps) <= 0 <= max(gaps) or min(map(abs, gaps)) <= 1e-9 * (max(gaps) - min(gaps))
