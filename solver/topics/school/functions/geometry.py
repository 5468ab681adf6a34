"""Builds a figure from coordinates and measures it. A point is a list, and angles are degrees."""

import cmath
import math
from collections.abc import Sequence
from itertools import accumulate, chain, pairwise

from solver.topics.school.functions.writing import terms
from solver.topics.school.numbers import Number, Written, joined, written

__all__ = [
    "angle_at", "arc_by_chords", "area_within", "bearing_from", "bold", "coordinates",
    "corner_angles", "deg", "displacement", "in_components", "length_between", "length_round",
    "rays_meet", "rectangle_corners", "same_point", "sector_by_triangles", "side_lengths",
    "step_from", "three_figures", "times_pi", "triangle_on_base", "turns_once", "volume_by_slices",
]  # fmt: skip

Point = Sequence[Number | float]
_PIECES = 10**7  # so many chords match their arc to twelve figures


def _z(point: Point) -> complex:
    return complex(*point)


def _point(z: complex) -> list[float]:
    return [z.real, z.imag]


def _polar(heading: float | Number, length: float | Number = 1) -> complex:
    return cmath.rect(length, math.radians(heading))


def _cross(first: complex, second: complex) -> float:
    return (first.conjugate() * second).imag


def step_from(start: Point | int, heading: Number, length: Number = 1) -> list[float]:
    """The heading is anticlockwise from the right. A start of 0 is the origin."""
    return _point((start if isinstance(start, int) else _z(start)) + _polar(heading, length))


def rays_meet(first: Point, heading: Number, second: Point, other_heading: Number) -> list[float]:
    along, other = _polar(heading), _polar(other_heading)
    return _point(_z(first) + along * _cross(_z(second) - _z(first), other) / _cross(along, other))


def rectangle_corners(width: Number, height: Number) -> list[Point]:
    return [[0, 0], [width, 0], [width, height], [0, height]]


def triangle_on_base(left: Number, right: Number, base: Number = 1) -> list[Point]:
    """From the angles at the two ends of its base."""
    return [[0, 0], [base, 0], rays_meet([0, 0], left, [base, 0], 180 - right)]


def turns_once(turns: list[Number]) -> bool:
    """Whether a walker who makes these left turns first faces the starting way after the last."""
    *on_the_way, last = accumulate(turns)
    return all(0 < turned < 360 for turned in on_the_way) and abs(_polar(last) - 1) < 1e-9


def same_point(first: Point, second: Point) -> bool:
    return length_between(first, second) < 1e-8


def length_between(first: Point, second: Point) -> float:
    return math.dist(first, second)


def displacement(start: list[Number], end: list[Number]) -> list[Number]:
    return [last - first for first, last in zip(start, end, strict=True)]


def side_lengths(corners: list[Point]) -> list[float]:
    return [math.dist(a, b) for a, b in pairwise([*corners, corners[0]])]


def length_round(corners: list[Point]) -> float:
    return sum(side_lengths(corners))


def area_within(corners: list[Point]) -> float:
    return abs(sum(_cross(_z(a), _z(b)) for a, b in pairwise([*corners, corners[0]]))) / 2


def angle_at(first: Point, corner: Point, last: Point) -> float:
    """The one that is not reflex."""
    return abs(math.degrees(cmath.phase((_z(last) - _z(corner)) / (_z(first) - _z(corner)))))


def corner_angles(corners: list[Point]) -> list[float]:
    ring = [corners[-1], *corners, corners[0]]
    return [angle_at(*ring[at : at + 3]) for at in range(len(corners))]


def bearing_from(start: Point, end: Point) -> float:
    return (90 - math.degrees(cmath.phase(_z(end) - _z(start)))) % 360


def arc_by_chords(radius: Number, angle: Number = 360) -> float:
    return _PIECES * abs(_polar(angle / _PIECES, radius) - float(radius))


def sector_by_triangles(radius: Number, angle: Number = 360) -> float:
    return _PIECES * _cross(complex(radius), _polar(angle / _PIECES, radius)) / 2


def volume_by_slices(bottom: Number, middle: Number, top: Number, height: Number) -> float:
    """From three cross-sections by Simpson's rule, which is exact for every school solid."""
    return float(height * (bottom + 4 * middle + top) / 6)


def deg(angle: Number | Written) -> Written:
    shown = written(angle)
    return Written(f"{shown.plain}°", rf"{shown.latex}^\circ")


def three_figures(bearing: int) -> Written:
    return written(f"{bearing:03}")


def coordinates(point: list[Number]) -> Written:
    return joined(["(", joined(point, ", "), ")"], "")


def times_pi(multiple: Number) -> Written:
    """As 12π, π or 3π/4."""
    top = joined([multiple.numerator if multiple.numerator != 1 else "", Written("π", r"\pi")], "")
    if multiple.denominator == 1:
        return top
    bottom = multiple.denominator
    return Written(f"{top.plain}/{bottom}", rf"\frac{{{top.latex}}}{{{bottom}}}")


def bold(letter: str) -> Written:
    """A vector's name."""
    return Written(letter, rf"\mathbf{{{letter}}}")


def in_components(vector: list[Number | Written]) -> Written:
    """As 3i - 2j."""
    return terms(*chain.from_iterable(zip(vector, map(bold, "ijk"), strict=False)))
