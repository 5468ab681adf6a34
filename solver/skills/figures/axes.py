"""Axes with a grid, and what is plotted on them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from pydantic import PositiveFloat

from solver.skills.figures.canvas import COLOURS, Canvas
from solver.skills.figures.figure import (
    Figure,
    Pair,
    listed,
    multiples,
    number,
    on_grid,
    padded,
    pair,
    thinned,
    tidy_step,
)
from solver.skills.figures.geometry import DOWN, LEFT, RIGHT, UP, Box
from solver.skills.figures.labels import SMALL, measure


@dataclass(frozen=True)
class Scale:
    low: float
    high: float
    step: float
    length: float

    @classmethod
    def over(
        cls, values: Sequence[float], length: float, step: float | None = None, most: int = 14
    ) -> "Scale":
        """Covers the values, from one grid line to another."""
        low, high = min(values), max(values)
        high += low == high
        whole = all(value == round(value) for value in values) and high - low >= 3
        if not step:
            # A finer grid is worth having if it puts every value on a line.
            steps = [max(tidy_step(high - low, parts), whole) for parts in (most, 2 * most)]
            step = next((s for s in steps if all(on_grid(v, s) for v in values)), steps[0])
        return cls(
            math.floor(low / step + 1e-9) * step, math.ceil(high / step - 1e-9) * step, step, length
        )

    def __call__(self, value: float) -> float:
        return (value - self.low) / (self.high - self.low) * self.length

    @property
    def ticks(self) -> list[float]:
        return multiples(self.low, self.high, self.step)

    @property
    def zero(self) -> float:
        """Where the other axis crosses."""
        return self(0) if self.low <= 0 <= self.high else 0

    def paint_across(self, canvas: Canvas, name: str, height: float, level: float = 0) -> None:
        canvas.line(level * UP, complex(self.length, level), width=1.2)
        canvas.grid += [(self(tick), complex(self(tick), height)) for tick in self.ticks]
        for tick in thinned(self.ticks, self.length):
            if tick or not level:
                canvas.numeral(number(tick), complex(self(tick), level), DOWN)
        if len(name) == 1:
            canvas.label(name, complex(self.length + 2, level), RIGHT)
        else:
            canvas.label(name, self.length / 2 - 22j, DOWN, SMALL)
        canvas.say(f"Across: {self._range(name)}")

    def paint_up(self, canvas: Canvas, name: str, width: float, level: float = 0) -> None:
        canvas.line(level, complex(level, self.length), width=1.2)
        canvas.grid += [(self(tick) * UP, complex(width, self(tick))) for tick in self.ticks]
        for tick in thinned(self.ticks, self.length, 17):
            if tick or not level:
                canvas.numeral(number(tick), complex(level, self(tick)), LEFT)
        shift = max(0, measure(name).real / 2 - 30 - level)
        canvas.label(
            name, complex(level + shift, self.length + 6), UP, SMALL + 2 * (len(name) == 1)
        )
        canvas.say(f"Up: {self._range(name)}")

    def _range(self, name: str) -> str:
        return f"{name or 'a scale'} from {number(self.low)} to {number(self.high)}"


class Axes(Figure):
    x: Pair | None = None
    y: Pair | None = None
    x_step: PositiveFloat | None = None
    y_step: PositiveFloat | None = None
    x_name: str = "x"
    y_name: str = "y"
    points: tuple[tuple[float, float, str] | Pair, ...] = ()
    segments: tuple[tuple[Pair, Pair], ...] = ()
    polygons: tuple[tuple[Pair, ...], ...] = ()
    polygon_labels: tuple[str, ...] = ()
    lines: tuple[tuple[float, float, str] | Pair, ...] = ()
    verticals: tuple[tuple[float, str], ...] = ()
    curves: tuple[tuple[float, ...], ...] = ()
    path: tuple[Pair, ...] = ()
    vectors: tuple[tuple[Pair, Pair, str], ...] = ()

    def scales(self) -> tuple[Scale, Scale]:
        shown = [*self.path, *(point[:2] for point in self.points)]
        for group in (*self.segments, *self.polygons, *(vector[:2] for vector in self.vectors)):
            shown += group
        for axis, limits in enumerate((self.x, self.y)):
            if limits and not all(limits[0] <= point[axis] <= limits[1] for point in shown):
                raise ValueError(f"A point lies outside the axis {list(limits)}.")
        xs, ys = zip((0, 0), *(shown or [(-5, -5), (5, 5)]), strict=True)
        if (self.x_name, self.y_name) != ("x", "y"):
            return Scale.over(self.x or xs, 280, self.x_step), Scale.over(
                self.y or ys, 200, self.y_step
            )
        x = Scale.over(self.x or (min(xs) - 1, max(xs) + 1), 280, self.x_step, 24)
        y = Scale.over(self.y or (min(ys) - 1, max(ys) + 1), 280, self.y_step, 24)
        wide, tall = x.high - x.low, y.high - y.low
        if not 0.4 <= wide / tall <= 2.5 and not (self.polygons or self.vectors):
            return x, y
        # Equal units, so that shapes and slopes are true.
        unit, step = min(300 / max(wide, tall), 40 / x.step), max(x.step, y.step)
        x, y = (
            Scale.over((x.low, x.high), 1, self.x_step or step),
            Scale.over((y.low, y.high), 1, self.y_step or step),
        )
        return replace(x, length=(x.high - x.low) * unit), replace(
            y, length=(y.high - y.low) * unit
        )

    def paint(self, canvas: Canvas) -> None:
        x, y = self.scales()
        canvas.say("Axes on a grid")
        x.paint_across(canvas, self.x_name, y.length, y.zero)
        y.paint_up(canvas, self.y_name, x.length, x.zero)

        def at(point: Pair) -> complex:
            return complex(x(point[0]), y(point[1]))

        names = padded(self.polygon_labels, len(self.polygons), "")
        for i, (polygon, name) in enumerate(zip(self.polygons, names, strict=True)):
            corners = list(map(at, polygon))
            canvas.shape(corners, COLOURS[i % len(COLOURS)], 0.3)
            canvas.text(name, sum(corners) / len(corners))
            canvas.say(
                f"{f'Shape {name}' if name else 'A shape'} has corners {listed(map(pair, polygon))}"
            )
        for chain in filter(None, (*self.segments, self.path)):
            canvas.line(*map(at, chain), width=2.2)
            canvas.say(f"A line is drawn straight from {' to '.join(map(pair, chain))}")
        for tail, tip, text in self.vectors:
            canvas.arrow(at(tail), at(tip), width=2)
            canvas.side(at(tip), at(tail), text)
            canvas.say(f"An arrow{text and ' '}{text} goes from {pair(tail)} to {pair(tip)}")
        for value, text in self.verticals:
            canvas.line(x(value), complex(x(value), y.length), dashed=True)
            canvas.label(text, complex(x(value), y.length), UP)
            canvas.say(f"A vertical line{text and ' '}{text} passes through {pair((value, 0))}")
        for line in self.lines:
            graph(canvas, x, y, line[:2], "".join(line[2:]))
        for curve in self.curves:
            graph(canvas, x, y, curve, "")
        for point in self.points:
            text = "".join(point[2:])
            canvas.dot(at(point[:2]))
            canvas.label(text, at(point[:2]), complex(*(math.copysign(1, v) for v in point[:2])))
            canvas.say(f"{f'Point {text}' if text else 'A point'} is at {pair(point[:2])}")


def graph(canvas: Canvas, x: Scale, y: Scale, coefficients: Sequence[float], text: str) -> None:
    """Plots a polynomial, given from its highest power down, as far as the grid goes."""

    def height(value: float) -> float:
        return sum(c * value**power for power, c in enumerate(reversed(coefficients)))

    straight = len(coefficients) <= 2
    count = 1 if straight else 80
    values = [x.low + (x.high - x.low) * i / count for i in range(count + 1)]
    frame = Box(0, 0, x.length + 1e-6, y.length + 1e-6)
    runs: list[list[complex]] = []
    for a, b in pairwise(complex(x(value), y(height(value))) for value in values):
        if part := frame.clip(a, b):
            if runs and abs(runs[-1][-1] - part[0]) < 1e-6:
                runs[-1].append(part[1])
            else:
                runs.append(list(part))
    if not runs:
        raise ValueError("A graph lies outside the axes.")
    for run in runs:
        canvas.line(*run, width=2)
    canvas.label(text, runs[-1][-1], UP + LEFT if runs[-1][-1].imag > 1 else DOWN)
    through = [
        (tick, round(height(tick), 2)) for tick in x.ticks if y.low <= height(tick) <= y.high
    ]
    exact = [point for point in through if on_grid(point[1], y.step)]
    if straight:
        through = exact if len(exact) > 1 else through
        through = through[:1] + through[1:][-1:]
    points = listed(map(pair, through))
    canvas.say(
        f"A {'straight line' if straight else 'curve'}{text and ' '}{text} passes through {points}"
    )
