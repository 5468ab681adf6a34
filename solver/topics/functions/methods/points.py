"""The slope, distance and midpoint of two points, and the features of a set of pairs."""

from solver.errors import Unsolved
from solver.maths.cas import to_sympy
from solver.maths.working import Working
from solver.notation import tree
from solver.notation.printer import inline
from solver.notation.tree import Node
from solver.topics.functions.methods.page import minus, new_page, simplify, write
from solver.topics.functions.problems import OfPairs, Point, Task

SLOPE, DISTANCE = tree.Symbol("m"), tree.Symbol("d")


def slope(page: Working, first: Point, second: Point) -> Node:
    rise, run = minus(second.y, first.y), minus(second.x, first.x)
    if to_sympy(run) == 0 and to_sympy(rise) == 0:
        raise Unsolved("Those are the same point, so they don't fix a line.", understood=0.95)
    write(
        page,
        "slope_formula",
        r"Substitute the points into $m = \frac{y_2 - y_1}{x_2 - x_1}$.",
        "The gradient is the rise over the run.",
        tree.Relation(SLOPE, tree.Quotient(rise, run)),
    )
    if to_sympy(run) != 0:
        return simplify(page, SLOPE)
    text = "The run is zero, so the line is vertical and its gradient is undefined."
    write(page, "vertical_line", text, "Can you divide by this run?", tree.UNDEFINED)
    return tree.UNDEFINED


def distance(page: Working, first: Point, second: Point) -> Node:
    squares = [
        tree.Power(minus(b, a), tree.TWO) for a, b in ((first.x, second.x), (first.y, second.y))
    ]
    write(
        page,
        "distance_formula",
        r"Substitute the points into $d = \sqrt{(x_2 - x_1)^2 + (y_2 - y_1)^2}$.",
        "The segment is the hypotenuse of a right triangle.",
        tree.Relation(DISTANCE, tree.Root(tree.add(*squares))),
    )
    return simplify(page, DISTANCE)


def midpoint(page: Working, first: Point, second: Point) -> Node:
    pairs = ((first.x, second.x), (first.y, second.y))
    write(
        page,
        "midpoint_formula",
        r"The midpoint is $\left(\frac{x_1 + x_2}{2}, \frac{y_1 + y_2}{2}\right)$.",
        "Take the mean of each coordinate.",
        tree.Tuple(tuple(tree.Quotient(tree.add(*pair), tree.TWO) for pair in pairs)),
    )
    return simplify(page)


def of_pairs(problem: OfPairs) -> Working:
    page = new_page(tree.Set(tuple(pair.node for pair in problem.pairs)), "relations")
    if problem.task is Task.INVERSE:
        swapped = tree.Set(tuple(dict.fromkeys(tree.Tuple((p.y, p.x)) for p in problem.pairs)))
        text = "Swap the coordinates of each pair."
        write(page, "swap_pairs", text, "An inverse turns outputs into inputs.", swapped)
        return page
    first = problem.task is Task.DOMAIN
    values = {to_sympy(v): v for v in (pair.x if first else pair.y for pair in problem.pairs)}
    write(
        page,
        "list_coordinates",
        f"List the {inline(tree.Symbol('x' if first else 'y'))}-coordinates, each one once.",
        "The domain is the inputs, and the range is the outputs.",
        tree.Set(tuple(values[value] for value in sorted(values))),
    )
    return page
