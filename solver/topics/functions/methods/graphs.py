"""Intercepts of any graph, and circles."""

import sympy

from solver.errors import Unsolved
from solver.maths.cas import to_sympy
from solver.maths.numeric import real_value
from solver.maths.textbook import from_sympy
from solver.maths.working import Working
from solver.notation import tree
from solver.notation.printer import inline
from solver.notation.tree import Node, Relation
from solver.topics.equations.relations import on_each_side
from solver.topics.equations.solving import roots_of, solve_for
from solver.topics.functions.methods import points
from solver.topics.functions.methods.lines import read_slope
from solver.topics.functions.methods.page import combined, new_page, shifted, simplify, write
from solver.topics.functions.problems import NONE, FindCircle, OfGraph, Task, X, Y
from solver.topics.functions.shapes import polynomial


def of_graph(problem: OfGraph) -> Working:
    if problem.task is Task.SLOPE:
        page = new_page(problem.equation, "straight lines")
        read_slope(page, problem.equation)
        return page
    if problem.task in (Task.CENTRE, Task.RADIUS):
        return _of_circle(problem)
    axis, other = (X, Y) if problem.task is Task.X_INTERCEPT else (Y, X)
    return _intercepts(problem, axis, other)


def _intercepts(problem: OfGraph, axis: tree.Symbol, other: tree.Symbol) -> Working:
    equation = problem.equation
    page = new_page(equation, "intercepts")
    on_axis = on_each_side(equation, lambda side: tree.substitute(side, other, tree.ZERO))
    text = f"On the {inline(axis)}-axis, ${other.name} = 0$."
    write(page, "set_to_zero", text, "Which coordinate is zero on that axis?", on_axis)
    values: list[Node] = []
    if on_axis.left == axis and not tree.symbols(on_axis.right):
        values = [simplify(page, axis)] if real_value(on_axis.right) is not None else []
    elif tree.symbols(on_axis):
        solved = solve_for(on_axis, axis)
        values = roots_of(solved.line)
        write(
            page, "solve", f"Solve for {inline(axis)}.", "Solve the equation.", solved.line, solved
        )
    elif real_value(on_axis.left) == real_value(on_axis.right):
        raise Unsolved("That line is the axis itself, so every point is an intercept.")
    if problem.as_values and values:
        if page.line != (stated := listing([Relation(axis, value) for value in values])):
            write(page, "conclude", "List the values.", "What values did you find?", stated)
        return page
    found = [tree.Tuple((v, tree.ZERO) if axis == X else (tree.ZERO, v)) for v in values]
    text = "Write each intercept as a point." if found else "So the graph never meets that axis."
    write(page, "conclude", text, "What does that tell you about the graph?", listing(found))
    return page


def listing(items: list[tree.Tuple] | list[Relation]) -> Node:
    return tree.Listing(tuple(items)) if items[1:] else items[0] if items else NONE


def find_circle(problem: FindCircle) -> Working:
    page, centre = new_page(problem.centre.node, "circles"), problem.centre
    size = problem.radius or points.distance(page, centre, problem.through or centre)
    if not (radius := to_sympy(size)).is_positive:
        raise Unsolved("A circle's radius must be positive.", understood=0.95)
    write(
        page,
        "circle_equation",
        f"Put the centre and the radius, {inline(size)}, into $(x - h)^2 + (y - k)^2 = r^2$.",
        "Every point on a circle is the same distance from its centre.",
        _circle(to_sympy(centre.x), to_sympy(centre.y), sympy.expand(radius**2)),
    )
    return page


def _of_circle(problem: OfGraph) -> Working:
    page = new_page(problem.equation, "circles")
    found = sympy.Poly(polynomial(problem.equation, X, Y))
    d, e, f = (found.nth(*powers) / found.nth(2, 0) for powers in ((1, 0), (0, 1), (0, 0)))
    h, k = -d / 2, -e / 2
    square = sympy.expand(h**2 + k**2 - f)
    if not square.is_positive:
        raise Unsolved("That is not a circle: its radius would not be positive.", understood=0.95)
    if problem.equation != _circle(h, k, square):
        x2, y2, one = tree.Power(X, tree.TWO), tree.Power(Y, tree.TWO), sympy.S.One
        write(
            page,
            "complete_the_square",
            "Group the terms, and add the square of half of each linear coefficient to both sides.",
            "Complete the square in $x$ and in $y$.",
            Relation(
                combined((one, x2), (d, X), (h**2, None), (one, y2), (e, Y), (k**2, None)),
                combined((-f, None), (h**2, None), (k**2, None)),
            ),
        )
        hint = "Each group is now a perfect square."
        write(page, "write_as_square", "Write each group as a square.", hint, _circle(h, k, square))
    centre = tree.Tuple((from_sympy(h), from_sympy(k)))
    radius = Relation(tree.Symbol("r"), from_sympy(sympy.sqrt(square)))
    write(
        page,
        "read_circle",
        f"Compare with $(x - h)^2 + (y - k)^2 = r^2$ to read off the {problem.task}.",
        "What does each number in the standard form stand for?",
        centre if problem.task is Task.CENTRE else radius,
    )
    return page


def _circle(h: sympy.Expr, k: sympy.Expr, square: sympy.Expr) -> Relation:
    squares = (tree.Power(shifted(letter, by), tree.TWO) for letter, by in ((X, h), (Y, k)))
    return Relation(tree.add(*squares), from_sympy(square))
