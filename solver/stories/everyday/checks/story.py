"""Puts an answer back into the formulas as they are written, with no rearranging."""

import math
from collections.abc import Mapping

from solver.answer import Check
from solver.stories.everyday.amounts import DEGREE, PERCENT, Amount
from solver.stories.everyday.calculation import calculate, numbers
from solver.stories.everyday.checks.answers import Claimed, read_results
from solver.stories.everyday.problems import Conversion, FormulaProblem
from solver.stories.everyday.question import Form
from solver.stories.science.formula import imbalance
from solver.stories.science.laws import Variable
from solver.stories.science.measures import Rounding
from solver.stories.science.search import Link
from solver.stories.science.units import Unit


def check_story(story: FormulaProblem, answer: str) -> list[Check]:
    results = read_results(answer, story.form)
    if len(results) != len(story.wanted):
        return []
    # The values found on the way are not trusted: each goes back into its own formula too.
    values = calculate(story)
    claims = dict(zip(story.wanted, results, strict=True))
    checks = []
    for link in story.links:
        found = link.finds
        if found not in claims and len(link.law.variables) == 1:
            continue  # It only states a value, as n = 1 does.
        value = values[found]
        ranges = [(value - 1e-9 * abs(value), value + 1e-9 * abs(value))]
        if found in claims:
            unit = story.label(found).unit
            if fault := _wrong_form(claims[found], unit, story.form):
                return [fault]
            ranges += [_range(claim, unit, found.quantity.unit) for claim in claims[found]]
        passed = all(_balances(link, values, ends, story.form.pi) for ends in ranges)
        sides = f"the sides of ${link.law.latex}$ {'agree' if passed else 'differ'}"
        detail = f"With the {found.words} put back in, {sides}."
        checks.append(Check(name="substitution", passed=passed, detail=detail))
    return checks


def check_conversion(problem: Conversion, answer: str) -> list[Check]:
    results = read_results(answer, problem.form)
    if len(results) != 1:
        return []
    if fault := _wrong_form(results[0], problem.unit, problem.form):
        return [fault]
    given = problem.amount
    ranges = [_range(claim, problem.unit, given.unit) for claim in results[0]]
    passed = all(low - 1e-11 <= given.value <= high + 1e-11 for low, high in ranges)
    detail = f"Converting back {'gives' if passed else 'does not give'} ${given.latex}$."
    return [Check(name="convert back", passed=passed, detail=detail)]


def _wrong_form(claims: list[Claimed], unit: Unit, form: Form) -> Check | None:
    """A number with no unit is taken to be in the unit of the question."""
    stated = claims[-1].unit
    another_unit = stated and (
        stated.dimension != unit.dimension
        or stated.is_angular != unit.is_angular
        or not math.isclose(stated.factor, unit.factor)
    )
    if another_unit:
        detail = f"The answer should be in ${unit.latex}$." if unit else "The answer has no unit."
        return Check(name="unit", passed=False, detail=detail)
    if form.rounding != Rounding() and not claims[-1].decimal:
        detail = f"The answer should be given {form.rounding.describe()}."
        return Check(name="rounding", passed=False, detail=detail)
    return None


def _range(claim: Claimed, unit: Unit, working: Unit) -> tuple[float, float]:
    low, high = claim.value - claim.slack, claim.value + claim.slack
    if unit == PERCENT:
        return low / 100, high / 100
    return Amount(low, unit).to(working), Amount(high, unit).to(working)


def _balances(
    link: Link, values: Mapping[Variable, float], ends: tuple[float, float], pi: float | None
) -> bool:
    """Whether the formula holds exactly somewhere between the ends."""
    law, found = link.law, link.finds
    low, high = ends
    if low > high or (high <= 0 and found.quantity.sign == "positive"):
        return False
    if found.quantity.unit.is_angular and law.is_trigonometric:
        # Sines and cosines repeat, so an angle must also be on the branch that a triangle has.
        quarter = 90 if found.quantity.unit == DEGREE else math.pi / 2
        if low > quarter * (2 if values[found] > quarter else 1):
            return False
    equation = law.equation.with_pi(pi)
    try:
        gaps = [
            imbalance(equation, numbers(law, {**values, found: value}))
            for value in (low, (low + high) / 2, high)
        ]
    except (ValueError, ArithmeticError):
        return False
    return min(gaps) <= 0 <= max(gaps)
