"""The vertex of a quadratic, and what follows from it."""

import sympy

from solver.errors import Unsolved
from solver.maths.cas import to_sympy
from solver.maths.textbook import from_sympy
from solver.maths.working import Working
from solver.notation import tree
from solver.notation.printer import inline
from solver.notation.tree import Node, Relation
from solver.topics.functions.methods.page import combined, new_page, shifted, simplify, write
from solver.topics.functions.problems import Definition, Task, Y
from solver.topics.functions.shapes import polynomial


def of_parabola(task: Task, function: Definition) -> Working:
    page = new_page(function.formula, "quadratic functions")
    if task is Task.AXIS:
        _axis(page, function)
        return page
    a, h, k = vertex(page, function)
    highest = bool(a < 0)
    if task is Task.VERTEX:
        text, line = "Write the vertex as a point.", tree.Tuple((h, k))
        write(page, "conclude", text, "The vertex has two coordinates.", line)
    elif task is Task.VERTEX_FORM:
        text = "Put the vertex and the leading coefficient into $a(x - h)^2 + k$."
        formula = _vertex_form(function, a, to_sympy(h), to_sympy(k))
        write(page, "vertex_form", text, "Use the vertex.", Relation(function.left, formula))
    elif task is (Task.MINIMUM if highest else Task.MAXIMUM):
        raise Unsolved(f"The parabola opens {_way(a)}, so it has no {task}.", understood=0.95)
    else:
        extreme = Task.MAXIMUM if highest else Task.MINIMUM
        text = f"The parabola opens {_way(a)}, so the height of its vertex is the {extreme}."
        write(page, "conclude", text, "Which way does the parabola open?", k)
    return page


def vertex(page: Working, function: Definition) -> tuple[sympy.Expr, Node, Node]:
    """The leading coefficient, and the vertex."""
    a, h = _axis(page, function)
    name = Y if function.name == "y" else tree.Call(function.name, (h,))
    text = "Substitute that to find the height of the vertex."
    write(page, "substitute", text, "The vertex is on the curve.", Relation(name, function.at(h)))
    return a, h, simplify(page, name)


def _axis(page: Working, function: Definition) -> tuple[sympy.Expr, Node]:
    letter = function.letter
    a, b, c = sympy.Poly(polynomial(function.formula, letter)).all_coeffs()
    h = -b / (2 * a)
    if b != 0 and function.formula == _vertex_form(function, a, h, c - a * h**2):
        text = "The axis of symmetry is where the squared bracket is zero."
        write(
            page,
            "read_vertex_form",
            text,
            "Compare with $a(x - h)^2 + k$.",
            Relation(letter, from_sympy(h)),
        )
        return a, from_sympy(h)
    expanded = combined((a, tree.Power(letter, tree.TWO)), (b, letter), (c, None))
    quotient = tree.Quotient(from_sympy(b), tree.multiply(tree.TWO, from_sympy(a)))
    write(
        page,
        "axis_of_symmetry",
        rf"The axis of symmetry of {inline(expanded)} is at $-\frac{{b}}{{2a}}$.",
        "The axis of symmetry depends on the first two coefficients.",
        Relation(letter, tree.Negative(quotient)),
    )
    return a, simplify(page, letter)


def _vertex_form(function: Definition, a: sympy.Expr, h: sympy.Expr, k: sympy.Expr) -> Node:
    return combined((a, tree.Power(shifted(function.letter, h), tree.TWO)), (k, None))


def _way(leading: sympy.Expr) -> str:
    return "downwards" if leading < 0 else "upwards"
