"""Checks a formula by working its composition out again, and percentages by finding the formula."""

import math
import re

from solver.answer import Check
from solver.stories.chemistry.problems import FindFormula, PercentComposition
from solver.stories.chemistry.species.formulas import parse_formula
from solver.stories.chemistry.species.notation import plain
from solver.stories.science.unit_grammar import unit

_SHARE = re.compile(r"([A-Z][a-z]?) ?[:=] ?(\d+(?:\.(\d+))?) ?%")
_MEASURING_ERROR = 0.03


def check_percentages(problem: PercentComposition, answer: str) -> list[Check]:
    shares = {
        symbol: (float(number), len(places))
        for symbol, number, places in _SHARE.findall(plain(answer))
    }
    formula, masses = problem.formula, problem.masses
    if not shares:
        return []
    passed = shares.keys() == formula.atoms.keys() and all(
        abs(share - 100 * formula.atoms[symbol] * masses[symbol] / masses.of(formula))
        <= max(0.51 * 10.0**-places, 0.03)
        for symbol, (share, places) in shares.items()
    )
    detail = (
        f"These shares of one mole {'give' if passed else 'do not give'} back the formula's atoms."
    )
    return [Check(name="atoms", passed=passed, detail=detail)]


def check_formula(problem: FindFormula, answer: str) -> list[Check]:
    formula = parse_formula(plain(answer).rstrip(".").replace(" ", ""))
    if formula is None:
        return []
    in_moles = problem.shares[0][1].unit.dimension == unit("mol").dimension
    implied = {
        s: count * (1 if in_moles else problem.masses[s]) for s, count in formula.atoms.items()
    }
    given = {symbol: share.value for symbol, share in problem.shares}
    scale = sum(given.values()) / sum(implied.values())
    fits = implied.keys() == given.keys() and all(
        math.isclose(scale * implied[s], given[s], rel_tol=_MEASURING_ERROR) for s in given
    )
    detail = f"${formula.latex}$ {'has' if fits else 'does not have'} the composition given."
    checks = [Check(name="composition", passed=fits, detail=detail)]
    if problem.molar_mass is None:
        lowest = math.gcd(*formula.atoms.values()) == 1
        detail = f"The subscripts are {'' if lowest else 'not '}in lowest terms."
        return [*checks, Check(name="lowest terms", passed=lowest, detail=detail)]
    mass = problem.masses.of(formula)
    passed = math.isclose(mass, 1000 * problem.molar_mass.si, rel_tol=_MEASURING_ERROR)
    detail = f"Its molar mass is {mass:.1f} g/mol."
    return [*checks, Check(name="molar mass", passed=passed, detail=detail)]
