"""Areas between curves, and the volumes that they sweep out."""

import math
from collections.abc import Iterator
from dataclasses import replace

import sympy
from sympy import Expr

from solver.errors import Unsolved
from solver.notation import tree
from solver.notation.printer import latex
from solver.notation.tree import Relation, Symbol
from solver.topics.calculus import sampling
from solver.topics.calculus.formulas import exact_zero, formula, letter, tex
from solver.topics.calculus.methods.definite import Definite, conclude, measure
from solver.topics.calculus.methods.page import Page
from solver.topics.calculus.options import Method
from solver.topics.calculus.problems import MeasureRegion
from solver.topics.calculus.regions import Cell, Cut, Region, directions, find_region, other
from solver.topics.topic import Worked

_OVERLAP = "The axis runs through that region, so the solid overlaps itself."


def measure_region(problem: MeasureRegion) -> Worked:
    order = directions(problem)
    if problem.axis and problem.method in (Method.SHELLS, Method.WASHERS):
        shells = problem.method is Method.SHELLS
        order.sort(key=lambda along: problem.axis is None or (along == problem.axis.left) != shells)
    failures = []
    for along in order:
        try:
            return _measure(problem, find_region(problem, along))
        except Unsolved as failure:
            failures.append(failure)
    raise failures[0]


def _measure(problem: MeasureRegion, region: Region) -> Worked:
    page, axis, along = Page(), problem.axis, region.along
    page.guesses += filter(None, [region.guess])
    t, s = letter(along), letter(other(along))
    strips = [
        (Definite(sympy.S.One, t, exact(c.start, along), exact(c.end, along)), c)
        for c in region.cells
    ]
    bounds = r" \text{ and } ".join(
        rf"{tex(formula(c.lower.height))} \le {tex(s)} \le {tex(formula(c.upper.height))}"
        rf" \text{{ for }} {tex(strip.start)} \le {tex(t)} \le {tex(strip.end)}"
        for strip, c in strips
    )
    detail = Page()
    for cut in dict.fromkeys(cut for c in region.cells for cut in (c.start, c.end)):
        match cut.zero_of:
            case tree.Sum((first, tree.Negative(second))) if first != along or tree.symbols(second):
                text = f"Solve ${latex(Relation(first, second))}$."
                detail.write("find_bounds", text, f"{tex(t)} = {tex(exact(cut, along))}")
    text = "Find where the boundaries meet, and which is the greater in between."
    page.write("find_bounds", text, bounds, detail.steps)
    if axis is None:
        pieces = [replace(strip, f=_thickness(cell)) for strip, cell in strips]
        far, near = ("upper", "lower") if along.name == "x" else ("right", "left")
        text = f"The area is the integral of the {far} curve minus the {near} one."
        return conclude(page, problem, "area", measure(page, "set_up_integral", text, pieces))
    if axis.left == along:
        pieces = list(_shells(strips, formula(axis.right)))
        text = r"Use cylindrical shells: each has area $2\pi$ times its radius times its height."
        return conclude(
            page, problem, "volume", measure(page, "shells", text, pieces, 2 * sympy.pi)
        )
    pieces = list(_washers(strips, axis))
    text = (
        "Slice across the axis. A slice with outer radius $R$ and inner radius $r$ "
        r"has area $\pi(R^{2} - r^{2})$. For a disc, $r = 0$."
    )
    return conclude(page, problem, "volume", measure(page, "washers", text, pieces, sympy.pi))


def exact(cut: Cut, along: Symbol) -> Expr:
    """A decimal, if it has no exact form."""
    if cut.zero_of is None:
        return sympy.oo if cut.near > 0 else -sympy.oo
    found = exact_zero(formula(cut.zero_of), letter(along), cut.near)
    return sympy.Float(cut.near, 15) if found is None else found


def _thickness(cell: Cell) -> Expr:
    return formula(cell.upper.height) - formula(cell.lower.height)


def _shells(strips: list[tuple[Definite, Cell]], axis: Expr) -> Iterator[Definite]:
    halves: dict[int, list[Definite]] = {1: [], -1: []}
    for strip, cell in strips:
        if strip.end > axis:
            halves[1].append(replace(strip, f=_thickness(cell), start=max(strip.start, axis)))
        if strip.start < axis:
            halves[-1].append(replace(strip, f=_thickness(cell), end=min(strip.end, axis)))
    if halves[1] and halves[-1] and not _is_mirrored([cell for _, cell in strips], float(axis)):
        raise Unsolved(_OVERLAP)
    sign = 1 if halves[1] else -1
    return (replace(piece, f=sign * (piece.x - axis) * piece.f) for piece in halves[sign])


def _is_mirrored(cells: list[Cell], axis: float) -> bool:
    def has_image(cell: Cell, position: float) -> bool:
        image = 2 * axis - position
        return any(
            math.dist(cell.heights(position), twin.heights(image)) < 1e-9
            for twin in cells
            if twin.start.near < image < twin.end.near
        )

    return all(
        has_image(cell, cell.inside(share)) for cell in cells for share in (0.013, 0.37, 0.987)
    )


def _washers(strips: list[tuple[Definite, Cell]], axis: Relation) -> Iterator[Definite]:
    level = sampling.number(axis.right)
    for strip, cell in strips:
        low, high = (formula(b.height) - formula(axis.right) for b in (cell.lower, cell.upper))
        samples = [cell.heights(cell.inside((n + 0.5) / 40)) for n in range(40)]
        if all(a > level - 1e-9 for a, _ in samples):
            yield replace(strip, f=high**2 - low**2)
        elif all(b < level + 1e-9 for _, b in samples):
            yield replace(strip, f=low**2 - high**2)
        elif all(abs(a + b - 2 * level) < 1e-9 for a, b in samples):
            yield replace(strip, f=high**2)
        else:
            raise Unsolved(_OVERLAP)
