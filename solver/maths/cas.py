"""The bridge to SymPy. Expressions are built node by node: no text ever reaches its parser."""

import math
from fractions import Fraction

import sympy

from solver.limits import limit_degree, limit_factorial, limit_power
from solver.maths.numeric import NoValue, recurring_value
from solver.notation import tree
from solver.notation.tree import Node

_CONSTANTS = {"pi": sympy.pi, "e": sympy.E, "i": sympy.I, "infty": sympy.oo}
FUNCTIONS = {"ln": sympy.log} | {
    prefix + name: getattr(sympy, prefix[:1] + name)
    for name in tree.TRIGONOMETRIC + tree.HYPERBOLIC
    for prefix in ("", "arc")
}


def to_sympy(node: Node) -> sympy.Expr:
    """Derivatives, integrals, limits and sums are left unevaluated."""
    parts = [to_sympy(child) for child in node.children()]
    match node:
        case tree.Number(value):
            return sympy.Rational(value.numerator, value.denominator)
        case tree.Mixed(whole, numerator, denominator):
            return whole + _divide(sympy.Integer(numerator), sympy.Integer(denominator))
        case tree.Symbol(name):
            return sympy.Symbol(name)
        case tree.Constant(name) if name in _CONSTANTS:
            return _CONSTANTS[name]
        case tree.Recurring():
            return sympy.Rational(*recurring_value(node).as_integer_ratio())
        case tree.Held(inner) | tree.Brackets(inner):
            return to_sympy(inner)
        case tree.Negative():
            return -parts[0]
        case tree.Sum():
            return sympy.Add(*parts)
        case tree.Product():
            return sympy.Mul(*parts)
        case tree.Quotient():
            return _divide(*parts)
        case tree.Power():
            return _power(*parts)
        case tree.Root(_, index):
            return _power(parts[0], sympy.Rational(1, index))
        case tree.Absolute():
            return sympy.Abs(parts[0])
        case tree.Percent():
            return parts[0] / 100
        case tree.Factorial() if parts[0].is_Integer and parts[0] >= 0:
            limit_factorial(int(parts[0]))
            return sympy.factorial(parts[0])
        case tree.Factorial() if not parts[0].is_number:
            return sympy.factorial(parts[0])
        case tree.Choose() if all(part.is_Integer and part >= 0 for part in parts):
            limit_factorial(int(parts[0]))
            return sympy.binomial(*parts)
        case tree.Degrees():
            return parts[0] * sympy.pi / 180
        case tree.Function(name):
            return _real(FUNCTIONS[name](parts[0]), parts[0])
        case tree.Log(_, base):
            below = parts[1] if base else sympy.Integer(10)
            return _divide(*(_real(sympy.log(part), part) for part in (parts[0], below)))
        case tree.Derivative(operand, _, order) if not isinstance(operand, tree.Symbol):
            return sympy.Derivative(parts[0], (parts[1], order))
        case tree.Integral():
            return sympy.Integral(parts[0], tuple(parts[1:]))
        case tree.Limit(side=side):
            return sympy.Limit(*parts, dir=side or "+-")
        case tree.Summation():
            return sympy.Sum(parts[0], tuple(parts[1:]))
    raise NoValue(type(node).__name__)


def _real(value: sympy.Expr, argument: sympy.Expr) -> sympy.Expr:
    """At school, ln(-1) and tan 90° have no value."""
    if argument.is_number and (
        value.has(sympy.zoo, sympy.nan) or not value.evalf(15, chop=True).is_extended_real
    ):
        raise NoValue("outside the function's domain")
    return value


def equal(first: sympy.Expr, second: sympy.Expr) -> bool:
    """Whether two numbers are equal: exactly if both are rational, or else to 100 digits."""
    gap = first - second
    if gap.is_Rational:
        return bool(gap == 0)
    if (gap := sympy.expand(gap)).is_Rational:
        return bool(gap == 0)
    # A real gap keeps its size as the working precision grows. Rounding error shrinks.
    coarse, fine = (abs(gap.evalf(15, maxn=digits)) for digits in (100, 300))
    return bool(fine <= coarse * 1e-20)


def sign(node: Node) -> int | None:
    """The sign of a real number, or None for anything else."""
    try:
        value = to_sympy(node)
    except NoValue:
        return None
    return -1 if value.is_negative else 1 if value.is_positive else 0 if value.is_zero else None


def plain_value(node: Node) -> int | float | None:
    """The node as a JSON number, if it is a real number that a float can hold."""
    try:
        value = to_sympy(node)
    except NoValue:
        return None
    if not value.is_number or not value.is_real:
        return None
    rounded = float(value.evalf(17))
    if not math.isfinite(rounded) or (rounded == 0 and value != 0):
        return None
    return int(value) if value.is_Integer else rounded


def _divide(top: sympy.Expr, bottom: sympy.Expr) -> sympy.Expr:
    if bottom.is_number and equal(bottom, sympy.S.Zero):
        raise NoValue("division by zero")
    return top / bottom


def _power(base: sympy.Expr, exponent: sympy.Expr) -> sympy.Expr:
    if exponent.is_Rational:
        if base.is_Rational:
            limit_power(Fraction(base.p, base.q), Fraction(exponent.p, exponent.q))
        elif base != sympy.I:
            limit_degree(exponent.p)
        if exponent.q % 2 and base.is_negative:  # at school, ∛(-8) is -2
            return sympy.S.NegativeOne**exponent.p * (-base) ** exponent
    if exponent.is_nonpositive and base.is_number and equal(base, sympy.S.Zero):
        raise NoValue("zero to a power that is not positive")
    return base**exponent
