"""Reads a figure whose points have letters: triangles, quadrilaterals, lines and one circle."""

import re
from itertools import combinations, pairwise

from solver.errors import Unsolved
from solver.formulaic.deducing import Relations
from solver.formulaic.passage import Passage
from solver.formulaic.problems import Form, Formulaic, Plan
from solver.formulaic.reading import Found, declined, lexicon
from solver.formulaic.strands.geometry.angle_sums import SIDES
from solver.formulaic.strands.geometry.figure import Figure, corners_of, sides_of
from solver.formulaic.strands.geometry.measures import Measures, degrees

CUES = r"angle|∠|△|tangent|diameter|parallel"

_POINTS = re.compile(
    r"(?<!at )(?<!centre )\b[A-Z](?:, [A-Z]|,? and [A-Z])+\b(?= (?:are|lie|all|be)\b)"
)
_FOUR_SIDED = "quadrilateral parallelogram rhombus rectangle square trapezium trapezoid kite"


def read(question: str) -> Formulaic:
    question = _POINTS.sub(lambda points: re.sub("[^A-Z]", "", points[0]), question)
    try:
        return _Reader(question).problem(may_assume=False)
    except Unsolved:
        return _Reader(question).problem(may_assume=True)


class _Reader:
    def __init__(self, question: str) -> None:
        self.passage = Passage(question, lexicon("geometry/named_points"))
        self.facts = self.passage.facts()
        names = [token.text for token in self.passage.tokens if token.kind == "name"]
        points = "".join(dict.fromkeys("".join(names)))
        if len(points) < 3 or not points.isalpha():
            raise declined()
        self.relations = Relations(pi=self.passage.pi, shows_formulas=False)
        self.figure, self.measures = Figure(self.relations, points), Measures(self.passage)
        self.polygons = [points] if len(points) == 3 else []
        self.said: list[str] = []

    def named(self, *names: str) -> list[Found]:
        return [fact for name in names for fact in self.facts if fact.name == name]

    def problem(self, *, may_assume: bool) -> Formulaic:
        self._layout()
        sizes = [
            fact
            for fact in self.named("angle", "side", "area", "radius", "lone")
            if "value" in fact
        ]
        goals = [
            f
            for f in self.named("angle", "side", "area", "radius", "lone", "perimeter", "extreme")
            if "value" not in f and "same" not in f
        ]
        goals = [goal for goal in goals if goal.last in self.passage.asked]
        if len(goals) != 1 or not (sizes or self.named("polygon")):
            raise declined()
        for fact in self.named("angle", "side", "area", "radius", "lone"):
            if fact is not goals[0]:
                self._give(fact)
        if goals[0].name == "angle":
            self._name(goals[0])  # so that the working spells it as the question does
        self._properties()
        if may_assume:
            self._assume()
        has_lengths = any(not name.startswith("angle") for name in self.relations.givens)
        has_lengths |= any(
            "value" in fact and len(fact["name"].text) == 2 for fact in self.named("side", "lone")
        )
        self.figure.state_theorems(has_lengths=has_lengths)
        goal, plan = self._goal(goals[0]), Plan()
        self.passage.take("point <name:name>")
        self.relations.shows_formulas = has_lengths
        self.relations.find(goal, plan, may_spare=True)
        for fact in self.named("polygon"):
            self.figure.require_its_name(fact, fact["name"].text)
        self.figure.require_the_kinds_of_angle()
        kind = goal.partition("_")[0]
        units = {"angle": "°", "side": self.measures.unit(1), "area": self.measures.unit(2)}
        if goal in self.relations.letters:
            self.passage.unit = ""
        layout = (self.passage.said(f) for f in self.facts if f not in (*sizes, goals[0]))
        said = " ".join(
            [
                *(f"{text[0].upper()}{text[1:]}." for text in dict.fromkeys(layout)),
                self.relations.told(goal),
            ]
        )
        concept = (
            "trigonometry" if has_lengths else "circle theorems" if self.figure.circle else "angles"
        )
        form: Form = "decimal" if has_lengths else "number"
        return self.passage.problem(plan, said, concept, unit=units.get(kind, ""), form=form)

    def _layout(self) -> None:
        """Which points are on which lines and on the circle. Angles are named only after this."""
        figure = self.figure
        for fact in self.named("polygon", "similar"):
            for corners in (token.text for token in fact.slots.values()):
                sides = (
                    4
                    if fact.says(_FOUR_SIDED)
                    else next((n for s, n in SIDES.items() if fact.says(s)), len(corners))
                )
                if len({*corners}) != sides or sides < 3:
                    raise declined()
                self.polygons += [corners] * all({*corners} != {*other} for other in self.polygons)
                if fact.says("cyclic inscribed"):
                    figure.circle, figure.is_in_order = corners, True
        for fact in self.named("on_circle"):
            self._on_the_circle(fact["points"].text)
            figure.is_in_order |= fact.says("order") or any(
                fact["points"].text == p for p in self.polygons
            )
        centres = {fact["point"].text for fact in self.named("centre")}
        if len(centres) > 1:
            raise declined()
        figure.centre = "".join(centres)
        for fact in self.named("line", "on_line", "extended", "crossing", "diameter"):
            for line in self._lines(fact):
                if len({*line}) != len(line) or len(line) < 3:
                    raise declined()
                figure.add_line(line)
        for fact in self.named("transversal"):
            for line, point in (("line", "point"), ("other", "second")):
                start, end = list(fact[line].text)
                figure.add_line(start + fact[point].text + end)
        for fact in self.named("chord", "arc", "segment"):
            self._on_the_circle("".join(token.text for token in fact.slots.values()))
        for fact in self.named("tangent"):
            self._tangents(fact)

    def _on_the_circle(self, points: str) -> None:
        new = "".join(point for point in points if point not in self.figure.circle)
        self.figure.is_in_order &= not new
        self.figure.circle += new

    def _lines(self, fact: Found) -> list[str]:
        named = {slot: token.text for slot, token in fact.slots.items()}
        line, point = named.get("line", ""), named.get("point", "")
        if fact.name == "line":
            return [line, *filter(None, [named.get("other")])]
        if fact.name == "diameter":
            if not self.figure.centre:
                self.figure.centre = line[1:-1] or next(
                    p for p in "OZW" if p not in self.figure.points
                )
                self.figure.points += self.figure.centre * (
                    self.figure.centre not in self.figure.points
                )
            self._on_the_circle(line[0] + line[-1])
            return [line[0] + self.figure.centre + line[-1]]
        if (
            fact.name == "crossing"
            and not line
            and len(self.polygons) == 1 == len(self.polygons[0]) - 3
        ):
            line, named["other"] = self.polygons[0][::2], self.polygons[0][1::2]
        lines = [line, *filter(None, [named.get("other")])]
        if any(len(each) != 2 for each in lines) or len(point) != 1:
            raise declined()
        if fact.name == "crossing" and fact.says("chord"):
            self._on_the_circle("".join(lines))
        if fact.says("midpoint"):
            self.figure.equal_sides.append(
                (line[0] + point, point + line[1], f"{point} is the midpoint")
            )
        return [
            a + b + point if fact.name == "extended" else a + point + b for a, b in map(list, lines)
        ]

    def _tangents(self, fact: Found) -> None:
        figure = self.figure
        lines = [fact[slot].text for slot in ("line", "other") if slot in fact]
        at = [fact[slot].text for slot in ("point", "second") if slot in fact]
        shared = set.intersection(*map(set, lines)) if lines[1:] else set()
        for line in lines:
            if len(line) == 3:
                figure.add_line(line)
            touches = (
                {*line} & {*at}
                or {*line[1:-1]}
                or ({*line} - shared if shared else {*line} & {*figure.circle})
            )
            if len(touches) != 1:
                raise declined("I can't tell where the tangent touches the circle.")
            self._on_the_circle(touch := touches.pop())
            figure.tangents += [(touch, point) for point in line if point != touch]

    def _corner(self, points: str) -> str:
        """Angle B is that of the one polygon with a corner at B."""
        if len(points) == 3:
            return self.figure.angle(points)
        corners = [c for polygon in self.polygons for c in corners_of(polygon) if c[1] == points]
        if len(corners) != 1:
            raise declined(f"I can't tell which angle {points} is.")
        return self.figure.angle(corners[0])

    def _name(self, fact: Found, slot: str = "name") -> str:
        """Of the quantity that a fact speaks of."""
        figure, text = self.figure, fact[slot].text if slot in fact else ""
        if fact.name == "angle" or (fact.name == "lone" and text.isupper() and len(text) != 2):
            return self._corner(text)
        if fact.name == "radius" and figure.centre and figure.circle:
            return figure.side(figure.centre + figure.circle[0])
        if fact.name == "area" and len(text or "".join(self.polygons)) == 3:
            return figure.area(text or self.polygons[0])
        if len(text) == 2 and fact.name != "area":
            return figure.side(text)
        if fact.name == "lone" and len(figure.points) == 3 and text.upper() in figure.points:
            return figure.side(figure.points.replace(text.upper(), ""))
        raise declined()

    def _give(self, fact: Found) -> None:
        if "value" not in fact and "same" not in fact:
            raise declined()
        names = [self._name(fact, slot) for slot in ("name", "same") if slot in fact] or [
            self._name(fact)
        ]
        kind = names[0].partition("_")[0]
        if any(not name.startswith(kind) for name in names):
            raise declined()
        if names[1:] and kind == "side":
            self.figure.equal_sides.append(
                (fact["name"].text, fact["same"].text, f"{fact['name'].text} = {fact['same'].text}")
            )
        elif names[1:]:
            self.relations.add(
                "These angles are equal", "a = b", dict(zip("ab", names, strict=True))
            )
        for name in names if "value" in fact else ():
            token = fact["value"]
            size = (
                degrees(token)
                if kind == "angle"
                else self.measures.size(token, 1 + (kind == "area"))
            )
            self.relations.give(name, size)

    def _properties(self) -> None:
        figure = self.figure
        for fact in self.named("polygon"):
            self._polygon(fact, fact["name"].text)
        for fact in self.named("multiple"):
            names = {slot: self._corner(fact[slot].text) for slot in ("name", "other")}
            times = fact["times"].value if "times" in fact else 2
            self.relations.add("Use what you are told", "name = k other", names | {"k": times})
        for fact in self.named("right"):
            self.relations.give(self._corner(fact["name"].text), 90)
        for fact in self.named("size"):
            (figure.obtuse if fact.says("obtuse") else figure.acute).add(
                self._corner(fact["name"].text)
            )
        for fact in self.named("perpendicular"):
            one, other = (figure.line_through(fact[slot].text) for slot in ("line", "other"))
            if len(foot := {*one} & {*other}) != 1:
                raise declined()
            corner = foot.pop()
            self.relations.give(
                figure.angle(one.replace(corner, "")[0] + corner + other.replace(corner, "")[0]), 90
            )
        for fact in self.named("bisector"):
            (a, corner, b), inside = list(fact["name"].text), fact["line"].text
            inside = inside.replace(corner, "")
            figure.state(
                f"{fact['line'].text} bisects the angle",
                "a = b",
                a + corner + inside,
                inside + corner + b,
            )
            figure.state(
                "The whole angle is twice its half", "a = 2 b", a + corner + b, a + corner + inside
            )
        for fact in self.named("arc"):
            chord = (
                fact["line"].text
                if "line" in fact
                else figure.circle.replace(fact["point"].text, "")
            )
            figure.state_arc(fact["point"].text, chord, is_major=fact.says("major"))
        for fact in self.named("segment"):
            figure.state_alternate_segment(fact["point"].text)
        for fact in self.named("parallel"):
            self._parallel(fact["line"].text, fact["other"].text)
        for fact in self.named("similar"):
            self._similar(fact["name"].text, fact["other"].text)
        if self.named("matching") and not self.named("similar"):
            raise declined()

    def _polygon(self, fact: Found, corners: str) -> None:
        figure, sides, angles = self.figure, sides_of(corners), [*corners_of(corners)]
        total = 180 * (len(corners) - 2)
        if 3 < len(corners) <= 6:
            law = f"{' + '.join('abcdfg'[: len(corners)])} = {total}"
            figure.state(f"The angles of {corners} add up to {total}°", law, *angles)
            figure.state_convex(corners)
        if fact.says("equilateral regular square rhombus"):
            figure.equal_sides += [
                (a, b, "The sides are equal") for a, b in pairwise([*sides, sides[0]])
            ]
        if fact.says("equilateral regular square rectangle"):
            for angle in angles:
                figure.state(
                    f"The angles of {corners} are equal", f"a = {total}/{len(corners)}", angle
                )
        if fact.says("parallelogram rhombus rectangle square"):
            for one, other in zip(sides[:2], sides[2:], strict=True):
                figure.state_parallel(one, other[::-1])
                figure.equal_sides.append((one, other, "Opposite sides are equal"))
        if fact.says("rectangle square"):
            a, b, c, d = list(corners)
            for pair in ((c + a + b, a + b + d), (c + a + d, a + d + b)):
                figure.state(
                    "The diagonals of a rectangle make equal angles with a side", "a = b", *pair
                )

    def _parallel(self, one: str, other: str) -> None:
        """Which way each runs is known in a quadrilateral, or where two lines cross both."""
        figure = self.figure
        if len(one) != 2 or len(other) != 2:
            raise declined()
        for way in (other, other[::-1]):
            ring = one + way[::-1]
            is_round = any(
                ring in p * 2 or ring in (p * 2)[::-1] for p in self.polygons if len(p) == 4
            )
            for apex in figure.points:
                rays = [figure.line_through(apex + p) if apex != p else "" for p in one]
                if all(q in ray and q != apex for q, ray in zip(way, rays, strict=True)):
                    is_round = True
                    self._similar(apex + one, apex + way)
                    if rays[0].index(way[0]) < rays[0].index(apex):  # an hourglass
                        way = way[::-1]
                    break
            if is_round:
                figure.state_parallel(one, way)
                return
        self.passage.guesses.append(f"I took {one} and {other} to run the same way.")
        figure.state_parallel(one, other)

    def _similar(self, one: str, other: str) -> None:
        figure, scale = self.figure, f"k_{one}{other}"
        if len(one) != len(other):
            raise declined()
        for fact in self.named("matching"):
            if fact["line"].text.translate(str.maketrans(one, other)) != fact["other"].text:
                raise declined()
        self.relations.symbols[scale] = "k"
        why = f"{one} and {other} are similar, with scale factor $k$"
        for a, b in zip(sides_of(one), sides_of(other), strict=True):
            self.relations.add(
                why, "b = k a", {"a": figure.side(a), "b": figure.side(b), "k": scale}
            )
        areas = {"a": figure.area(one), "b": figure.area(other), "k": scale}
        self.relations.add("Areas scale by the square of the scale factor", "b = k^2 a", areas)
        for pair in zip(corners_of(one), corners_of(other), strict=True):
            figure.state("Similar shapes have equal angles", "a = b", *pair)

    def _assume(self) -> None:
        """What the usual diagram shows, and the words leave out."""
        figure, ring = self.figure, self.figure.circle
        if len(ring) == 4 and not figure.is_in_order and not figure.lines:
            raise declined("I can't tell the order of the points round the circle.")
        if len(ring) != 3 or self.named("arc"):
            raise declined("I can't find that from what is given.")
        for chord in map("".join, combinations(ring, 2)):
            figure.state_arc(ring.translate(str.maketrans("", "", chord)), chord, is_major=True)
        if figure.centre:
            for a, corner, b in map(list, corners_of(ring)):
                parts = (a + corner + b, a + corner + figure.centre, figure.centre + corner + b)
                figure.state("The whole angle is the sum of its parts", "a = b + c", *parts)
        if figure.tangents and not figure.centre:
            raise declined()
        self.passage.guesses.append(f"I took the centre to be inside triangle {ring}.")

    def _goal(self, fact: Found) -> str:
        if "name" in fact and fact["name"].text in self.relations.letters:
            return fact["name"].text
        if fact.name not in ("perimeter", "extreme"):
            return self._name(fact)
        if "name" not in fact and len(self.polygons) != 1:
            raise declined()
        corners = fact["name"].text if "name" in fact else self.polygons[0]
        if fact.name == "extreme":
            angles = [*map(self.figure.angle, corners_of(corners))]
            self.relations.solve(*angles)
            return (min if fact.says("smallest") else max)(
                angles, key=lambda a: self.relations.values[a]
            )
        sides = {f"s_{at}": self.figure.side(side) for at, side in enumerate(sides_of(corners))}
        self.relations.symbols["side_all"] = rf"\text{{perimeter of }} {corners}"
        self.relations.add("Add the sides", f"P = {' + '.join(sides)}", sides | {"P": "side_all"})
        return "side_all"
