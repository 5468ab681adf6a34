"""Locates a figure's points, each from those already known, by what the question says of them."""

import math
from dataclasses import dataclass
from fractions import Fraction

from solver.formulaic import algebra
from solver.formulaic.problems import Plan
from solver.formulaic.reading import Found, declined
from solver.formulaic.strands.plane.components import alike, in_basis, is_vector, vector_of
from solver.formulaic.strands.plane.scene import Scene, corners_of
from solver.topics.school.functions.exactly import vector_in
from solver.topics.school.numbers import Number

_CENTRE = "O"
_Parts = list[tuple[Number, list[Number]]]  # vectors, each with its multiplier


@dataclass(frozen=True)
class Link:
    """The points' positions, each times its weight, add up to `vector`, or else to zero."""

    why: str
    weights: dict[str, Number]
    vector: list[Number] | None = None


def ends_of(fact: Found) -> list[str]:
    if "ends" in fact:
        return corners_of(fact["ends"])
    return [fact[slot].text for slot in ("from", "to") if slot in fact]


class Figure:
    """Where no point has coordinates, positions are measured from `origin`, one of its points."""

    def __init__(self, scene: Scene, facts: list[Found], plan: Plan) -> None:
        self.plan, self.used = plan, set[str]()
        journeys = [fact for fact in facts if fact.name == "vector"]
        given = {name: point for name, point in scene.points.items() if name in scene.places}
        if all(is_vector(fact["vector"]) for fact in journeys):
            vectors = [*given.values(), *(vector_of(fact["vector"]) for fact in journeys)]
            vectors = alike(vectors) if vectors else []
        elif not given:
            texts = [fact["vector"].text for fact in journeys]
            basis = "".join(sorted(set().union(*map(algebra.letters, texts))))
            vectors = [in_basis(algebra.expression(text), basis) for text in texts]
        else:
            raise declined()
        self.basis = vectors[0].basis if vectors else "column"
        self.zero: list[Number] = [0] * (len(vectors[0].parts) if vectors else 2)
        self.known = {name: v.numbers for name, v in zip(given, vectors, strict=False)}
        self.links = [
            Link(f"${_arrow(*ends)}$ is given.", {ends[0]: -1, ends[1]: 1}, vector.numbers)
            for ends, vector in zip(map(ends_of, journeys), vectors[len(given) :], strict=True)
        ]
        self.said = [f"{name} is {vector_in('point', at).plain}" for name, at in self.known.items()]
        self.said += [
            f"${_arrow(*link.weights)} = {vector_in(self.basis, link.vector or []).latex}$"
            for link in self.links
        ]
        starts = [name for link in self.links for name in link.weights]
        self.is_placed = (
            bool(given)
            or not starts
            or (_CENTRE in starts and self.basis in ("column", "ij", "ijk"))
        )
        self.origin = _CENTRE if self.is_placed or _CENTRE in starts else starts[0]
        if not given or _CENTRE in scene.points or _CENTRE in starts:
            self.known.setdefault(self.origin, self.zero)
        stated = _stated(facts, bool(journeys))
        self.said += [*dict.fromkeys(link.why.rstrip(".") for link in stated)]
        self.links += stated
        self._routes = self._spread([fact for fact in facts if fact.name == "shape"])

    def _spread(self, shapes: list[Found]) -> dict[str, Link]:
        """The link that locates each point. Those that are left over must hold too."""
        at, routes = dict(self.known), {}
        while step := next(
            (
                (k, left[0])
                for k in self.links
                if len(left := [n for n in k.weights if n not in at]) == 1
            ),
            None,
        ):
            link, name = step
            routes[name] = link
            at[name] = [
                sum(k * v[i] for k, v in self._parts(link, name, at)) for i in range(len(self.zero))
            ]
        for link in (link for link in self.links if {*link.weights} <= {*at}):
            for i, size in enumerate(link.vector or self.zero):
                if not math.isclose(
                    sum(k * at[n][i] for n, k in link.weights.items()), size, abs_tol=1e-9
                ):
                    raise declined()
        for shape in shapes if self.basis in ("column", "point", "ij", "ijk") else ():
            if {*(names := corners_of(shape["corners"])[:3])} <= {*at}:
                _require_its_name(shape, *(at[name] for name in names))
        return routes

    @staticmethod
    def _parts(link: Link, name: str, at: dict[str, list[Number]]) -> _Parts:
        own = Fraction(link.weights[name])
        parts: _Parts = [
            (-k / own, at[other]) for other, k in link.weights.items() if other != name
        ]
        parts += [(1 / own, link.vector)] if link.vector else []
        return (
            sorted((part for part in parts if any(part[1])), key=lambda part: part[0] < 0) or parts
        )

    def locate(self, name: str, basis: str = "") -> list[Number]:
        self.used.add(name)
        if name not in self.known:
            if name not in self._routes:
                raise declined()
            link = self._routes[name]
            for other in link.weights.keys() - {name}:
                self.locate(other)
            parts = self._parts(link, name, self.known)
            if not basis and link.vector and parts == [(1, link.vector)]:
                self.known[name] = link.vector
            else:
                self.known[name] = self.combine(link.why, name, parts, basis)
        return self.known[name]

    def combine(self, why: str, name: str, parts: _Parts, basis: str = "") -> list[Number]:
        is_point = (basis or self.basis) in ("point", "column") and self.is_placed and len(name) < 2
        label = (
            name
            if is_point
            else _arrow(*(name if name[1:] else (self.origin, name)))
            if name
            else ""
        )
        basis = basis or ("point" if is_point else self.basis)
        found: list[Number] = self.plan.then(
            "vector_combination", why=why, label=label, parts=parts, basis=basis
        )
        return found

    def journey(self, start: str, end: str, basis: str = "") -> list[Number]:
        if start == self.origin and end not in self.known and end in self._routes:
            return self.locate(end, basis or self.basis)
        parts: _Parts = [(-1, self.locate(start)), (1, self.locate(end))]
        origin = "the origin" if self.is_placed else f"${self.origin}$"
        why = f"Go from ${start}$ back to {origin}, and on to ${end}$."
        return self.combine(
            why, start + end, [p for p in parts if any(p[1])] or parts, basis or self.basis
        )


def _require_its_name(shape: Found, a: list[Number], b: list[Number], c: list[Number]) -> None:
    """Three corners in turn tell a rhombus or a rectangle from any other parallelogram."""
    one, other, across = math.dist(a, b), math.dist(b, c), math.dist(a, c)
    is_uneven = shape.says("square rhombus hexagon") and not math.isclose(one, other)
    is_askew = shape.says("square rectangle") and not math.isclose(math.hypot(one, other), across)
    if is_uneven or is_askew or is_flat(a, b, c):
        raise declined("Those points do not make that shape.")


def is_flat(a: list[Number], b: list[Number], c: list[Number]) -> bool:
    *shorter, longest = sorted(math.dist(*ends) for ends in ((a, b), (b, c), (a, c)))
    return math.isclose(sum(shorter), longest)


def _arrow(start: str, end: str) -> str:
    return rf"\overrightarrow{{{start}{end}}}"


def between(point: str, ends: list[str], share: Number) -> Link:
    start, end = ends
    if share in (0, 1) or len({point, start, end}) < 3:
        raise declined()
    how = "the midpoint of" if share == Fraction(1, 2) else f"{share} of the way along"
    return Link(f"${point}$ is {how} ${start}{end}$.", {start: share - 1, end: -share, point: 1})


def share_in(fact: Found) -> Number:
    if "share" in fact:
        return Fraction(fact["share"].value, 100 if fact["share"].unit == "%" else 1)
    first, second = fact["ratio"].value
    if not (first and second and min(first, second) > 0):
        raise declined()
    return Fraction(first, first + second)


def _stated(facts: list[Found], has_vectors: bool) -> list[Link]:
    links, rows = [], []  # each row is three points on a line, in order
    for fact in facts:
        point = fact["point"].text if "point" in fact else ""
        match fact.name:
            case "midpoint" | "midpoints":
                links.append(between(point, ends_of(fact), Fraction(1, 2)))
                if "more" in fact:
                    links.append(
                        between(fact["other"].text, corners_of(fact["more"]), Fraction(1, 2))
                    )
            case "divides":
                links.append(between(point, ends_of(fact), share_in(fact)))
            case "on" if "graph" in fact and fact["graph"].kind == "pair":
                start, end = corners_of(fact["graph"])
                rows.append([start, point, end])
            case "on" if "from" in fact:
                rows.append([fact["from"].text, point, fact["to"].text])
            case "extended":
                rows.append([*ends_of(fact), point])
            case "straight":
                rows.append(corners_of(fact["corners"]))
            case "shape":
                links += _shape(fact, facts)
    return links + [_in_ratio(f, rows, has_vectors) for f in facts if f.name == "lengths"]


def _shape(fact: Found, facts: list[Found]) -> list[Link]:
    corners = corners_of(fact["corners"])
    if fact.says("hexagon") and len({*corners}) == 6:
        centre = next((f["point"].text for f in facts if f.name == "centre"), "Z")
        why = f"${''.join(corners)}$ is a regular hexagon with centre ${centre}$."
        ring = [(corners * 2)[at : at + 4] for at in range(6)]
        opposite = [Link(why, {a: 1, d: 1, centre: -2}) for a, _, _, d in ring[:3]]
        return opposite + [Link(why, {a: 1, b: -1, c: 1, centre: -1}) for a, b, c, _ in ring]
    if len({*corners}) != 4 or fact.says("hexagon"):
        raise declined()
    why = f"The opposite sides of ${''.join(corners)}$ are equal and parallel."
    return [Link(why, dict(zip(corners, (1, -1, 1, -1), strict=True)))]


def _in_ratio(fact: Found, rows: list[list[str]], has_vectors: bool) -> Link:
    """Two lengths along one line, or else two vectors."""
    first, second = corners_of(fact["first"]), corners_of(fact["second"])
    m, n = (
        fact["ratio"].value
        if "ratio" in fact
        else (fact["times"].value if "times" in fact else 1, 1)
    )
    row = next((row for row in rows if {*first, *second} == {*row} and len(row) == 3), None)
    if not (m and n) or min(m, n) < 0:
        raise declined()
    if row:
        # Each length is a multiple of the first part of the row, plus a multiple of the whole.
        sizes = {
            frozenset(row[:2]): (1, 0),
            frozenset(row[1:]): (-1, 1),
            frozenset(row[::2]): (0, 1),
        }
        (a, b), (c, d) = sizes[frozenset(first)], sizes[frozenset(second)]
        if not 0 < (share := Fraction(m * d - n * b, n * a - m * c)) < 1:
            raise declined()
        return between(row[1], row[::2], share)
    if "ratio" in fact or not has_vectors or not fact.says("vector") or len({*first, *second}) < 4:
        raise declined()
    weights = {first[0]: -1, first[1]: 1, second[0]: m, second[1]: -m}
    return Link(f"${_arrow(*first)}$ is {m} times ${_arrow(*second)}$.", weights)
