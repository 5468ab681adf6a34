"""A figure of named points, and the theorems that hold in it however it is drawn."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations, pairwise, permutations

from solver.formulaic.deducing import Relations, Values
from solver.formulaic.reading import Found, declined

MOST_POINTS = 8


@dataclass
class Figure:
    """Points are capital letters, and a run of them is a string."""

    relations: Relations
    points: str
    lines: list[str] = field(default_factory=list)  # each in order along it
    equal_sides: list[tuple[str, str, str]] = field(default_factory=list)  # with the reason
    circle: str = ""  # the points on it
    is_in_order: bool = False
    centre: str = ""
    tangents: list[tuple[str, str]] = field(default_factory=list)  # where it touches, and a point
    obtuse: set[str] = field(default_factory=set)
    acute: set[str] = field(default_factory=set)

    def add_line(self, points: str) -> None:
        for line in self.lines:
            if len(set(line) & set(points)) > 1:
                orders = [
                    "".join(order)
                    for order in permutations(sorted({*line, *points}))
                    if _keeps(order, line)
                    and (_keeps(order, points) or _keeps(order, points[::-1]))
                ]
                if len(orders) != 1:
                    raise declined("I can't tell the order of the points on that line.")
                self.lines.remove(line)
                self.add_line(orders[0])
                return
        self.lines.append(points)

    def line_through(self, points: str) -> str:
        """From the first of the two points towards the second."""
        line = next((line for line in self.lines if {*points} <= {*line}), points)
        return line if line.index(points[0]) < line.index(points[1]) else line[::-1]

    def is_straight(self, points: str) -> bool:
        return any({*points} <= {*line} for line in self.lines)

    def angle(self, points: str) -> str:
        """One name for it, whichever points of its arms are used."""
        first, corner, last = list(points)
        if len({*points}) < 3 or self.is_straight(points):
            raise declined(f"{points} is not an angle of this figure.")
        ends = sorted(self.line_through(corner + end)[-1] for end in (first, last))
        name = f"angle_{ends[0]}{corner}{ends[1]}"
        self.relations.symbols.setdefault(name, rf"\angle {points}")
        self.relations.limits[name] = 180 - 1e-9
        return name

    def side(self, points: str) -> str:
        name = f"side_{''.join(sorted(points))}"
        self.relations.symbols.setdefault(name, points)
        return name

    def area(self, points: str) -> str:
        name = f"area_{''.join(sorted(points))}"
        self.relations.symbols.setdefault(name, rf"\text{{area of }} {points}")
        return name

    def state(self, fact: str, equation: str, *angles: str) -> None:
        """`a`, `b`, `c` and so on are these angles."""
        if not any(len({*angle}) < 3 or self.is_straight(angle) for angle in angles):
            names = dict(zip("abcdfg", map(self.angle, angles), strict=False))
            if len(set(names.values())) == len(names):
                self.relations.add(fact, equation, names)

    def state_theorems(self, *, has_lengths: bool) -> None:
        if len(self.points) > MOST_POINTS:
            raise declined("That figure has too many points.")
        self._of_the_circle()
        self._of_equal_sides(has_lengths=has_lengths)
        for line in self.lines:
            for a, b, c in combinations(line, 3):
                self._of_a_line(a, b, c, has_lengths=has_lengths)
        for corners in map("".join, combinations(self.points, 3)):
            fact = f"The angles of triangle {corners} add up to 180°"
            self.state(fact, "a + b + c = 180", *corners_of(corners))
        triangles = [t for t in permutations(self.points, 3) if not self.is_straight("".join(t))]
        for rules in (self._of_a_right_triangle, self._of_any_triangle) if has_lengths else ():
            for a, b, c in triangles:
                rules(a, b, c)

    def require_its_name(self, shape: Found, corners: str) -> None:
        """For names that give no law, since they do not say which sides or angles they are of."""
        values = self.relations.values
        angles = [round(values.get(self.angle(angle), 0), 6) for angle in corners_of(corners)]
        truths = {
            "isosceles": len({*angles}) < len(angles),
            "right": 90 in angles,
            "trapezium trapezoid": any(abs(a + b - 180) < 1e-5 for a, b in pairwise(angles)),
        }
        if all(angles) and any(shape.says(name) and not truth for name, truth in truths.items()):
            raise declined("Those sizes do not make that shape.")

    def require_the_kinds_of_angle(self) -> None:
        values = self.relations.values
        if any(values.get(name, 91) <= 90 for name in self.obtuse) or any(
            values.get(name, 0) >= 90 for name in self.acute
        ):
            raise declined("That angle is not of the kind that the question says.")

    def _of_a_line(self, a: str, b: str, c: str, *, has_lengths: bool) -> None:
        for d in self.points:
            self.state(
                "Angles on a straight line add up to 180°", "a + b = 180", a + b + d, d + b + c
            )
            self.state(
                "The whole angle is the sum of its parts",
                "a = b + c",
                a + d + c,
                a + d + b,
                b + d + c,
            )
        if has_lengths:
            sides = dict(zip("abc", map(self.side, (a + c, a + b, b + c)), strict=True))
            self.relations.add("The whole line is the sum of its parts", "a = b + c", sides)

    def _of_equal_sides(self, *, has_lengths: bool) -> None:
        for one, other, reason in self.equal_sides:
            if has_lengths:
                self.relations.add(reason, "a = b", {"a": self.side(one), "b": self.side(other)})
            if len(apex := {*one} & {*other}) == 1:
                (top,), (left, right) = apex, sorted({*one} ^ {*other})
                fact = f"{reason}, so the base angles of triangle {top}{left}{right} are equal"
                self.state(fact, "a = b", top + left + right, top + right + left)

    def _of_the_circle(self) -> None:
        centre, ring = self.centre, self.circle
        for a, b in combinations(ring, 2):
            if centre:
                self.equal_sides.append((centre + a, centre + b, "Radii are equal"))
            for c in ring if centre and self.is_straight(a + centre + b) else "":
                self.state("The angle in a semicircle is 90°", "a = 90", a + c + b)
        for a, b, c, d in combinations(ring, 4) if self.is_in_order else ():
            for p, q, r, s in ((a, b, c, d), (b, c, d, a), (c, d, a, b), (d, a, b, c)):
                self.state("Angles in the same segment are equal", "a = b", p + r + q, p + s + q)
                fact = "Opposite angles of a cyclic quadrilateral add up to 180°"
                self.state(fact, "a + b = 180", p + q + r, r + s + p)
            self.state_convex(a + b + c + d)
        for touch, point in self.tangents if centre else ():
            self.state("A tangent meets the radius at 90°", "a = 90", centre + touch + point)
        for (a, point), (b, other) in combinations(self.tangents, 2):
            if point == other:
                self._of_two_tangents(point, a, b)

    def _of_two_tangents(self, point: str, a: str, b: str) -> None:
        self.equal_sides.append((point + a, point + b, "Tangents from one point are equal"))
        if centre := self.centre:
            corners = point + a + centre + b
            fact = f"The angles of quadrilateral {corners} add up to 360°"
            self.state(fact, "a + b + c + d = 360", *corners_of(corners))
            self.state_convex(corners)
            fact = "The line to the centre bisects the angle between the tangents"
            self.state(fact, "a = b", a + point + centre, b + point + centre)

    def state_convex(self, corners: str) -> None:
        """Each diagonal splits the angle at its end."""
        for start in range(len(corners)):
            corner, *others = list(corners[start:] + corners[:start])
            for a, b, c in combinations(others, 3):
                angles = (a + corner + c, a + corner + b, b + corner + c)
                self.state("The whole angle is the sum of its parts", "a = b + c", *angles)

    def state_arc(self, point: str, chord: str, *, is_major: bool) -> None:
        a, b = list(chord)
        fact = "The angle at the centre is twice the angle at the circumference"
        if self.centre:
            law = "a = 2 b" if is_major else "360 - a = 2 b"
            self.state(fact, law, a + self.centre + b, a + point + b)

    def state_alternate_segment(self, point: str) -> None:
        """For a figure of one tangent and one chord."""
        ((touch, outside),), fact = self.tangents, "Use the alternate segment theorem"
        (end,) = {*self.circle} - {touch, point}
        self.state(fact, "a = b", outside + touch + end, touch + point + end)

    def state_parallel(self, one: str, other: str) -> None:
        """The two run the same way."""
        one, other = self.line_through(one), self.line_through(other)
        for p in one:
            for q in other:
                fact = "Co-interior angles between parallel lines add up to 180°"
                for end in (0, -1):
                    alternate = (one[end] + p + q, p + q + other[-1 - end])
                    self.state(
                        "Alternate angles between parallel lines are equal", "a = b", *alternate
                    )
                    self.state(fact, "a + b = 180", one[end] + p + q, p + q + other[end])

    def _names(self, a: str, b: str, c: str) -> dict[str, str]:
        """As in the textbook's triangle ABC, with K for its area."""
        sides = {"a": self.side(b + c), "b": self.side(a + c), "c": self.side(a + b)}
        angles = {
            "A": self.angle(b + a + c),
            "B": self.angle(a + b + c),
            "C": self.angle(a + c + b),
        }
        return sides | angles | {"K": self.area(a + b + c)}

    def _of_a_right_triangle(self, a: str, b: str, c: str) -> None:
        names = self._names(a, b, c)

        def is_right(values: Values) -> bool:
            return abs(values.get(names["C"], 0) - 90) < 1e-9

        for fact, law in (
            ("Use Pythagoras' theorem", "c^2 = a^2 + b^2"),
            ("Sine is opposite over hypotenuse", "sin(A) = a/c"),
            ("Cosine is adjacent over hypotenuse", "cos(A) = b/c"),
            ("Tangent is opposite over adjacent", "tan(A) = a/b"),
            ("The area is half the base times the height", "K = (1/2) a b"),
        ):
            self.relations.add(fact, law, names, when=is_right)

    def _of_any_triangle(self, a: str, b: str, c: str) -> None:
        names, add = self._names(a, b, c), self.relations.add

        def is_acute(values: Values) -> bool:
            """Only then does its sine tell which angle it is."""
            is_shorter = values.get(names["a"], 0) <= values.get(names["b"], 0)
            return (is_shorter or names["A"] in self.acute) and names["A"] not in self.obtuse

        add("Use the sine rule", "a/sin(A) = b/sin(B)", names, finds="a", when=bool)
        add("Use the sine rule", "sin(A)/a = sin(B)/b", names, finds="A", when=is_acute)
        if names["A"] in self.obtuse:
            fact = "Use the sine rule, for the obtuse angle"
            add(fact, "sin(180 - A)/a = sin(B)/b", names, finds="A", when=bool)
        add("Use the cosine rule", "a^2 = b^2 + c^2 - 2 b c cos(A)", names, finds="aA", when=bool)
        sought = "KbA" if names["A"] in self.acute else "Kb"
        add(
            "Use two sides and the angle between them",
            "K = (1/2) b c sin(A)",
            names,
            finds=sought,
            when=bool,
        )


def corners_of(polygon: str) -> Iterator[str]:
    ring = polygon[-1] + polygon + polygon[0]
    return (ring[at : at + 3] for at in range(len(polygon)))


def sides_of(polygon: str) -> list[str]:
    return [a + b for a, b in pairwise(polygon + polygon[0])]


def _keeps(order: tuple[str, ...], line: str) -> bool:
    return "".join(point for point in order if point in line) == line
