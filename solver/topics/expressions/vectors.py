"""Vectors in i, j and k. Read as algebra, their i would be √-1, and their products wrong."""

from solver.notation import tree
from solver.notation.tree import Node

AXES = (tree.IMAGINARY, tree.Symbol("j"), tree.Symbol("k"))


def components(node: Node) -> tuple[Node, ...] | None:
    """(3, 0, -2) for 3i - 2k. None unless each term ends in an axis of its own."""
    found: dict[Node, Node] = {}
    for term in tree.terms_of(node):
        is_negative = isinstance(term, tree.Negative)
        *size, axis = tree.factors_of(tree.negate(term) if is_negative else term)
        if axis not in AXES or axis in found or any(p in AXES for s in size for p in tree.walk(s)):
            return None
        length = tree.multiply(*size) if size else tree.ONE
        found[axis] = tree.Negative(length) if is_negative else length
    return tuple(found.get(axis, tree.ZERO) for axis in AXES)


def has_vectors(node: Node) -> bool:
    """Whether i stands beside j, or in a sum such as 3i + 2k. Without i, it may be algebra."""
    parts = list(tree.walk(node))
    if AXES[0] in parts and AXES[1] in parts:
        return True
    sums = [part for part in parts if isinstance(part, tree.Sum) and components(part)]
    return any(AXES[0] in tree.walk(part) for part in sums)


def is_linear(node: Node) -> bool:
    """Whether its vectors are only added, and multiplied or divided by numbers."""
    holders = [part for part in node.children() if any(p in AXES for p in tree.walk(part))]
    match node:
        case tree.Product():
            fits = len(holders) < 2
        case tree.Quotient(_, bottom):
            fits = bottom not in holders
        case _:
            fits = isinstance(node, tree.Sum | tree.Negative) or not holders
    return fits and all(map(is_linear, holders))
