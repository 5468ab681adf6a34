"""Finds the fraction or surd behind a value, and works with a formula that a question gives."""

import math
from fractions import Fraction

from solver.maths import numeric
from solver.notation import tree
from solver.notation.printer import latex
from solver.notation.tree import Node
from solver.topics.school.functions.geometry import coordinates
from solver.topics.school.functions.writing import frac
from solver.topics.school.numbers import Number, Written, written

__all__ = ["exact_point", "exactly", "formula_at", "formula_with"]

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


def formula_at(formula: Node, letters: list[str], values: list[Number]) -> Number | float:
    at = {tree.Symbol(name): Fraction(value) for name, value in zip(letters, values, strict=True)}
    if (rough := numeric.real_value(formula, at)) is None:
        raise ValueError("The formula has no value there.")
    is_rational = not any(
        isinstance(part, tree.Root | tree.Function | tree.Log | tree.Constant | tree.Absolute)
        or (isinstance(part, tree.Power) and numeric.evaluate(part.exponent, at) % 1)
        for part in tree.walk(formula)
    )
    return numeric.exact(formula, at) if is_rational else rough


def formula_with(formula: Node, letters: list[str], values: list[Number]) -> Written:
    """With each value in place of its letter."""
    for name, value in zip(letters, values, strict=True):
        number = _as_node(abs(value))
        number = tree.negate(number) if value < 0 else number
        formula = tree.substitute(formula, tree.Symbol(name), number)
    return Written(latex(formula), latex(formula))


def _as_node(size: Number) -> Node:
    for places in range(9):
        if size * 10**places % 1 == 0:
            return tree.Number(Fraction(size), places)
    return tree.Quotient(tree.integer(size.numerator), tree.integer(size.denominator))
