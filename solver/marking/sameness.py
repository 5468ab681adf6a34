"""Whether two pieces of maths are the same, allowing for the rounding that they show."""

import math
from collections.abc import Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise

from solver.audit import symbolic
from solver.maths import numeric
from solver.maths.numeric import NoValue, Value
from solver.notation import tree
from solver.notation.tree import Node, Symbol
from solver.topics.equations.checks.roots import between, landmarks
from solver.topics.equations.checks.scan import Undecided
from solver.topics.equations.relations import as_condition, relations_in
from solver.topics.equations.values import holds

_LARGEST = 1e150  # so that a product of two still fits a float
_NOISE = 1e-11
_CARRIED_ROUNDING = 0.006
_SAMPLES = (0.43, 1.37, 2.71, 0.83, 5.19, 11.3, 0.17, 3.59)


def points(*nodes: Node) -> Iterator[dict[Symbol, float]]:
    """Positive values for the letters, so that a step such as ln x² = 2 ln x is allowed."""
    letters = sorted({s for node in nodes for s in tree.symbols(node)}, key=lambda s: s.name)
    for sample in _SAMPLES if letters else _SAMPLES[:1]:
        yield {each: sample ** (1 - place / 3) + place / 7 for place, each in enumerate(letters)}


def value_of(node: Node, point: Mapping[Symbol, Value] | None = None) -> complex | None:
    try:
        value = numeric.evaluate(node, point, imaginary=True)
    except NoValue:
        return None
    return complex(value) if abs(value) < _LARGEST else None


def equal_at(
    left: Node, right: Node, point: Mapping[Symbol, Value], slack: float = 0
) -> bool | None:
    """A number of decimals may be rounded, and so may a sum that has three figures in it."""
    first, second = value_of(left, point), value_of(right, point)
    if first is None or second is None:
        return None
    terms = (value_of(term, point) for side in (left, right) for term in tree.terms_of(side))
    size = max(abs(term or 0) for term in terms)
    numbers = [n for side in (left, right) for n in tree.walk(side) if isinstance(n, tree.Number)]
    if any(n.places and n.value * 10**n.places >= 100 for n in numbers):
        slack = max(slack, _CARRIED_ROUNDING)
    allowed = max(size * max(slack, _NOISE), _half_place(left, second), _half_place(right, first))
    return abs(first - second) <= allowed


def _half_place(side: Node, other: complex) -> float:
    while isinstance(side, tree.Negative | tree.Degrees):
        side = side.operand
    if not (isinstance(side, tree.Number) and side.places):
        return 0
    is_short = math.isclose(round(other.real, side.places + 1), other.real) and side.places < 2
    return 0 if is_short else 0.5001 * 10.0**-side.places


def identical(first: Node, second: Node) -> bool | None:
    """None where they cannot be compared. Antiderivatives may differ by a constant."""
    first, second = (tree.transform(side, _without_limits) for side in (first, second))
    if symbolic.has_calculus(first) or symbolic.has_calculus(second):
        if not symbolic.has_calculus(first):
            first, second = second, first
        return symbolic.agrees(tree.Product((tree.ONE, first)), tree.Product((tree.ONE, second)))
    outcomes = [equal_at(first, second, point) for point in points(first, second)]
    judged = [outcome for outcome in outcomes if outcome is not None]
    return all(judged) if judged else None


def runs_on(before: Node, side: Node) -> bool:
    """2 + 3 = 5 × 4 = 20 is bad style, and not a slip."""
    first = next(part for part in tree.walk(side) if not part.children())
    return not tree.symbols(side) and side != first and bool(identical(before, first))


def _without_limits(node: Node) -> Node:
    if not isinstance(node, tree.Limit):
        return symbolic.between_bounds(node)
    step: Node = tree.Number(Fraction(1, 10**14))
    near = tree.substitute(node.target, tree.INFINITY, tree.Quotient(tree.ONE, step))
    near = tree.add(near, tree.Negative(step) if node.side == "-" else step)
    value = numeric.real_value(tree.substitute(node.operand, node.variable, near))
    if value is None or abs(value) > 1e6:
        return tree.UNDEFINED
    return number(round(value, 12))


def number(value: float) -> Node:
    size = tree.Number(Fraction(f"{abs(value):.15g}"))
    return tree.Negative(size) if value < 0 else size


def difference(left: Node, right: Node) -> Node:
    return tree.Sum((left, tree.Negative(right)))


def proportional(first: Node, second: Node) -> bool:
    """Whether "first = 0" and "second = 0" are one equation, multiplied through."""
    pairs = [(value_of(first, at), value_of(second, at)) for at in points(first, second)]
    if any((one == 0) != (other == 0) for one, other in pairs):
        return False
    ratios = [one / other for one, other in pairs if one and other]
    return len(ratios) > 2 and all(abs(a - b) <= 1e-9 * abs(a) for a, b in pairwise(ratios))


def as_region(node: Node, unknown: Symbol) -> Node | None:
    """Intervals, sets and inequalities, as a condition on the unknown."""
    if interval := tree.as_interval(node):
        return as_condition(interval, unknown)
    match node:
        case tree.Set(items):
            return tree.AnyOf(tuple(tree.Relation(unknown, item) for item in items))
        case tree.Union(parts) | tree.AnyOf(parts) | tree.AllOf(parts) | tree.Listing(parts):
            read = [region for part in parts if (region := as_region(part, unknown))]
            if len(read) < len(parts):
                return None
            either = isinstance(node, tree.Union | tree.AnyOf)
            return (tree.AnyOf if either else tree.AllOf)(tuple(read))
        case tree.Chain((low, middle, high), (first, second)) if tree.INFINITY in tree.walk(node):
            links = tree.Relation(low, middle, first), tree.Relation(middle, high, second)
            return tree.AllOf(tuple(k for k in links if tree.INFINITY not in tree.walk(k)))
        case tree.Relation() | tree.Chain() if tree.symbols(node) == {unknown}:
            return node
    return node if node in (tree.NO_SOLUTION, tree.ALL_NUMBERS) else None


def boundaries(region: Node, unknown: Symbol) -> list[Value]:
    return [mark.value for link in relations_in(region) for mark in landmarks(link, unknown)]


def same_region(first: Node, second: Node, unknown: Symbol, ends: bool = True) -> bool | None:
    with suppress(Undecided, NoValue):
        marks = sorted({*boundaries(first, unknown), *boundaries(second, unknown)})
        marks = [m for at, m in enumerate(marks) if not (at and numeric.close(m, marks[at - 1]))]
        trials = [*between(marks), *(marks if ends else ())]
        return all(holds(first, {unknown: x}) == holds(second, {unknown: x}) for x in trials)
    return None


def value_at(formula: Node, letter: Symbol, place: Node) -> Node | None:
    """A derivative at a point is a central difference, which fifty digits make exact enough."""
    if not isinstance(formula, tree.Derivative):
        return tree.substitute(formula, letter, place)
    step = tree.Number(Fraction(1, 10**10))
    lower = formula.operand
    if formula.order > 1:
        lower = tree.Derivative(lower, letter, formula.order - 1)
    ahead, behind = (
        value_at(lower, letter, tree.add(place, s)) for s in (step, tree.Negative(step))
    )
    if not (ahead and behind) or tree.symbols(place):
        return None
    return tree.Quotient(difference(ahead, behind), tree.multiply(tree.TWO, step))
