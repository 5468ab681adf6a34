"""Has SymPy derive again what a line of calculus claims, and find an equation's roots."""

import sympy

from solver.errors import TooLarge
from solver.maths import cas
from solver.maths.numeric import NoValue
from solver.notation import tree
from solver.notation.tree import Node

_POINTS = (0.37, 1.21, 2.63)
_TOLERANCE = 0.006


def has_calculus(side: Node) -> bool:
    kinds = tree.Derivative | tree.Integral | tree.Evaluated
    return any(isinstance(part, kinds) for part in tree.walk(side))


def agrees(left: Node, right: Node) -> bool | None:
    """None where a side is only a name, as in A = ∫…, or cannot be evaluated."""
    if isinstance(left, tree.Symbol) or isinstance(right, tree.Symbol):
        return None
    try:
        sides = [cas.to_sympy(tree.transform(side, between_bounds)) for side in (left, right)]
    except NoValue:
        return None
    indefinite = [i for side in sides for i in side.atoms(sympy.Integral) if len(i.limits[0]) == 1]
    if indefinite:
        sides = [side.diff(indefinite[0].variables[0]) for side in sides]
    if not sides[1].free_symbols <= sides[0].free_symbols:  # after a substitution, say
        return None
    sides = [side.replace(lambda e: e.is_Derivative, lambda e: e.doit()) for side in sides]
    letters = sorted(sides[0].free_symbols, key=str)
    for point in _POINTS if letters else _POINTS[:1]:
        values = {letter: point + place / 7 for place, letter in enumerate(letters)}
        first, second = (side.subs(values).evalf(10) for side in sides)
        if not (first.is_Number and second.is_Number and first.is_finite and second.is_finite):
            return None
        if abs(first - second) > _TOLERANCE * max(abs(first), abs(second), 1e-6):
            return False
    return True


def between_bounds(node: Node) -> Node:
    if not (isinstance(node, tree.Evaluated) and len(letters := tree.symbols(node.operand)) == 1):
        return node
    (letter,) = letters
    upper, lower = (tree.substitute(node.operand, letter, at) for at in (node.upper, node.lower))
    return tree.Sum((upper, tree.Negative(lower)))


def real_roots(left: Node, right: Node, letter: tree.Symbol) -> list[float]:
    """Of a polynomial equation. Any other has none that we know of."""
    try:
        gap = cas.to_sympy(left) - cas.to_sympy(right)
        polynomial = sympy.Poly(gap, cas.to_sympy(letter), domain="QQ")
    except (NoValue, TooLarge, sympy.polys.polyerrors.BasePolynomialError):
        return []
    return [] if polynomial.is_zero else [float(root) for root in polynomial.real_roots()]
