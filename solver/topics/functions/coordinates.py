"""Reads a question about points, lines and circles."""

from solver.notation import tree
from solver.notation.printer import inline
from solver.notation.tree import Node
from solver.topics.functions import shapes
from solver.topics.functions.problems import (
    CompareLines,
    FindCircle,
    FindLine,
    LineForm,
    Neighbour,
    NeighbourSlope,
    OfGraph,
    Point,
    RewriteLine,
    Task,
    TwoPoints,
    X,
    Y,
)
from solver.topics.functions.request import FunctionRequest, refusal
from solver.topics.problem import Problem

_GRAPH_TASKS = {Task.SLOPE, Task.X_INTERCEPT, Task.Y_INTERCEPT, Task.CENTRE, Task.RADIUS}
_POINT_TASKS = {Task.SLOPE, Task.DISTANCE, Task.MIDPOINT}
_AXES = {"x_axis": tree.Relation(Y, tree.ZERO), "y_axis": tree.Relation(X, tree.ZERO)}


def read_coordinates(request: FunctionRequest) -> list[tuple[str, Problem]]:
    """Each problem with its label."""
    for given in request.givens:
        if given.is_a_place and shapes.value_of(given.node, "xy") is not None:
            raise refusal(f"I read {inline(given.node)} as a place, and can't tell on which graph.")
    has_graph = any(shapes.graph(given.node) for given in request.givens)
    if request.says("circle") and not has_graph:
        return [("", _circle(request))]
    if request.says("compare"):
        request.says("equation")
        lines = request.take(shapes.line)
        if len(lines) != 2:
            raise refusal("I need the equations of two lines to compare them.")
        return [("", CompareLines(*lines))]
    slopes = _slopes(request)
    neighbour = _neighbour(request)
    has_points = any(shapes.point(given.node) for given in request.givens)
    asks = [said for said in request.said if said.startswith("task.")]
    if slopes or "bisector" in request.said or (has_points and not asks):
        return [("", _line(request, slopes, neighbour))]
    if not has_graph or neighbour:
        intercepts = any(given.after.endswith("_INTERCEPT") for given in request.givens)
        if intercepts:
            return [("", _line(request, slopes, neighbour))]
    tasks = [Task[name] for name in request.choices("task")]
    if neighbour and tasks == [Task.SLOPE]:
        request.says("equation")
        return [("", NeighbourSlope(neighbour))]
    if neighbour:
        raise refusal("I need a point that the line passes through.")
    return _of_graph(request, tasks) if has_graph else _of_points(request, tasks)


def _of_points(request: FunctionRequest, tasks: list[Task]) -> list[tuple[str, Problem]]:
    points = request.take(shapes.point)
    if len(points) != 2 or not tasks or not set(tasks) <= _POINT_TASKS:
        raise refusal("I need two points, and what to find: their gradient, distance or midpoint.")
    places = request.take_places() if tasks == [Task.DISTANCE] else None
    if places is not None and any(tree.symbols(point.node) for point in points):
        raise refusal("I can't round an answer that has letters in it.")
    if Task.SLOPE in tasks and points[0] == points[1]:
        raise refusal("Those are the same point, so they don't fix a line.")
    return [(task, TwoPoints(task, points[0], points[1], places)) for task in tasks]


def _of_graph(request: FunctionRequest, tasks: list[Task]) -> list[tuple[str, Problem]]:
    equation, *others = request.take(shapes.graph)
    request.says("equation")
    if others or not set(tasks) <= _GRAPH_TASKS:
        raise refusal("I can't do that with those equations.")
    if not tasks:
        form = request.choice("form")
        if not form or form == "POINT_SLOPE" or not shapes.line(equation):
            raise refusal("I can't tell what is being asked about that equation.")
        return [("", RewriteLine(equation, LineForm[form]))]
    if Task.SLOPE in tasks and not shapes.line(equation):
        raise refusal("That is not a straight line, so it has no one gradient.")
    if {Task.CENTRE, Task.RADIUS} & set(tasks) and not shapes.is_circle(equation):
        raise refusal("That is not the equation of a circle.")
    return [(task, OfGraph(task, equation)) for task in tasks]


def _slopes(request: FunctionRequest) -> list[Node]:
    slopes = request.take(lambda node: shapes.value_of(node, "m"))
    slopes += request.take(shapes.number, after="task.SLOPE")
    if slopes:
        request.says("task.SLOPE")
    slopes += [tree.ZERO] * request.says("horizontal") + [tree.UNDEFINED] * request.says("vertical")
    return slopes


def _neighbour(request: FunctionRequest) -> Neighbour | None:
    parallel, perpendicular = request.says("parallel"), request.says("perpendicular")
    if not parallel and not perpendicular:
        return None
    lines = [axis for name, axis in _AXES.items() if request.says(name)]
    lines += request.take(shapes.line)
    if len(lines) != 1 or (parallel and perpendicular):
        raise refusal("I need one line for this one to be parallel or perpendicular to.")
    return Neighbour(lines[0], perpendicular)


def _intercepts(request: FunctionRequest) -> list[Point]:
    """The points that "y-intercept 3" and "b = 3" stand for. An intercept may be a point too."""
    heights = request.take(lambda node: shapes.value_of(node, "bc"))
    heights += request.take(shapes.number, after="task.Y_INTERCEPT")
    widths = request.take(shapes.number, after="task.X_INTERCEPT")
    points = [Point(tree.ZERO, y) for y in heights] + [Point(x, tree.ZERO) for x in widths]
    points += request.take(shapes.point)
    for task, on_axis in (("Y", [p.x for p in points]), ("X", [p.y for p in points])):
        if tree.ZERO in on_axis:
            request.says(f"task.{task}_INTERCEPT")
    return points


def _line(request: FunctionRequest, slopes: list[Node], neighbour: Neighbour | None) -> FindLine:
    points, bisector = _intercepts(request), request.says("bisector")
    request.says("equation")
    form = request.choice("form")
    directions = len(slopes) + bool(neighbour)
    if len(points) + directions != 2 or not points or (bisector and directions):
        raise refusal("A line needs two points, or one point and its direction.")
    slope = slopes[0] if slopes else None
    return FindLine(tuple(points), slope, neighbour, bisector, LineForm[form] if form else None)


def _circle(request: FunctionRequest) -> FindCircle:
    radii = request.take(lambda node: shapes.value_of(node, "r"))
    radii += request.take(shapes.number, after="task.RADIUS")
    centres = request.take(shapes.point, after="task.CENTRE")
    others = request.take(shapes.point)
    if not centres and radii and "task.CENTRE" in request.said:
        centres, others = others, []
    for said in ("task.CENTRE", "task.RADIUS", "form.STANDARD"):
        request.says(said)
    has_letters = any(tree.symbols(point.node) for point in centres + others)
    if (
        not request.says("equation")
        or len(centres) != 1
        or len([*radii, *others]) != 1
        or has_letters
    ):
        raise refusal("A circle's equation needs its centre, and its radius or a point on it.")
    return FindCircle(centres[0], next(iter(radii), None), next(iter(others), None))
