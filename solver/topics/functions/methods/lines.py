"""Slopes and equations of straight lines."""

from typing import TypeAlias

import sympy

from solver.errors import Unsolved
from solver.maths.cas import to_sympy
from solver.maths.textbook import from_sympy
from solver.maths.working import Working
from solver.notation import tree
from solver.notation.printer import inline
from solver.notation.tree import Node, Relation
from solver.topics.functions import problems
from solver.topics.functions.methods import points
from solver.topics.functions.methods.page import combined, new_page, shifted, times, write
from solver.topics.functions.methods.points import SLOPE
from solver.topics.functions.problems import (
    CompareLines,
    FindLine,
    LineForm,
    NeighbourSlope,
    Point,
    RewriteLine,
    X,
    Y,
)
from solver.topics.functions.shapes import polynomial

_Slope: TypeAlias = sympy.Expr | None  # None for a vertical line
_CONCEPT = "straight lines"


def find_line(problem: FindLine) -> Working:
    point = problem.points[0]
    page = new_page(point.node, _CONCEPT)
    if problem.neighbour:
        slope = _turned(
            page, read_slope(page, problem.neighbour.line), problem.neighbour.perpendicular
        )
    else:
        found = problem.slope or points.slope(page, *problem.points)
        slope = None if found == tree.UNDEFINED else to_sympy(found)
    if problem.bisector:
        slope = _turned(page, slope, perpendicular=True)
        point = Point(*points.midpoint(page, *problem.points).children())
    if slope is not None and not slope.is_number:
        raise Unsolved("I can find a line's equation only when its gradient is a number.")
    x, y = to_sympy(point.x), to_sympy(point.y)
    if slope is None or (slope == 0 and problem.form is not LineForm.POINT_SLOPE):
        kind, letter, value = ("vertical", X, x) if slope is None else ("horizontal", Y, y)
        write(
            page,
            f"{kind}_line",
            f"Every point on a {kind} line through {inline(point.node)} "
            f"has the same {inline(letter)}.",
            "Which coordinate never changes along this line?",
            Relation(letter, from_sympy(value)),
        )
    elif x == 0 and problem.form is not LineForm.POINT_SLOPE:
        text = f"Put the gradient and the $y$-intercept, {inline(point.y)}, into $y = mx + b$."
        hint = "Where does the line cross the $y$-axis?"
        write(page, "slope_intercept_form", text, hint, _slope_intercept(slope, y))
    else:
        _from_point(page, slope, x, y, problem.form)
    if problem.form in (LineForm.STANDARD, LineForm.GENERAL):
        _collect(page, problem.form)
    return page


def _from_point(
    page: Working, slope: sympy.Expr, x: sympy.Expr, y: sympy.Expr, form: LineForm | None
) -> None:
    point = tree.Tuple((from_sympy(x), from_sympy(y)))
    write(
        page,
        "point_slope_form",
        f"Put the gradient and the point {inline(point)} into $y - y_1 = m(x - x_1)$.",
        "Which form of a line uses a point and a gradient?",
        Relation(shifted(Y, y), times(slope, shifted(X, x))),
    )
    if form is LineForm.POINT_SLOPE:
        return
    opened = Relation(shifted(Y, y), combined((slope, X), (sympy.expand(-slope * x), None)))
    if opened != page.line:
        write(page, "distribute", "Multiply out the bracket.", "Remove the bracket.", opened)
    if y != 0:
        size = inline(from_sympy(-y if y.is_negative else y))
        text = (
            f"Subtract {size} from both sides." if y.is_negative else f"Add {size} to both sides."
        )
        line = _slope_intercept(slope, sympy.expand(y - slope * x))
        write(page, "isolate_y", text, "Get $y$ on its own.", line)


def rewrite_line(problem: RewriteLine) -> Working:
    page = new_page(problem.equation, _CONCEPT)
    if problem.form is not LineForm.SLOPE_INTERCEPT:
        _collect(page, problem.form)
    elif _solve_for_y(page, problem.equation) is None:
        raise Unsolved("A vertical line has no slope–intercept form.", understood=0.95)
    if not page.steps:
        raise Unsolved("That equation is in that form already.", understood=0.95)
    return page


def neighbour_slope(problem: NeighbourSlope) -> Working:
    page = new_page(problem.neighbour.line, _CONCEPT)
    _turned(page, read_slope(page, problem.neighbour.line), problem.neighbour.perpendicular)
    return page


def compare_lines(problem: CompareLines) -> Working:
    page = new_page(problem.first, _CONCEPT)
    first, second = read_slope(page, problem.first), read_slope(page, problem.second)
    rows = sympy.Matrix([_coefficients(problem.first), _coefficients(problem.second)])
    if first == second and rows.rank() == 1:
        text, result = "The gradients are equal, and so are the intercepts.", problems.SAME_LINE
    elif first == second:
        text, result = "The lines have one direction, but different intercepts.", problems.PARALLEL
    elif {first, second} == {None, sympy.S.Zero}:
        text, result = "One line is vertical and the other horizontal.", problems.PERPENDICULAR
    elif first is not None and second is not None and sympy.expand(first * second) == -1:
        text, result = "The gradients multiply to $-1$.", problems.PERPENDICULAR
    else:
        text, result = "The gradients are not equal, nor negative reciprocals.", problems.NEITHER
    write(page, "compare_slopes", text, "Compare the two gradients.", result)
    return page


def read_slope(page: Working, line: Relation) -> _Slope:
    slope = _solve_for_y(page, line)
    if slope is None:
        text = f"The line {inline(line)} is vertical, so its gradient is undefined."
    else:
        solved = _slope_intercept(slope, -_coefficients(line)[2] / _coefficients(line)[1])
        text = f"The gradient of {inline(solved)} is the coefficient of $x$."
    write(page, "read_slope", text, "Compare the line with $y = mx + b$.", _named(slope))
    return slope


def _solve_for_y(page: Working, line: Relation) -> _Slope:
    a, b, c = _coefficients(line)
    if b == 0:
        return None
    solved = _slope_intercept(-a / b, -c / b)
    if line.left != Y and Y not in tree.symbols(line.left):
        a, b, c = -a, -b, -c
    apart = Relation(times(b, Y), combined((-a, X), (-c, None)))
    if line not in (apart, solved) and line.left != Y:
        text = "Get the $y$ term on its own on the left."
        write(page, "isolate_term", text, "Move every other term to the right.", apart)
    if line.left != Y and b != 1:
        text = f"Divide both sides by {inline(from_sympy(b))}."
        write(page, "divide_both_sides", text, "Get $y$ on its own.", solved)
    elif line.left == Y and line != solved:
        write(page, "simplify", "Write it as $y = mx + b$.", "Tidy the right side.", solved)
    return -a / b


def _turned(page: Working, slope: _Slope, perpendicular: bool) -> _Slope:
    if not perpendicular:
        text = "Parallel lines have the same gradient."
    elif slope is None or slope == 0:
        text = "Horizontal and vertical lines are perpendicular."
        slope = sympy.S.Zero if slope is None else None
    else:
        text, slope = "A perpendicular line's gradient is the negative reciprocal.", -1 / slope
    rule = "perpendicular_slope" if perpendicular else "parallel_slope"
    write(page, rule, text, "How are the gradients of the two lines related?", _named(slope))
    return slope


def _collect(page: Working, form: LineForm) -> None:
    """With whole coefficients, of which the first is positive."""
    row = _coefficients(page.line)
    if not all(value.is_Rational for value in row):
        raise Unsolved("That line can't be written with whole coefficients.")
    scale = sympy.gcd(row) * sympy.sign(row[0] or row[1])
    a, b, c = (value / scale for value in row)
    if form is LineForm.GENERAL:
        line = Relation(combined((a, X), (b, Y), (c, None)), tree.ZERO)
    else:
        line = Relation(combined((a, X), (b, Y)), from_sympy(-c))
    if line != page.line:
        text = "Collect the terms on the left, and multiply through to make the coefficients whole."
        write(page, "collect_terms", text, "Clear any fractions, and put $x$ first.", line)


def _coefficients(line: Node) -> list[sympy.Expr]:
    """The a, b and c of ax + by + c = 0."""
    found = polynomial(line, X, Y)
    if found is None:
        raise Unsolved("I can do that only for a line with numbers as its coefficients.")
    return [found.nth(1, 0), found.nth(0, 1), found.nth(0, 0)]


def _slope_intercept(slope: sympy.Expr, intercept: sympy.Expr) -> Relation:
    return Relation(Y, combined((slope, X), (intercept, None)))


def _named(slope: _Slope) -> Node:
    return tree.UNDEFINED if slope is None else Relation(SLOPE, from_sympy(slope))
