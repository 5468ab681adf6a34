"""What is true of the numbers in a line."""

import math

from solver.maths import numeric
from solver.maths.numeric import NoValue, Values, real_value
from solver.notation import tree
from solver.notation.tree import Node

_ORDERS = {"=": (0,), "≠": (-1, 1), "<": (-1,), "≤": (-1, 0), ">": (1,), "≥": (0, 1)}


def sign(node: Node) -> int | None:
    """The sign of a real number, or None for anything else."""
    try:
        value = numeric.evaluate(node)
    except NoValue:
        return None
    return None if value.imag else int(numeric.mp.sign(value.real))


def holds(statement: Node, values: Values | None = None) -> bool:
    """Whether it is true. Where a part of it is undefined, it is not."""
    match statement:
        case tree.AnyOf(parts):
            return any(holds(part, values) for part in parts)
        case tree.AllOf(parts):
            return all(holds(part, values) for part in parts)
        case tree.Chain(parts, signs):
            return all(holds(link, values) for link in map(tree.Relation, parts, parts[1:], signs))
        case tree.Relation(left, right, relation):
            try:
                first, second = numeric.evaluate(left, values), numeric.evaluate(right, values)
            except NoValue:
                return False
            if numeric.close(first, second):
                return 0 in _ORDERS[relation]
            if first.imag or second.imag:
                return relation == "≠"
            return (1 if first.real > second.real else -1) in _ORDERS[relation]
    return statement == tree.ALL_NUMBERS


def in_order(points: list[Node]) -> list[Node]:
    """Each real value once, from the least."""
    values = {value: point for point in points if (value := real_value(point)) is not None}
    return [values[value] for value in sorted(values)]


def bounds(interval: tree.Interval) -> tuple[float, float]:
    low, high = real_value(interval.lower), real_value(interval.upper)
    return -math.inf if low is None else low, math.inf if high is None else high


def contains(interval: tree.Interval, value: float, error: float = 0.0) -> bool:
    """A value within rounding error of an end is taken to be that end."""
    low, high = bounds(interval)
    for end, closed in ((low, interval.lower_closed), (high, interval.upper_closed)):
        if math.isclose(value, end, rel_tol=1e-12, abs_tol=max(error, 1e-13)):
            return closed
    return low < value < high
