"""The domain of a formula: what each denominator, root and logarithm rules out."""

from fractions import Fraction
from itertools import groupby, pairwise

from solver.errors import Unsolved
from solver.maths.numeric import evaluate, real_value
from solver.maths.working import Working
from solver.notation import tree
from solver.notation.printer import inline
from solver.notation.tree import Node, Relation
from solver.topics.equations.relations import Needs, angles_in, restrictions_on
from solver.topics.equations.solving import roots_of, solve_for, solve_inequality
from solver.topics.equations.values import in_order
from solver.topics.functions.methods.page import new_page, write
from solver.topics.functions.problems import Definition

MINUS_INFINITY = tree.Negative(tree.INFINITY)
EVERYWHERE = tree.Interval(MINUS_INFINITY, tree.INFINITY)
_REASONS = {
    Needs.NOT_ZERO: ("≠", "We can't divide by zero"),
    Needs.NOT_NEGATIVE: ("≥", "An even root needs a number that is not negative"),
    Needs.POSITIVE: (">", "A logarithm needs a positive number"),
}


def domain(function: Definition) -> Working:
    letter, formula = function.letter, tree.transform(function.formula, _as_root)
    page = new_page(formula, "domain")
    restrictions = restrictions_on(formula, letter)
    inverse_angles = any(getattr(part, "name", "").startswith("arc") for part in tree.walk(formula))
    if any(angles_in(part, letter) for part, _ in restrictions):
        raise Unsolved("I can't write a domain that leaves out infinitely many points.")
    edges: list[Node] = []
    for part, needs in restrictions:
        sign, reason = _REASONS[needs]
        if inverse_angles and needs is Needs.NOT_NEGATIVE:
            reason = "Each root, inverse sine and inverse cosine must have a value"
        zeros = solve_for(Relation(part, tree.ZERO), letter)
        roots = [value for root in roots_of(zeros.line) for value in tree.each_sign(root)]
        edges += roots
        condition = Relation(part, tree.ZERO, sign)
        line: Node
        if needs is Needs.NOT_ZERO:
            excluded = tuple(Relation(letter, root, "≠") for root in roots)
            solved, line = (
                zeros,
                tree.AllOf(excluded) if roots[1:] else next(iter(excluded), tree.ALL_NUMBERS),
            )
        else:
            solved = solve_inequality(condition, letter)
            line = solved.line
        hint = "Which inputs would leave this formula with no value?"
        write(
            page, "restrict_domain", f"{reason}, so solve {inline(condition)}.", hint, line, solved
        )
    text = "Write the inputs that meet every condition in interval notation."
    if not restrictions:
        text = "No denominator, even root or logarithm rules out any input."
    result = _where_defined(formula, letter, in_order(edges))
    write(page, "interval_notation", text, "Which inputs are allowed?", result)
    return page


def _as_root(node: Node) -> Node:
    """x^(2/3) as the square of a cube root, which negative numbers have too."""
    power = real_value(node.exponent) if isinstance(node, tree.Power) else None
    if not isinstance(node, tree.Power) or power is None or power.is_integer():
        return node
    ratio = Fraction(power).limit_denominator(100)
    return tree.Power(tree.Root(node.base, ratio.denominator), tree.integer(ratio.numerator))


def _where_defined(formula: Node, letter: tree.Symbol, edges: list[Node]) -> Node:
    """Tests each edge, and a point between each two, and joins the pieces that pass."""
    values = [evaluate(edge) for edge in edges]
    inside = (
        [(a + b) / 2 for a, b in pairwise([values[0] - 2, *values, values[-1] + 2])]
        if edges
        else [1]
    )
    ends = [MINUS_INFINITY, *edges, tree.INFINITY]
    pieces = [(inside[0], tree.Interval(ends[0], ends[1]))]
    for edge, value, x, following in zip(edges, values, inside[1:], ends[2:], strict=True):
        pieces += [
            (value, tree.Interval(edge, edge, True, True)),
            (x, tree.Interval(edge, following)),
        ]
    parts: list[Node] = []
    for passes, group in groupby(pieces, lambda p: real_value(formula, {letter: p[0]}) is not None):
        run = [interval for _, interval in group]
        first, last = run[0], run[-1]
        joined = tree.Interval(first.lower, last.upper, first.lower_closed, last.upper_closed)
        if passes:
            parts.append(tree.Set((first.lower,)) if first.lower == last.upper else joined)
    if not parts:
        raise Unsolved("That formula has no real value for any input.", understood=0.95)
    return tree.Union(tuple(parts)) if parts[1:] else parts[0]
