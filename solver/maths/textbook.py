"""Turns a SymPy expression into the tree that a textbook would print."""

from fractions import Fraction

import sympy

from solver.maths.cas import FUNCTIONS
from solver.maths.numeric import NoValue
from solver.notation import tree
from solver.notation.tree import Node

_NAMES = {function: name for name, function in FUNCTIONS.items()}
_CONSTANTS: dict[sympy.Expr, Node] = {
    sympy.pi: tree.PI,
    sympy.E: tree.E,
    sympy.I: tree.IMAGINARY,
    sympy.oo: tree.INFINITY,
    -sympy.oo: tree.Negative(tree.INFINITY),
}


def from_sympy(value: sympy.Expr) -> Node:
    """Raises `NoValue` for what has no school notation, such as erf or a piecewise result."""
    if value in _CONSTANTS:
        return _CONSTANTS[value]
    if value.is_Integer:
        return tree.integer(int(value))
    if value.is_Float:
        digits = format(float(abs(value)), ".12g")
        size = Fraction(digits)
        places = next(n for n in range(400) if 10**n % size.denominator == 0)
        number = tree.Number(size, places)
        return tree.Negative(number) if value < 0 else number
    if value.is_Symbol:
        return tree.Symbol(value.name)
    if value.is_Add:
        return _sum(value)
    if value.is_Rational or value.is_Mul or value.is_Pow or isinstance(value, sympy.exp):
        return _product(value)
    if value.func in _NAMES:
        return tree.Function(_NAMES[value.func], from_sympy(value.args[0]))
    if isinstance(value, sympy.Abs):
        return tree.Absolute(from_sympy(value.args[0]))
    if isinstance(value, sympy.factorial):
        return tree.Factorial(from_sympy(value.args[0]))
    raise NoValue(type(value).__name__)


def _sum(value: sympy.Expr) -> Node:
    """Highest power first, but 1 - x for -x + 1, and 2 + √3 and 2 + 3i with the number first."""
    ordered = value.as_ordered_terms()
    ordered.sort(key=lambda term: (term.has(sympy.I), value.is_number and not term.is_Rational))
    terms = list(map(from_sympy, ordered))
    turned = len(terms) == 2 and [isinstance(t, tree.Negative) for t in terms] == [True, False]
    return tree.add(*(reversed(terms) if turned and not value.is_number else terms))


def _product(value: sympy.Expr) -> Node:
    coefficient, rest = value.as_coeff_Mul()
    if not coefficient.is_finite:
        raise NoValue("an infinite factor")
    top, bottom = abs(coefficient).as_numer_denom()
    above = [from_sympy(top)] if top != 1 else []
    below = [from_sympy(bottom)] if bottom != 1 else []
    for factor in sorted(sympy.Mul.make_args(rest), key=_place) if rest != 1 else []:
        base, exponent = factor.as_base_exp()
        if exponent.is_Rational and exponent < 0:
            below.append(_power(base, -exponent))
        else:
            above.append(_power(base, exponent))
    beside = [above.pop()] if below and above[-1:] == [tree.IMAGINARY] else []
    node = tree.multiply(*above)
    if below:
        node = tree.multiply(tree.Quotient(node, tree.multiply(*below)), *beside)
    return tree.Negative(node) if coefficient < 0 else node


def _power(base: sympy.Expr, exponent: sympy.Expr) -> Node:
    if exponent == 1:
        return from_sympy(base)
    if exponent.is_Rational and exponent.p == 1:
        return tree.Root(from_sympy(base), int(exponent.q))
    if exponent.is_Rational and base.is_Integer and base > 0:
        return tree.Root(from_sympy(base**exponent.p), int(exponent.q))
    return tree.Power(from_sympy(base), from_sympy(exponent))


def _place(factor: sympy.Expr) -> tuple[int, object]:
    """Numbers, letters, brackets, roots, exponentials, and then functions."""
    base, exponent = factor.as_base_exp()
    if factor == sympy.I:
        rank = 7
    elif base.is_Function and base != sympy.E:
        rank = 6
    elif not exponent.is_Rational:
        rank = 5
    elif factor.is_number:
        rank = 0 if base.is_Rational else 1
    elif abs(exponent.p) == 1 and exponent.q > 1:
        rank = 4
    else:
        rank = 2 if base.is_Symbol else 3
    return rank, (not isinstance(base, sympy.sin), base.sort_key())
