"""Gathers what a question says of each of its lines, and finds their gradients and equations."""

from dataclasses import dataclass, field
from typing import Any

from solver.formulaic import algebra
from solver.formulaic.reading import Found, declined
from solver.formulaic.strands.plane.figure import Figure, ends_of
from solver.formulaic.strands.plane.scene import Scene
from solver.topics.school.functions.exactly import exactly
from solver.topics.school.numbers import Number

_NAMING = ("line", "named", "find_gradient", "find_equation", "find_gap")


@dataclass(eq=False)
class Line:
    equation: str = ""
    points: list[str] = field(default_factory=list)
    gradient: Number | None = None
    relation: str = ""
    other: "Line | None" = None

    @property
    def freedom(self) -> int:
        """How many more facts would fix it."""
        has_slope = (self.gradient is not None) + bool(self.relation)
        return 2 - 2 * bool(self.equation) - len(self.points) - has_slope

    def __str__(self) -> str:
        facts = [algebra.shown(self.equation)] if self.equation else []
        facts += [f"through {' and '.join(self.points)}"] if self.points else []
        facts += (
            [f"with gradient {exactly(self.gradient).plain}"] if self.gradient is not None else []
        )
        facts += [f"{self.relation} to {self.other}"] if self.relation else []
        return f"the line {', '.join(facts)}"


class Lines:
    """A fact is about the line last named, or else about a new one if that is already fixed."""

    def __init__(self, scene: Scene, figure: Figure, facts: list[Found]) -> None:
        self.scene, self.figure, self.plan = scene, figure, figure.plan
        self.all: list[Line] = []
        self.used: list[Line] = []
        self.subject: Line | None = None
        self.asked: Line | None = None
        self._named: dict[str, Line] = {}
        for fact in facts:
            self._note(fact)
        self.asked = self.asked or self.subject
        if any(line.freedom < 0 for line in self.all):
            raise declined()

    def _note(self, fact: Found) -> None:
        if fact.name in _NAMING and (line := self._mentioned(fact)):
            self.subject = line
            self.asked = line if fact.name.startswith("find_") else self.asked
        elif fact.name == "related":
            other = self._mentioned(fact) or next(
                (k for k in self.all[::-1] if not k.freedom), None
            )
            line = self._open()
            if line.relation or line is other or not other:
                raise declined()
            line.relation, line.other = (
                "parallel" if fact.says("parallel") else "perpendicular",
                other,
            )
        elif fact.name == "through":
            self._open().points += ends_of(fact)
        elif fact.name == "on" and "graph" in fact and fact["graph"].kind == "line":
            self.subject = self._called(fact["graph"].text)
            self.subject.points.append(fact["point"].text)
        elif fact.name == "gradient":
            if (line := self._open()).gradient is not None:
                raise declined()
            line.gradient = fact["size"].value
        elif fact.name == "intercept":
            size, axis = fact["size"].value, fact["axis"].text
            name = f"the {axis}-intercept {size}"
            self.figure.known[name] = {"x": [size, 0], "y": [0, size]}.get(axis) or []
            self._open().points.append(name)

    def _open(self) -> Line:
        if not self.subject or self.subject.freedom <= 0:
            self.subject = self._new(Line())
        return self.subject

    def _new(self, line: Line) -> Line:
        self.all.append(line)
        return line

    def _called(self, name: str) -> Line:
        if name not in self._named:
            self._named[name] = self._new(Line(name if name in self.scene.equations else ""))
        return self._named[name]

    def _mentioned(self, fact: Found) -> Line | None:
        if "same" in fact:
            line = self._called(fact["line"].text)
            if line.equation or fact["same"].text not in self.scene.equations:
                raise declined()
            line.equation = fact["same"].text
            return line
        if "line" in fact:
            return self._called(fact["line"].text)
        if "axis" in fact and fact.name == "related":
            return self._new(Line(gradient=0, points=["O"])) if fact["axis"].text == "x" else None
        if ends := ends_of(fact):
            name = "".join(sorted(ends))
            if name not in self._named:
                self._named[name] = self._new(Line(points=ends))
            return self._named[name]
        return None

    def wanted(self) -> Line:
        """With no line named, it is the one through the only two points."""
        if not self.all and len(self.scene.places) == 2:
            self.asked = self._new(Line(points=[*self.scene.places]))
        if not self.asked:
            raise declined()
        return self.asked

    def coefficients(self, line: Line) -> dict[str, Any]:
        """Of ax + by = c."""
        self.used.append(line)
        if not line.equation:
            m, c = self.equation(line)
            return {"a": -m, "b": 1, "c": c}
        a, b, rest = map(
            algebra.number, algebra.coefficients(self.scene.gap(line.equation), "x", "y")
        )
        return {"a": a, "b": b, "c": -rest}

    def gradient(self, line: Line) -> Any:
        self.used.append(line)
        if line.gradient is not None:
            return line.gradient
        if line.equation:
            return self.plan.then("rearrange_a_line", wanted="gradient", **self.coefficients(line))
        if line.other:
            m = self.gradient(line.other)
            return self.plan.then("gradient_of_a_related_line", m=m, relation=line.relation)
        first, second = map(self.flat, line.points)
        return self.plan.then("gradient_from_two_points", A=first, B=second)

    def equation(self, line: Line) -> Any:
        """Its gradient and its intercept."""
        self.used.append(line)
        if line.freedom or not (line.points or line.equation):
            raise declined()
        if line.equation:
            return self.plan.then("rearrange_a_line", wanted="both", **self.coefficients(line))
        first, *second = map(self.flat, line.points)
        if second:
            return self.plan.then("line_through_two_points", A=first, B=second[0])
        given = self.gradient(line.other) if line.other else line.gradient
        return self.plan.then(
            "line_through_a_point", P=first, given=given, relation=line.relation or "given"
        )

    def flat(self, name: str) -> list[Number]:
        if len(point := self.figure.locate(name)) != 2 or not self.figure.is_placed:
            raise declined()
        return point
