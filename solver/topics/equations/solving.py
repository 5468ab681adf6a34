"""What other topics may call. Each raises `Unsolved` where it knows no way."""

from collections.abc import Sequence

from solver.errors import Unsolved
from solver.maths.working import Working
from solver.notation import tree
from solver.notation.tree import Node
from solver.topics.equations.methods import inequality, system
from solver.topics.equations.methods.equation import solve_equation
from solver.topics.equations.problems import NumberSet, SolveEquation, SolveInequality, SolveSystem
from solver.topics.equations.relations import cases_of


def solve_for(
    equation: tree.Relation, unknown: tree.Symbol, within: tree.Interval | None = None
) -> Working:
    """The real solutions. Other letters are constants, so this also rearranges a formula."""
    return solve_equation(SolveEquation(equation, unknown, numbers=NumberSet.REAL, within=within))


def roots_of(line: Node) -> list[Node]:
    """The values in the last line of `solve_for`, or the tuples in that of `solve_system`."""
    if line in (tree.NO_SOLUTION, tree.NO_REAL_SOLUTION):
        return []
    cases = cases_of(line)
    if not all(isinstance(case, tree.Relation) and case.sign == "=" for case in cases):
        raise Unsolved("I can't list the solutions: there are infinitely many.")
    return [case.children()[1] for case in cases]


def solve_inequality(
    statement: Node, unknown: tree.Symbol, *, as_intervals: bool = False
) -> Working:
    """One inequality, a chain, or several in an `AllOf` or an `AnyOf`."""
    return inequality.solve_inequality(SolveInequality(statement, unknown, as_intervals))


def solve_system(equations: Sequence[tree.Relation], unknowns: Sequence[tree.Symbol]) -> Working:
    """The last line is (x, y) = (1, 2)."""
    return system.solve_system(SolveSystem(tuple(equations), tuple(unknowns)))
