"""Rounded roots of a polynomial that has no exact ones at school. There is no working to show."""

from solver.maths import numeric
from solver.maths.numeric import mp
from solver.maths.rounding import rounded
from solver.notation import tree
from solver.notation.tree import Node
from solver.topics.equations.expansion import coefficient, gap, written
from solver.topics.equations.problems import NumberSet, SolveEquation
from solver.topics.equations.relations import is_polynomial
from solver.topics.equations.values import contains


def approximate(problem: SolveEquation) -> Node | None:
    equation, unknown, rounding = problem.with_values(), problem.unknown, problem.rounding
    if not rounding or problem.numbers is NumberSet.COMPLEX or not is_polynomial(equation, unknown):
        return None
    if tree.symbols(equation) != {unknown}:
        return None
    terms = gap(equation)
    powers = range(max(term.degree(unknown) for term in terms), -1, -1)
    numbers = [numeric.evaluate(written(coefficient(terms, unknown, power))) for power in powers]
    try:
        roots = mp.polyroots(numbers, maxsteps=200, extraprec=200)
    except mp.NoConvergence:
        return None
    real = sorted(root.real for root in roots if not root.imag)
    kept = [root for root in real if not problem.within or contains(problem.within, float(root))]
    cases = dict.fromkeys(tree.Relation(unknown, rounded(root, rounding), "≈") for root in kept)
    return tree.any_of(*cases) if cases else tree.NO_REAL_SOLUTION
