"""Forces, beams and waves."""

import math
from typing import Literal

from pydantic import Field, PositiveFloat

from solver.skills.figures.canvas import ORANGE, Canvas
from solver.skills.figures.figure import Figure
from solver.skills.figures.geometry import DOWN, UP, Box, polar
from solver.skills.figures.labels import SMALL, measure

Way = Literal["right", "up", "left", "down", "normal", "up_slope", "down_slope"]
LEVEL = {"right": 0, "up": 90, "left": 180, "down": 270}
SLOPED = {"up_slope": 0, "normal": 90, "down_slope": 180}
WORDS = {
    "up_slope": "up the slope",
    "down_slope": "down the slope",
    "normal": "at right angles to the surface",
}


class Forces(Figure):
    """Arrows are all one length, so that none shows the size of an unknown force."""

    forces: tuple[tuple[Way | float, str] | tuple[float, str, str], ...]
    label: str = ""
    slope: float = Field(0, ge=0, le=75)
    slope_label: str = ""
    ground: bool = False

    def paint(self, canvas: Canvas) -> None:
        along, half = polar(self.slope), max(28, measure(self.label).real / 2 + 6)
        box = Box(-half, -22, half, 22)
        canvas.shape([corner * along for corner in box.corners], opacity=0.25)
        canvas.text(self.label, 0, SMALL)
        surface = (
            " on a slope that rises to the right"
            if self.slope
            else " on level ground" * self.ground
        )
        canvas.say(f"A box{self.label and ' labelled '}{self.label}{surface}")
        if self.slope or self.ground:
            run = min(190, 130 / along.imag) if self.slope else 110
            foot, top = (-run - 22j) * along, (100 - 22j) * along
            canvas.line(foot, top)
            if self.slope:
                canvas.line(foot, foot + 0.6 * run * along.real + 20, width=1)
                canvas.angle(foot, 0, self.slope, self.slope_label)
                canvas.say(f"The slope is at {self.slope_label} to the level", self.slope_label)
        ways = [force[0] for force in self.forces]
        for i, (way, text, *rest) in enumerate(self.forces):
            if isinstance(way, str):
                angle = LEVEL[way] if way in LEVEL else SLOPED[way] + self.slope
                words = WORDS.get(way, way)
            else:
                angle = way
                words = f"{'up' if way % 360 < 180 else 'down'} and to the "
                words += "left" if 90 < way % 360 < 270 else "right"
            direction = polar(angle)
            # Forces that point the same way stand side by side.
            start = direction * 20j * (ways[:i].count(way) - (ways.count(way) - 1) / 2)
            inside = box.clip(start / along, (start + direction * 500) / along)
            tail = inside[1] * along if inside else start
            canvas.arrow(tail, tail + direction * 62, width=2)
            canvas.label(text, tail + direction * 62, direction)
            canvas.say(f"A force{text and ' labelled '}{text} acts {words}")
            if mark := "".join(rest):
                level = tail + math.copysign(60, direction.real)
                canvas.line(tail, level, dashed=True, width=1)
                canvas.corner(level, tail, tail + direction, mark)
                canvas.say(f"It is at {mark} to the horizontal")


class Beam(Figure):
    """Places are distances from the left end."""

    length: PositiveFloat
    pivots: tuple[float, ...]
    loads: tuple[tuple[float, str], ...] = ()
    lifts: tuple[tuple[float, str], ...] = ()
    distances: tuple[tuple[float, float, str], ...] = ()

    def x(self, place: float) -> float:
        if not 0 <= place <= self.length:
            raise ValueError(f"{place:g} is not on the beam.")
        return place / self.length * 280

    def paint(self, canvas: Canvas) -> None:
        canvas.shape(Box(0, 0, 280, 8).corners, opacity=0.3)
        things = [(place, "a pivot") for place in self.pivots]
        for x in map(self.x, self.pivots):
            canvas.shape([x, x - 12 - 22j, x + 12 - 22j], ORANGE, 0.35)
        for forces, way, tail, tip in ((self.loads, "down", 56j, 10j), (self.lifts, "up", 8j, 56j)):
            for place, text in forces:
                canvas.arrow(self.x(place) + tail, self.x(place) + tip, width=2)
                canvas.label(text, self.x(place) + 56j, UP)
                things.append((place, f"a force {text}{text and ' '}{way}wards"))
        canvas.say(f"A beam with, from left to right, {', '.join(t for _, t in sorted(things))}")
        called = {0: "the left end", self.length: "the right end"}
        called |= dict(things)
        for i, place in enumerate(sorted(self.pivots) if self.pivots[1:] else (), 1):
            called[place] = f"pivot {i}"
        reached: list[float] = []  # how far right each row of measurements has got
        for low, high, text in sorted((min(a, b), max(a, b), t) for a, b, t in self.distances if t):
            row = next((i for i, end in enumerate(reached) if end <= low), len(reached))
            reached[row : row + 1] = [high]
            a, b = (self.x(place) + DOWN * (34 + 32 * row) for place in (low, high))
            canvas.dimension(a, b, text)
            canvas.grid += [(a.real, a), (b.real, b)]
            ends = [called.get(place, "a point") for place in (low, high)]
            canvas.say(f"From {ends[0]} to {ends[1]} is {text}")


class Wave(Figure):
    cycles: float = Field(2, ge=1, le=12)
    amplitude: str = ""
    height: str = ""
    wavelength: str = ""
    span: str = ""

    def paint(self, canvas: Canvas) -> None:
        width, rise = 250, 45
        period, count = width / self.cycles, round(self.cycles * 32)
        xs = [width * i / count for i in range(count + 1)]
        canvas.line(*(complex(x, rise * math.sin(math.tau * x / period)) for x in xs), width=2)
        canvas.line(-10, width + 10, dashed=True, width=1)
        canvas.say(f"A wave of {self.cycles:g} complete cycle{'s' * (self.cycles != 1)}")
        crest = period / 4 * (self.cycles >= 1.25)
        above, below = (rise + 9) * UP, (rise + 9) * DOWN
        canvas.dimension(crest + period + above, crest + above, self.wavelength)
        canvas.dimension(below, width + below, self.span)
        canvas.dimension(-10 + rise * UP, -10, self.amplitude)
        canvas.dimension(width + 10 + rise * DOWN, width + 10 + rise * UP, self.height)
        if self.amplitude or self.height:
            canvas.grid += [(complex(-10, y), complex(width + 10, y)) for y in (rise, -rise)]
        for part, text in (
            ("From the middle line to a crest", self.amplitude),
            ("From the level of a trough to that of a crest", self.height),
            ("From one crest to the next", self.wavelength),
            ("From end to end", self.span),
        ):
            canvas.say(f"{part} is {text}", text)
