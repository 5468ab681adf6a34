"""Solves a quadratic equation by the method asked for, or else by the shortest."""

import math
from fractions import Fraction

from solver.maths.terms import Term, as_rational, as_terms, square_root
from solver.maths.working import Working
from solver.notation import tree
from solver.notation.tree import Node
from solver.topics.equations.methods.linear import (
    isolate,
    remove_coefficient,
    remove_term,
    sides,
    solve_each,
)
from solver.topics.equations.problems import Method, NumberSet, SolveEquation
from solver.topics.equations.rules import balancing, factors, quadratics
from solver.topics.equations.rules.balancing import split_coefficient
from solver.topics.equations.rules.quadratics import Quadratic
from solver.topics.expressions.methods.simplify import apply_and_tidy, changes, simplified


def solve_as_written(working: Working, problem: SolveEquation) -> bool:
    """Use a product or a square that is already there, rather than multiply it out."""
    for flipped in (False, True):
        left, right = working.line.children()[:: -1 if flipped else 1]
        if problem.quadratic_method in (None, Method.FACTORING) and _is_factored(
            left, right, problem
        ):
            if flipped:
                working.apply(balancing.swap_sides)
            working.apply(factors.zero_product, problem.unknown)
            solve_each(working, problem.unknown)
            return True
        if problem.quadratic_method in (None, Method.SQUARE_ROOTS) and _has_one_square(
            left, right, problem
        ):
            if flipped:
                working.apply(balancing.swap_sides)
            _isolate_square(working)
            _take_square_roots(working, problem)
            return True
    return False


def solve_quadratic(working: Working, problem: SolveEquation) -> None:
    """Finish a tidy equation of degree two."""
    unknown, method = problem.unknown, problem.quadratic_method
    if not any(term.degree(unknown) == 2 for term in sides(working.line)[0]):
        working.apply(balancing.swap_sides)
    a, b, _ = _coefficients(working, unknown)
    if method is Method.SQUARE_ROOTS and b:
        working.remark("To take square roots, first complete the square.")
    if method in (Method.COMPLETING_THE_SQUARE, Method.SQUARE_ROOTS) or (not method and not b):
        _complete_the_square(working, unknown, a, b)
        _take_square_roots(working, problem)
        return
    quadratic = _standard_form(working, unknown)
    if method is not Method.FORMULA and working.apply(quadratics.factor_quadratic, quadratic):
        working.apply(factors.zero_product, problem.unknown)
        solve_each(working, unknown)
        return
    if method is Method.FACTORING:
        working.remark("This does not factor over the whole numbers, so use the formula instead.")
    _use_formula(working, problem, quadratic)


def _gap(working: Working) -> list[Term]:
    left, right = sides(working.line)
    return left + [-term for term in right]


def _coefficients(working: Working, unknown: Node) -> list[Fraction]:
    terms = _gap(working)
    return [
        sum((t.coefficient for t in terms if t.degree(unknown) == power), Fraction())
        for power in (2, 1, 0)
    ]


def _linear_parts(node: Node, unknown: Node) -> tuple[Fraction, Fraction] | None:
    """The p and q of a bracket that is written as px + q."""
    terms = as_terms(tree.terms_of(node)) or []
    parts = {term.factors: term.coefficient for term in terms}
    slope, constant = parts.pop(((unknown, 1),), None), parts.pop((), Fraction())
    return (slope, constant) if slope and not parts and simplified(node) == node else None


def _is_factored(left: Node, right: Node, problem: SolveEquation) -> bool:
    number, parts = split_coefficient(left)
    linear = all(_linear_parts(part, problem.unknown) for part in parts)
    return right == tree.ZERO and len(parts) > 1 and linear and number.coefficient != 0


def _has_one_square(left: Node, right: Node, problem: SolveEquation) -> bool:
    """Whether the equation is written as k(px + q)² + m = n."""
    others = [term for term in tree.terms_of(left) if as_rational(term) is None]
    if len(others) != 1 or as_rational(right) is None:
        return False
    match split_coefficient(others[0]):
        case number, (tree.Power(tree.Sum() as base, tree.TWO),) if number.coefficient:
            return _linear_parts(base, problem.unknown) is not None
    return False


def _isolate_square(working: Working) -> None:
    square = next(
        part
        for part in tree.walk(working.line)
        if isinstance(part, tree.Power) and tree.symbols(part)
    )
    isolate(working, square)


def _complete_the_square(working: Working, unknown: Node, a: Fraction, b: Fraction) -> None:
    for term in sides(working.line)[1]:
        if term.degree(unknown):
            remove_term(working, term)
    for term in sides(working.line)[0]:
        if not term.degree(unknown):
            remove_term(working, term)
    decimal = any(term.decimal for term in sides(working.line)[0])
    remove_coefficient(working, Term(a, decimal=decimal))
    if b:
        working.apply(quadratics.complete_the_square, b / a)
        working.apply(quadratics.write_as_square, unknown, b / a)


def _take_square_roots(working: Working, problem: SolveEquation) -> None:
    """Finish (px + q)² = n."""
    square, right = working.line.children()
    base, value = square.children()[0], as_rational(right) or Fraction()
    if value < 0 and not _goes_complex(working, problem):
        return
    working.apply(quadratics.square_root_both_sides, base, value)
    root = square_root(value)
    if not root.factors and base != problem.unknown:
        if value:
            working.apply(quadratics.split_signs)
        solve_each(working, problem.unknown)
    elif root.factors and (parts := _linear_parts(base, problem.unknown)):
        slope, constant = parts
        centre, spread = Term(-constant / slope), root * Term(1 / abs(slope))
        working.apply(quadratics.isolate_unknown, problem.unknown, centre, spread)


def _standard_form(working: Working, unknown: Node) -> Quadratic:
    """Reach ax² + bx + c = 0, with a > 0 and whole coefficients that have no common factor."""
    right = sides(working.line)[1]
    if len(right) == 1:
        remove_term(working, right[0])
    elif right:
        apply_and_tidy(working, balancing.move_everything_left)
    coefficients = _coefficients(working, unknown)
    denominator = math.lcm(*(number.denominator for number in coefficients))
    common = Fraction(math.gcd(*(number.numerator for number in coefficients)), denominator)
    common *= 1 if coefficients[0] > 0 else -1
    remove_coefficient(working, Term(common))
    quadratic = Quadratic(unknown, *(int(number / common) for number in coefficients))
    working.apply(quadratics.standard_form, quadratic)
    return quadratic


def _use_formula(working: Working, problem: SolveEquation, quadratic: Quadratic) -> None:
    working.apply(quadratics.quadratic_formula, quadratic)
    working.apply(quadratics.evaluate_discriminant, quadratic)
    if quadratic.discriminant < 0 and not _goes_complex(working, problem):
        return
    working.apply(quadratics.simplify_discriminant_root, quadratic)
    if quadratic.discriminant and quadratic.rational_roots():
        working.apply(quadratics.split_signs)
        working.fold("simplify_roots", "Work out each root.", changes(working.line))
    else:
        working.apply(quadratics.reduce_roots, quadratic)


def _goes_complex(working: Working, problem: SolveEquation) -> bool:
    """Whether to carry on when there is no real root. If not, this writes the last step."""
    if problem.numbers is NumberSet.REAL:
        working.apply(quadratics.negative_square)
        return False
    if problem.numbers is None:
        working.guesses.append("It has no real solution, so I allowed complex numbers.")
    working.concepts.append("complex numbers")
    return True
