"""Checks a discriminant against the graph of its quadratic."""

from solver.answer import Check
from solver.maths import numeric
from solver.maths.numeric import NoValue, real_value
from solver.notation import tree
from solver.notation.tree import Node
from solver.topics.equations.checks.roots import real_roots
from solver.topics.equations.problems import NATURES, Discriminant


def check_discriminant(problem: Discriminant, answer: Node) -> list[Check]:
    equation, unknown = problem.equation, problem.unknown
    if problem.nature:
        if answer not in NATURES:
            return []
        count = len(real_roots(equation, unknown))
        detail = f"The graph meets the axis at {count} point{'s' * (count != 1)}"
        return [Check(name="root_count", passed=answer == NATURES[count], detail=detail)]
    if real_value(answer) is None:
        return []
    difference = tree.add(equation.left, tree.Negative(equation.right))
    try:
        before, middle, after = (numeric.evaluate(difference, {unknown: x}) for x in (-1, 0, 1))
        a = (before + after) / 2 - middle
        lowest = numeric.evaluate(difference, {unknown: (before - after) / (4 * a)})
    except (NoValue, ZeroDivisionError):
        return []
    passed = numeric.close(-4 * a * lowest, numeric.evaluate(answer))
    return [
        Check(
            name="vertex",
            passed=passed,
            detail="The discriminant is $-4a$ times the height of the vertex",
        )
    ]
