"""Number lines and bar models."""

from itertools import accumulate
from typing import Annotated, Literal

from pydantic import Field, PositiveFloat

from solver.skills.figures.canvas import COLOURS, Canvas
from solver.skills.figures.figure import (
    Figure,
    listed,
    multiples,
    number,
    padded,
    thinned,
    tidy_step,
)
from solver.skills.figures.geometry import DOWN, LEFT, RIGHT, UP, Box, arc
from solver.skills.figures.labels import SMALL, measure

End = Literal["open", "closed", "arrow"]
WIDTH = 300


class NumberLine(Figure):
    start: float
    end: float
    step: PositiveFloat | None = None
    numbers: tuple[float, ...] | None = None
    points: tuple[tuple[float, str], ...] = ()
    intervals: tuple[tuple[End, float, float, End], ...] = ()
    jumps: tuple[tuple[float, float, str], ...] = ()

    def x(self, value: float) -> float:
        if not self.start - 1e-9 <= value <= self.end + 1e-9:
            raise ValueError(f"{value:g} is not on the number line.")
        return (value - self.start) / (self.end - self.start) * WIDTH

    def paint(self, canvas: Canvas) -> None:
        if self.end <= self.start:
            raise ValueError("A number line must end after it starts.")
        step = self.step or tidy_step(self.end - self.start, 14)
        ticks = [self.start + offset for offset in multiples(0, self.end - self.start, step)]
        numbers = thinned(ticks, WIDTH) if self.numbers is None else self.numbers
        canvas.line(-10, WIDTH + 10)
        for tick in ticks:
            canvas.line(self.x(tick) - 4j, self.x(tick) + 4j, width=1)
        for value in numbers:
            canvas.line(self.x(value) - 7j, self.x(value) + 7j)
            canvas.label(number(value), self.x(value) - 7j, DOWN, SMALL)
        canvas.say(f"A number line of {len(ticks) - 1} equal steps")
        canvas.say(f"It is numbered {listed(map(number, numbers))}", numbers)

        def where(value: float) -> str:
            """As a sighted reader finds it: by counting from a number that is written."""
            known = max((n for n in numbers if n <= value + 1e-9), default=None)
            steps = round((value - (self.start if known is None else known)) / step, 2)
            origin = "the start" if known is None else number(known)
            return f"{steps:g} step{'s' * (steps != 1)} after {origin}" if steps else origin

        for value, text in self.points:
            canvas.arrow(self.x(value) + 28j, self.x(value) + 9j)
            canvas.label(text, self.x(value) + 28j, UP)
            canvas.say(f"An arrow{text and ' labelled '}{text} points to {where(value)}")
        for first, low, high, last in self.intervals:
            a, b = self.x(low) + 20j, self.x(high) + 20j
            canvas.line(a + 5 * (first == "open"), b - 5 * (last == "open"), width=2.2)
            ends = []
            for end, at, value, way in ((first, a, low, "left"), (last, b, high, "right")):
                if end == "arrow":
                    outwards = LEFT if way == "left" else RIGHT
                    canvas.head(at + outwards * 8, outwards)
                    ends.append(f"an arrow pointing {way}")
                else:
                    canvas.dot(at, 5, hollow=end == "open")
                    ends.append(
                        f"{'an open' if end == 'open' else 'a filled'} circle at {where(value)}"
                    )
            canvas.say(f"A line joins {ends[0]} to {ends[1]}")
        for low, high, text in self.jumps:
            middle, half = (self.x(low) + self.x(high)) / 2 + 8j, (self.x(low) - self.x(high)) / 2
            canvas.line(*arc(middle, half, 0, 180, 22 / (half or 1)), width=1.2)
            canvas.head(middle - half, complex(-half / 45, -1), 7)
            canvas.label(text, middle + 22j, UP)
            canvas.say(f"A jump{text and ' of '}{text} goes from {where(low)} to {where(high)}")


class BarModel(Figure):
    rows: tuple[Annotated[int, Field(ge=1, le=100)] | tuple[PositiveFloat, ...], ...] = Field(
        min_length=1
    )
    names: tuple[str, ...] = ()
    labels: tuple[str | tuple[str, ...], ...] = ()
    braces: tuple[str, ...] = ()
    shaded: tuple[int, ...] = ()
    total: str = ""

    def paint(self, canvas: Canvas) -> None:
        rows = [(1.0,) * row if isinstance(row, int) else row for row in self.rows]
        names, braces = padded(self.names, len(rows), ""), padded(self.braces, len(rows), "")
        if len(rows) == 1:
            braces = [braces[0] or self.total]
        total = self.total * (len(rows) > 1)
        width = max(160, 320 - measure("\n".join(names)).real - (measure(total).real + 20))
        scale, top = width / max(map(sum, rows)), 0.0
        canvas.say("A bar model")
        for i, (row, texts) in enumerate(
            zip(rows, padded(self.labels, len(rows), ""), strict=True)
        ):
            top -= 38 * bool(braces[i] and i)
            labels = [texts] * len(row) if isinstance(texts, str) else padded(texts, len(row), "")
            shaded = padded(self.shaded, len(rows), 0)[i] if self.shaded else len(row)
            xs = list(accumulate((part * scale for part in row), initial=0.0))
            for j, text in enumerate(labels):
                corners = Box(xs[j], top - 34, xs[j + 1], top).corners
                canvas.shape(corners, COLOURS[i % len(COLOURS)], 0.35 * (j < shaded))
                if measure(text, SMALL).real < xs[j + 1] - xs[j]:
                    canvas.text(text, sum(corners) / 4, SMALL)
                else:
                    canvas.callout(text, complex((xs[j] + xs[j + 1]) / 2, top - 26), DOWN)
            canvas.label(names[i], complex(-2, top - 17), LEFT)
            canvas.brace(complex(xs[-1], top + 4), complex(0, top + 4), braces[i])
            parts = f"{len(row)} {'equal ' * (len(set(row)) == 1)}parts" if row[1:] else "1 part"
            canvas.say(f"{names[i] or f'Bar {i + 1}'} has {parts}")
            canvas.say(f"Shaded parts: {shaded}", self.shaded)
            canvas.say(f"The labels are {listed(labels)}", any(labels))
            canvas.say(f"The whole bar is {braces[i]}", braces[i])
            crowded = any(
                measure(t, SMALL).real >= p * scale for t, p in zip(labels, row, strict=True) if t
            )
            top -= 44 + 22 * (crowded and i + 1 < len(rows))
        canvas.brace(complex(width + 6, top + 10), width + 6, total)
        canvas.say(f"Together the bars are {total}", total)
