"""Tries given values in an equation, an inequality or a system."""

from solver.maths.working import Working
from solver.topics.equations.problems import TrySolution
from solver.topics.equations.rules import candidates, systems
from solver.topics.expressions.methods.simplify import changes


def try_solution(problem: TrySolution) -> Working:
    working = Working(problem.claim)
    filled = systems.filled(problem.claim, problem.values)
    working.apply(candidates.substitute_values, problem.values, filled)
    working.fold("simplify_sides", "Work out each side.", changes(filled))
    working.apply(candidates.true_or_false, filled)
    return working
