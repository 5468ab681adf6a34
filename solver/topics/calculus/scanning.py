"""Finds by sampling where a function is zero, and where it may have no value."""

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

from solver.notation import tree
from solver.notation.tree import Node, Symbol
from solver.topics.calculus.sampling import Curve, Point, curve

FAR = 1e4  # how far an unbounded range is searched
_POLES = {"tan": "cos", "sec": "cos", "cot": "sin", "csc": "sin", "coth": "sinh", "csch": "sinh"}


def grid(start: float, end: float, count: int = 160) -> list[float]:
    """Even steps over a short range, and steps that grow away from zero over a long one."""
    if end - start < 50:
        return [start + (end - start) * i / count for i in range(count)] + [end]
    low = math.asinh(start if math.isfinite(start) else min(end, 0) - FAR)
    high = math.asinh(end if math.isfinite(end) else max(start, 0) + FAR)
    return [math.sinh(low + (high - low) * i / (4 * count + 1)) for i in range(4 * count + 2)]


def between(start: float, end: float, share: float = 0.4871) -> float:
    """A point inside the range that is unlikely to be special."""
    if math.isinf(start):
        return share if math.isinf(end) else end - 2 * share
    return start + 2 * share if math.isinf(end) else start + share * (end - start)


def zeros(f: Curve, start: float, end: float) -> list[float]:
    """Crossings and touches. Only a crossing is found to the precision of a float."""
    points = grid(start, end)
    values = [f(point) for point in points]
    found = []
    for i, (point, value) in enumerate(zip(points, values, strict=True)):
        before, after = values[i - 1] if i else None, values[i + 1] if i + 1 < len(points) else None
        if value is None:
            continue
        if value == 0:
            found += [point] if before != 0 and after != 0 else []  # a run of zeros is underflow
        elif after and (value < 0) != (after < 0):
            root = _boundary(_same_side(f, value), point, points[i + 1])
            found += [root] if abs(f(root) or 0) < 1e-3 * max(abs(value), abs(after)) else []
        elif before and after and before / value > 1 and after / value >= 1:
            lowest = _lowest(f, points[i - 1], points[i + 1], value)
            if (depth := (f(lowest) or 0) / value) < 0 and abs(depth * value) > 1e-13:
                found += [_boundary(_same_side(f, value), points[i + j], lowest) for j in (-1, 1)]
            elif abs(depth * value) < 1e-12 * min(1, abs(before) * 1e6):
                found.append(lowest)
    ends = [*_edges(f, points, values), points[0], points[-1]]
    near = [e for e in ends if abs(e) < FAR / 2 and (y := f(e)) is not None and abs(y) < 1e-7]
    return distinct(found + [e for e in near if _is_steeper_nearby(f, e)])


def _is_steeper_nearby(f: Curve, point: float) -> bool:
    beside = max(abs(f(point + step) or 0) for step in (-0.01, 0.01))
    return beside > 1e3 * abs(f(point) or 0)


def _same_side(f: Curve, value: float) -> Callable[[float], bool]:
    return lambda t: (f(t) or 0) / value > 0


def _edges(f: Curve, points: list[float], values: list[float | None]) -> Iterator[float]:
    for (a, left), (b, right) in pairwise(zip(points, values, strict=True)):
        if (left is None) != (right is None):
            yield _boundary(lambda t: f(t) is not None, *((b, a) if left is None else (a, b)))


def _boundary(holds: Callable[[float], bool], inside: float, outside: float) -> float:
    for _ in range(56):
        middle = (inside + outside) / 2
        inside, outside = (middle, outside) if holds(middle) else (inside, middle)
    return inside


def _lowest(f: Curve, low: float, high: float, sign: float) -> float:
    for _ in range(70):
        a, b = low + 0.382 * (high - low), low + 0.618 * (high - low)
        low, high = (low, b) if (f(a) or 0) / sign < (f(b) or 0) / sign else (a, high)
    return low


def distinct(points: Iterable[float]) -> list[float]:
    kept: list[float] = []
    for point in sorted(points):
        if not kept or not math.isclose(point, kept[-1], rel_tol=1e-6, abs_tol=1e-6):
            kept.append(point)
    return kept


def trouble_spots(
    node: Node, x: Symbol, start: float, end: float, others: Point | None = None
) -> list[tuple[float, Node]]:
    """Where the function may have a pole, a corner or an edge, with the part that is zero there."""
    spots = [
        (zero, part)
        for part in dict.fromkeys(delicate_parts(node))
        if x in tree.symbols(part)
        for zero in ([0.0] if part == x else zeros(curve(part, x, others), start, end))
        if start - 1e-9 <= zero <= end + 1e-9
    ]
    kept = distinct(zero for zero, _ in spots)
    return [next(spot for spot in spots if spot[0] == zero) for zero in kept]


def delicate_parts(node: Node) -> Iterator[Node]:
    for part in tree.walk(node):
        match part:
            case tree.Power(base, exponent) if (tree.as_integer(exponent) or -1) < 0:
                yield from _factors(base)
            case tree.Quotient(_, inner) | tree.Root(inner) | tree.Absolute(inner):
                yield from _factors(inner)
            case tree.Function("ln", inner) | tree.Log(inner):
                yield from _factors(inner)
            case tree.Function(name, inner) if name in _POLES:
                yield tree.Function(_POLES[name], inner)
            case tree.Function(name, inner) if name.startswith("arc") and name != "arctan":
                yield from (tree.add(inner, tree.integer(n)) for n in (-1, 1))


def _factors(node: Node) -> Iterator[Node]:
    match node:
        case tree.Power(inner) | tree.Root(inner) | tree.Absolute(inner) | tree.Negative(inner):
            yield from _factors(inner)
        case tree.Product(factors):
            for factor in factors:
                yield from _factors(factor)
        case _:
            yield node
