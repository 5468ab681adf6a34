"""Finds every possible zero of an algebraic expression exactly, with resultants."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from typing import Any

import sympy
from sympy import QQ
from sympy.polys.rings import PolyRing

from solver.limits import limit_degree
from solver.maths import cas
from solver.maths.numeric import NoValue, Value, mp
from solver.notation import tree
from solver.notation.tree import Node

Polynomial = Any  # SymPy's sparse polynomials have no types
_MOST_RADICALS, _LARGEST_INDEX, _MOST_BARS = 4, 12, 5


class NotAlgebraic(Exception):
    """The expression has π, a function or an unknown exponent in it, or too many roots."""


@cache
def _ring(size: int) -> PolyRing:
    """Letters count down, so that a resultant lands in the next smaller ring."""
    return PolyRing([f"g{index}" for index in reversed(range(size))], QQ)


def numerator(node: Node, letters: Sequence[Node]) -> Polynomial:
    """A polynomial in these letters that is zero wherever the expression is."""
    radicals = list(dict.fromkeys(part for part in _leaves_up(node) if _radical(part)))[::-1]
    if len(radicals) > _MOST_RADICALS:
        raise NotAlgebraic
    ring = _ring(len(radicals) + len(letters))
    names = dict(zip([*radicals, *letters], ring.gens, strict=True))
    result = _fraction(node, names, ring)[0]
    for part in radicals:
        base, power = _radical(part) or (part, Fraction(1))
        top, bottom = _fraction(base, names, ring)[:: 1 if power > 0 else -1]
        size = abs(power.numerator)
        meaning = (names[part] ** power.denominator * bottom**size - top**size).set_ring(
            result.ring
        )
        # A resultant eliminates the ring's first letter, and an outer root comes before an inner.
        result = result.resultant(meaning)
    if radicals and not result:
        raise NotAlgebraic
    return result


def _leaves_up(node: Node) -> Iterator[Node]:
    for child in node.children():
        yield from _leaves_up(child)
    yield node


def _radical(node: Node) -> tuple[Node, Fraction] | None:
    match node:
        case tree.Root(radicand, index):
            found = radicand, Fraction(1, index)
        case tree.Power(base, exponent) if tree.as_integer(exponent) is None:
            found = base, _rational(exponent)
        case _:
            return None
    if max(found[1].denominator, abs(found[1].numerator)) > _LARGEST_INDEX:
        raise NotAlgebraic
    return found


def _rational(node: Node) -> Fraction:
    try:
        value = cas.to_sympy(node)
    except NoValue:
        raise NotAlgebraic from None
    if not value.is_Rational:
        raise NotAlgebraic
    return Fraction(value.p, value.q)


def _fraction(
    node: Node, names: dict[Node, Polynomial], ring: PolyRing
) -> tuple[Polynomial, Polynomial]:
    if isinstance(node, tree.Symbol | tree.Root | tree.Power) and node in names:
        return names[node], ring.one
    match node:
        case tree.Number(value):
            return ring(QQ(*value.as_integer_ratio())), ring.one
        case tree.Negative(operand):
            top, bottom = _fraction(operand, names, ring)
            return -top, bottom
        case tree.Sum(parts) | tree.Product(parts):
            top, bottom = _fraction(parts[0], names, ring)
            for part in parts[1:]:
                above, below = _fraction(part, names, ring)
                top = top * below + above * bottom if isinstance(node, tree.Sum) else top * above
                bottom *= below
            return top, bottom
        case tree.Quotient(first, second):
            (a, b), (c, d) = _fraction(first, names, ring), _fraction(second, names, ring)
            return a * d, b * c
        case tree.Power(base, exponent) if power := tree.as_integer(exponent):
            if tree.symbols(base):
                limit_degree(power)
                top, bottom = _fraction(base, names, ring)[:: 1 if power > 0 else -1]
                return top ** abs(power), bottom ** abs(power)
    return ring(QQ(*_rational(node).as_integer_ratio())), ring.one


def linear_coefficients(node: Node, letters: Sequence[Node]) -> list[Any] | None:
    """Those of each letter and then the constant, if it is linear with rational coefficients."""
    ring = _ring(len(letters))
    try:
        top, bottom = _fraction(node, dict(zip(letters, ring.gens, strict=True)), ring)
    except NotAlgebraic:
        return None
    if not top.is_linear or not bottom.is_ground:
        return None
    return [*map(top.coeff, ring.gens), top.const()]


def possible_zeros(node: Node, unknown: Node) -> list[Value]:
    """Every isolated real zero is among these, and so is each end of a stretch of zeros."""
    bars = [p for p in _leaves_up(node) if isinstance(p, tree.Absolute) and tree.symbols(p)]
    if len(set(bars)) > _MOST_BARS:
        raise NotAlgebraic
    if not bars:
        return real_zeros(numerator(node, [unknown]))
    inside = bars[0].operand
    cases = (tree.substitute(node, bars[0], part) for part in (inside, tree.Negative(inside)))
    return [zero for case in (inside, *cases) for zero in possible_zeros(case, unknown)]


def real_zeros(polynomial: Polynomial) -> list[Value]:
    """Of a polynomial in one letter, to the evaluator's precision."""
    if polynomial.is_ground:
        return []
    if polynomial.degree() > 2:
        factors = [factor for factor, _ in polynomial.factor_list()[1]]
        return [zero for f in factors for zero in (real_zeros if f.degree() < 3 else _isolated)(f)]
    a, b, c = [QQ(0), *polynomial.to_dense()][-3:]
    if not a:
        return [_number(-c / b)]
    if (square := b * b - 4 * a * c) < 0:
        return []
    # The root that needs no subtraction keeps its digits, and the other follows from it.
    large = -(_number(b) + mp.sqrt(_number(square)) * (1 if b >= 0 else -1)) / 2
    return [large / _number(a), _number(c) / large] if square else [large / _number(a)]


def _isolated(factor: Polynomial) -> list[Value]:
    dense = sympy.Poly(factor.to_dense(), sympy.Dummy(), domain=QQ)
    intervals = dense.intervals(eps=sympy.Rational(1, 10**60), fast=True, sqf=True)
    return [_number(low) for low, _ in intervals]


def _number(rational: Any) -> Value:
    return mp.mpf(int(rational.numerator)) / int(rational.denominator)
