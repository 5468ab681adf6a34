"""Angles at a point, on parallel lines, and as bearings."""

from itertools import accumulate

from pydantic import Field, PositiveFloat

from solver.skills.figures.canvas import Canvas
from solver.skills.figures.figure import Figure, listed, padded
from solver.skills.figures.geometry import UP, cross, edges, fit, polar, unit

QUARTERS = ("above right", "above left", "below left", "below right")


class Angles(Figure):
    angles: tuple[PositiveFloat, ...] = Field(min_length=1)
    labels: tuple[str, ...] = ()
    crossing: bool = False
    rotate: float = 0

    def paint(self, canvas: Canvas) -> None:
        angles, total = list(self.angles), round(sum(self.angles), 6)
        if total > (180 if self.crossing else 360):
            raise ValueError(f"Angles that add up to {total:g}° do not fit.")
        if self.crossing:
            angles = (angles + [180 - total] * (total < 180)) * 2
            canvas.say(f"{len(angles) // 2} straight lines cross at a point")
        else:
            places = {180.0: "together on a straight line", 360.0: "all round a point"}
            canvas.say(f"Angles {places.get(total, 'at a point')}")
        labels = padded(self.labels, len(angles), "")
        starts = list(accumulate(angles, initial=self.rotate))
        for start in starts:
            canvas.line(0, polar(start, 115))
        for i, (angle, text) in enumerate(zip(angles, labels, strict=True)):
            canvas.angle(0, starts[i], angle, text, 22 + 5 * (i % 2))
        if total == 90 and len(angles) > 1 and not self.crossing:
            canvas.square(0, self.rotate)
            canvas.say("Together they are marked as a right angle")
        canvas.say(f"In order, the angles are {listed(labels)}")


class Parallel(Figure):
    angle: float = Field(ge=15, le=165)
    upper: tuple[str, ...] = ()
    lower: tuple[str, ...] = ()

    def paint(self, canvas: Canvas) -> None:
        along = polar(self.angle)
        reach = min(48 / along.imag, 90)
        canvas.line(-along * (reach + 70), along * (reach + 70))
        canvas.say("A straight line crosses two horizontal parallel lines")
        starts = (0, self.angle, 180, 180 + self.angle, 360)
        for name, labels, at in (
            ("upper", self.upper, along * reach),
            ("lower", self.lower, -along * reach),
        ):
            ends = complex(-145, at.imag), complex(145, at.imag)
            canvas.line(*ends)
            canvas.chevrons(*ends, share=0.08 if along.real > 0 else 0.94)
            for i, text in enumerate(padded(labels, 4, "")):
                canvas.angle(at, starts[i], starts[i + 1] - starts[i], text, 17 + 3 * (i % 2))
                canvas.say(f"At the {name} crossing, the angle {QUARTERS[i]} is {text}", text)


class Bearings(Figure):
    legs: tuple[tuple[float, PositiveFloat], ...] = Field(min_length=1)
    names: str | tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    angle_labels: tuple[str, ...] = ()
    back_labels: tuple[str, ...] = ()
    closing: str | None = None

    def paint(self, canvas: Canvas) -> None:
        stops = list(accumulate((polar(90 - way, far) for way, far in self.legs), initial=0j))
        stops = list(map(fit(stops, 210, 160), stops))
        names = padded(self.names, len(stops), "")
        called = [name or f"point {i}" for i, name in enumerate(names, 1)]
        labels, out, back = (
            padded(texts, len(self.legs), "")
            for texts in (self.labels, self.angle_labels, self.back_labels)
        )
        canvas.say(f"A route through {listed(called)}, with a north line at each")
        for i, stop in enumerate(stops):
            canvas.dot(stop)
            canvas.arrow(stop, stop + 62j, width=1.1)
            canvas.label("N", stop + 62j, UP)
            arms = sum(unit(other - stop) for other in stops[max(0, i - 1) : i + 2])
            canvas.label(names[i], stop, -arms)
        outwards = 1 if sum(cross(a, b) for a, b in edges(stops)) >= -1e-6 else -1
        for i, (bearing, _) in enumerate(self.legs):
            canvas.line(stops[i], stops[i + 1])
            a, b = stops[i : i + 2][::outwards]
            canvas.side(a, b, labels[i])
            canvas.say(f"From {called[i]} to {called[i + 1]} is {labels[i]}", labels[i])
            for at, to, turn, text, radius in (
                (i, i + 1, bearing % 360, out[i], 22),
                (i + 1, i, (bearing + 180) % 360, back[i], 16),
            ):
                canvas.angle(stops[at], 90 - turn, turn, text, radius)
                canvas.say(
                    f"At {called[at]}, the angle clockwise from north to {called[to]} is {text}",
                    text,
                )
        if self.closing is not None:
            canvas.line(stops[-1], stops[0], dashed=True)
            a, b = (stops[-1], stops[0])[::outwards]
            canvas.side(a, b, self.closing)
            canvas.say(f"From {called[-1]} straight to {called[0]} is {self.closing}", self.closing)
