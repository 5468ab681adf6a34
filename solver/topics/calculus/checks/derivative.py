"""Checks derivatives against difference quotients, taken to many digits."""

from collections.abc import Iterator
from itertools import islice
from math import factorial

from solver.answer import Check
from solver.notation import tree
from solver.notation.parser import parse
from solver.notation.tree import Node, Symbol
from solver.topics.calculus import problems, sampling, scanning
from solver.topics.calculus.checks.claims import (
    Measure,
    agree,
    claims,
    fixed,
    is_finished,
    matches,
    points,
    report,
)
from solver.topics.calculus.problems import Line, Slope, free_letters
from solver.topics.calculus.sampling import Point, Value, mp

_NAME, _METHOD = "difference_quotient", "A numerical derivative"


def rate(f: Measure, x: Symbol, order: int = 1, side: int = 0) -> Measure:
    def measured(point: Point) -> Value | None:
        def along(position: Value) -> Value:
            if (value := f({**point, x.name: position})) is None:
                raise ArithmeticError
            return value

        try:
            return mp.diff(along, point[x.name], order, direction=side)
        except ArithmeticError:
            return None

    return measured


def ratio(top: Measure, bottom: Measure, sign: int = 1) -> Measure:
    def measured(point: Point) -> Value | None:
        above, below = top(point), bottom(point)
        return None if above is None or not below or abs(below) < 1e-30 else sign * above / below

    return measured


def precisely(node: Node) -> Measure:
    return sampling.function(node, precise=True)


def residual(equation: tree.Relation) -> Node:
    return tree.add(equation.left, tree.Negative(equation.right))


def check_derivative(problem: Slope, answer: str) -> list[Check]:
    letters = _letters(problem) - {letter for letter, _ in problem.at}
    if isinstance(problem, problems.Differentiate) and not is_finished(problem.composed()):
        passed = matches(problem, answer, _of_integral(problem), letters, 1e-6, wanted=4)
    else:
        passed = matches(problem, answer, _slope(problem), letters)
    if passed is False and isinstance(problem, problems.DifferentiateImplicitly) and letters:
        passed = _matches_on_curve(problem, answer)
    return report(_NAME, passed, _METHOD)


def _letters(problem: Slope) -> set[Symbol]:
    match problem:
        case problems.Differentiate():
            return free_letters(problem.composed()) | set(problem.variables)
        case problems.DifferentiateImplicitly():
            return tree.symbols(problem.equation)
    return {problem.parameter}


def _slope(problem: Slope) -> Measure:
    at = fixed(problem.at)
    if not at:
        return _from_side(problem, 0)
    left, right = _from_side(problem, -1), _from_side(problem, 1)

    def measured(point: Point) -> Value | None:
        """At a corner the two sides differ, though a central difference has a value."""
        first, second = left({**point, **at}), right({**point, **at})
        if first is None or second is None or abs(first - second) > 1e-20 * (1 + abs(first)):
            return None
        return first

    return measured


def _from_side(problem: Slope, side: int) -> Measure:
    match problem:
        case problems.Differentiate(variables=variables):
            result = precisely(problem.composed())
            for x in dict.fromkeys(variables):
                result = rate(result, x, variables.count(x), side)
        case problems.DifferentiateParametric(parameter=t):
            result, run = precisely(problem.y), rate(precisely(problem.x), t, side=side)
            for _ in range(problem.order):
                result = ratio(rate(result, t, side=side), run)
        case problems.DifferentiateImplicitly(equation, y, x):
            level = precisely(residual(equation))
            first = result = ratio(rate(level, x, side=side), rate(level, y, side=side), -1)
            for _ in range(problem.order - 1):
                result = _along_curve(rate(result, x), rate(result, y), first)
            if (
                problem.at
                and abs(level({**dict.fromkeys(_names(equation), 1), **fixed(problem.at)}) or 0)
                > 1e-30
            ):
                return lambda point: None
    return result


def _names(node: Node) -> list[str]:
    return [letter.name for letter in tree.symbols(node)]


def _along_curve(across: Measure, up: Measure, slope: Measure) -> Measure:
    def measured(point: Point) -> Value | None:
        a, b, m = across(point), up(point), slope(point)
        return None if a is None or b is None or m is None else a + b * m

    return measured


def _of_integral(problem: problems.Differentiate) -> Measure:
    """Quadrature is in floats, so the differences are wide, and two widths must agree."""
    f, at = sampling.function(problem.composed()), fixed(problem.at)
    name = problem.variables[0].name

    def measured(point: Point) -> Value | None:
        here = {letter: float(value) for letter, value in {**point, **at}.items()}
        found = [f({**here, name: here[name] + n * 1e-3}) for n in (-2, -1, 1, 2)]
        values = [value for value in found if value is not None]
        far = not at and abs(here[name]) > 2
        if len(values) < len(found) or len(problem.variables) > 1 or far:
            return None
        narrow, wide = (values[2] - values[1]) / 2e-3, (values[3] - values[0]) / 4e-3
        return (4 * narrow - wide) / 3 if abs(narrow - wide) < 1e-4 * abs(narrow) + 1e-9 else None

    return measured


def _matches_on_curve(problem: problems.DifferentiateImplicitly, answer: str) -> bool | None:
    """An answer may have been simplified with the equation, and so hold only on the curve."""
    level, y = residual(problem.equation), problem.dependent

    def on_curve() -> Iterator[Point]:
        for point in islice(points(tree.symbols(level)), 30):
            others = {name: float(value) for name, value in point.items()}
            for root in scanning.zeros(sampling.curve(level, y, others), -20, 20)[:2]:
                yield {**point, y.name: mp.mpf(root)}

    *earlier, claim = claims(problem, answer)
    if earlier or not tree.symbols(claim.node) <= tree.symbols(level):
        return False
    return agree(_slope(problem), precisely(claim.node), on_curve(), 1e-7)


def check_line(problem: problems.FindLine, answer: str) -> list[Check]:
    (x, y), node = problem.axes(), parse(answer, functions="LT").node
    match node:
        case tree.Relation(tree.Call(_, (argument,)), right, "=") if argument == x:
            node = tree.Relation(y, right)
        case tree.Relation(_, _, "="):
            pass
        case _:
            node = tree.Relation(y, node)
    slope, at = _slope(problem.slope)({}), fixed(problem.slope.at)
    a, b = (sampling.number(part, at, precise=True) for part in problem.coordinates())
    if slope is None or not isinstance(node, tree.Relation) or not is_finished(node):
        return []
    if not tree.symbols(node) <= {x, y}:
        return report(_NAME, False, _METHOD)
    run, rise = (-slope, 1) if problem.line is Line.NORMAL else (1, slope)
    level = precisely(residual(node))

    def gap(along: float, beside: float) -> Value | None:
        return level(
            {x.name: a + along * run - beside * rise, y.name: b + along * rise + beside * run}
        )

    # The equation of a line changes in proportion to the distance from it.
    unit = gap(0, 1)
    gaps = [(gap(t, s), s) for t, s in ((0, 0), (1.375, 0), (-7.125, 0), (2.25, -3.5))]
    passed = (
        unit is not None
        and abs(unit) > 1e-12
        and all(
            value is not None and abs(value - s * unit) < 1e-15 * abs(unit) for value, s in gaps
        )
    )
    return report(_NAME, passed, "The line through the point, with a numerical gradient,")


def check_tangent_plane(problem: problems.FindTangentPlane, answer: str) -> list[Check]:
    claim, letters, at = parse(answer).node, [x for x, _ in problem.at], fixed(problem.at)
    if not isinstance(claim, tree.Relation) or not tree.symbols(claim) <= set(letters):
        return []
    level, plane = precisely(residual(problem.surface)), precisely(residual(claim))
    normal = {x.name: rate(level, x)(at) or 0 for x in letters}
    steepest = max(letters, key=lambda x: abs(normal[x.name]))
    scale = ratio(rate(plane, steepest), rate(level, steepest))(at) or 0

    def height(point: Point) -> Value:
        return scale * sum(normal[name] * (point[name] - at[name]) for name in at)

    return report(_NAME, bool(scale) and agree(height, plane, points(letters)), _METHOD)


def check_taylor_polynomial(problem: problems.FindTaylorPolynomial, answer: str) -> list[Check]:
    x, centre = problem.variable, sampling.number(problem.centre, precise=True)
    f, at = precisely(problem.function), {x.name: centre}
    found = [f(at), *(rate(f, x, order)(at) for order in range(1, problem.degree + 1))]
    rates = [value for value in found if value is not None]
    if len(rates) < len(found):
        return []

    def polynomial(point: Point) -> Value:
        return sum(r * (point[x.name] - centre) ** n / factorial(n) for n, r in enumerate(rates))

    return report(
        _NAME,
        matches(problem, answer, polynomial, [x]),
        "A polynomial built from numerical derivatives",
    )
