"""Finds the fraction or surd behind a value, and works with a formula that a question gives."""

import math
from contextlib import suppress
from fractions import Fraction
from itertools import chain

import sympy

from solver.maths import cas, numeric
from solver.notation import tree
from solver.notation.printer import latex
from solver.notation.tree import Node
from solver.topics.school.functions.geometry import bold, coordinates
from solver.topics.school.functions.writing import column, frac, terms
from solver.topics.school.numbers import Number, Written, joined, written

__all__ = [
    "as_list", "either", "exact_point", "exactly", "formula_at", "formula_by_algebra",
    "formula_with", "letter_of", "polynomial_between", "real_roots", "sum_of_multiples",
    "vector_in", "whole_multiplier",
]  # fmt: skip

_LARGEST_DENOMINATOR = 20_000
_LARGEST_SQUARE = 10**7


def as_fraction(value: Number) -> Fraction | None:
    """None for a root or a sine, which is held as a fraction with a vast denominator."""
    if Fraction(value).denominator < 10**9:
        return Fraction(value)
    near = Fraction(value).limit_denominator(_LARGEST_DENOMINATOR)
    # Fractions crowd so closely that, with enough figures, one of them fits any root by chance.
    is_short = abs(near.numerator) * near.denominator < 10**9
    return near if is_short and math.isclose(near, value, rel_tol=2e-13) else None


def as_surd(value: Number) -> Written | None:
    square = (Fraction(value) ** 2).limit_denominator(1000)
    whole = square.numerator * square.denominator
    if not (0 < whole < _LARGEST_SQUARE and math.isclose(square, value**2, rel_tol=1e-12)):
        return None
    out = max(n for n in range(1, math.isqrt(whole) + 1) if whole % (n * n) == 0)
    top, bottom = Fraction(out, square.denominator).as_integer_ratio()
    sign, front, root = "-" * (value < 0), top if top > 1 else "", whole // out**2
    plain, typeset = f"{front}√{root}", rf"{front}\sqrt{{{root}}}"
    if bottom > 1:
        plain, typeset = f"{plain}/{bottom}", rf"\frac{{{typeset}}}{{{bottom}}}"
    return Written(sign + plain, sign + typeset)


def exactly(value: Number) -> Written:
    """A short decimal, a fraction or a surd, and only failing those a decimal cut short."""
    if value * 1000 % 1 == 0:
        return written(value)
    fraction = as_fraction(value)
    return frac(fraction) if fraction is not None else as_surd(value) or written(value)


def exact_point(point: list[Number]) -> Written:
    return coordinates([*map(exactly, point)])  # type: ignore[list-item]


def vector_in(basis: str, vector: list[Number]) -> Written:
    """`basis` is "point", "column", or a letter for each component, such as "ij" or "ab"."""
    sizes = [*map(exactly, vector)]
    if basis in ("point", "column"):
        return exact_point(vector) if basis == "point" else column(*sizes)
    sizes = [frac(part) if (part := as_fraction(n)) is not None else exactly(n) for n in vector]
    return terms(*chain.from_iterable(zip(sizes, map(bold, basis), strict=False)))


def sum_of_multiples(multipliers: list[Written], items: list[Written]) -> Written:
    return terms(*chain.from_iterable(zip(multipliers, items, strict=True)))


def whole_multiplier(values: list[Number]) -> int:
    """The least that clears their fractions."""
    return math.lcm(*(value.denominator for value in values))


def formula_at(formula: Node, letters: list[str], values: list[Number]) -> Number | float:
    at = {tree.Symbol(name): Fraction(value) for name, value in zip(letters, values, strict=True)}
    with suppress(numeric.NoValue):
        return numeric.exact(formula, at)
    if (rough := numeric.real_value(formula, at)) is None:
        raise ValueError("The formula has no value there.")
    return rough


def formula_by_algebra(formula: Node, letters: list[str], values: list[Number]) -> float:
    """The same as `formula_at`, by another route."""
    found = cas.to_sympy(formula)
    at = dict(zip(letters, map(sympy.Rational, values), strict=True))
    return float(found.subs({letter: at[str(letter)] for letter in found.free_symbols}))


def polynomial_between(left: Node, right: Node) -> list[Number]:
    """What is 0 when the two are equal, with no fractions and its first coefficient positive."""
    top = sympy.numer(sympy.cancel(cas.to_sympy(left) - cas.to_sympy(right)))
    if len(top.free_symbols) != 1 or not top.is_polynomial(*top.free_symbols):
        raise ValueError("That is not a polynomial in one letter.")
    found = sympy.Poly(top, *top.free_symbols).primitive()[1].all_coeffs()
    if len(found) > 3 or not all(each.is_Integer for each in found):
        raise ValueError("That is neither linear nor quadratic.")
    return [int(each * sympy.sign(found[0])) for each in found]


def real_roots(polynomial: list[Number]) -> list[Number | float]:
    roots = sorted(set(sympy.Poly(polynomial, sympy.Symbol("x")).real_roots()))
    return [Fraction(root.p, root.q) if root.is_Rational else float(root) for root in roots]


def as_list(value: list[Number] | Number) -> list[Number]:
    return value if isinstance(value, list) else [value]


def letter_of(name: str) -> Written:
    return Written(name, latex(tree.Symbol(name)))


def either(letter: str, values: list[Number]) -> Written:
    options = [joined([letter_of(letter), exactly(value)], " = ") for value in values]
    return joined(options, " or ", r" \text{ or } ")


def formula_with(formula: Node, letters: list[str], values: list[Number]) -> Written:
    """With each value in place of its letter."""
    for name, value in zip(letters, values, strict=True):
        number = _as_node(abs(Fraction(value)))
        number = tree.negate(number) if value < 0 else number
        formula = tree.substitute(formula, tree.Symbol(name), number)
    return Written(latex(formula), latex(formula))


def _as_node(size: Number) -> Node:
    for places in range(9):
        if size * 10**places % 1 == 0:
            return tree.Number(Fraction(size), places)
    if size.denominator > 10**9 and size > Fraction(1, 1000):  # a root's value, and no fraction
        return tree.Number(round(Fraction(size), 6), 6)
    return tree.Quotient(tree.integer(size.numerator), tree.integer(size.denominator))
