"""Circles, sectors, and the diagrams of the circle theorems."""

from itertools import pairwise

from pydantic import Field

from solver.skills.figures.canvas import Canvas
from solver.skills.figures.figure import Figure, listed
from solver.skills.figures.geometry import DOWN, arc, fit, meet, polar, unit


class Circle(Figure):
    radius: str = ""
    diameter: str = ""
    angle: float = Field(360, gt=0, le=360)
    angle_label: str = ""
    arc_label: str = ""

    def paint(self, canvas: Canvas) -> None:
        if self.diameter and self.angle not in (180, 360):
            raise ValueError("Only a circle or a semicircle has a diameter.")
        radius = 160 if self.angle <= 90 else 110 if self.angle <= 180 else 90
        curve = arc(0, radius, 0, self.angle)
        canvas.shape(curve if self.angle == 360 else [0j, *curve])
        nouns = {360.0: "circle", 180.0: "semicircle"}
        canvas.say(f"A {nouns.get(self.angle, 'sector of a circle')}")
        if self.angle == 360 or (self.angle == 180 and self.radius):
            canvas.dot(0)
        if self.diameter:
            canvas.line(-radius, radius)
            canvas.side(-radius, radius, self.diameter)
        if self.radius:
            end = polar(50 if self.diameter else 0, radius)
            canvas.line(0, end)
            canvas.side(0, end, self.radius)
        angle = self.angle_label or ("90°" if self.angle == 90 else "")
        canvas.angle(0, 0, self.angle, angle)
        canvas.label(self.arc_label, polar(self.angle / 2, radius), polar(self.angle / 2))
        texts = (self.radius, self.diameter, angle, self.arc_label)
        for part, text in zip(("radius", "diameter", "angle", "arc"), texts, strict=True):
            canvas.say(f"The {part} is {text}", text)


class CircleTheorem(Figure):
    """Every point is one letter, and O is the centre."""

    names: str
    at: tuple[float, ...]
    lines: tuple[str, ...] = ()
    tangents: tuple[str, ...] = ()
    crossings: tuple[tuple[str, str, str], ...] = ()
    angles: tuple[tuple[str, str], ...] = ()
    reflex: tuple[tuple[str, str], ...] = ()
    lengths: tuple[tuple[str, str], ...] = ()

    def paint(self, canvas: Canvas) -> None:
        points = self._points()
        used = set("".join([*self.lines, *dict(self.angles + self.reflex + self.lengths)]))
        if unknown := used - set(points):
            raise ValueError(f"No point is called {listed(sorted(unknown))}.")
        place = fit([*points.values(), 1, -1, 1j, -1j], 280, 210)
        at = {name: place(point) for name, point in points.items()}
        canvas.line(*arc(at["O"], abs(place(1) - at["O"])))
        in_turn = sorted(self.names, key=lambda name: self.at[self.names.index(name)] % 360)
        canvas.say(f"A circle through {listed(in_turn)} in that order")
        joins = [a + b for line in self.lines for a, b in pairwise(line)]
        canvas.say(f"Lines join {listed(joins)}", joins)
        for a, b in map(tuple, joins):
            canvas.line(at[a], at[b])
            if "O" in used and abs(points[a] + points[b]) < 1e-6:
                canvas.say(f"{a}{b} passes through O")
        for a, b, c in map(tuple, self.tangents):
            canvas.line(at[a], at[b], at[c])
            sentence = f"{b}{a} and {b}{c} are tangents"
            canvas.say(f"{a}{b}{c} is the tangent at {b}" if b in self.names else sentence)
        for name, first, second in self.crossings:
            canvas.say(f"{first} and {second} meet at {name}")
        if "O" in used:
            canvas.dot(at["O"])
            canvas.say("O is the centre")
        self._paint_labels(canvas, at)
        for name, point in points.items():
            arms = [unit(points[join.replace(name, "")] - point) for join in joins if name in join]
            if name != "O":
                canvas.label(name, at[name], point)
            elif name in used:
                canvas.label(name, at[name], -sum(arms) if abs(sum(arms)) > 0.01 else DOWN)

    def _paint_labels(self, canvas: Canvas, at: dict[str, complex]) -> None:
        for name, text in self.angles:
            a, b, c = (at[letter] for letter in name)
            canvas.corner(a, b, c, text)
            canvas.say(f"Angle {name} is {text}", text)
        for name, text in self.reflex:
            a, b, c = (at[letter] for letter in name)
            canvas.corner(a, b, c, text, reflex=True)
            canvas.say(f"The reflex angle {name} is {text}", text)
        for name, text in self.lengths:
            canvas.side(at[name[0]], at[name[1]], text)
            canvas.say(f"{name} is {text}", text)

    def _points(self) -> dict[str, complex]:
        if len(self.names) != len(self.at):
            raise ValueError("Each point on the circle needs a letter and an angle.")
        points = {"O": 0j, **dict(zip(self.names, map(polar, self.at), strict=True))}
        for a, b, c in map(tuple, self.tangents):
            if b in self.names:
                points |= {a: points[b] * (1 - 1.2j), c: points[b] * (1 + 1.2j)}
            else:
                points[b] = meet(points[a], points[a] * 1j, points[c], points[c] * 1j)
        for name, first, second in self.crossings:
            p, q, r, s = (points[letter] for letter in first + second)
            points[name] = meet(p, q - p, r, s - r)
        return points
