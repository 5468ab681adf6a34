"""Reads the interval in which solutions are wanted, and the unit of its angles."""

from solver.maths.numeric import real_value
from solver.notation import tree
from solver.notation.tree import Node
from solver.topics.equations.angles import written_in_degrees
from solver.topics.equations.relations import (
    angles_in,
    as_range,
)
from solver.topics.equations.request import EquationRequest
from solver.topics.equations.values import bounds
from solver.topics.problem import Context


def interval_asked(request: EquationRequest, unknown: tree.Symbol) -> tree.Interval | None:
    found = [*request.intervals, *(as_range(one, unknown) for one in request.inequalities)]
    for side in request.choices("sign"):
        ends = (
            (tree.ZERO, tree.INFINITY)
            if side == "positive"
            else (tree.Negative(tree.INFINITY), tree.ZERO)
        )
        found.append(tree.Interval(*ends))
    if not found:
        return None
    within = found[0]
    if (
        len(found) > 1
        or not within
        or not all(
            real_value(end) is not None or end in (tree.INFINITY, tree.Negative(tree.INFINITY))
            for end in within.children()
        )
        or not bounds(within)[0] < bounds(within)[1]
    ):
        raise request.refusal(
            "I can solve an equation on one interval, from a lower number to a higher."
        )
    return within


def angle_unit(
    request: EquationRequest,
    context: Context,
    equation: Node,
    unknown: Node,
    within: tree.Interval | None,
) -> bool | None:
    """Whether the unknown is in degrees. None if it is not an angle."""
    said = request.only([f"in {unit}" for unit in request.choices("angles")])
    if not angles_in(equation, unknown):
        marks = [p for p in tree.walk(within or tree.ZERO) if isinstance(p, tree.Degrees)]
        if said or marks:
            raise request.refusal("I can't solve this one: its unknown is not an angle.")
        return None
    if tree.symbols(equation) - set(request.constants) != {unknown}:
        raise request.refusal(
            "I can solve a trigonometric equation only when it has no other letters."
        )
    written = written_in_degrees(equation, unknown, within)
    if said and written is not None and written != (said == "in degrees"):
        raise request.refusal(f"The question says {said}, but its numbers are not.")
    if said or written is not None:
        return said == "in degrees" if said else written
    return context.conventions.angles == "degrees"


def refuse_bare_angles(request: EquationRequest, node: Node) -> None:
    """The 30 of x sin 30 = 5 could be degrees or radians, and x° + 30 = 90 mixes the two."""
    match node:
        case tree.Function(name, angle) if name in tree.TRIGONOMETRIC:
            marked = any(
                isinstance(p, tree.Degrees | tree.Function) or p == tree.PI
                for p in tree.walk(angle)
            )
            if not tree.symbols(angle) and not marked and angle != tree.ZERO:
                raise request.refusal("Is that angle in degrees? Write it with ° or with π.")
        case tree.Degrees():
            raise request.refusal(
                "I can read ° only inside a trigonometric function. Leave it out."
            )
        case _:
            for part in node.children():
                refuse_bare_angles(request, part)
