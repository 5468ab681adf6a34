"""Chooses how to solve a polynomial equation."""

from solver.errors import Unsolved
from solver.maths.working import Working
from solver.notation import tree
from solver.notation.tree import Node
from solver.topics.equations import expansion
from solver.topics.equations.expansion import gap, hold, release
from solver.topics.equations.methods.linear import isolate, tidy
from solver.topics.equations.methods.quadratic import solve_as_written, solve_quadratic
from solver.topics.equations.problems import Method, NumberSet, SolveEquation
from solver.topics.equations.relations import has
from solver.topics.equations.rules import factors, quadratics, radicals
from solver.topics.equations.values import sign


def finish_linear_or_quadratic(working: Working, problem: SolveEquation) -> bool:
    """Solve it if it is linear, or quadratic with rational coefficients."""
    unknown, terms = problem.unknown, gap(working.line)
    degree = max((term.degree(unknown) for term in terms), default=0)
    if degree < 2:
        working.concepts.append("linear equations")
        isolate(working, unknown)
        return True
    if degree > 2 or any(base != unknown for term in terms for base, _ in term.factors):
        return False
    working.concepts.append("quadratic equations")
    working.line = hold(working.line)
    if not solve_as_written(working, problem):
        tidy(working)
        solve_quadratic(working, problem)
    working.line = release(working.line)
    return True


def undo_lone_power(working: Working, problem: SolveEquation) -> bool:
    """Take a root, when the unknown is in one power and nowhere else."""
    unknown = problem.unknown
    if problem.numbers is NumberSet.COMPLEX or problem.method is Method.FACTORING:
        return False
    if not (power := _lone_power(working.line, unknown)):
        if len(degrees := {term.degree(unknown) for term in gap(working.line)} - {0}) > 1:
            return False
        tidy(working)
        power = tree.Power(unknown, tree.integer(degrees.pop()))
        if not _only_as(working.line, power, unknown):
            working.apply(factors.get_zero_on_right, unknown)
    index = tree.as_integer(power.exponent) or 0
    isolate(working, power)
    if problem.numbers is None and (index > 2 or sign(working.line.children()[1]) == -1):
        working.guesses.append("I gave only the real solutions.")
    return working.apply(radicals.root_both_sides, index)


def undo_power_of(working: Working, part: Node, index: int) -> bool:
    """4sin²x = 1: isolate the power and take its root."""
    tidy(working)
    power = tree.Power(part, tree.integer(index))
    if not _only_as(working.line, power, part):
        return False
    isolate(working, power)
    return working.apply(radicals.root_both_sides, index)


def factor(working: Working, unknown: Node) -> bool:
    """Write the equation as a product that is zero, if it can be."""
    if not factors.factor_fully.rewrite(_zeroed(working.line), unknown):
        return False
    tidy(working)
    working.apply(factors.get_zero_on_right, unknown)
    if not working.apply(factors.take_out_common_factor, unknown):
        if working.apply(factors.group_terms, unknown):
            working.apply(factors.take_out_bracket, unknown)
        elif _degree(working.line, unknown) < 3 or not working.apply(
            factors.divide_out_root, unknown
        ):
            working.apply(factors.factor_fully, unknown)
    return True


def try_roots(working: Working, unknown: Node) -> bool:
    """Divide out a rational root, where the polynomial has one besides zero."""
    has_constant = any(not term.factors for term in gap(working.line))
    if not has_constant or not factors.divide_out_root.rewrite(working.line, unknown):
        return False
    tidy(working)
    working.apply(factors.get_zero_on_right, unknown)
    return working.apply(factors.divide_out_root, unknown)


def use_general_formula(working: Working, problem: SolveEquation) -> None:
    """The last resort: a quadratic whose coefficients have roots or letters in them."""
    unknown = problem.unknown
    if _degree(working.line, unknown) > 2:
        raise NoExactRoots(
            "I can't find the exact solutions of this equation. Ask for them to a number of "
            "decimal places."
        )
    tidy(working)
    working.apply(factors.get_zero_on_right, unknown)
    working.apply(quadratics.general_formula, unknown)


class NoExactRoots(Unsolved):
    """The polynomial does not factor into linear and quadratic parts."""


def _degree(line: Node, unknown: Node) -> int:
    return max(term.degree(unknown) for term in gap(line))


def _zeroed(line: Node) -> Node:
    return tree.Relation(expansion.written(gap(line)), tree.ZERO)


def _only_as(line: Node, power: Node, unknown: Node) -> bool:
    return not has(tree.substitute(line, power, tree.ONE), unknown)


def _lone_power(line: Node, unknown: Node) -> tree.Power | None:
    powers = (
        part for part in tree.walk(line) if isinstance(part, tree.Power) and has(part, unknown)
    )
    if (power := next(powers, None)) and _only_as(line, power, unknown):
        held = gap(tree.substitute(line, power, tree.Held(power)))
        if max((expansion.degree(term, power) for term in held), default=0) == 1:
            return power
    return None
