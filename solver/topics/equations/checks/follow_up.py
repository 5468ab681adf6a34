"""Checks what follows from the solutions, by solving afresh with computer algebra."""

import sympy

from solver.answer import Check
from solver.maths import cas
from solver.maths.numeric import NoValue
from solver.notation.tree import Node
from solver.topics.equations.checks.equation import claimed_roots
from solver.topics.equations.problems import OfRoots, UseSolutions
from solver.topics.equations.values import contains

_OF_ROOTS = {
    OfRoots.SUM: sympy.Add,
    OfRoots.PRODUCT: sympy.Mul,
    OfRoots.LARGEST: sympy.Max,
    OfRoots.SMALLEST: sympy.Min,
}


def check_follow_up(problem: UseSolutions, answer: Node) -> list[Check]:
    wanted = problem.wanted
    claims = claimed_roots(answer, problem.unknowns[0] if isinstance(wanted, OfRoots) else wanted)
    try:
        points = _solutions(problem)
        claimed = [cas.to_sympy(claim) for claim in claims or ()]
        if not points or not claimed:
            return []
        if isinstance(wanted, OfRoots):
            values = [_OF_ROOTS[wanted](*(value for point in points for value in point.values()))]
        else:
            values = [cas.to_sympy(wanted).xreplace(point) for point in points]
    except (NoValue, NotImplementedError):
        return []
    passed = all(
        any(cas.equal(one, other) for other in others)
        for ones, others in ((values, claimed), (claimed, values))
        for one in ones
    )
    detail = f"Solving by another method gives {'the same' if passed else 'a different'} result"
    return [Check(name="recalculation", passed=passed, detail=detail)]


def _solutions(problem: UseSolutions) -> list[dict[sympy.Expr, sympy.Expr]]:
    gaps = [cas.to_sympy(row.left) - cas.to_sympy(row.right) for row in problem.equations]
    letters = [cas.to_sympy(letter) for letter in problem.unknowns]
    return [
        point
        for point in sympy.solve(gaps, letters, dict=True)
        if len(point) == len(letters)
        and all(value.is_real and value.is_number for value in point.values())
        and (not problem.within or contains(problem.within, float(point[letters[0]])))
    ]
