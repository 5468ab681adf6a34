"""Checks answers about points, lines and circles by evaluating them at points of the plane."""

from solver.answer import Check
from solver.maths import numeric
from solver.maths.numeric import Value, Values, evaluate, mp
from solver.notation import tree
from solver.notation.tree import Node, Relation
from solver.topics.equations.checks.roots import find_roots
from solver.topics.equations.relations import on_each_side
from solver.topics.functions import problems
from solver.topics.functions.checks.claims import (
    is_worked_out,
    items,
    near,
    unnamed,
    values_for,
    verdict,
)
from solver.topics.functions.problems import LineForm, Point, Task, X, Y

# A point or a direction is a complex number here, so that turning it is multiplying by i.
_TRIALS = range(3)
_SCATTERED = [mp.mpc(2.5, -7.25), mp.mpc(-11.5, 3.125), mp.mpc(0.375, 19)]


def check_two_points(problem: problems.TwoPoints, claim: Node) -> list[Check]:
    if problem.places is not None:
        return _check_rounded(problem, problem.places, claim)
    claim, passed = unnamed(claim), True
    for trial in _TRIALS:
        values = values_for(problem.first.node, problem.second.node, claim, trial=trial)
        first, second = _at(problem.first, values), _at(problem.second, values)
        if problem.task is Task.SLOPE:
            passed &= _is_along(_direction(claim, values), second - first) and is_worked_out(claim)
        elif problem.task is Task.DISTANCE:
            passed &= near(evaluate(claim, values), abs(second - first)) and is_worked_out(claim)
        else:
            middle = _point(claim, values)
            passed &= middle is not None and near(middle - first, second - middle)
    return verdict(problem.task, passed, {
        Task.SLOPE: "this gradient leads from one point to the other",
        Task.DISTANCE: "the two points are this far apart",
        Task.MIDPOINT: "the same step leads from one point to this one, and from this to the other",
    }[problem.task])  # fmt: skip


def _check_rounded(problem: problems.TwoPoints, places: int, claim: Node) -> list[Check]:
    true = abs(_at(problem.second, {}) - _at(problem.first, {}))
    ways = claim.children() if isinstance(claim, Relation | tree.Chain) else [claim]
    *exact, last = [way for way in ways if not isinstance(way, tree.Symbol)] or [claim]
    rounded = mp.floor(true * 10**places + 0.5) / 10**places
    passed = near(evaluate(last), rounded) and all(near(evaluate(way), true) for way in exact)
    return verdict("distance", passed, "the distance between the points rounds to this")


def check_neighbour_slope(problem: problems.NeighbourSlope, claim: Node) -> list[Check]:
    passed = _is_along(_direction(unnamed(claim), {}), _beside(problem.neighbour))
    return verdict("direction", passed, f"a line with this gradient is {problem.neighbour}")


def check_find_line(problem: problems.FindLine, claim: Node) -> list[Check]:
    values = values_for(claim, *(point.node for point in problem.points))
    if not isinstance(claim, Relation) or (along := _along(claim, values)) is None:
        return verdict("straight line", False, "this is the equation of a straight line")
    points = [_at(point, values) for point in problem.points]
    if problem.bisector:
        points, wanted = [(points[0] + points[1]) / 2], (points[1] - points[0]) * 1j
    elif problem.neighbour:
        wanted = _beside(problem.neighbour)
    else:
        wanted = _direction(problem.slope, {}) if problem.slope else points[1] - points[0]
    through = all(near(_gap(claim, point, values), 0) for point in points)
    return [
        *verdict("substitution", through, "each point that must be on the line fits its equation"),
        *verdict(
            "direction", _is_along(along, wanted), "the line has the gradient that it must have"
        ),
        *_check_form(claim, problem.form),
    ]


def check_rewrite_line(problem: problems.RewriteLine, claim: Node) -> list[Check]:
    if not isinstance(claim, Relation) or tree.symbols(claim) - {X, Y} or not _along(claim, {}):
        return verdict("straight line", False, "this is the equation of a straight line")
    old, new = ([_gap(line, at, {}) for at in _SCATTERED] for line in (problem.equation, claim))
    same = all(near(old[i] * new[i - 1], old[i - 1] * new[i]) for i in range(len(old)))
    return verdict("same line", same, "the two equations have the same graph") + _check_form(
        claim, problem.form
    )


def _check_form(line: Relation, form: LineForm | None) -> list[Check]:
    if form is None or line.left == X:
        return []
    terms = [*tree.terms_of(line.left), *tree.terms_of(line.right)]
    opened = not any(isinstance(part, tree.Sum) for term in terms for part in tree.walk(term))
    kinds = [frozenset(tree.symbols(term) & {X, Y}) for term in terms if term != tree.ZERO]
    tidy = opened and len(kinds) == len(set(kinds))
    passed = {
        LineForm.SLOPE_INTERCEPT: line.left == Y and tidy,
        LineForm.STANDARD: not tree.symbols(line.right)
        and tidy
        and all(map(tree.symbols, tree.terms_of(line.left))),
        LineForm.GENERAL: line.right == tree.ZERO and tidy,
        LineForm.POINT_SLOPE: Y in tree.terms_of(line.left)
        and X not in tree.symbols(line.left)
        and (not isinstance(line.right, tree.Sum) or X in line.right.terms),
    }[form]
    return verdict("form", passed, f"the equation is {form}")


def check_compare_lines(problem: problems.CompareLines, claim: Node) -> list[Check]:
    first, second = _along(problem.first, {}), _along(problem.second, {})
    truth = problems.PERPENDICULAR if _is_along(first * 1j, second) else problems.NEITHER
    if _is_along(first, second):
        same = check_rewrite_line(
            problems.RewriteLine(problem.first, LineForm.GENERAL), problem.second
        )
        truth = problems.SAME_LINE if same[0].passed else problems.PARALLEL
    return verdict("angle", claim == truth, "the angle between the lines agrees with this")


def check_find_circle(problem: problems.FindCircle, claim: Node) -> list[Check]:
    centre = _at(problem.centre, {})
    radius = (
        evaluate(problem.radius)
        if problem.radius
        else abs(_at(problem.through or problem.centre, {}) - centre)
    )
    passed = isinstance(claim, Relation) and _is_circle(claim, centre, radius)
    return verdict("substitution", passed, "just the points at that distance from the centre fit")


def check_of_graph(problem: problems.OfGraph, claim: Node) -> list[Check]:
    equation = problem.equation
    if problem.task is Task.SLOPE:
        passed = _is_along(_direction(unnamed(claim), {}), _along(equation, {}))
        return verdict("direction", passed, "moving along this gradient stays on the line")
    if problem.task in (Task.X_INTERCEPT, Task.Y_INTERCEPT):
        return _check_intercepts(equation, X if problem.task is Task.X_INTERCEPT else Y, claim)
    # The gap between the sides is a bowl, whose lowest point is the centre.
    middle, right, left, up, down = (_gap(equation, mp.mpc(at), {}) for at in (0, 1, -1, 1j, -1j))
    steepness = (right + left) / 2 - middle
    centre = mp.mpc(left - right, down - up) / (4 * steepness)
    if problem.task is Task.CENTRE:
        point = _point(unnamed(claim), {})
        passed = point is not None and near(point, centre)
        return verdict("symmetry", passed, "the graph is symmetrical about this point")
    radius = evaluate(unnamed(claim))
    passed = radius > 0 and _is_circle(equation, centre, radius)
    return verdict("substitution", passed, "points at this distance from the centre fit")


def _check_intercepts(equation: Relation, axis: tree.Symbol, claim: Node) -> list[Check]:
    other = Y if axis == X else X
    on_axis = on_each_side(equation, lambda side: tree.substitute(side, other, tree.ZERO))
    if on_axis.left == axis and not tree.symbols(on_axis.right):
        true = [evaluate(on_axis.right)] if numeric.real_value(on_axis.right) is not None else []
    elif tree.symbols(on_axis):
        true = [root.value for root in find_roots(on_axis, axis)]
    elif near(_gap(on_axis, mp.mpc(0), {}), 0):
        return []
    else:
        true = []
    turn = 1 if axis == X else 1j
    claimed = [
        _point(item, {}) if isinstance(item, tree.Tuple) else evaluate(unnamed(item)) * turn
        for item in ([] if claim == problems.NONE else items(claim))
    ]
    table = [
        [point is not None and abs(point - root * turn) < 1e-11 for root in true]
        for point in claimed
    ]
    passed = all(map(any, table)) and all(any(row[i] for row in table) for i in range(len(true)))
    return verdict("roots", passed, "the graph meets the axis at just these points")


def check_of_pairs(problem: problems.OfPairs, claim: Node) -> list[Check]:
    pairs = {(float(evaluate(pair.x)), float(evaluate(pair.y))) for pair in problem.pairs}
    if problem.task is Task.INVERSE:
        passed = {
            tuple(float(evaluate(v)) for v in item.children()[::-1]) for item in items(claim)
        } == pairs
    else:
        index = problem.task is Task.RANGE
        passed = {float(evaluate(item)) for item in items(claim)} == {pair[index] for pair in pairs}
    return verdict("members", passed, "each pair is accounted for, and nothing else is listed")


def _at(point: Point, values: Values) -> Value:
    return mp.mpc(evaluate(point.x, values), evaluate(point.y, values))


def _point(claim: Node, values: Values) -> Value | None:
    is_point = isinstance(claim, tree.Tuple) and len(claim.items) == 2
    return _at(Point(*claim.children()), values) if is_point else None


def _gap(equation: Relation, point: Value, values: Values) -> Value:
    here = {**values, X: point.real, Y: point.imag}
    return evaluate(equation.left, here) - evaluate(equation.right, here)


def _along(line: Relation, values: Values) -> Value:
    """The direction of a line. None unless the equation is one."""
    origin, right, up = (_gap(line, mp.mpc(at), values) for at in (0, 1, 1j))
    a, b = right - origin, up - origin
    flat = all(near(_gap(line, p, values), origin + a * p.real + b * p.imag) for p in _SCATTERED)
    return mp.mpc(b, -a) if flat and line.sign == "=" and not near(abs(a) + abs(b), 0) else None


def _beside(neighbour: problems.Neighbour) -> Value:
    return _along(neighbour.line, {}) * (1j if neighbour.perpendicular else 1)


def _direction(slope: Node, values: Values) -> Value:
    return mp.mpc(0, 1) if slope == tree.UNDEFINED else mp.mpc(1, evaluate(slope, values))


def _is_along(first: Value, second: Value) -> bool:
    return near(first.real * second.imag, first.imag * second.real)


def _is_circle(equation: Relation, centre: Value, radius: Value) -> bool:
    on = all(near(_gap(equation, centre + radius * mp.expj(angle), {}), 0) for angle in range(7))
    off = [centre, centre + 2 * radius]
    return on and equation.sign == "=" and not any(near(_gap(equation, at, {}), 0) for at in off)
