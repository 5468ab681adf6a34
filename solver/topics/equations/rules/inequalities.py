"""Rules that only inequalities need."""

import math
from fractions import Fraction
from itertools import pairwise

from solver.maths import numeric
from solver.maths.numeric import real_value
from solver.maths.rule import Rewrite, rule
from solver.maths.terms import rational
from solver.notation import tree
from solver.notation.printer import inline
from solver.notation.tree import Node
from solver.topics.equations import expansion
from solver.topics.equations.expansion import descending, expand
from solver.topics.equations.problems import listed
from solver.topics.equations.relations import as_condition, mirrored, relations_in
from solver.topics.equations.rules.factors import product
from solver.topics.equations.rules.fractions import as_fraction
from solver.topics.equations.values import holds, in_order, sign

_EVERYTHING = tree.Interval(tree.Negative(tree.INFINITY), tree.INFINITY)


def stretches(points: list[Node]) -> list[tuple[tree.Interval, Node]]:
    """The open intervals between these points, each with a simple number inside it."""
    ends = [_EVERYTHING.lower, *points, _EVERYTHING.upper]
    return [(tree.Interval(low, high), _simple_number(low, high)) for low, high in pairwise(ends)]


def _simple_number(low: Node, high: Node) -> Node:
    start, end = (
        None if real_value(side) is None else Fraction(str(numeric.evaluate(side).real))
        for side in (low, high)
    )
    if (start is None or sign(low) == -1) and (end is None or sign(high) == 1):
        return tree.ZERO
    if start is None or end is None:
        return tree.integer(math.ceil(end) - 1 if end is not None else math.floor(start or 0) + 1)
    step = Fraction(1)
    while (inside := (start // step + 1) * step) >= end:
        step /= 2 if step == 1 else 5 if step == Fraction(1, 2) else 10
    return rational(inside, decimal=True)


def where_true(statement: Node, unknown: tree.Symbol, points: list[Node]) -> list[tree.Interval]:
    """The statement can change between true and false only at these points."""
    pieces = []
    for interval, sample in stretches(points):
        pieces.append((interval, sample))
        if interval.upper != tree.INFINITY:
            pieces.append(
                (tree.Interval(interval.upper, interval.upper, True, True), interval.upper)
            )
    found: list[tree.Interval] = []
    joins = False
    for piece, sample in pieces:
        if is_true := holds(statement, {unknown: numeric.evaluate(sample)}):
            start = found.pop() if joins else piece
            found.append(
                tree.Interval(start.lower, piece.upper, start.lower_closed, piece.upper_closed)
            )
        joins = is_true
    return found


def as_statement(intervals: list[tree.Interval], unknown: Node) -> Node:
    if not intervals:
        return tree.NO_SOLUTION
    return tree.any_of(
        *(
            tree.Relation(unknown, i.lower) if i.lower == i.upper else as_condition(i, unknown)
            for i in intervals
        )
    )


def solution_set(line: Node, unknown: tree.Symbol) -> list[tree.Interval]:
    """The intervals of a solved line."""
    ends = [side for link in relations_in(line) for side in link.children()]
    return where_true(line, unknown, in_order(ends))


@rule("Write the smaller end first.")
def least_first(line: Node) -> Rewrite | None:
    """5 > x > 1 → 1 < x < 5"""
    if isinstance(line, tree.Chain) and line.signs[0] in ">≥":
        return Rewrite(mirrored(line), "Write it from least to greatest.")
    return None


@rule("This is two inequalities in one.", "compound inequalities")
def split_chain(line: Node) -> Rewrite:
    """x < 2x + 1 < 7 → x < 2x + 1 and 2x + 1 < 7"""
    return Rewrite(tree.AllOf(tuple(relations_in(line))), "Write it as two inequalities.")


@rule("Draw the parts on one number line.", "compound inequalities")
def combine_parts(line: Node, unknown: tree.Symbol) -> Rewrite | None:
    """x > 1 and x ≤ 4 → 1 < x ≤ 4"""
    if (result := as_statement(solution_set(line, unknown), unknown)) == line:
        return None
    if isinstance(line, tree.AllOf):
        return Rewrite(result, "Both must be true, so keep the numbers that are in both.")
    return Rewrite(result, "Either may be true, so take the numbers that are in one or the other.")


@rule("An absolute value is a distance from zero.", "absolute value inequalities")
def open_absolute_value(line: Node) -> Rewrite | None:
    """|x - 1| < 3 → -3 < x - 1 < 3"""
    if not isinstance(line, tree.Relation) or not isinstance(line.left, tree.Absolute):
        return None
    inside, size, relation = line.left.operand, line.right, line.sign
    if sign(size) == -1 or (size == tree.ZERO and relation in "<≥"):
        result = tree.ALL_NUMBERS if relation in ">≥" else tree.NO_SOLUTION
        return Rewrite(result, "An absolute value is never negative.")
    opposite = expansion.tidied(tree.Negative(size))
    if relation in "<≤":
        text = f"{inline(inside)} is within {inline(size)} of zero, on either side."
        return Rewrite(tree.Chain((opposite, inside, size), (relation, relation)), text)
    below = tree.Relation(inside, opposite, "<" if relation == ">" else "≤")
    distance = "more than" if relation == ">" else "at least"
    text = f"{inline(inside)} is {distance} {inline(size)} from zero, on one side or the other."
    return Rewrite(tree.AnyOf((below, tree.Relation(inside, size, relation))), text)


@rule("Compare with zero. Don't multiply by something whose sign you don't know.")
def compare_with_zero(line: Node) -> Rewrite | None:
    """1/x < 2 → 1/x - 2 < 0"""
    left, right = line.children()
    if right == tree.ZERO:
        return None
    moved = tree.add(*tree.terms_of(left), *map(tree.negate, tree.terms_of(right)))
    return Rewrite(line.with_children([moved, tree.ZERO]), "Bring every term to the left.")


@rule("Can the left side be one fraction?", "rational inequalities")
def one_fraction(line: Node, unknown: Node) -> Rewrite | None:
    """1/x - 2 < 0 → (1 - 2x)/x < 0"""
    left = line.children()[0]
    if not isinstance(left, tree.Sum):
        return None
    top, bottom = as_fraction(left)
    result = tree.Quotient(expansion.written(descending(expand(top), unknown)), bottom)
    return Rewrite(line.with_children([result, tree.ZERO]), "Write the left side as one fraction.")


@rule("The sign of a product follows from the signs of its factors.", "factoring")
def factor_left_side(line: Node, unknown: Node) -> Rewrite | None:
    """x² - x - 6 > 0 → (x + 2)(x - 3) > 0"""

    def factored(node: Node) -> Node:
        if isinstance(node, tree.Quotient):
            return node.with_children(map(factored, node.children()))
        if not isinstance(node, tree.Sum) or not (terms := descending(expand(node), unknown)):
            return node
        number, parts = expansion.factorise(terms)
        count = sum(power for _, power in parts) + number.degree(unknown)
        return product(number, parts, unknown) if count > 1 else node

    result = line.with_children([factored(line.children()[0]), tree.ZERO])
    return None if result == line else Rewrite(result, "Factor the left side.")


@rule("Try one number from each interval.", "sign charts")
def try_each_interval(
    line: Node, original: Node, unknown: tree.Symbol, points: list[Node]
) -> Rewrite:
    """x = -2 or x = 3 → x < -2 or x > 3, for (x + 2)(x - 3) > 0"""

    def verdict(sample: Node) -> str:
        at = {unknown: numeric.evaluate(sample)}
        if real_value(tree.add(*original.children()), at) is None:
            return "undefined"
        return "true" if holds(original, at) else "false"

    trials = [
        f"{verdict(sample)} at {inline(tree.Relation(unknown, sample))}"
        + (f", so on all of {inline(interval)}" if points else ", and so everywhere")
        for interval, sample in stretches(points)
    ]
    numbers = "a number from each interval" if points else "a number"
    text = f"Try {numbers} in the inequality. It is {'; '.join(trials)}."
    if included := [point for point in points if verdict(point) == "true"]:
        text += f" It is true at {listed(included)} too."
    if undefined := [point for point in points if verdict(point) == "undefined"]:
        text += f" It is undefined at {listed(undefined)}."
    return Rewrite(as_statement(where_true(original, unknown, points), unknown), text)


@rule("Which of those results lie in their own interval?", "absolute value equations")
def join_pieces(line: Node, equation: Node, unknown: tree.Symbol, points: list[Node]) -> Rewrite:
    """The result on each side of 0 → x ≥ 0, for |x| = x"""
    text = "Keep what lies in its own interval, and each end that fits the equation."
    return Rewrite(as_statement(where_true(equation, unknown, points), unknown), text)


@rule("Is each end included? Which side of it works?", "number lines")
def draw_number_line(line: Node, unknown: tree.Symbol) -> Rewrite:
    """1 < x ≤ 4, as circles and shading"""

    def mark(end: Node, closed: bool) -> str:
        return f"{'a filled' if closed else 'an open'} circle at {inline(end)}"

    def drawing(part: tree.Interval) -> str:
        low, high = mark(part.lower, part.lower_closed), mark(part.upper, part.upper_closed)
        if part == _EVERYTHING:
            return "shade everything"
        if part.lower == part.upper:
            return f"put {low}"
        if part.lower == _EVERYTHING.lower:
            return f"put {high} and shade to its left"
        if part.upper == _EVERYTHING.upper:
            return f"put {low} and shade to its right"
        return f"put {low} and {high}, and shade between them"

    parts = "; ".join(map(drawing, solution_set(line, unknown))) or "shade nothing"
    return Rewrite(line, f"On a number line, {parts}.")


@rule("A square bracket includes its end, and a round one does not.", "interval notation")
def interval_notation(line: Node, unknown: tree.Symbol) -> Rewrite | None:
    """1 < x ≤ 4 → (1, 4]"""
    if not (intervals := solution_set(line, unknown)):
        return None
    parts = tuple(tree.Set((i.lower,)) if i.lower == i.upper else i for i in intervals)
    return Rewrite(
        parts[0] if len(parts) == 1 else tree.Union(parts), "Write it in interval notation."
    )
