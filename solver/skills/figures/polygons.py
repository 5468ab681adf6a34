"""Triangles, other polygons, and pairs of similar ones."""

import math
from abc import abstractmethod
from collections.abc import Sequence
from itertools import accumulate
from string import ascii_uppercase
from typing import Literal

from pydantic import Field, NonNegativeFloat, PositiveFloat

from solver.skills.figures.canvas import Canvas
from solver.skills.figures.figure import Figure, Pair, padded
from solver.skills.figures.geometry import Box, cross, edges, fit, heading, polar, unit
from solver.skills.figures.labels import measure

COMPASS = ("right", "top right", "top", "top left", "left", "bottom left", "bottom", "bottom right")


class Outline(Figure):
    """Side i runs from corner i to the next."""

    names: str | tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    angle_labels: tuple[str, ...] = ()
    exterior_labels: tuple[str, ...] = ()
    right_angles: tuple[int, ...] | None = None
    equal: tuple[int, ...] = ()
    parallel: tuple[int, ...] = ()
    diagonals: tuple[tuple[int, int, str], ...] = ()
    angles_between: tuple[tuple[int, int, int, str], ...] = ()
    height: str = ""
    inside: str = ""
    rotate: float = 0

    @abstractmethod
    def corners(self) -> list[complex]: ...

    def noun(self) -> str:
        count = len(self.corners())
        return {3: "triangle", 4: "quadrilateral"}.get(count, f"polygon with {count} sides")

    def squared(self) -> Sequence[int]:
        """The corners that get a right-angle mark unless the spec says otherwise."""
        return ()

    def arrows(self) -> Sequence[int]:
        return self.parallel

    def turned(self) -> list[complex]:
        return [corner * polar(self.rotate) for corner in self.corners()]

    def paint(self, canvas: Canvas) -> None:
        corners = self.turned()
        self.paint_at(canvas, list(map(fit(corners), corners)))

    def paint_at(self, canvas: Canvas, points: list[complex]) -> None:
        count = len(points)
        area = sum(cross(a, b) for a, b in edges(points))
        if abs(area) < 1e-6:
            raise ValueError("The corners lie on one line.")
        names = padded(self.names, count, "")
        called = names if all(names) else list(ascii_uppercase[:count])
        canvas.shape(points)
        canvas.say(f"A {self.noun()}")
        canvas.say(f"Its corners in order are {', '.join(called)}", all(names))
        canvas.say(f"Call its corners {', '.join(called)} in order", not all(names))
        self._paint_sides(canvas, points, called, area > 0)
        self._paint_corners(canvas, points, called, area > 0)
        for i, j, text in self.diagonals:
            canvas.line(points[i], points[j], dashed=True)
            canvas.side(points[i], points[j], text)
            canvas.say(f"A line joins {called[i]} to {called[j]}" + (text and f", labelled {text}"))
        for i, j, k, text in self.angles_between:
            canvas.corner(points[i], points[j], points[k], text)
            canvas.say(f"Angle {called[i]}{called[j]}{called[k]} is {text}")
        if self.height:
            self._paint_height(canvas, points)
            canvas.say(f"The height perpendicular to {called[0]}{called[1]} is {self.height}")
        canvas.text(self.inside, sum(points) / count)
        canvas.say(f"Inside is written {self.inside}", self.inside)

    def _paint_sides(
        self, canvas: Canvas, points: list[complex], called: list[str], anticlockwise: bool
    ) -> None:
        count = len(points)
        sides = [called[i] + called[(i + 1) % count] for i in range(count)]
        labels = padded(self.labels, count, "")
        equal, parallel = padded(self.equal, count, 0), padded(self.arrows(), count, 0)
        for i, (a, b) in enumerate(edges(points)):
            a, b = (a, b) if anticlockwise else (b, a)
            canvas.side(a, b, labels[i])
            where = COMPASS[round(heading((b - a) * -1j) / 45) % 8]
            canvas.say(f"Side {sides[i]}, at the {where}, is {labels[i]}", labels[i])
            canvas.ticks(a, b, equal[i])
            a, b = (a, b) if -45 < heading(b - a) <= 135 else (b, a)
            canvas.chevrons(a, b, parallel[i], 0.3 if equal[i] else 0.5)
        for marks, word in ((equal, "equal"), (parallel, "parallel")):
            for mark in sorted(set(marks) - {0}):
                alike = [side for side, m in zip(sides, marks, strict=True) if m == mark]
                canvas.say(f"{' and '.join(alike)} are marked {word}")

    def _paint_corners(
        self, canvas: Canvas, points: list[complex], called: list[str], anticlockwise: bool
    ) -> None:
        count = len(points)
        names, inner, outer = (
            padded(texts, count, "")
            for texts in (self.names, self.angle_labels, self.exterior_labels)
        )
        squared = self.squared() if self.right_angles is None else self.right_angles
        implied = self.noun() == "rectangle"
        for i, point in enumerate(points):
            before, after = points[i - 1], points[(i + 1) % count]
            first, last = (after, before) if anticlockwise else (before, after)
            start, sweep = heading(first - point), heading((last - point) / (first - point)) % 360
            is_right = abs(sweep - 90) < 0.5
            if i in (self.right_angles or ()) and not is_right:
                raise ValueError(f"The angle at corner {i} is not a right angle.")
            text = inner[i] or ("90°" if is_right and i in squared else "")
            roomy = min(abs(before - point), abs(after - point)) > 24
            if roomy or inner[i] or not implied:
                canvas.angle(point, start, 90 if is_right else sweep, text)
            canvas.say(f"The angle at {called[i]} is {text}", inner[i] if implied else text)
            if outer[i]:
                beyond = point + unit(point - before) * 55
                canvas.line(point, beyond)
                canvas.corner(beyond, point, after, outer[i])
                canvas.say(f"The exterior angle at {called[i]} is {outer[i]}")
            canvas.label(names[i], point, -polar(start + sweep / 2))

    def _paint_height(self, canvas: Canvas, points: list[complex]) -> None:
        """Drops a dashed line to side 0 from the highest corner, extending the side if need be."""
        origin, along, base = points[0], unit(points[1] - points[0]), abs(points[1] - points[0])
        top = max(
            ((point - origin) / along for point in points),
            key=lambda p: (round(abs(p.imag), 3), -round(abs(p.real - base / 2), 3)),
        )
        apex, foot = origin + top * along, origin + top.real * along
        if not 0 <= top.real <= base:
            canvas.line(points[top.real > 0], foot, dashed=True, width=1.1)
        canvas.line(apex, foot, dashed=True, width=1.1)
        canvas.corner(apex, foot, foot + along * (1 if top.real <= base / 2 else -1), "90°")
        room = max(top.real, base - top.real) / (2 if len(points) == 3 else 1)
        if 0 < top.real < base and top.imag > 0 and room < measure(self.height).real + 6:
            # Too narrow to write in, so the height is measured beyond the sides' labels.
            beside = origin - along * (measure("\n".join(self.labels[2:])).real + 10)
            canvas.dimension(beside + apex - foot, beside, self.height)
            canvas.grid += [(beside + apex - foot, apex), (beside, origin)]
            return
        rightwards = top.real > base or 0 < top.real <= base / 2 + 1
        canvas.side(*((foot, apex) if rightwards else (apex, foot)), self.height)


class Triangle(Outline):
    """Sides AB, BC and CA, and angles A, B and C, with 0 for any that is left to be found."""

    sides: tuple[NonNegativeFloat, ...] = ()
    angles: tuple[NonNegativeFloat, ...] = ()

    def squared(self) -> Sequence[int]:
        return [i for i, angle in enumerate(self.angles) if angle == 90]

    def corners(self) -> list[complex]:
        base, across, back = self._lengths()
        if 2 * max(base, across, back) >= base + across + back:
            raise ValueError("No triangle has these sides and angles.")
        x = (base**2 + back**2 - across**2) / (2 * base)
        return [0j, complex(base), complex(x, math.sqrt(back**2 - x**2))]

    def _lengths(self) -> list[float]:
        sides, angles = padded(self.sides, 3, 0.0), padded(self.angles, 3, 0.0)
        if all(sides):
            return sides
        if angles.count(0) == 2 and sides.count(0) == 1:
            i = angles.index(max(angles))
            if not sides[i - 2]:  # the angle is between the two known sides
                sides[i - 2] = abs(sides[i] - polar(angles[i], sides[i - 1]))
                return sides
            known = i if sides[i] else (i - 1) % 3
            sine = sides[known] * math.sin(math.radians(angles[i])) / sides[i - 2]
            if sine > 1:
                raise ValueError("No triangle has these sides and angles.")
            angles[known - 1] = math.degrees(math.asin(sine))
        if angles.count(0) > 1:
            raise ValueError("A triangle needs three sides, two angles, or two sides and an angle.")
        angles = [angle or 180 - sum(angles) for angle in angles]
        if min(angles) <= 0 or abs(sum(angles) - 180) > 1:
            raise ValueError("A triangle's angles add up to 180°.")
        return [math.sin(math.radians(angles[i - 1])) for i in range(3)]


class Polygon(Outline):
    points: tuple[Pair, ...] = Field((), max_length=26)
    regular: int = Field(0, ge=3, le=26)
    angles: tuple[PositiveFloat, ...] = Field((), max_length=26)
    shape: Literal["", "rectangle", "parallelogram", "trapezium", "trapezoid", "l_shape"] = ""
    size: tuple[float, ...] = ()

    def noun(self) -> str:
        if self.regular:
            return f"regular {super().noun()}"
        return self.shape.replace("l_shape", "shape like an L") or super().noun()

    def squared(self) -> Sequence[int]:
        return range(6) if self.shape else ()

    def arrows(self) -> Sequence[int]:
        usual = {"parallelogram": (1, 2, 1, 2), "trapezium": (1, 0, 1), "trapezoid": (1, 0, 1)}
        return self.parallel or usual.get(self.shape, ())

    def corners(self) -> list[complex]:
        if sum(map(bool, (self.points, self.regular, self.angles, self.shape))) != 1:
            raise ValueError("A polygon needs one of points, regular, angles and shape.")
        if self.regular:
            return with_angles([180 - 360 / self.regular] * self.regular)
        if self.angles:
            return with_angles(self.angles)
        return [complex(*point) for point in self.points or self._named()]

    def _named(self) -> list[Pair]:
        match self.shape, self.size:
            case "rectangle", (w, h):
                return [(0, 0), (w, 0), (w, h), (0, h)]
            case "parallelogram", (w, h, *rest):
                lean = rest[0] if rest else min(w, h) / 2
                return [(0, 0), (w, 0), (w + lean, h), (lean, h)]
            case "trapezium" | "trapezoid", (w, top, h, *rest):
                lean = rest[0] if rest else (w - top) / 2
                return [(0, 0), (w, 0), (lean + top, h), (lean, h)]
            case "l_shape", (w, h, top, right) if top < w and right < h:
                return [(0, 0), (w, 0), (w, right), (top, right), (top, h), (0, h)]
        raise ValueError(f"{list(self.size)} is not the size of a {self.shape}.")


def with_angles(angles: Sequence[float]) -> list[complex]:
    """The convex polygon with these angles whose sides all touch one circle."""
    if max(angles) >= 180 or abs(sum(angles) - 180 * (len(angles) - 2)) > 1:
        raise ValueError("No convex polygon has these angles.")
    normals = accumulate((180 - angle for angle in angles[1:]), initial=-90.0)
    return [
        polar(normal - (180 - angle) / 2, 1 / math.sin(math.radians(angle / 2)))
        for normal, angle in zip(normals, angles, strict=True)
    ]


class Similar(Polygon):
    """A polygon, or a triangle by its `sides`, beside its enlargement."""

    scale: PositiveFloat
    sides: tuple[PositiveFloat, ...] = ()
    second_names: str | tuple[str, ...] = ()
    second_labels: tuple[str, ...] = ()
    second_angle_labels: tuple[str, ...] = ()
    second_inside: str = ""

    def corners(self) -> list[complex]:
        return Triangle(sides=self.sides).corners() if self.sides else super().corners()

    def paint(self, canvas: Canvas) -> None:
        corners, larger = self.turned(), max(1, self.scale)
        place = fit(corners, 200 * larger / (1 + self.scale), 160)
        first = [place(corner) / larger for corner in corners]
        shift = Box.around(first).right + 80
        changes = {
            field: getattr(self, f"second_{field}")
            for field in ("names", "labels", "angle_labels", "inside")
        }
        canvas.say("Two shapes, with their corners in matching order. The first")
        self.paint_at(canvas, first)
        canvas.say("The second")
        second = self.model_copy(update={**changes, "height": ""})
        second.paint_at(canvas, [point * self.scale + shift for point in first])
