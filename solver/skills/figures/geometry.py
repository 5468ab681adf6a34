"""Plane geometry in pixels. A point is a complex number, with y upwards, and angles are degrees."""

import cmath
import math
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

Segment = tuple[complex, complex]
UP, DOWN, LEFT, RIGHT = 1j, -1j, -1 + 0j, 1 + 0j


def polar(degrees: float, length: float = 1) -> complex:
    return cmath.rect(length, math.radians(degrees))


def heading(vector: complex) -> float:
    return math.degrees(cmath.phase(vector))


def unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else UP


def cross(a: complex, b: complex) -> float:
    return (a.conjugate() * b).imag


def meet(a: complex, along_a: complex, b: complex, along_b: complex) -> complex:
    if abs(cross(unit(along_a), unit(along_b))) < 1e-9:
        raise ValueError("Parallel lines do not meet.")
    return a + along_a * cross(b - a, along_b) / cross(along_a, along_b)


def arc(
    centre: complex, radius: float, start: float = 0, sweep: float = 360, squash: float = 1
) -> list[complex]:
    """Points close enough to look like a curve. `squash` makes it part of an ellipse."""
    count = max(3, math.ceil(abs(sweep) / (5 if radius > 40 else 12)))
    points = (polar(start + sweep * i / count, radius) for i in range(count + 1))
    return [centre + complex(p.real, p.imag * squash) for p in points]


def edges(points: Sequence[complex]) -> list[Segment]:
    return list(pairwise([*points, points[0]]))


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @classmethod
    def around(cls, points: Sequence[complex]) -> "Box":
        xs, ys = [p.real for p in points], [p.imag for p in points]
        return cls(min(xs), min(ys), max(xs), max(ys))

    @classmethod
    def at(cls, centre: complex, size: complex) -> "Box":
        low, high = centre - size / 2, centre + size / 2
        return cls(low.real, low.imag, high.real, high.imag)

    @property
    def corners(self) -> list[complex]:
        left, bottom, right, top = self
        return [left + bottom * UP, right + bottom * UP, right + top * UP, left + top * UP]

    def overlaps(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.bottom < other.top and other.bottom < self.top

    def clip(self, a: complex, b: complex) -> Segment | None:
        """The part of a segment that is inside, if any."""
        first, last, step = 0.0, 1.0, b - a
        for start, change, low, high in (
            (a.real, step.real, self.left, self.right),
            (a.imag, step.imag, self.bottom, self.top),
        ):
            if change:
                enter, leave = sorted(((low - start) / change, (high - start) / change))
                first, last = max(first, enter), min(last, leave)
            elif not low <= start <= high:
                return None
        return (a + step * first, a + step * last) if first <= last else None


def fit(
    points: Sequence[complex], width: float = 220, height: float = 180
) -> Callable[[complex], complex]:
    """The enlargement that makes the points fill a frame whose corner is the origin."""
    box = Box.around(points)
    shrink = max((box.right - box.left) / width, (box.top - box.bottom) / height)
    if not shrink:
        raise ValueError("The figure has no size.")
    return lambda point: (point - complex(box.left, box.bottom)) / shrink
