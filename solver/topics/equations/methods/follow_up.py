"""Solves the equations, and then makes what is asked for from their solutions."""

import sympy

from solver.errors import Unsolved
from solver.maths import cas
from solver.maths.numeric import real_value
from solver.maths.rule import Rewrite, rule
from solver.maths.working import Working
from solver.notation import tree
from solver.notation.printer import inline
from solver.notation.tree import Node
from solver.topics.equations.problems import OfRoots, UseSolutions, listed
from solver.topics.equations.relations import is_polynomial
from solver.topics.equations.solving import roots_of, solve_for, solve_system
from solver.topics.equations.values import in_order, sign
from solver.topics.expressions.methods.express import express
from solver.topics.expressions.problems import Express


@rule("Look again at what the question asks for.")
def use_solutions(line: Node, text: str, result: Node) -> Rewrite:
    """x = 2 or x = 5 → 2 + 5"""
    return Rewrite(result, text)


def find_from_solutions(problem: UseSolutions) -> Working:
    alone = len(problem.unknowns) == 1
    working = (
        solve_for(problem.equations[0], problem.unknowns[0], problem.within)
        if alone
        else solve_system(problem.equations, problem.unknowns)
    )
    roots = roots_of(working.line)
    points = [(root,) if alone else tuple(root.children()) for root in roots]
    if not points or any(real_value(value) is None for point in points for value in point):
        raise Unsolved("That does not give the letters real values to go on from.", understood=0.9)
    if isinstance(problem.wanted, OfRoots):
        _from_roots(working, problem, problem.wanted, in_order(roots))
        return working
    values: list[Node] = []
    for point in points:
        pairs = tuple(zip(problem.unknowns, point, strict=True))
        case = express(Express(problem.wanted, values=pairs))
        if len(points) == 1:
            working.extend(case)
        else:
            facts = listed([tree.Relation(*pair) for pair in pairs])
            text = f"Work out {inline(problem.wanted)} when {facts}."
            working.summarise("evaluate", text, "Use each solution in turn.", case.line, [case])
        if real_value(working.line) is None:
            raise Unsolved("That has no exact real value at a solution.", understood=0.9)
        if all(sign(tree.Sum((working.line, tree.Negative(value)))) for value in values):
            values.append(working.line)
    if len(points) > 1:
        text = "Each solution gives a value." if values[1:] else "Every solution gives this value."
        line = tree.AnyOf(tuple(values)) if values[1:] else values[0]
        working.apply(use_solutions, text, line)
    return working


def _from_roots(
    working: Working, problem: UseSolutions, wanted: OfRoots, roots: list[Node]
) -> None:
    (equation,), (unknown,) = problem.equations, problem.unknowns
    if wanted in (OfRoots.LARGEST, OfRoots.SMALLEST):
        root = roots[-1 if wanted is OfRoots.LARGEST else 0]
        working.apply(use_solutions, f"Take {wanted}.", tree.Relation(unknown, root))
        return
    gap = cas.to_sympy(equation.left) - cas.to_sympy(equation.right)
    counts_differ = is_polynomial(equation, unknown) and sympy.degree(gap) != len(roots)
    if counts_differ or len(roots) < 2:
        raise Unsolved("I can do that only when the solutions are real and all different.")
    line = tree.Sum(tuple(roots)) if wanted is OfRoots.SUM else tree.Product(tuple(roots))
    working.apply(use_solutions, f"Write down {wanted}.", line)
    working.extend(express(Express(line)))
