"""Statistical charts and tables."""

import textwrap
from itertools import accumulate, pairwise

from pydantic import Field, NonNegativeFloat, PositiveFloat

from solver.skills.figures.axes import Scale, graph
from solver.skills.figures.canvas import COLOURS, Canvas
from solver.skills.figures.figure import Figure, Pair, listed, number, padded, pair
from solver.skills.figures.geometry import DOWN, LEFT, Box, arc, polar
from solver.skills.figures.labels import SMALL, measure

WIDTH, HEIGHT = 280, 200


class Chart(Figure):
    x_name: str = ""
    y_name: str = "Frequency"
    x_step: PositiveFloat | None = None
    y_step: PositiveFloat | None = None

    def frame(self, canvas: Canvas, xs: list[float], ys: list[float]) -> tuple[Scale, Scale]:
        x, y = Scale.over(xs, WIDTH, self.x_step), Scale.over(ys, HEIGHT, self.y_step, 16)
        x.paint_across(canvas, self.x_name, HEIGHT)
        y.paint_up(canvas, self.y_name, WIDTH)
        return x, y


class BarChart(Chart):
    names: tuple[str, ...]
    values: tuple[NonNegativeFloat, ...] = Field(min_length=1)

    def paint(self, canvas: Canvas) -> None:
        canvas.say(f"A bar chart{self.x_name and '. Across: '}{self.x_name}")
        y, slot = Scale.over([0, *self.values], HEIGHT, self.y_step, 16), WIDTH / len(self.values)
        y.paint_up(canvas, self.y_name, WIDTH)
        canvas.line(0, WIDTH, width=1.2)
        names = padded(self.names, len(self.values), "")
        staggered = any(measure(name, SMALL).real > slot for name in names)
        for i, (name, value) in enumerate(zip(names, self.values, strict=True)):
            canvas.shape(Box((i + 0.2) * slot, 0, (i + 0.8) * slot, y(value)).corners, opacity=0.35)
            canvas.label(name, (i + 0.5) * slot - 16j * (staggered and i % 2), DOWN, SMALL)
            canvas.say(f"The bar for {name} reaches {number(value)}")
        canvas.label(self.x_name, WIDTH / 2 - 22j - 16j * staggered, DOWN, SMALL)


class Histogram(Chart):
    edges: tuple[float, ...]
    heights: tuple[NonNegativeFloat, ...]
    y_name: str = "Frequency density"

    def paint(self, canvas: Canvas) -> None:
        if len(self.edges) != len(self.heights) + 1:
            raise ValueError("A histogram has one more edge than it has heights.")
        canvas.say("A histogram")
        x, y = self.frame(canvas, list(self.edges), [0, *self.heights])
        for (low, high), height in zip(pairwise(self.edges), self.heights, strict=True):
            canvas.shape(Box(x(low), 0, x(high), y(height)).corners, opacity=0.3)
            canvas.say(f"The bar from {number(low)} to {number(high)} reaches {number(height)}")


class Scatter(Chart):
    points: tuple[Pair, ...] = Field(min_length=1)
    line: Pair | None = None
    y_name: str = ""

    def paint(self, canvas: Canvas) -> None:
        canvas.say("A scatter graph")
        xs, ys = ([point[axis] for point in self.points] for axis in (0, 1))
        x, y = self.frame(canvas, roomy(xs), roomy(ys))
        for a, b in self.points:
            for arm in (3 + 3j, 3 - 3j):
                canvas.line(complex(x(a), y(b)) - arm, complex(x(a), y(b)) + arm)
        canvas.say(f"The points are {listed(map(pair, self.points))}")
        if self.line:
            graph(canvas, x, y, self.line, "")


def roomy(values: list[float]) -> list[float]:
    """A range a little wider than the values, from zero unless that would crowd them."""
    low, high = min(values), max(values)
    spare = (high - low) / 20
    return [0 if 0 <= low <= high / 2 else low - spare, high + spare]


class CumulativeFrequency(Chart):
    points: tuple[Pair, ...] = Field(min_length=2)
    y_name: str = "Cumulative frequency"

    def paint(self, canvas: Canvas) -> None:
        canvas.say("A cumulative frequency graph")
        x, y = self.frame(canvas, [a for a, _ in self.points], [0, *(b for _, b in self.points)])
        points = [complex(x(a), y(b)) for a, b in self.points]
        canvas.line(*points, width=2)
        for point in points:
            canvas.dot(point)
        canvas.say(f"Straight lines join {listed(map(pair, self.points))}")


class BoxPlot(Figure):
    plots: tuple[tuple[float, float, float, float, float], ...] = Field(min_length=1)
    names: tuple[str, ...] = ()
    x_name: str = ""
    x_step: PositiveFloat | None = None

    def paint(self, canvas: Canvas) -> None:
        values = [value for plot in self.plots for value in plot]
        ends = Scale.over(values, WIDTH, most=8)
        x = Scale.over([ends.low, ends.high, *values], WIDTH, self.x_step, 25)
        height = 50 * len(self.plots) + 6
        canvas.say("A box plot")
        x.paint_across(canvas, self.x_name, height)
        for i, name in enumerate(padded(self.names, len(self.plots), "")):
            plot, level = self.plots[i], (height - 28 - 50 * i) * 1j
            if list(plot) != sorted(plot):
                raise ValueError("A box plot's five values go from least to greatest.")
            least, lower, median, upper, most = (x(value) + level for value in plot)
            canvas.shape([lower - 14j, upper - 14j, upper + 14j, lower + 14j], opacity=0.3)
            canvas.line(least, lower)
            canvas.line(upper, most)
            for at, half in ((least, 8j), (median, 14j), (most, 8j)):
                canvas.line(at - half, at + half)
            canvas.label(name, level, LEFT, SMALL)
            a, b, c, d, e = map(number, plot)
            canvas.say(f"{name}{name and ': '}The whiskers end at {a} and {e}")
            canvas.say(f"The box runs from {b} to {d}, with a line at {c}")


class PieChart(Figure):
    values: tuple[PositiveFloat, ...] = Field(min_length=2)
    names: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()

    def paint(self, canvas: Canvas) -> None:
        count, start = len(self.values), 90.0
        names, labels = padded(self.names, count, ""), padded(self.labels, count, "")
        canvas.say(f"A pie chart of {count} sectors")
        for i, value in enumerate(self.values):
            sweep = 360 * value / sum(self.values)
            start -= sweep
            canvas.shape([0j, *arc(0, 95, start, sweep)], COLOURS[i % len(COLOURS)], 0.3)
            middle = polar(start + sweep / 2)
            if measure(labels[i], SMALL).real < sweep:
                canvas.label(names[i], middle * 95, middle, SMALL)
                canvas.text(labels[i], middle * 66, SMALL)
            else:
                canvas.callout(f"{names[i]} {labels[i]}".strip(), middle * 90, middle)
            canvas.say(f"{names[i] or f'Sector {i + 1}'}: {labels[i] or 'no size is written'}")


class Table(Figure):
    """The first row holds the headings."""

    rows: tuple[tuple[str, ...], ...] = Field(min_length=1)
    transpose: bool = False

    def paint(self, canvas: Canvas) -> None:
        count = max(map(len, self.rows))
        rows = [padded(row, count, "") for row in self.rows]
        if self.transpose:
            rows = [list(column) for column in zip(*rows, strict=True)]
        canvas.say("A table")
        for i, row in enumerate(rows, 1):
            canvas.say(f"Row {i}: {' | '.join(cell or 'blank' for cell in row)}")
        for letters in (40, 16, 12, 8):
            cells = [[textwrap.fill(c, letters, break_long_words=False) for c in r] for r in rows]
            widths = [
                max(30, *(measure(cell, 14).real + 10 for cell in column))
                for column in zip(*cells, strict=True)
            ]
            if sum(widths) <= 340:
                break
        xs = list(accumulate(widths, initial=0.0))
        heights = (-max(measure(cell, 14).imag for cell in row) - 12 for row in cells)
        ys = list(accumulate(heights, initial=0.0))
        canvas.fill(Box(0, ys[1], xs[-1], 0).corners)
        for x in xs:
            canvas.line(x, complex(x, ys[-1]), width=1)
        for y in ys:
            canvas.line(y * 1j, complex(xs[-1], y), width=1)
        for row, (top, bottom) in zip(cells, pairwise(ys), strict=True):
            for cell, (left, right) in zip(row, pairwise(xs), strict=True):
                canvas.text(cell, complex(left + right, top + bottom) / 2, 14)
