"""What may be asked of points and lines."""

from fractions import Fraction
from typing import Any

from solver.formulaic import algebra
from solver.formulaic.problems import Plan
from solver.formulaic.reading import Found, Reading, declined
from solver.formulaic.strands.plane.figure import Figure, ends_of, is_flat, share_in
from solver.formulaic.strands.plane.lines import Lines
from solver.formulaic.strands.plane.scene import Scene, corners_of
from solver.topics.school.numbers import Number

_FORMS = {"intercept": "y = mx + c", "general": "ax + by + c = 0", "standard": "ax + by = c"}


class Asked:
    """Each goal's method plans its working, and says in words what is to be found."""

    def __init__(self, reading: Reading, scene: Scene, facts: list[Found], plan: Plan) -> None:
        self.text, self.scene, self.facts, self.plan = reading.text, scene, facts, plan
        self.by_name = {fact.name: fact for fact in facts}
        self.figure = Figure(scene, facts, plan)
        self.lines = Lines(scene, self.figure, facts)
        self.has_vectors = "vector" in self.by_name or "vector" in self.text
        self.circle_said = ""

    def ends(self, goal: Found) -> list[str]:
        through = ends_of(self.by_name["through"]) if "through" in self.by_name else []
        self.lines.used += self.lines.all if through[1:] else []
        ends = ends_of(goal) or through or [*self.scene.places]
        if len(ends) != 2:
            raise declined()
        return ends

    def corners(self, goal: Found) -> list[str]:
        named = corners_of(goal["corners"]) if "corners" in goal else []
        corners = (
            named
            if named and self.scene.places.keys() - self.scene.unnamed
            else [*self.scene.points]
        )
        sides = 3 if goal.says("triangle") else 4 if goal.says("quadrilateral") else len(corners)
        if not sides == len(corners) == (len(named) or 3):
            raise declined()
        at = [self.figure.known[name] for name in corners if name in self.figure.known]
        if len(at) == len(corners) == 3 and is_flat(*at):
            raise declined("Those points are on one line.")
        return corners

    def point(self, goal: Found) -> str:
        name = goal["point"].text
        is_position = goal.name == "find_position"
        if (
            name in self.figure.known
            or self.figure.origin != "O"
            or not (self.figure.is_placed or is_position)
        ):
            raise declined()
        self.figure.locate(name, self.figure.basis if is_position else "point")
        return f"the position of {name}"

    def vector(self, goal: Found) -> str:
        if not self.has_vectors:
            return self.length(goal)
        start, end = ends_of(goal)
        self.figure.journey(start, end, "column" if "column" in self.by_name else "")
        return f"the vector {start}{end}"

    def terminal(self, goal: Found) -> str:
        return self.vector(goal)

    def length(self, goal: Found) -> str:
        start, end = self.ends(goal)
        if self.figure.basis not in ("column", "ij", "ijk"):
            raise declined()
        self.plan.then("length_of_a_vector", v=self.figure.journey(start, end))
        return f"the length of {start}{end}"

    def other_end(self, goal: Found) -> str:
        end, centre = (self.by_name[name]["point"].text for name in ("end", "centre"))
        self.plan.then("end_from_a_midpoint", A=self.lines.flat(end), M=self.lines.flat(centre))
        self.circle_said = f"midpoint {centre}"
        return f"the other end of the line from {end} with {self.circle_said}"

    def unit(self, goal: Found) -> str:
        start, end = ends_of(goal)
        if self.figure.basis not in ("column", "ij", "ijk"):
            raise declined()
        length = self.plan.then("length_of_a_vector", v=(v := self.figure.journey(start, end)))
        self.plan.then("vector_with_a_length", v=v, length=length, size=1, basis=self.figure.basis)
        return f"the unit vector along {start}{end}"

    def parallelogram(self, goal: Found) -> str:
        """The fourth. A rectangle's right angle tells the order of the three that are given."""
        names = [*self.scene.places]
        turns = [names[at:] + names[:at] for at in range(3 if goal.says("rectangle square") else 1)]
        for a, b, c in ([*map(self.lines.flat, turn)] for turn in turns):
            is_square = sum((p - q) * (r - q) for p, q, r in zip(a, b, c, strict=True)) == 0
            if is_square if turns[1:] else "order" in self.by_name:
                why = "Opposite sides are equal and parallel."
                self.figure.combine(why, "", [(1, a), (1, c), (-1, b)])
                return f"the fourth corner of the {'rectangle' if turns[1:] else 'parallelogram'}"
        raise declined()

    def midpoint(self, goal: Found) -> str:
        start, end = self.ends(goal)
        if len(self.figure.zero) == 2 and self.figure.basis == "column":
            self.plan.then("midpoint_of_a_line", A=self.lines.flat(start), B=self.lines.flat(end))
            return f"the midpoint of {start}{end}"
        return self._weighted([start, end], [Fraction(1, 2)] * 2, "the midpoint")

    def divider(self, goal: Found) -> str:
        share = share_in(goal)
        return self._weighted(
            self.ends(goal), [1 - share, share], f"the point {share} of the way along"
        )

    def centroid(self, goal: Found) -> str:
        return self._weighted(self.corners(goal), [Fraction(1, 3)] * 3, "the centroid")

    def _weighted(self, names: list[str], weights: list[Any], what: str) -> str:
        if not self.figure.is_placed:
            raise declined()
        parts = [(k, self.figure.locate(name)) for k, name in zip(weights, names, strict=True)]
        self.figure.combine(f"For {what}, take these shares of the positions.", "", parts)
        return f"{what}{' of' * (not what.endswith('along'))} {''.join(names)}"

    def area(self, goal: Found) -> str:
        names = self.corners(goal)
        corners = [*map(self.lines.flat, names)]
        ring = [(corners * 2)[at : at + 3] for at in range(len(corners))]
        turns = [(b[0] - a[0]) * (c[1] - b[1]) > (b[1] - a[1]) * (c[0] - b[0]) for a, b, c in ring]
        if names[4:] or turns.count(True) == 2 == turns.count(False):
            raise declined()  # its sides cross, or may
        self.plan.then("area_from_corners", corners=corners)
        return f"the area of {''.join(names)}"

    def perimeter(self, goal: Found) -> str:
        names = self.corners(goal)
        sides = [
            self.figure.journey(a, b) for a, b in zip(names, [*names[1:], names[0]], strict=True)
        ]
        self.plan.then(
            "sum_of_listed_terms", listed=[self.plan.then("length_of_a_vector", v=v) for v in sides]
        )
        return f"the perimeter of {''.join(names)}"

    def ratio(self, goal: Found) -> str:
        start, end = self.ends(goal)
        a, b = self.lines.flat(start), self.lines.flat(end)
        p: list[Number]
        if "axis" in goal:
            at, p, what = 1 - "xy".index(goal["axis"].text), [0, 0], f"the {goal['axis'].text}-axis"
        else:
            at, p, what = int(a[0] == b[0]), self.lines.flat(goal["point"].text), goal["point"].text
            if (p[0] - a[0]) * (b[1] - a[1]) != (p[1] - a[1]) * (b[0] - a[0]):
                raise declined()
        if (p[at] - a[at]) * (b[at] - p[at]) <= 0:
            raise declined()
        self.plan.then("ratio_along_a_segment", a=a[at], p=p[at], b=b[at], axis="xy"[at])
        return f"the ratio in which {what} divides {start}{end}"

    def gradient(self, goal: Found) -> str:
        self.lines.gradient(line := self.lines.wanted())
        return f"the gradient of {line}"

    def equation(self, goal: Found) -> str:
        return self._in_form(self.lines.equation(line := self.lines.wanted()), str(line))

    def bisector(self, goal: Found) -> str:
        start, end = self.ends(goal)
        found = self.plan.then(
            "perpendicular_bisector", A=self.lines.flat(start), B=self.lines.flat(end)
        )
        return self._in_form(found, f"the perpendicular bisector of {start}{end}")

    def _in_form(self, found: list[Number], what: str) -> str:
        asked = self.by_name.get("form")
        shape = next((shape for word, shape in _FORMS.items() if asked and asked.says(word)), "")
        if asked and not asked.says("intercept"):
            to_zero = asked.says("general")
            self.plan.then("line_in_whole_numbers", m=found[0], c=found[1], to_zero=to_zero)
        return f"the equation of {what}{f', as ${shape}$' if shape else ''}"

    def intercept(self, goal: Found) -> str:
        axis, line = goal["axis"].text, self.lines.wanted()
        if axis not in "xy":
            raise declined()
        as_point = not goal.says("intercept") or "coordinates" in self.text
        self.plan.then(
            "where_a_line_meets_an_axis",
            axis=axis,
            as_point=as_point,
            **self.lines.coefficients(line),
        )
        return f"{'the point where' if as_point else 'where'} {line} crosses the {axis}-axis"

    def meeting(self, goal: Found) -> str:
        first, second = self.lines.all
        self.plan.then(
            "where_two_lines_meet",
            first=self.lines.equation(first),
            second=self.lines.equation(second),
        )
        return f"where {first} meets {second}"

    def gap(self, goal: Found) -> str:
        name, axis = goal["point"].text, goal["axis"].text if "axis" in goal else ""
        line = (
            {"a": int(axis == "y"), "b": int(axis == "x"), "c": 0}
            if axis
            else self.lines.coefficients(self.lines.wanted())
        )
        self.plan.then("distance_to_a_line", P=self.lines.flat(name), **line)
        return f"the distance from {name} to {f'the {axis}-axis' if axis else self.lines.wanted()}"

    def is_on(self, goal: Found) -> str:
        (text,), name = self.scene.equations, goal["point"].text
        left, right = map(algebra.formula, self.scene.equations[text])
        self.lines.used += [line for line in self.lines.all if line.equation]
        self.plan.then("is_on_a_graph", left=left, right=right, P=self.lines.flat(name))
        self.circle_said = " "
        return f"whether {name} is on {algebra.shown(text)}"
