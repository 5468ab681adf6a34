"""Solids in oblique projection: the front is true to size, and depth is halved."""

import math
from typing import Literal

from pydantic import PositiveFloat

from solver.skills.figures.canvas import Canvas
from solver.skills.figures.figure import Figure, padded
from solver.skills.figures.geometry import arc, cross, edges, fit, polar

DEPTH = polar(35, 0.5)
SQUASH = 0.3
# What each entry of `labels` measures. `size` gives the first few.
MEASURES = {
    "cuboid": ("width", "height", "depth", "diagonal between opposite corners"),
    "prism": ("triangle's base", "triangle's height", "length", "triangle's sloping side"),
    "pyramid": ("base's width", "perpendicular height", "base's depth", "sloping edge"),
    "cylinder": ("radius", "height", "diameter"),
    "cone": ("radius", "perpendicular height", "diameter", "slant height"),
    "sphere": ("radius", "diameter"),
    "hemisphere": ("radius", "diameter"),
}


class Solid(Figure):
    shape: Literal[
        "cuboid",
        "rectangular prism",
        "prism",
        "pyramid",
        "cylinder",
        "cone",
        "sphere",
        "hemisphere",
    ]
    size: tuple[PositiveFloat, ...] = ()
    labels: tuple[str, ...] = ()

    def paint(self, canvas: Canvas) -> None:
        shape = self.shape.replace("rectangular prism", "cuboid")
        measures = MEASURES[shape]
        labels = padded(self.labels, len(measures), "")
        canvas.say(
            "A right-angled triangular prism" if self.shape == "prism" else f"A {self.shape}"
        )
        for measure, text in zip(measures, labels, strict=True):
            canvas.say(f"The {measure} is {text}", text)
        match shape, self.size:
            case "cuboid" | "prism", (w, h, d):
                face = [0, w, complex(w, h), h * 1j] if shape == "cuboid" else [0, w, h * 1j]
                prism(canvas, face, d, labels)
            case "pyramid", (w, h, d):
                pyramid(canvas, w, h, d, labels)
            case "cylinder" | "cone", (r, h):
                scale = min(90 / r, 170 / h)
                (cone if self.shape == "cone" else cylinder)(canvas, r * scale, h * scale, labels)
            case "sphere" | "hemisphere", _:
                ball(canvas, self.shape == "sphere", labels)
            case _:
                raise ValueError(f"{list(self.size)} is not the size of a {self.shape}.")


def prism(canvas: Canvas, face: list[complex], depth: float, labels: list[str]) -> None:
    place = fit([*face, *(point + DEPTH * depth for point in face)])
    front, back = [place(p) for p in face], [place(p + DEPTH * depth) for p in face]
    seen = [cross(b - a, DEPTH) < 0 for a, b in edges(front)]
    canvas.shape(front, opacity=0.25)
    for i, (a, b) in enumerate(edges(back)):
        if seen[i]:
            canvas.fill([front[i], a, b, front[(i + 1) % len(face)]], opacity=0.12)
        for start, end, shown in ((a, b, seen[i]), (front[i], a, seen[i] or seen[i - 1])):
            canvas.line(start, end, dashed=not shown, width=None if shown else 0.9)
    canvas.side(front[0], front[1], labels[0])
    canvas.side(front[-1], front[0], labels[1])
    canvas.side(front[1], back[1], labels[2])
    if len(face) == 3:
        canvas.square(front[0], 0)
        canvas.side(back[1], back[2], labels[3])
    elif labels[3]:
        canvas.line(front[0], back[2], width=1.1)
        canvas.side(back[2], front[0], labels[3])


def pyramid(canvas: Canvas, width: float, height: float, depth: float, labels: list[str]) -> None:
    far = width + DEPTH * depth
    corners = [0, width, far, far - width, far / 2, far / 2 + height * 1j]
    a, b, c, d, foot, apex = map(fit(corners), corners)
    canvas.shape([a, b, apex], opacity=0.25)
    canvas.shape([b, c, apex], opacity=0.12)
    if cross(apex - a, d - a) > 0:  # so flat that the left face shows
        canvas.shape([a, apex, d], opacity=0.12)
    for end in (a, c, apex):
        canvas.line(d, end, dashed=True, width=0.9)
    canvas.side(a, b, labels[0])
    canvas.side(b, c, labels[2])
    canvas.side(c, apex, labels[3])
    upright(canvas, foot, apex, labels[1], -12)


def cylinder(canvas: Canvas, radius: float, height: float, labels: list[str]) -> None:
    top = height * 1j
    canvas.fill([*arc(0, radius, 180, 180, SQUASH), *arc(top, radius, 0, 180, SQUASH)])
    canvas.line(*arc(top, radius, squash=SQUASH))
    rim(canvas, radius)
    for x in (-radius, radius):
        canvas.line(x, x + top)
    canvas.side(radius, radius + top, labels[1])
    above = top + (radius * SQUASH + 8) * 1j
    canvas.dimension(above + radius, above - radius, labels[2])
    if labels[0]:
        canvas.dot(top)
        canvas.line(top, top + radius, dashed=True, width=1.1)
        canvas.dimension(above + radius, above, labels[0])


def cone(canvas: Canvas, radius: float, height: float, labels: list[str]) -> None:
    squash = min(SQUASH, height / radius / 3)
    touch = math.degrees(math.asin(radius * squash / height))
    canvas.shape([height * 1j, *arc(0, radius, 180 - touch, 180 + 2 * touch, squash)])
    canvas.line(*arc(0, radius, touch, 180 - 2 * touch, squash), dashed=True, width=0.9)
    below = (radius * squash + 8) * -1j
    canvas.dimension(below - radius, below + radius, labels[2])
    if labels[0]:
        canvas.line(0, radius, dashed=True, width=1.1)
        canvas.dimension(below, below + radius, labels[0])
    canvas.side(radius, height * 1j, labels[3])
    upright(canvas, 0, height * 1j, labels[1], -radius - 12)


def upright(canvas: Canvas, foot: complex, apex: complex, text: str, x: float) -> None:
    """A dashed height, measured outside the solid at `x`, where there is always room."""
    if text:
        canvas.line(foot, apex, dashed=True, width=1.1)
        canvas.square(foot, 0)
        canvas.dimension(complex(x, apex.imag), complex(x, foot.imag), text)
        for end in (foot, apex):
            canvas.grid.append((complex(x, end.imag), end))


def ball(canvas: Canvas, whole: bool, labels: list[str]) -> None:
    radius = 90
    canvas.shape([*arc(0, radius, 0, 180), *arc(0, radius, 180, 180, 1 if whole else SQUASH)])
    rim(canvas, radius)
    canvas.dot(0)
    for start, text in zip((0, -radius), labels, strict=True):
        if text:
            canvas.line(start, radius, width=1.1)
            canvas.side(radius, start, text)


def rim(canvas: Canvas, radius: float) -> None:
    canvas.line(*arc(0, radius, 180, 180, SQUASH))
    canvas.line(*arc(0, radius, 0, 180, SQUASH), dashed=True, width=0.9)
