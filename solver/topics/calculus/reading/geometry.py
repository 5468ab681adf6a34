"""Reads questions about areas, volumes and lengths."""

from itertools import pairwise

from solver.maths import numeric
from solver.notation import tree
from solver.notation.tree import Node, Relation, Symbol
from solver.topics.calculus import problems, sampling, scanning
from solver.topics.calculus.problems import THETA, Loop, R, Span, X, Y, free_letters
from solver.topics.calculus.reading import roles
from solver.topics.calculus.reading.sentence import PLAIN, Sentence, refusal

_X_AXIS, _Y_AXIS = Relation(Y, tree.ZERO), Relation(X, tree.ZERO)
_SIDES = ("above", "below", "left", "right")
_ANYWHERE = (*PLAIN, "inside", "about")  # "about the given axis: y = x²"


def is_polar(sentence: Sentence) -> bool:
    definitions = (roles.as_definition(given.node) for given in sentence.givens)
    return any(d and d.names == ("r",) and free_letters(d.body) <= {THETA} for d in definitions)


def read_region(sentence: Sentence) -> problems.MeasureRegion:
    sentence.said("region", "task.integral", "task.definite")
    axis = _take_axis(sentence) if sentence.said("task.volume") else None
    if axis is None or sentence.comes_first("revolved", "task.area"):
        sentence.said("task.area")  # "revolve the area under the curve"
    sentence.take_all(lambda node: node in (X, Y), ("wrt", "over"))  # either way gives one area
    sentence.take_all(
        lambda node: isinstance(node, Symbol) and node.name in set("ADQRSV"), _ANYWHERE
    )
    if any(a.node == b.node and _as_curve(a.node) for a, b in pairwise(sentence.givens)):
        raise refusal("those two curves are the same, so there is no region between them")
    within = roles.take_range(sentence) or roles.take_half_line(sentence)
    sides = [
        (word, curve)
        for word in _SIDES
        for node in sentence.take_all(_as_curve, (word,))
        if (curve := _as_curve(node))
    ]
    curves = [
        curve for node in sentence.take_all(_as_curve, _ANYWHERE) if (curve := _as_curve(node))
    ]
    curves += [_X_AXIS, _Y_AXIS] if sentence.said("axes") else []
    curves = list(dict.fromkeys(curves + [curve for _, curve in sides]))
    if all(map(roles.as_value, curves)):
        raise refusal("I need the curves that bound the region")
    shaped = [curve for curve in curves if not roles.as_value(curve)]
    along = Y if all(curve.left == X for curve in shaped) else X
    walls = [c for c in curves if roles.as_value(c) and c.left == along]
    if len(walls) == 3 and axis in walls:
        curves = [curve for curve in curves if curve != axis]
        sentence.guesses.append("I took the axis not to be a boundary.")
    across = [c for c in curves if not (roles.as_value(c) and c.left == along)]
    if len(across) == 1 and (within or len(curves) > 1 or sides) and across[0].left in (X, Y):
        # A range across the curve needs a side to end at, and a range along it has its own.
        is_across = within is not None and within.variable not in (None, along)
        if (is_across and not walls) or (within and walls and not (is_across or sides)):
            raise refusal("I can't tell which side of the curve the region is on")
        curves.append(_X_AXIS if along == X else _Y_AXIS)  # "under the curve"
        sides = [] if [word for word, _ in sides] == ["below"] else sides
        if axis is None and within and _dips(across[0].right, along, within):
            sentence.guesses.append("I counted area on both sides of the axis as positive.")
    span = within.of(within.variable or along) if within else None
    if span and not (
        span.variable in (X, Y) and all(map(roles.is_number, (span.lower, span.upper)))
    ):
        raise refusal("I need the range of x or of y in numbers")
    quadrant = sentence.said("first_quadrant")
    return problems.MeasureRegion(tuple(curves), axis, quadrant, span, tuple(sides))


def _dips(height: Node, along: Symbol, within: roles.Range) -> bool:
    if not all(map(roles.is_number, (within.lower, within.upper))) or tree.symbols(height) != {
        along
    }:
        return False
    low, high = sorted(numeric.real_value(end) or 0 for end in (within.lower, within.upper))
    return any(
        (y or 0) < -1e-9 for y in map(sampling.curve(height, along), scanning.grid(low, high))
    )


def _as_curve(node: Node) -> Relation | None:
    definition = roles.as_definition(node)
    if definition and definition.arguments in ((X,), (Y,)):
        node = Relation(Y if definition.arguments == (X,) else X, definition.body)
    elif roles.is_formula(node) and tree.symbols(node) == {X}:
        node = Relation(Y, node)
    if not isinstance(node, Relation) or node.sign != "=":
        return None
    plain = all(map(roles.is_formula, node.children())) and not any(
        isinstance(n, tree.Integral | tree.Derivative | tree.Limit) for n in tree.walk(node)
    )
    return node if plain and set() < tree.symbols(node) <= {X, Y} else None


def _take_axis(sentence: Sentence) -> Relation:
    sentence.said("revolved")
    lines = [g for g in sentence.unused() if g.cue == "about" and roles.as_value(g.node)]
    axes = {line.node for line in lines}
    if len(axes) != 1 or not isinstance(axis := axes.pop(), Relation) or axis.left not in (X, Y):
        raise refusal("I need one horizontal or vertical line to revolve about")
    for line in lines:
        line.used = True
    return axis


def read_curve(sentence: Sentence) -> problems.MeasureCurve:
    sentence.said("region", "task.integral", "task.definite")
    axis = _take_axis(sentence) if sentence.said("task.surface") else None
    if axis is None:
        sentence.said("task.length")
    within = roles.take_range(sentence)
    ends = sentence.take_all(lambda node: isinstance(node, tree.Tuple) and len(node.items) == 2)
    definitions = roles.take_definitions(sentence, _ANYWHERE) or [roles.take_function(sentence)]
    if len(definitions) == 1 and (components := _components(definitions[0].body)):
        definitions = [
            roles.Definition((n,), (), c) for n, c in zip("xyz", components, strict=False)
        ]
    letters = {letter for d in definitions for letter in free_letters(d.body)}
    letters = letters or {
        THETA if d.names == ("r",) else X for d in definitions if d.names != ("x",)
    }
    if len(letters) != 1 or not all(roles.is_formula(d.body) for d in definitions):
        raise refusal("I need a curve that is given in terms of one letter")
    (t,) = letters
    sentence.take_all(lambda node: node == t, (*PLAIN, "wrt"))
    names = [d.names[0] if d.names else "y" for d in definitions]
    if len(names) == 1 and t in (X, Y):
        names = ["y" if t == X else "x"]
    elif sorted(names) not in (["x", "y"], ["x", "y", "z"], ["r"]) or (names == ["r"]) > (
        t == THETA
    ):
        raise refusal("I can't tell what curve that is")
    coordinates = tuple((Symbol(n), d.body) for n, d in zip(names, definitions, strict=True))
    if len(ends) == 2 and not within and t in (X, Y) and len(names) == 1:
        for end in ends:
            roles.require_on_curve(
                definitions[0].body, t, tuple(end.children())[:: 1 if t == X else -1]
            )
        first, last = (end.children()[t == Y] for end in ends)
        within, ends = roles.Range(t, first, last), []
    if sentence.mentions("circumference") and len(names) == 1 and names != ["r"]:
        raise refusal("a graph is not a closed curve")
    if within is None and names == ["r"] and axis is None:
        return problems.MeasureCurve(coordinates, None)
    if within is None or ends or not all(map(roles.is_number, (within.lower, within.upper))):
        raise refusal("I need to know where the curve starts and ends")
    if axis and "z" in names:
        raise refusal("I can revolve only a curve in the plane")
    return problems.MeasureCurve(coordinates, within.of(t), axis)


def _components(vector: Node) -> list[Node]:
    return list(vector.items) if isinstance(vector, tree.Tuple) and len(vector.items) < 4 else []


def read_polar_area(sentence: Sentence) -> problems.FindPolarArea:
    sentence.said(
        "task.area", "region", "task.integral", "task.definite", "method.OTHER_COORDINATES"
    )
    within = roles.take_range(sentence)
    span = within.of(THETA) if within else None
    rays = sentence.take_all(lambda node: (value := roles.as_value(node)) and value[0] == THETA)
    if rays and (span or len(rays) != 2):
        raise refusal("I need the two angles between which the region lies")
    span = Span(THETA, *(ray.children()[1] for ray in rays)) if rays else span
    if half := sentence.choice("half"):
        if span:
            raise refusal("give either the angles or the half of the plane")
        span = Span(THETA, tree.ZERO, tree.PI if half == "upper" else tree.Negative(tree.PI))
    if sentence.said("first_quadrant"):
        if span:
            raise refusal("give either the angles or the quadrant")
        span = Span(THETA, tree.ZERO, tree.Quotient(tree.PI, tree.TWO))
    common = any(given.cue == "common" for given in sentence.givens)
    inside = _radii(sentence, (*PLAIN, "inside", "common"))
    outside = _radii(sentence, ("outside",))
    loop = sentence.choice("loop")
    sentence.said("cue.inside")
    if (
        len(inside) != 1 + common
        or len(inside + outside) > 2
        or (loop and (span or common or outside))
    ):
        raise refusal("I can't tell which region of these polar curves you mean")
    if span and not all(map(roles.is_number, (span.lower, span.upper))):
        raise refusal("I need the angles in numbers")
    return problems.FindPolarArea(
        tuple(inside), span, next(iter(outside), None), Loop[loop] if loop else None
    )


def _radii(sentence: Sentence, cues: tuple[str, ...]) -> list[Node]:
    def is_radius(node: Node) -> bool:
        match node:
            case Relation(left, body, "=") if left == R:
                return roles.is_formula(body) and tree.symbols(body) <= {THETA}
        return False

    return [node.children()[1] for node in sentence.take_all(is_radius, cues)]
