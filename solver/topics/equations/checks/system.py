"""Checks a system's solutions: each one fits every equation, and none is missing."""

from collections.abc import Sequence
from itertools import product
from typing import Any

from sympy import QQ
from sympy.polys.matrices import DomainMatrix

from solver.answer import Check
from solver.maths import numeric
from solver.maths.numeric import NoValue, Value, mp
from solver.notation import tree
from solver.notation.tree import Node
from solver.topics.equations.checks import claims
from solver.topics.equations.checks.claims import NOTHING, counted, substitution
from solver.topics.equations.checks.elimination import (
    NotAlgebraic,
    linear_coefficients,
    numerator,
    real_zeros,
)
from solver.topics.equations.problems import SolveSystem
from solver.topics.equations.relations import is_polynomial
from solver.topics.equations.values import holds

_Claim = dict[tree.Symbol, Node]
_TRIALS = 3


def check_system(problem: SolveSystem, answer: Node) -> list[Check]:
    if (points := _claimed_points(answer, problem.unknowns)) is None:
        return []
    free = [x for x in problem.unknowns if any(point[x] == x for point in points)]
    if not all(tree.symbols(value) <= set(free) for point in points for value in point.values()):
        return []
    checks = []
    for trial in range(0 if problem.rounding and not free else _TRIALS if free else 1):
        values = {x: mp.sqrt(2 + 3 * trial + 11 * i) * (-3) ** trial for i, x in enumerate(free)}
        checks = [substitution(row, point, values) for point in points for row in problem.equations]
        if failed := [check for check in checks if not check.passed]:
            return failed
    try:
        rows = _linear_rows(problem)
        if free:
            return [*checks, _check_freedom(rows, len(free))] if rows else []
        found = _solve_linear(rows) if rows else _solve_pair(problem)
        claimed = [[numeric.evaluate(point[x]) for x in problem.unknowns] for point in points]
    except (NotAlgebraic, NoValue):
        return []
    if found is None:
        return [
            Check(name="solution_count", passed=False, detail="There are infinitely many solutions")
        ]
    rounding = problem.rounding

    def same(value: Value, claim: Value) -> bool:
        return claims.rounds_to(value, claim, rounding) if rounding else numeric.close(value, claim)

    hits = [[all(map(same, true, claim)) for claim in claimed] for true in found]
    passed = all(map(any, hits)) and all(any(row[i] for row in hits) for i in range(len(claimed)))
    if passed and rounding and not all(claims.is_rounded(v, rounding) for c in claimed for v in c):
        return []
    detail = f"The system has {'exactly ' * bool(found)}{counted(len(found), 'real solution')}"
    return [*checks, Check(name="solution_count", passed=passed, detail=detail)]


def _claimed_points(answer: Node, unknowns: Sequence[tree.Symbol]) -> list[_Claim] | None:
    if answer in NOTHING:
        return []
    points = []
    for option in tree.options_of(answer):
        pairs: dict[Node, Node] = {}
        match option:
            case tree.Relation(tree.Tuple(names), tree.Tuple(values), "=" | "≈") if len(
                names
            ) == len(values):
                pairs = dict(zip(names, values, strict=True))
            case tree.Tuple(values) if len(values) == len(unknowns):
                pairs = dict(zip(unknowns, values, strict=True))
            case tree.AllOf(facts) if len(facts) == len(unknowns):
                pairs = {
                    f.left: f.right
                    for f in facts
                    if isinstance(f, tree.Relation) and f.sign in "=≈"
                }
        if set(pairs) != set(unknowns):
            return None
        points.append({unknown: pairs[unknown] for unknown in unknowns})
    return points


def _differences(problem: SolveSystem) -> list[Node]:
    return [tree.add(row.left, tree.Negative(row.right)) for row in problem.equations]


def _linear_rows(problem: SolveSystem) -> list[list[Any]] | None:
    if not all(is_polynomial(row, x) for row in problem.equations for x in problem.unknowns):
        return None
    rows = [linear_coefficients(row, problem.unknowns) for row in _differences(problem)]
    return None if None in rows else [row for row in rows if row]


def _reduced(rows: list[list[Any]]) -> tuple[list[list[Any]], tuple[int, ...]]:
    matrix, pivots = DomainMatrix(rows, (len(rows), len(rows[0])), QQ).rref()
    return matrix.to_list(), pivots


def _check_freedom(rows: list[list[Any]], claimed: int) -> Check:
    freedom = len(rows[0]) - 1 - len(_reduced(rows)[1])
    detail = f"The rank of the system leaves {counted(freedom, 'unknown')} free"
    return Check(name="solution_count", passed=freedom == claimed, detail=detail)


def _solve_linear(rows: list[list[Any]]) -> list[list[Value]] | None:
    """None for infinitely many."""
    reduced, pivots = _reduced(rows)
    if (size := len(rows[0]) - 1) in pivots:
        return []
    if len(pivots) < size:
        return None
    return [[-mp.mpf(int(row[-1].numerator)) / int(row[-1].denominator) for row in reduced[:size]]]


def _solve_pair(problem: SolveSystem) -> list[list[Value]]:
    """Each coordinate of a solution is a zero of the resultant that eliminates the other."""
    if len(problem.unknowns) != 2 or len(problem.equations) != 2:
        raise NotAlgebraic
    coordinates = []
    for order in (problem.unknowns[::-1], problem.unknowns):
        first, second = (numerator(row, order) for row in _differences(problem))
        if not (resultant := first.resultant(second)) or max(first.degree(), second.degree()) < 1:
            raise NotAlgebraic
        coordinates.append(real_zeros(resultant))
    system = tree.AllOf(problem.equations)
    return [
        list(point)
        for point in product(*coordinates)
        if holds(system, dict(zip(problem.unknowns, point, strict=True)))
    ]
