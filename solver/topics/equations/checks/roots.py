"""Finds where the two sides of an equation meet, without solving it as a student would."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from solver.maths.numeric import Value, mp, real_value
from solver.notation import tree
from solver.notation.tree import Node
from solver.topics.equations.checks.elimination import NotAlgebraic, possible_zeros
from solver.topics.equations.checks.scan import WHOLE_LINE, Undecided, around, scan
from solver.topics.equations.relations import Needs, angles_in, has, restrictions_on
from solver.topics.equations.values import holds

Window = tuple[float, float]
_SAMPLES_A_TURN, _MOST_SAMPLES = 48, 20_000


class Continuum(Undecided):
    """The two sides are equal along a whole interval."""


@dataclass(frozen=True)
class Point:
    value: Value
    error: float = 0.0  # zero when it was found exactly

    def is_at(self, other: Value, error: float = 0.0) -> bool:
        return bool(
            abs(self.value - other) <= 2 * (self.error + error) + abs(other) * mp.mpf(1e-35)
        )


def real_roots(equation: tree.Relation, unknown: tree.Symbol) -> list[float]:
    """From the least. Raises `Undecided` unless they can all be found."""
    return [float(root.value) for root in find_roots(equation, unknown)]


def find_roots(
    equation: tree.Relation,
    unknown: tree.Symbol,
    window: Window | None = None,
    hints: Sequence[float] = (),
) -> list[Point]:
    """A trigonometric equation needs a window. The search looks harder near the hints."""
    equation = tree.Relation(equation.left, equation.right)
    points = landmarks(equation, unknown, window, hints)
    samples = between([point.value for point in points])
    if window:
        samples = [x for x in samples if window[0] < x < window[1]] or [mp.mpf(window[0] + 0.37)]
    # Far out, a term such as e^(-x) is lost in even fifty digits.
    if any(abs(x) < 1e6 and holds(equation, {unknown: x}) for x in samples):
        raise Continuum
    edges = _edges(equation, unknown, window)
    return [
        point
        for point in points
        if (
            _holds_near(equation, unknown, point)
            if point in edges
            else point.error or holds(equation, {unknown: point.value})
        )
    ]


def landmarks(
    relation: tree.Relation,
    unknown: tree.Symbol,
    window: Window | None = None,
    hints: Sequence[float] = (),
) -> list[Point]:
    """In order, the only points at which one side can pass the other, or stop being defined."""
    edges = _edges(relation, unknown, window)
    difference = tree.add(relation.left, tree.Negative(relation.right))
    return _distinct([*edges, *_zeros(difference, unknown, window, edges, hints)])


def between(values: list[Value]) -> list[Value]:
    """A point in each interval that these values, in order, cut the line into."""
    if not values:
        return [mp.mpf(0.37)]
    inner = [low + (high - low) * mp.mpf(0.43) for low, high in pairwise(values)]
    step = (1 + abs(values[0]) + abs(values[-1])) * mp.mpf(0.037)
    return [values[0] - step, *inner, values[-1] + step]


def period(node: Node, unknown: tree.Symbol, steps: Sequence[float] = ()) -> float:
    """A length over which the node repeats, and that is a whole number of each of the steps."""
    angles = angles_in(node, unknown)
    rest = tree.transform(
        node,
        lambda p: tree.ZERO if isinstance(p, tree.Function) and p.name in tree.TRIGONOMETRIC else p,
    )
    if not angles or has(rest, unknown):
        raise Undecided
    first, *others = [2 * math.pi / _rate(angle, unknown) for angle in angles] + list(steps)
    ratios = [Fraction(length / first).limit_denominator(100) for length in others]
    if not all(r and math.isclose(r * first, size) for r, size in zip(ratios, others, strict=True)):
        raise Undecided
    return first * math.lcm(*(ratio.numerator for ratio in ratios))


def _rate(angle: Node, unknown: tree.Symbol) -> float:
    a, b, c = (real_value(angle, {unknown: x}) for x in (0, 1, -2.5))
    if a is None or b is None or c is None or a == b or not math.isclose(a - c, 2.5 * (b - a)):
        raise Undecided
    return abs(b - a)


def _edges(node: Node, unknown: tree.Symbol, window: Window | None) -> list[Point]:
    parts = dict.fromkeys(part for part, _ in restrictions_on(node, unknown))
    found: list[Point] = []
    for part in reversed(parts):  # inner parts first, as the outer ones break where they do
        found += _zeros(part, unknown, window, found, ())
    return _distinct(found)


def _zeros(
    node: Node,
    unknown: tree.Symbol,
    window: Window | None,
    edges: list[Point],
    hints: Sequence[float],
) -> list[Point]:
    try:
        return [Point(zero) for zero in possible_zeros(node, unknown)]
    except NotAlgebraic:
        pass
    points = WHOLE_LINE
    if angles := angles_in(node, unknown):
        if not window:
            raise Undecided
        step = 2 * math.pi / sum(_rate(angle, unknown) for angle in angles) / _SAMPLES_A_TURN
        if not (count := (window[1] - window[0]) / step) < _MOST_SAMPLES:
            raise Undecided
        points = [window[0] + step * (index + 0.41) for index in range(-3, math.ceil(count) + 3)]
    breaks = [float(edge.value) for edge in edges]
    near = [x for point in (*breaks, *hints) for x in around(point)]
    if angles:
        near = [x for x in near if points[0] < x < points[-1]]
    found = scan(node, unknown, [*points, *near], breaks)
    # Fifty digits tell a true stretch of zeros from one where a float has run out of digits.
    sides = tree.Relation(node, tree.ZERO)
    flat = [
        x for x in found.flat if 1e-6 < abs(x) < 1e6 and not any(abs(x - b) < 1e-3 for b in breaks)
    ]
    if flat and all(holds(sides, {unknown: x}) for x in flat):
        raise Continuum
    return [Point(mp.mpf(value), error) for value, error in found.zeros]


def _holds_near(equation: tree.Relation, unknown: tree.Symbol, edge: Point) -> bool:
    """Whether an edge of the domain is a solution. One that was searched for is made exact."""
    if not edge.error:
        return holds(equation, {unknown: edge.value})
    for unit in (mp.pi, mp.one):
        ratio = Fraction(float(edge.value / unit)).limit_denominator(720)
        if edge.is_at(exact := unit * ratio.numerator / ratio.denominator, 1e-12):
            return holds(equation, {unknown: exact})
    if any(needs is Needs.NOT_NEGATIVE for _, needs in restrictions_on(equation, unknown)):
        raise Undecided
    return False


def _distinct(points: list[Point]) -> list[Point]:
    """In order. Of two at one place, the earlier in the list is kept."""
    kept: list[Point] = []
    for point in points:
        if not any(other.is_at(point.value, point.error) for other in kept):
            kept.append(point)
    return sorted(kept, key=lambda point: point.value)
