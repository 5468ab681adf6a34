"""Works out the discriminant, and what it says about the solutions."""

from solver.errors import Unsolved
from solver.maths.working import Working
from solver.topics.equations.expansion import gap
from solver.topics.equations.problems import Discriminant
from solver.topics.equations.relations import is_polynomial
from solver.topics.equations.rules import factors, quadratics
from solver.topics.expressions.methods.simplify import changes


def find_discriminant(problem: Discriminant) -> Working:
    equation, unknown = problem.equation, problem.unknown
    if (
        not is_polynomial(equation, unknown)
        or max((t.degree(unknown) for t in gap(equation)), default=0) != 2
    ):
        raise Unsolved("I can find a discriminant only for a quadratic.")
    working = Working(equation)
    working.apply(factors.get_zero_on_right, unknown)
    working.apply(quadratics.write_discriminant, unknown)
    working.fold("evaluate_discriminant", "Work it out.", changes(working.line))
    if problem.nature:
        working.apply(quadratics.nature_of_roots)
    return working
