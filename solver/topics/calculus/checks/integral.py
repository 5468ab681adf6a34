"""Checks an antiderivative by differentiating it, and a definite integral by quadrature."""

import math
from collections.abc import Callable, Collection
from functools import cache

from solver.answer import Check
from solver.notation import tree
from solver.notation.tree import Node, Symbol
from solver.topics.calculus import sampling
from solver.topics.calculus.checks import quadrature
from solver.topics.calculus.checks.claims import (
    agree,
    claims,
    denies_a_value,
    matches,
    points,
    report,
)
from solver.topics.calculus.checks.derivative import precisely, rate
from solver.topics.calculus.problems import CalculusProblem, FindAverage, Integrate
from solver.topics.calculus.sampling import Point

_CONSTANTS = {Symbol(name) for name in ("C", "c", "K", "k")}


def check_integral(problem: Integrate, answer: str) -> list[Check]:
    node = problem.integral
    if node.lower is None or node.upper is None:
        return report(
            "differentiation", _is_antiderivative(problem, answer), "Differentiating the answer"
        )
    lower, upper = node.lower, node.upper

    def value(point: Point) -> float | None:
        if isinstance(node.integrand, tree.Integral):
            return _iterated(node, point)
        return quadrature.integral_of(node.integrand, node.variable, lower, upper, point)

    return check_amount(problem, answer, value, problem.constants)


def check_average(problem: FindAverage, answer: str) -> list[Check]:
    span = problem.span
    width = sampling.number(span.upper) - sampling.number(span.lower)
    total = quadrature.integral_of(problem.function, span.variable, span.lower, span.upper, {})
    return check_amount(problem, answer, lambda point: total and total / width)


def check_amount(
    problem: CalculusProblem,
    answer: str,
    amount: Callable[[Point], float | None],
    letters: Collection[Symbol] = (),
    tolerance: float = quadrature.TOLERANCE,
) -> list[Check]:
    """`amount` is infinite or nan where it diverges."""
    known = cache(lambda values: amount(dict(values)))
    first = known(tuple(next(points(letters, letters)).items()))
    if first is not None and not math.isfinite(first):
        passed = denies_a_value(answer) or all(
            not tree.symbols(claim.node) and sampling.number(claim.node) == first
            for claim in claims(problem, answer)
        )
        return report(
            "comparison", None if letters else passed, "Comparison with a divergent integral"
        )
    if denies_a_value(answer):
        outcome = None if first is None else False
    else:
        outcome = matches(
            problem, answer, lambda at: known(tuple(at.items())), letters, tolerance, 4
        )
    return report("quadrature", outcome, "Numerical integration")


def _is_antiderivative(problem: Integrate, answer: str) -> bool | None:
    x, letters = problem.integral.variable, problem.constants | {problem.integral.variable}
    *earlier, claim = claims(problem, answer)
    arbitrary = (tree.symbols(claim.node) & _CONSTANTS) - letters
    terms = [term for term in tree.terms_of(claim.node) if term not in arbitrary]
    primitive = tree.add(*terms)
    if not tree.symbols(primitive) <= letters:
        return False
    where = points(letters, problem.constants)
    passed = agree(precisely(problem.integral.integrand), rate(precisely(primitive), x), where)
    # Without its constant, an antiderivative is neither wrong nor the whole answer.
    return None if passed and (earlier or not arbitrary) else passed


def _iterated(whole: tree.Integral, point: Point) -> float | None:
    layers = []
    inner: Node = whole
    while isinstance(inner, tree.Integral) and inner.lower and inner.upper:
        layers.append((inner.variable.name, inner.lower, inner.upper))
        inner = inner.integrand
    f = sampling.function(inner)

    def total(depth: int, at: Point, count: int) -> float:
        if depth == len(layers):
            if (value := f(at)) is None:
                raise ArithmeticError
            return float(value)
        name, lower, upper = layers[depth]
        bounds = sampling.number(lower, at), sampling.number(upper, at)
        return sampling.gauss(lambda t: total(depth + 1, {**at, name: t}, count), *bounds, count)

    fixed, last = {name: float(value) for name, value in point.items()}, math.inf
    for count in (20, 28, 48, 100, 160) if len(layers) == 2 else (14, 18, 26, 36):
        value = total(0, fixed, count)
        if abs(value - last) < 1e-9 * (abs(value) + 1e-3):
            return value
        last = value
    return None
