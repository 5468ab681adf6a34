"""One loop with a supply, and parts in series and in parallel."""

from pydantic import Field

from solver.skills.figures.canvas import Canvas
from solver.skills.figures.figure import Figure
from solver.skills.figures.geometry import DOWN, UP, Box, arc, polar
from solver.skills.figures.labels import SMALL, measure

# Half the width of each symbol.
SYMBOLS = {"resistor": 18, "lamp": 12, "ammeter": 12, "voltmeter": 12, "switch": 12}
ROW = 56


class Circuit(Figure):
    """A part is its symbol and its label, as in "resistor 4 Ω". A list of parts is in parallel,
    and a list within that is a branch of parts in series."""

    supply: str = ""
    cells: int = Field(1, ge=1, le=4)
    parts: tuple[str | tuple[str | tuple[str, ...], ...], ...] = Field(min_length=1)

    def paint(self, canvas: Canvas) -> None:
        groups = [
            [(branch,) if isinstance(branch, str) else branch for branch in group]
            for group in ((part,) if isinstance(part, str) else part for part in self.parts)
        ]
        widths = [max(sum(map(room, branch)) for branch in group) + 10 for group in groups]
        width = max(sum(widths) + 16, 190)
        self._paint_supply(canvas, width)
        x = (width - sum(widths)) / 2
        canvas.line(0, x)
        canvas.line(width - x, width)
        for group, span in zip(groups, widths, strict=True):
            canvas.line(x, x + 5)
            canvas.line(x + span - 5, x + span)
            for i, branch in enumerate(group):
                paint_branch(canvas, branch, x + 5 + i * ROW * DOWN, span - 10)
                for side in (x + 5, x + span - 5) if i else ():
                    canvas.line(side + (i - 1) * ROW * DOWN, side + i * ROW * DOWN)
                    canvas.dot(side + (i - 1) * ROW * DOWN, 1.8)
            branches = [" then ".join(branch) for branch in group]
            parallel = f"{len(group)} branches in parallel: " * (len(group) > 1)
            canvas.say(f"Next in series: {parallel}{'; '.join(branches)}")
            x += span

    def _paint_supply(self, canvas: Canvas, width: float) -> None:
        top, half = 66j, 8 * self.cells - 4
        left = width / 2 - half + top
        canvas.line(0, top, left)
        canvas.line(left + 2 * half, width + top, width)
        for i in range(self.cells):
            plate = left + 16 * i
            canvas.line(plate - 14j, plate + 14j)
            canvas.line(plate + 8 - 7j, plate + 8 + 7j, width=3)
            if i:
                canvas.line(plate - 8, plate)
        canvas.label(self.supply, width / 2 + top + 14j, UP)
        noun = "cell" if self.cells == 1 else "battery"
        canvas.say(f"A circuit with a {noun}{self.supply and ' labelled '}{self.supply}")


def read(part: str) -> tuple[str, str]:
    symbol, _, label = part.partition(" ")
    if symbol not in SYMBOLS:
        raise ValueError(f"A part starts with one of {', '.join(SYMBOLS)}, not {symbol!r}.")
    return symbol, label


def room(part: str) -> float:
    symbol, label = read(part)
    return max(2 * SYMBOLS[symbol] + 20, measure(label, SMALL).real + 10)


def paint_branch(canvas: Canvas, parts: tuple[str, ...], start: complex, width: float) -> None:
    stretch = width / sum(map(room, parts))
    for part in parts:
        (symbol, label), span = read(part), room(part) * stretch
        middle, half = start + span / 2, SYMBOLS[symbol]
        canvas.line(start, middle - half)
        canvas.line(middle + half, start + span)
        if symbol == "resistor":
            canvas.shape(Box.at(middle, 36 + 14j).corners)
        elif symbol == "switch":
            canvas.line(middle - half, middle - half + polar(25, 24))
            canvas.dot(middle - half, 1.8)
            canvas.dot(middle + half, 1.8)
        else:
            canvas.line(*arc(middle, half))
            if symbol == "lamp":
                for angle in (45, 135):
                    canvas.line(middle - polar(angle, half), middle + polar(angle, half))
            else:
                canvas.text(symbol[0].upper(), middle, SMALL)
        canvas.label(label, middle + (7j if symbol == "resistor" else 12j), UP, SMALL)
        start += span
