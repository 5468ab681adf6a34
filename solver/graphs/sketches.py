"""The graph that a teacher would sketch beside an answer, where there is one."""

from solver.answer import Curve, FinalAnswer, Graph, Point
from solver.errors import NoAnswer
from solver.graphs.motion import motion_graph
from solver.graphs.plotting import Plot, plotted
from solver.maths import numeric
from solver.notation import tree
from solver.notation.parser import parse
from solver.notation.printer import latex
from solver.notation.tree import Node, Relation, Symbol
from solver.stories.science.problem import LawProblem
from solver.topics.calculus import problems as calculus
from solver.topics.equations.problems import SolveEquation, SolveSystem
from solver.topics.problem import Problem

_Y = Symbol("y")


def sketch(problem: Problem, answer: FinalAnswer) -> Graph | None:
    try:
        match problem:
            case Plot():
                return plotted(problem)
            case LawProblem():
                return motion_graph(problem)
            case SolveEquation(equation, unknown) if _is_curved(equation, unknown):
                return _roots(equation, unknown, parse(answer.latex).node)
            case SolveSystem(equations, (x, y)) if len(equations) == 2:
                return _crossing(equations, x, y, parse(answer.latex).node)
            case calculus.Integrate(tree.Integral(body, x, Node() as lower, Node() as upper)):
                return _area(body, x, lower, upper)
            case calculus.FindLine(slope=calculus.Differentiate(body, (x,), ((_, at),), ())):
                return _line(problem.line, body, x, at, parse(answer.latex).node)
    except NoAnswer:
        pass
    return None


def _is_curved(equation: Relation, unknown: Symbol) -> bool:
    parts = list(tree.walk(equation))
    plain = not any(isinstance(part, tree.Function | tree.Log) for part in parts)
    powered = any(isinstance(part, tree.Power) and part.base == unknown for part in parts)
    return plain and powered and tree.symbols(equation) == {unknown}


def _roots(equation: Relation, x: Symbol, answer: Node) -> Graph | None:
    options = (each for option in tree.options_of(answer) for each in tree.each_sign(option))
    roots = [numeric.real_value(o.right) if isinstance(o, Relation) else None for o in options]
    points = [
        Point(x=root, y=height)
        for root in roots
        if root is not None
        and (height := numeric.real_value(equation.right, {x: root})) is not None
    ]
    if len(points) < len(roots):
        return None
    sides = [side for side in (equation.left, equation.right) if side != tree.ZERO]
    meets = "the horizontal axis" if len(sides) == 1 else "each other"
    places = " and ".join(f"{point.x:.4g}" for point in points)
    subject = "The curve meets" if len(sides) == 1 else "The graphs of the two sides meet"
    labels = ("left side", "right side") if sides[1:] else ("",)
    curves = [Curve(y=latex(side), label=label) for side, label in zip(sides, labels, strict=False)]
    return _around(points, x, curves, f"{subject} {meets} where {x.name} is {places}.")


def _crossing(equations: tuple[Relation, ...], x: Symbol, y: Symbol, answer: Node) -> Graph | None:
    if not (isinstance(answer, Relation) and isinstance(answer.right, tree.Tuple)):
        return None
    across, up = map(numeric.real_value, answer.right.items)
    if across is None or up is None:
        return None
    slopes = [_slope(equation, x, y, across, up) for equation in equations]
    if None in slopes:
        return None
    curves = [
        Curve(y=f"{up:f} + ({slope:f})({latex(x)} - ({across:f}))", label=f"equation {number}")
        for number, slope in enumerate(slopes, 1)
    ]
    description = f"The two lines cross at ({across:.4g}, {up:.4g})."
    return _around([Point(x=across, y=up)], x, curves, description).but(y_label=y.name)


def _slope(equation: Relation, x: Symbol, y: Symbol, across: float, up: float) -> float | None:
    """Of a straight line through the point. None for a curve, or an upright line."""
    gap = tree.Sum((equation.left, tree.Negative(equation.right)))
    run, rise, both = (
        numeric.real_value(gap, {x: across + dx, y: up + dy}) for dx, dy in ((1, 0), (0, 1), (2, 3))
    )
    if run is None or both is None or not rise or abs(both - 2 * run - 3 * rise) > 1e-6:
        return None
    return -run / rise if abs(rise) > 1e-6 else None


def _area(body: Node, x: Symbol, lower: Node, upper: Node) -> Graph | None:
    start, end = numeric.real_value(lower), numeric.real_value(upper)
    if start is None or end is None or start >= end or tree.symbols(body) != {x}:
        return None
    if numeric.real_value(body, {x: start + 0.4 * (end - start)}) is None:
        return None
    margin = (end - start) / 6
    return Graph(
        description=f"The area between curve and axis, from {start:.4g} to {end:.4g}.",
        curves=(Curve(y=latex(body)),),
        start=start - margin,
        end=end + margin,
        variable=latex(x),
        x_label=x.name,
        shaded=(start, end),
    )


def _line(name: str, body: Node, x: Symbol, at: Node, answer: Node) -> Graph | None:
    across = numeric.real_value(at)
    up = None if across is None else numeric.real_value(body, {x: across})
    if across is None or up is None or not isinstance(answer, Relation) or answer.left != _Y:
        return None
    curves = [Curve(y=latex(body), label="curve"), Curve(y=latex(answer.right), label=name)]
    description = f"The curve and its {name} at ({across:.4g}, {up:.4g})."
    return _around([Point(x=across, y=up)], x, curves, description)


def _around(points: list[Point], x: Symbol, curves: list[Curve], description: str) -> Graph:
    places = [point.x for point in points]
    margin = max((max(places) - min(places)) / 2, max(map(abs, places)) / 100) if places[1:] else 0
    margin = margin or max(2, abs(places[0]) / 2)
    return Graph(
        description=description,
        curves=tuple(curves),
        start=min(places) - margin,
        end=max(places) + margin,
        variable=latex(x),
        x_label=x.name,
        points=tuple(points),
    )
