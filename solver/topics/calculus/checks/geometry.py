"""Checks areas, volumes and lengths numerically, without the formulas that the methods set up."""

import math
from collections.abc import Callable
from fractions import Fraction
from itertools import pairwise

from solver.answer import Check
from solver.errors import Unsolved
from solver.notation import tree
from solver.notation.tree import Relation, Symbol
from solver.topics.calculus import sampling, scanning
from solver.topics.calculus.checks.integral import check_amount
from solver.topics.calculus.checks.quadrature import adaptive, integral_of, total_of
from solver.topics.calculus.problems import (
    THETA,
    FindPolarArea,
    Loop,
    MeasureCurve,
    MeasureRegion,
    X,
    Y,
)
from solver.topics.calculus.regions import Cell, Region, directions, find_region
from solver.topics.calculus.sampling import Curve

_Ranges = list[tuple[float, float]]


def check_region(problem: MeasureRegion, answer: str) -> list[Check]:
    first, second = directions(problem)
    try:
        region = find_region(problem, first)
    except Unsolved:
        region = find_region(problem, second)
    value = _volume(region, problem.axis) if problem.axis else _area(region)
    return check_amount(problem, answer, lambda point: value)


def _area(region: Region) -> float | None:
    def cell_area(cell: Cell) -> float | None:
        gap = tree.add(cell.upper.height, tree.Negative(cell.lower.height))
        start, end = cell.start.near, cell.end.near
        if (value := adaptive(sampling.curve(gap, region.along), start, end)) is None:
            return integral_of(gap, region.along, _nearest(start), _nearest(end), {})
        return value

    return total_of(list(map(cell_area, region.cells)))


def _nearest(value: float) -> tree.Node:
    size = (
        tree.INFINITY
        if math.isinf(value)
        else tree.Number(Fraction(abs(value)).limit_denominator(10**9))
    )
    return tree.Negative(size) if value < 0 else size


def _volume(region: Region, axis: Relation) -> float | None:
    """The region is folded over the axis, so that what overlaps counts once."""
    level = sampling.number(axis.right)
    ends = [cut.near for cell in region.cells for cut in (cell.start, cell.end)]

    def section(position: float) -> _Ranges:
        return [c.heights(position) for c in region.cells if c.start.near < position < c.end.near]

    def shell(radius: float) -> float:
        return math.tau * radius * _union(section(level + radius) + section(level - radius))

    def washer(position: float) -> float:
        offsets = [(low - level, high - level) for low, high in section(position)]
        return math.pi * _union([(max(a, -b, 0) ** 2, max(-a, b) ** 2) for a, b in offsets])

    if axis.left == region.along:
        return _piecewise(shell, [0, *(abs(end - level) for end in ends)])
    return _piecewise(washer, ends)


def _union(ranges: _Ranges) -> float:
    length, reached = 0.0, -math.inf
    for low, high in sorted(ranges):
        length += max(high - max(low, reached), 0)
        reached = max(reached, high)
    return length


def _piecewise(f: Curve, ends: list[float]) -> float | None:
    return total_of([adaptive(f, a, b) for a, b in pairwise(scanning.distinct(ends))])


def check_curve(problem: MeasureCurve, answer: str) -> list[Check]:
    """Measures inscribed polygons, and extrapolates to infinitely many sides."""
    t = problem.span.variable if problem.span else THETA
    names = [X, Y, *[Symbol("z")] * (len(problem.coordinates) == 3)]
    curves = [sampling.curve(problem.coordinate(name), t) for name in names]

    def place(position: float) -> list[float]:
        found = [curve(position) for curve in curves]
        if None in found:
            found = [curve(position + (middle - position) * 1e-15) for curve in curves]
        if None in found:
            raise ArithmeticError
        return [value or 0.0 for value in found]

    def piece(first: list[float], second: list[float]) -> float:
        if not problem.axis:
            return math.dist(first, second)
        index = int(problem.axis.left == Y)
        radii = abs(first[index] - level) + abs(second[index] - level)
        return math.pi * radii * math.dist(first, second)

    level = sampling.number(problem.axis.right) if problem.axis else 0
    if problem.span:
        start, end = sorted(map(sampling.number, (problem.span.lower, problem.span.upper)))
    else:
        middle = 0.0
        retraced = all(math.dist(place(a), place(a + math.pi)) < 1e-9 for a in (0.3, 1.1, 2.6))
        start, end = 0, math.pi if retraced else math.tau
    middle = (start + end) / 2

    def polygon(count: int) -> float:
        shares = ((1 - math.cos(math.pi * n / count)) / 2 for n in range(count + 1))
        corners = (place(start + (end - start) * share) for share in shares)
        return math.fsum(piece(*pair) for pair in pairwise(corners))

    value = _extrapolated(polygon) if math.isfinite(end - start) else None
    return check_amount(problem, answer, lambda point: value, tolerance=1e-7)


def _extrapolated(polygon: Callable[[int], float]) -> float | None:
    coarse, last = polygon(60), math.inf
    for count in (120 * 2**n for n in range(8)):
        fine = polygon(count)
        better = (4 * fine - coarse) / 3
        if abs(better - last) < 3e-8 * better:
            return better
        coarse, last = fine, better
    return None


def check_polar_area(problem: FindPolarArea, answer: str) -> list[Check]:
    inside = [sampling.curve(radius, THETA) for radius in problem.inside]
    outside = problem.outside and sampling.curve(problem.outside, THETA)
    span = problem.span
    start, end = sorted(map(sampling.number, (span.lower, span.upper))) if span else (0, math.tau)

    def meetings(r: Curve, angle: float) -> list[float]:
        """How far along this ray the curve is, nearest first."""
        found = (r(angle), r(angle + math.pi))
        if found[0] is None or found[1] is None:
            raise ArithmeticError
        return sorted((max(found[0], 0), max(-found[1], 0)))

    def sector(angle: float) -> float:
        if span and len(inside) == 1 and not outside:
            return float(sampling.number(problem.inside[0], {THETA.name: angle})) ** 2 / 2
        reach = min(meetings(r, angle)[problem.loop is not Loop.INNER] for r in inside)
        hole = meetings(outside, angle)[1] if outside else 0
        return max(reach**2 - hole**2, 0) / 2

    value = _piecewise(sector, [start + (end - start) * n / 12 for n in range(13)])
    if value and problem.loop is Loop.PETAL:
        reaches = [meetings(inside[0], math.tau * (n + 0.3) / 720)[1] for n in range(722)]
        tips = sum(
            a < b >= c
            for a, b, c in zip(reaches, reaches[1:], reaches[2:], strict=False)
            if b > 1e-9
        )
        value /= tips
    return check_amount(problem, answer, lambda point: value)
