"""What may be asked of a circle."""

import math
import re
from fractions import Fraction
from typing import Any

from solver.formulaic import algebra
from solver.formulaic.reading import Found, declined
from solver.formulaic.strands.plane.figure import ends_of
from solver.formulaic.strands.plane.goals import Asked
from solver.topics.school.numbers import Number


class AskedWithCircles(Asked):
    def _general_form(self) -> dict[str, Number]:
        (text,) = self.scene.equations
        square, _, p, q, k = map(
            algebra.number, algebra.coefficients(self.scene.gap(text), "x^2", "y^2", "x", "y")
        )
        if square != _ or p * p + q * q <= 4 * k * square:
            raise declined()
        self.circle_said = f"the circle {algebra.shown(text)}"
        return {name: Fraction(size) / square for name, size in zip("pqk", (p, q, k), strict=True)}

    def _circle(self, with_radius: bool) -> tuple[list[Number], Any]:
        """Its centre, and its radius if that is wanted or costs nothing."""
        stated = [f for f in self.facts if f.name in ("centre", "radius", "diameter")]
        rim = [name for f in self.facts if f.name == "through" for name in ends_of(f)]
        rim += [f["point"].text for f in self.facts if f.name == "on"]
        self.lines.used += [
            line
            for line in self.lines.all
            if not line.equation and line.freedom == 2 - len(line.points)
        ]
        if self.scene.equations:
            if stated:
                raise declined()
            form = self._general_form()
            return self.plan.then("circle_by_its_equation", wanted="centre", **form), None
        if [fact.name for fact in stated] == ["diameter"]:
            start, end = ends_of(stated[0])
            centre = self.plan.then(
                "midpoint_of_a_line", A=self.lines.flat(start), B=self.lines.flat(end)
            )
            self.circle_said, rim = f"the circle with diameter {start}{end}", [*rim, start]
        elif sorted(fact.name for fact in stated) in (["centre"], ["centre", "radius"]):
            centre = self.lines.flat(name := self.by_name["centre"]["point"].text)
            self.circle_said = f"the circle with centre {name}"
        else:
            raise declined()
        if given := self.by_name.get("radius"):
            radius = Fraction(algebra.value_of(given["size"])) / (
                2 if given.says("diameter") else 1
            )
            self.circle_said += (
                f" and {'diameter' if given.says('diameter') else 'radius'} {given['size'].text}"
            )
            if radius <= 0 or (rim and with_radius):
                raise declined()
            return centre, radius
        if not with_radius:
            return centre, None
        (name,) = rim
        self.circle_said += f" through {name}"
        away = self.figure.combine(
            "Go from the centre to a point on the circle.",
            "",
            [(1, self.lines.flat(name)), (-1, centre)],
            "column",
        )
        return centre, self.plan.then("length_of_a_vector", v=away)

    def centre(self, goal: Found) -> str:
        self._circle(with_radius=False)
        return f"the centre of {self.circle_said}"

    def radius(self, goal: Found) -> str:
        if self.scene.equations:
            self.plan.then("circle_by_its_equation", wanted="radius", **self._general_form())
        elif "radius" in self.by_name or not self._circle(with_radius=True):
            raise declined()
        return f"the radius of {self.circle_said}"

    def circle(self, goal: Found) -> str:
        (a, b), r = self._circle(with_radius=True)
        if r is None or ("form" in self.by_name and not self.by_name["form"].says("standard")):
            raise declined()
        self.plan.then("circle_from_its_centre", a=a, b=b, r=r)
        return f"the equation of {self.circle_said}"

    def tangent(self, goal: Found) -> str:
        centre, radius = self._circle(with_radius=False)
        (name,) = self.scene.places.keys() - self.figure.used or [
            f["point"].text for f in self.facts if f.name == "point" and f.says("at")
        ]
        x, y = point = self.lines.flat(name)
        if self.scene.equations:
            form = self._general_form()
            miss = x * x + y * y + form["p"] * x + form["q"] * y + form["k"]
        else:
            miss = (x - centre[0]) ** 2 + (y - centre[1]) ** 2 - radius**2 if radius else 0
        if not math.isclose(miss, 0, abs_tol=1e-9) or not re.search(
            r"\bat\b", self.text[self.text.index("angent") :]
        ):
            raise declined("That point is not on the circle.")
        found = self.plan.then("tangent_to_a_circle", C=centre, P=point)
        return self._in_form(found, f"the tangent at {name} to {self.circle_said}")
