"""Settles whether the unknown of a trigonometric equation is in degrees or in radians."""

from solver.maths.numeric import real_value
from solver.maths.terms import as_rational
from solver.notation import tree
from solver.notation.tree import Node
from solver.topics.equations.relations import angles_in, has


def written_in_degrees(equation: Node, unknown: Node, within: tree.Interval | None) -> bool | None:
    """What the maths itself shows: a degree sign, a π, or an interval such as 0 to 360."""
    for clues in (within.children() if within else [], angles_in(equation, unknown)):
        parts = [part for clue in clues for part in tree.walk(clue)]
        if any(isinstance(part, tree.Degrees) for part in parts):
            return True
        if tree.PI in parts:
            return False
    ends = [real_value(end) for end in within.children()] if within else []
    return True if any(ends) and all(end is not None and end % 90 == 0 for end in ends) else None


def bare_numbers(equation: Node, unknown: Node, within: tree.Interval | None) -> list[float]:
    """The sizes of the plain numbers that are added to an angle, or that end the interval."""
    shifts = [term for angle in angles_in(equation, unknown) for term in tree.terms_of(angle)]
    numbers = map(as_rational, [*shifts, *(within.children() if within else [])])
    return [abs(float(number)) for number in numbers if number]


def in_degrees(node: Node, unknown: Node) -> Node:
    """Mark each bare number in an angle as degrees: sin(x + 30) is sin(x + 30°)."""
    match node:
        case tree.Interval():
            return node.with_children(_marked(end, unknown) for end in node.children())
        case tree.Function(name, angle) if name in tree.TRIGONOMETRIC:
            return tree.Function(name, _marked(angle, unknown))
    parts = [in_degrees(part, unknown) for part in node.children()]
    return node.with_children(parts) if parts else node


def _marked(angle: Node, unknown: Node) -> Node:
    match angle:
        case tree.Negative() | tree.Sum():
            return angle.with_children(_marked(part, unknown) for part in angle.children())
        case tree.Degrees(inner) if has(inner, unknown):
            return _marked(inner, unknown)
        case _ if has(angle, unknown):
            parts = [_marked(p, unknown) if has(p, unknown) else p for p in angle.children()]
            return angle.with_children(parts) if parts else angle
    is_marked = any(
        isinstance(p, tree.Degrees) or p in (tree.PI, tree.INFINITY) for p in tree.walk(angle)
    )
    return angle if is_marked else tree.Degrees(angle)
