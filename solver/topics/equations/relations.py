"""The shapes of equations and inequalities, for the reader, the methods and the checks alike."""

from collections.abc import Callable, Iterator
from enum import Enum, auto

from solver.maths.numeric import real_value
from solver.notation import tree
from solver.notation.tree import Node

_REVERSED = {"<": ">", ">": "<", "≤": "≥", "≥": "≤"}


class Needs(Enum):
    """What a part must be, for the expression around it to have a value."""

    NOT_ZERO = auto()
    NOT_NEGATIVE = auto()
    POSITIVE = auto()


def has(node: Node, part: Node) -> bool:
    """Whether the part is in the node, held or not."""
    return any(
        inner == part or (isinstance(inner, tree.Held) and has(inner.inner, part))
        for inner in tree.walk(node)
    )


def is_inequality(line: Node) -> bool:
    return any(relation.sign in _REVERSED for relation in relations_in(line))


def relations_in(line: Node) -> list[tree.Relation]:
    match line:
        case tree.Relation():
            return [line]
        case tree.Chain(parts, signs):
            return list(map(tree.Relation, parts, parts[1:], signs))
        case tree.AnyOf(parts) | tree.AllOf(parts):
            return [relation for part in parts for relation in relations_in(part)]
    return []


def on_each_side(relation: tree.Relation, change: Callable[[Node], Node]) -> tree.Relation:
    return tree.Relation(change(relation.left), change(relation.right), relation.sign)


def turned(line: Node) -> Node:
    """With each sign reversed."""
    match line:
        case tree.Relation(left, right, sign):
            return tree.Relation(left, right, _REVERSED.get(sign, sign))
        case tree.Chain(parts, signs):
            return tree.Chain(parts, tuple(_REVERSED[sign] for sign in signs))
    return line


def mirrored(line: Node) -> Node:
    """The same statement, read from the right."""
    if isinstance(line, tree.Chain):
        return turned(tree.Chain(line.parts[::-1], line.signs[::-1]))
    return turned(line.with_children(reversed(line.children())))


def cases_of(line: Node) -> list[Node]:
    """Each option of a line, with each sign of a ± taken in turn."""
    return [case for option in tree.options_of(line) for case in tree.each_sign(option)]


def as_logarithm(node: Node) -> tuple[Node, Node] | None:
    """Its argument and its base."""
    match node:
        case tree.Function("ln", argument):
            return argument, tree.E
        case tree.Log(argument, base):
            return argument, base or tree.integer(10)
    return None


def logarithm(argument: Node, base: Node) -> Node:
    if base == tree.E:
        return tree.Function("ln", argument)
    return tree.Log(argument, None if base == tree.integer(10) else base)


def restrictions(node: Node) -> Iterator[tuple[Node, Needs]]:
    for part in tree.walk(node):
        match part:
            case tree.Quotient(_, bottom):
                yield bottom, Needs.NOT_ZERO
            case tree.Root(radicand, index) if index % 2 == 0:
                yield radicand, Needs.NOT_NEGATIVE
            case tree.Power(base, exponent):
                power = real_value(exponent)
                if power is None or power <= 0:
                    yield base, Needs.NOT_ZERO
                if power is None or power % 1:
                    yield base, Needs.NOT_NEGATIVE
            case tree.Function("tan" | "sec", angle):
                yield tree.Function("cos", angle), Needs.NOT_ZERO
            case tree.Function("cot" | "csc", angle):
                yield tree.Function("sin", angle), Needs.NOT_ZERO
            case tree.Function("arcsin" | "arccos", value):
                yield (
                    tree.add(tree.ONE, tree.Negative(tree.Power(value, tree.TWO))),
                    Needs.NOT_NEGATIVE,
                )
            case _ if found := as_logarithm(part):
                yield found[0], Needs.POSITIVE
                yield found[1], Needs.POSITIVE
                yield tree.add(found[1], tree.integer(-1)), Needs.NOT_ZERO


def restrictions_on(node: Node, unknown: Node) -> list[tuple[Node, Needs]]:
    return [pair for pair in dict.fromkeys(restrictions(node)) if has(pair[0], unknown)]


def is_rational(node: Node, unknown: Node) -> bool:
    """Whether the unknown meets only the four operations and whole powers."""
    match node:
        case tree.Power(base, exponent) if tree.as_integer(exponent) is not None:
            return is_rational(base, unknown)
        case tree.Relation() | tree.Sum() | tree.Product() | tree.Negative() | tree.Quotient():
            return all(is_rational(part, unknown) for part in node.children())
    return node == unknown or not has(node, unknown)


def is_polynomial(node: Node, unknown: Node) -> bool:
    return is_rational(node, unknown) and not restrictions_on(node, unknown)


def angles_in(node: Node, unknown: Node) -> list[Node]:
    """The arguments of the trigonometric functions that hold the unknown."""
    functions = (part for part in tree.walk(node) if isinstance(part, tree.Function))
    return [f.argument for f in functions if f.name in tree.TRIGONOMETRIC and has(f, unknown)]


def whole_number_letter(unknown: Node) -> tree.Symbol:
    """The k of x = π/2 + πk."""
    return tree.Symbol("n" if unknown == tree.Symbol("k") else "k")


def as_condition(interval: tree.Interval, unknown: Node) -> Node:
    """[1, 3) as 1 ≤ x < 3."""
    low, high = (
        "≤" if closed else "<" for closed in (interval.lower_closed, interval.upper_closed)
    )
    has_low, has_high = (
        interval.lower != tree.Negative(tree.INFINITY),
        interval.upper != tree.INFINITY,
    )
    if has_low and has_high:
        return tree.Chain((interval.lower, unknown, interval.upper), (low, high))
    if has_low:
        return tree.Relation(unknown, interval.lower, _REVERSED[low])
    return tree.Relation(unknown, interval.upper, high) if has_high else tree.ALL_NUMBERS


def as_range(condition: Node, unknown: Node) -> tree.Interval | None:
    """1 ≤ x < 3 as [1, 3). None unless it only sets bounds on the unknown."""
    ends: dict[bool, tuple[Node, bool]] = {}
    for link in (
        relations_in(condition) if isinstance(condition, tree.Relation | tree.Chain) else []
    ):
        facing = link if link.left == unknown else mirrored(link)
        if not isinstance(facing, tree.Relation) or facing.left != unknown:
            return None
        if (
            facing.sign not in _REVERSED
            or has(facing.right, unknown)
            or (facing.sign in "<≤") in ends
        ):
            return None
        ends[facing.sign in "<≤"] = facing.right, facing.sign in "≤≥"
    low = ends.get(False, (tree.Negative(tree.INFINITY), False))
    high = ends.get(True, (tree.INFINITY, False))
    return tree.Interval(low[0], high[0], low[1], high[1]) if ends else None
