"""Checks anyone's answer to a `System`, against the relations as they are written."""

import re

from solver.answer import Check
from solver.stories.science.checks import slack
from solver.stories.science.laws import Variable
from solver.stories.science.measures import Measure, Rounding
from solver.stories.science.prose import plain, read_answer
from solver.stories.systems.problem import System
from solver.stories.systems.solving import Values, holds, in_si, solve

_OR = re.compile(r"\\text\{ ?or ?\}|\bor\b")
_AND = re.compile(r",?\s*\\quad|[,;]\\? |\\text\{ ?and ?\}|\band\b")
_CURRENCY = re.compile(r"\\?[$£€₹]")


def check_system(system: System, answer: str) -> list[Check]:
    claims = [_claim(system, each) for each in _OR.split(_CURRENCY.sub("", answer))]
    if not all(claims):
        return []
    if not system.is_bare:
        for goal, measure in (each for claim in claims for each in claim.items()):
            if measure.unit.dimension != goal.quantity.unit.dimension:
                detail = f"${measure.latex}$ does not have the dimensions of the {goal.words}."
                return [Check(name="dimensions", passed=False, detail=detail)]
    solutions = [s for s in solve(system).solutions if all(holds(law, s) for law in system.laws)]
    fits = [[_fits(system, claim, values) for values in solutions] for claim in claims]
    passed = all(map(any, fits))
    detail = f"The values {'make' if passed else 'do not make'} both sides of each equation equal."
    checks = [Check(name="substitution", passed=passed, detail=detail)]
    if passed and not all(map(any, zip(*fits, strict=True))):
        checks.append(Check(name="complete", passed=False, detail="Another solution fits too."))
    return checks


def _claim(system: System, text: str) -> dict[Variable, Measure]:
    """Each goal's value, by its symbol, its unit or its order. Empty unless every goal has one."""
    pieces = _AND.split(text)
    symbols = {plain(goal.latex): goal for goal in system.goals}
    labels = [plain(piece.partition("=")[0]) if "=" in piece else "" for piece in pieces]
    if len(pieces) != len(symbols) or (pieces[1:] and any(labels) and {*labels} != {*symbols}):
        return {}
    measures = [measure for piece in pieces if (measure := read_answer(piece))]
    goals = [symbols.get(label, goal) for label, goal in zip(labels, system.goals, strict=True)]
    by_unit = {goal.quantity.unit.dimension: goal for goal in goals}
    if not any(labels) and sorted(each.unit.dimension for each in measures) == sorted(by_unit):
        goals = [by_unit[each.unit.dimension] for each in measures]
    return dict(zip(goals, measures, strict=True)) if len(measures) == len(pieces) else {}


def _fits(system: System, claim: dict[Variable, Measure], values: Values) -> bool:
    def fits(goal: Variable, measure: Measure) -> bool:
        in_cents = system.written[goal].has_cents and system.rounding == Rounding()
        allowed = slack(measure, Rounding(places=2) if in_cents else system.rounding)
        true = in_si(values)[goal]
        true = true if system.is_bare else goal.from_si(true, measure.unit)
        return abs(true - measure.value) <= (0 if goal in system.whole else allowed) + 1e-9 * abs(
            true
        )

    return all(fits(*each) for each in claim.items())
