"""Checks common factors and statistics against SymPy and the standard library."""

import math
import statistics
from fractions import Fraction
from functools import reduce

import sympy

from solver.answer import Check
from solver.maths import cas, numeric
from solver.maths.numeric import NoValue
from solver.notation import tree
from solver.notation.printer import latex
from solver.notation.tree import Node
from solver.topics.expressions.checks.values import is_rounded
from solver.topics.expressions.problems import FindCommon, Measure, Summarise


def check_common(problem: FindCommon, answer: Node) -> list[Check]:
    try:
        given = cas.to_sympy(answer)
    except NoValue:
        return []
    items = list(map(cas.to_sympy, problem.items))
    if all(item.is_Integer for item in items):
        passed = given == (math.lcm if problem.multiple else math.gcd)(*map(int, items))
    else:
        _, polynomials = sympy.sring(items)
        found = reduce(lambda a, b: a.lcm(b) if problem.multiple else a.gcd(b), polynomials)
        expected = found.as_expr()
        signs = (1,) if len(found) == 1 else (1, -1)  # x - 2 and 2 - x are as good as each other
        expected = -expected if found.LC < 0 else expected
        passed = any(sympy.expand(given - sign * expected) == 0 for sign in signs)
    detail = f"Euclid's algorithm {'gives' if passed else 'does not give'} ${latex(answer)}$"
    return [Check(name="recalculation", passed=bool(passed), detail=detail)]


def _fraction(value: Fraction) -> Node:
    return tree.Quotient(tree.integer(value.numerator), tree.integer(value.denominator))


def _expected(measure: Measure, data: list[Fraction], sample: bool) -> list[Node]:
    half = len(data) // 2
    lower, upper = statistics.median(data[:half]), statistics.median(data[-half:])
    variance = statistics.variance(data) if sample else statistics.pvariance(data)
    if measure is Measure.MODE:
        return list(map(_fraction, statistics.multimode(data)))
    if measure is Measure.DEVIATION:
        return [tree.Root(_fraction(variance))]
    values = {
        Measure.MEAN: statistics.mean(data),
        Measure.MEDIAN: statistics.median(data),
        Measure.RANGE: max(data) - min(data),
        Measure.LOWER_QUARTILE: lower,
        Measure.UPPER_QUARTILE: upper,
        Measure.INTERQUARTILE_RANGE: upper - lower,
        Measure.VARIANCE: variance,
    }
    return [_fraction(values[measure])]


def check_summary(problem: Summarise, answer: Node) -> list[Check]:
    data = sorted(numeric.exact(item, {}) for item in problem.data)
    expected = [v for each in problem.measures for v in _expected(each, data, problem.sample)]
    given = list(tree.options_of(answer))
    if problem.measures == (Measure.MODE,):
        given.sort(key=lambda mode: numeric.real_value(mode) or 0)

    def agrees(value: Node, claimed: Node) -> bool:
        if problem.rounding:
            return is_rounded(value, claimed, problem.rounding)
        return bool(numeric.equivalent(value, claimed))

    passed = len(given) == len(expected) and all(map(agrees, expected, given))
    detail = f"Working it out afresh {'gives' if passed else 'does not give'} ${latex(answer)}$"
    return [Check(name="recalculation", passed=passed, detail=detail)]
