"""Recognises what a piece of maths is. Each function gives None for anything else."""

import sympy

from solver.maths.cas import to_sympy
from solver.maths.numeric import NoValue, real_value
from solver.notation import tree
from solver.notation.tree import Node
from solver.topics.functions.calls import calls
from solver.topics.functions.problems import Definition, Point, X, Y

_MOST_DEGREE = 12
_NOT_A_FORMULA = (
    tree.Relation | tree.Chain | tree.Tuple | tree.Set | tree.Interval | tree.Union | tree.AnyOf
    | tree.Derivative | tree.Integral | tree.Limit | tree.Summation | tree.PlusMinus | tree.Phrase
    | tree.Ratio | tree.Listing | tree.AllOf
)  # fmt: skip


def is_formula(node: Node) -> bool:
    unreal = (tree.INFINITY, tree.IMAGINARY, tree.DOTS)
    return not any(isinstance(part, _NOT_A_FORMULA) or part in unreal for part in tree.walk(node))


def formula(node: Node) -> Node | None:
    has_names = any(isinstance(part, tree.Call | tree.Combination) for part in tree.walk(node))
    return node if is_formula(node) and not has_names else None


def number(node: Node) -> Node | None:
    return node if formula(node) and real_value(node) is not None else None


def point(node: Node) -> Point | None:
    if isinstance(node, tree.Tuple) and len(node.items) == 2 and all(map(formula, node.items)):
        real = all(tree.symbols(item) or number(item) for item in node.items)
        return Point(*node.items) if real and not tree.symbols(node) & {X, Y} else None
    return None


def point_on_graph(node: Node) -> Point | None:
    """The (1, 4) of f(1) = 4."""
    match node:
        case tree.Relation(tree.Call(_, (x,), 0, False), y, "=") if number(x) and number(y):
            return Point(x, y)
    return None


def pairs(node: Node) -> tuple[Point, ...] | None:
    items = node.items if isinstance(node, tree.Set) and not tree.symbols(node) else ()
    points = tuple(filter(None, map(point, items)))
    return points if points and len(points) == len(items) else None


def value_of(node: Node, letters: str) -> Node | None:
    """The 3 of m = 3."""
    match node:
        case tree.Relation(tree.Symbol(name), value, "=") if name in set(letters):
            return number(value)
    return None


def definition(node: Node) -> Definition | None:
    match node:
        case tree.Relation(tree.Call(name, (tree.Symbol() as letter,), 0, False), right, "="):
            return Definition(name, letter, right) if formula(right) else None
        case tree.Relation(left, right, "=") if left == Y and tree.symbols(right) == {X}:
            return Definition("y", X, right) if formula(right) else None
    return None


def graph(node: Node) -> tree.Relation | None:
    """An equation in x and y. That of f(x) = 2x is y = 2x."""
    if (function := definition(node)) and function.letter == X:
        node = tree.Relation(Y, function.formula)
    if not isinstance(node, tree.Relation) or node.sign != "=" or calls(node):
        return None
    fits = all(map(formula, node.children())) and set() < tree.symbols(node) <= {X, Y}
    return node if fits else None


def polynomial(node: Node, *letters: tree.Symbol) -> sympy.Poly | None:
    """Of a formula or of an equation's sides, unless it divides by a letter, as x²/x does."""
    for part in tree.walk(node):
        match part:
            case tree.Quotient(_, inner) | tree.Root(inner) if tree.symbols(inner):
                return None
            case tree.Power(base, power) if tree.symbols(part):
                if tree.as_integer(power) not in range(1, _MOST_DEGREE) or not tree.symbols(base):
                    return None
            case tree.Function() | tree.Log() | tree.Absolute() if tree.symbols(part):
                return None
    if not tree.symbols(node) <= set(letters):
        return None
    if isinstance(node, tree.Relation):
        node = tree.add(node.left, tree.Negative(node.right))
    try:
        return sympy.Poly(to_sympy(node), *map(to_sympy, letters))
    except (NoValue, sympy.PolynomialError):
        return None


def line(node: Node) -> tree.Relation | None:
    equation = graph(node)
    found = equation and polynomial(equation, X, Y)
    return equation if found and found.total_degree() == 1 else None


def is_circle(equation: tree.Relation) -> bool:
    found = polynomial(equation, X, Y)
    if not found or found.total_degree() != 2:
        return False
    return bool(found.nth(2, 0) == found.nth(0, 2) and found.nth(1, 1) == 0)


def is_quadratic(function: Definition) -> bool:
    found = polynomial(function.formula, function.letter)
    return bool(found and found.degree() == 2)
