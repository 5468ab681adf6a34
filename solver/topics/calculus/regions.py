"""Finds the region that some curves bound, as cells that each lie between two of them.

The plane is cut into strips wherever curves meet, start or stop, and each strip into cells by
the curves that cross it. Cells that share an open side make a face. The region is the faces that
every boundary touches.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import combinations, pairwise

import sympy

from solver.errors import Unsolved
from solver.notation import tree
from solver.notation.tree import Node, Relation, Symbol
from solver.topics.calculus import sampling, scanning
from solver.topics.calculus.formulas import coefficients, formula, letter, unchecked_roots, written
from solver.topics.calculus.problems import MeasureRegion, X, Y

_MOST_CUTS = 30
_THIN = 1e-3
_SIDES = {"above": (Y, 1), "below": (Y, -1), "right": (X, 1), "left": (X, -1)}
_UNCLEAR = "I can't tell which region those curves bound."


@dataclass(frozen=True)
class Cut:
    near: float
    zero_of: Node | None = field(default=None, compare=False)  # None for an infinite end


@dataclass(frozen=True)
class Branch:
    """The height of a boundary, or of one part of it, across the strips."""

    height: Node
    boundary: Relation
    along: Symbol

    def at(self, position: float) -> float | None:
        return sampling.function(self.height)({self.along.name: position})


@dataclass(frozen=True)
class Cell:
    start: Cut
    end: Cut
    lower: Branch
    upper: Branch

    def inside(self, share: float = 0.4871) -> float:
        return scanning.between(self.start.near, self.end.near, share)

    def heights(self, position: float) -> tuple[float, float]:
        low, high = self.lower.at(position), self.upper.at(position)
        return -math.inf if low is None else low, math.inf if high is None else high

    def edge(self, cut: Cut) -> tuple[float, float]:
        inward = 1 if cut == self.start else -1
        for step in (1e-12, 1e-9, 1e-7):
            found = self.heights(cut.near + inward * step * max(1, abs(cut.near)))
            if all(map(math.isfinite, found)):
                break
        return found

    def middle(self) -> dict[Symbol, float]:
        along = self.lower.along
        return {along: self.inside(), other(along): sum(self.heights(self.inside())) / 2}


@dataclass(frozen=True)
class Region:
    along: Symbol
    cells: tuple[Cell, ...]
    guess: str | None = None


def other(axis: Symbol) -> Symbol:
    return Y if axis == X else X


def directions(problem: MeasureRegion) -> list[Symbol]:
    """The letters to integrate along, first the one that leaves fewest curves to solve."""

    def unsolved(along: Symbol) -> int:
        slanted = (curve for curve in problem.boundaries if tree.symbols(curve) == {X, Y})
        return sum(not _is_solved(curve, other(along)) for curve in slanted)

    return sorted((X, Y), key=unsolved)


def _is_solved(curve: Relation, wanted: Symbol) -> bool:
    return curve.left == wanted and wanted not in tree.symbols(curve.right)


def _gap(first: Node, second: Node) -> Node:
    return tree.add(first, tree.Negative(second))


@lru_cache(maxsize=64)
def _solved(curve: Relation, wanted: Symbol) -> list[Node]:
    if _is_solved(curve, wanted):
        return [curve.right]
    gap, s = formula(_gap(curve.left, curve.right)), letter(wanted)
    match coefficients(sympy.expand(gap), s):
        case [b, a]:
            return [written(sympy.expand(-b / a))]
        case [c, 0, a]:
            return [written(sign * sympy.sqrt(-c / a)) for sign in (-1, 1)]
        case [c, 0, 0, a]:
            return [written(sympy.cbrt(sympy.expand(-c / a)))]
    if gap.has(sympy.sin, sympy.cos, sympy.tan, sympy.sec, sympy.csc, sympy.cot, sympy.Abs):
        raise Unsolved(_UNCLEAR)  # it may have branches that SymPy would not list
    roots = unchecked_roots(gap, s)
    if not roots or any(root.has(sympy.I, sympy.LambertW) for root in roots):
        raise Unsolved(_UNCLEAR)
    return list(map(written, roots))


@lru_cache(maxsize=16)
def find_region(problem: MeasureRegion, along: Symbol) -> Region:
    across, span = other(along), problem.span
    curves = list(problem.boundaries)
    if span:
        ends = (end for end in (span.lower, span.upper) if math.isfinite(sampling.number(end)))
        curves += [Relation(span.variable, end) for end in ends]
    wanted = set(curves)
    curves += [Relation(X, tree.ZERO), Relation(Y, tree.ZERO)] * problem.first_quadrant
    walls: dict[Cut, Relation] = {}
    branches: list[Branch] = []
    for curve in dict.fromkeys(curves):
        if across in tree.symbols(curve):
            branches += [Branch(height, curve, along) for height in _solved(curve, across)]
        else:
            walls |= {
                Cut(sampling.number(at), _gap(along, at)): curve for at in _solved(curve, along)
            }
    given = sorted(cut.near for cut, curve in walls.items() if curve in wanted)
    if span and span.variable == along:
        given = sorted(map(sampling.number, (span.lower, span.upper)))
    low, high = (given[0], given[-1]) if len(given) > 1 else (-math.inf, math.inf)
    cuts = _cuts(branches, list(walls), low, high)
    if cuts is None and len(given) == 1:  # waves meet for ever, but the region touches the wall
        cuts = _cuts(branches, list(walls), given[0] - math.tau, given[0] + math.tau)
    if cuts is None:
        raise Unsolved("Those curves meet too often. Say between which values the region lies.")
    strips = [_strip(branches, *ends) for ends in pairwise(cuts)]
    allowed = [cell for strip in strips for cell in strip if _is_allowed(problem, cell)]
    is_pair = len(branches) == 2 and len({branch.boundary for branch in branches}) == 2
    if is_pair and len(given) == 2 and (math.isfinite(high - low) or len(strips) == 1):
        if not all(strips):
            raise Unsolved("One of those curves has no points on part of that interval.")
        return Region(along, _joined(allowed))
    faces = [face for face in _closed_faces(strips, walls) if set(face) <= set(allowed)]
    finite = [f for f in faces if all(math.isfinite(c.end.near - c.start.near) for c in f)]
    if any(wanted <= _touched(face, walls, corners=True) for face in finite):
        faces = finite
    return _choose(along, faces, wanted, walls)


def _cuts(branches: list[Branch], walls: list[Cut], low: float, high: float) -> list[Cut] | None:
    """None if there are too many."""
    found = [*walls, *(Cut(end) for end in (low, high) if math.isinf(end))]
    for first, second in combinations(branches, 2):
        gap = _gap(first.height, second.height)
        meetings = scanning.zeros(sampling.curve(gap, first.along), low, high)
        found += [Cut(near, gap) for near in meetings]
    for branch in branches:
        spots = scanning.trouble_spots(branch.height, branch.along, low, high)
        found += [Cut(*spot) for spot in spots]
        if not _is_solved(branch.boundary, other(branch.along)):
            found.append(Cut(0, branch.along))  # where y = √x stops being x = y²
    kept: list[Cut] = []
    for cut in found:
        fresh = not any(math.isclose(cut.near, old.near, abs_tol=1e-5) for old in kept)
        if fresh and low <= cut.near <= high:
            kept.append(cut)
        if len(kept) > _MOST_CUTS:
            return None
    return sorted(kept, key=lambda cut: cut.near)


def _strip(branches: list[Branch], start: Cut, end: Cut) -> list[Cell]:
    places = [scanning.between(start.near, end.near, share) for share in (0.4871, 0.01, 0.99)]
    present = []
    for branch in branches:
        found = {_is_on_boundary(branch, place) for place in places}
        if len(found) > 1:
            raise Unsolved(_UNCLEAR)
        present += [branch] * found.pop()
    present.sort(key=lambda branch: branch.at(places[0]) or 0)
    return [Cell(start, end, *pair) for pair in pairwise(present)]


def _is_on_boundary(branch: Branch, position: float) -> bool:
    if (height := branch.at(position)) is None:
        return False
    point = {branch.along.name: position, other(branch.along).name: height}
    left, right = (sampling.function(side)(point) for side in branch.boundary.children())
    return left is not None and right is not None and math.isclose(left, right, abs_tol=1e-7)


def _is_allowed(problem: MeasureRegion, cell: Cell) -> bool:
    point = cell.middle()
    if problem.first_quadrant and min(point.values()) < 0:
        return False
    if span := problem.span:
        low, high = sorted(map(sampling.number, (span.lower, span.upper)))
        if not low < point[span.variable] < high:
            return False
    for word, curve in problem.sides:
        axis, sign = _SIDES[word]
        here = {other(axis).name: point[other(axis)]}
        edges = [sampling.function(height)(here) for height in _solved(curve, axis)]
        if not any(edge is not None and sign * (point[axis] - edge) > 0 for edge in edges):
            return False
    return True


def _closed_faces(strips: list[list[Cell]], walls: dict[Cut, Relation]) -> Iterator[list[Cell]]:
    cells = [cell for strip in strips for cell in strip]
    seen: set[Cell] = set()
    for first in cells:
        if first in seen:
            continue
        face, closed = [first], True
        for cell in face:
            for cut in (cell.start, cell.end):
                found = _neighbours(cell, cut, cells, cut in walls)
                closed = closed and found is not None
                face += [neighbour for neighbour in found or () if neighbour not in face]
        seen.update(face)
        if closed:
            yield face


def _neighbours(cell: Cell, cut: Cut, cells: list[Cell], walled: bool) -> list[Cell] | None:
    """The cells across this side. None if it opens on the rest of the plane."""
    if math.isinf(cut.near):  # a curve and its asymptote close a region
        widths = [
            b - a for a, b in map(cell.heights, (math.copysign(n, cut.near) for n in (30, 600)))
        ]
        return [] if widths[1] <= min(widths[0] / 10, 0.1) else None
    low, high = cell.edge(cut)
    if not high - low < 1e6:
        return None
    if walled or high - low < _THIN:
        return []
    beyond = [c for c in cells if (c.end if cut == cell.start else c.start) == cut]
    shared = {c: min(high, c.edge(cut)[1]) - max(low, c.edge(cut)[0]) for c in beyond}
    covered = sum(length for length in shared.values() if length > 0)
    return [c for c in beyond if shared[c] > _THIN] if covered > high - low - _THIN else None


def _touched(face: list[Cell], walls: dict[Cut, Relation], corners: bool) -> set[Relation]:
    found = {branch.boundary for cell in face for branch in (cell.lower, cell.upper)}
    for cell in face:
        for cut in {cell.start, cell.end} & set(walls):
            low, high = cell.edge(cut)
            found |= {walls[cut]} if corners or high - low > _THIN else set()
    return found


def _choose(
    along: Symbol, faces: list[list[Cell]], wanted: set[Relation], walls: dict[Cut, Relation]
) -> Region:
    fitting = [face for face in faces if wanted <= _touched(face, walls, corners=False)]
    fitting = fitting or [face for face in faces if wanted <= _touched(face, walls, corners=True)]
    guess = None
    if len(fitting) > 1 and len(wanted) > 2:
        fitting = [f for f in fitting if all(min(cell.middle().values()) > 0 for cell in f)]
        guess = "Those curves bound more than one region. I took the one in the first quadrant."
    edges = [{(c.start, side) for c in face for side in (c.lower, c.upper)} for face in fitting]
    adjoining = any(first & second for first, second in combinations(edges, 2))  # a cut disc
    if not fitting or adjoining or (guess and len(fitting) > 1):
        raise Unsolved(_UNCLEAR)
    return Region(along, _joined([cell for face in fitting for cell in face]), guess)


def _joined(cells: list[Cell]) -> tuple[Cell, ...]:
    """Cells that carry on between the same two curves become one."""
    if not cells:
        raise Unsolved(_UNCLEAR)
    kept: list[Cell] = []
    for cell in sorted(cells, key=lambda cell: cell.start.near):
        sides = (cell.start, cell.lower, cell.upper)
        if before := next((c for c in kept if (c.end, c.lower, c.upper) == sides), None):
            kept[kept.index(before)] = replace(before, end=cell.end)
        else:
            kept.append(cell)
    return tuple(kept)
