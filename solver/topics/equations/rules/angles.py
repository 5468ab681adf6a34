"""Finds the angles that have a given sine, cosine or tangent."""

import math
from dataclasses import dataclass
from fractions import Fraction

from solver.errors import TooLarge, Unsolved
from solver.limits import MAX_SOLUTIONS
from solver.maths.numeric import real_value
from solver.maths.rule import Rewrite, rule
from solver.maths.terms import Term, as_rational, rational
from solver.notation import tree
from solver.notation.printer import inline
from solver.notation.tree import Function, Node
from solver.topics.equations import expansion
from solver.topics.equations.expansion import Terms, expand, written
from solver.topics.equations.relations import has, whole_number_letter
from solver.topics.equations.values import bounds, contains

RECIPROCALS = {"sec": "cos", "csc": "sin", "cot": "tan"}
_DEGREE = tree.Held(tree.Degrees(tree.ONE))
_INVERSES = {"sin": math.asin, "cos": math.acos, "tan": math.atan}
_NAMES = {"sin": "sine", "cos": "cosine", "tan": "tangent"}
_QUADRANTS = {
    ("sin", True): "first and second", ("sin", False): "third and fourth",
    ("cos", True): "first and fourth", ("cos", False): "second and third",
    ("tan", True): "first and third", ("tan", False): "second and fourth",
}  # fmt: skip


@dataclass(frozen=True)
class Angles:
    """Every angle with one value of a function: those in the first period, and that period."""

    first: list[Terms]
    period: Term
    reason: str


def _half_turns(number: Fraction | int, degrees: bool) -> Term:
    if degrees:
        return expansion.UNIT * Term(Fraction(180 * number), ((_DEGREE, 1),), decimal=True)
    return expansion.UNIT * Term(Fraction(number), ((tree.PI, 1),))


def _as_terms(angle: Node) -> Terms:
    def as_unit(part: Node) -> Node:
        return tree.Product((*part.children(), _DEGREE)) if isinstance(part, tree.Degrees) else part

    return expand(tree.transform(angle, as_unit))


def _as_angle(terms: Terms) -> Node:
    def shown(term: Term) -> Node:
        if term.coefficient < 0:
            return tree.Negative(shown(-term))
        if not term.degree(_DEGREE):
            return written([term])
        size = tree.Degrees(rational(term.coefficient, decimal=True))
        return tree.multiply(size, *(base for base, _ in term.factors if base != _DEGREE))

    return tree.add(*map(shown, expansion.positive_first(expansion.collect(terms))))


def _reference_angle(name: str, value: Node, size: float, degrees: bool) -> Term:
    turns = _INVERSES[name](min(size, 1) if name != "tan" else size) / math.pi
    if abs((exact := Fraction(turns).limit_denominator(12)) - turns) < 1e-13:
        return _half_turns(exact, degrees)
    return expansion.power_of(Function(f"arc{name}", value))


def principal_angle(name: str, value: Node, degrees: bool) -> Node | None:
    """The inverse sine or tangent."""
    if (number := real_value(value)) is None:
        return None
    size = value if number >= 0 else expansion.tidied(tree.Negative(value))
    angle = _reference_angle(name, size, abs(number), degrees)
    return _as_angle([angle if number >= 0 else -angle])


def angles_with(name: str, value: Node, degrees: bool) -> Angles:
    if (number := real_value(value)) is None:
        raise Unsolved("I can solve a trigonometric equation only when it has no other letters.")
    half, whole = _half_turns(1, degrees), _half_turns(2, degrees)
    if number == 0 or (name != "tan" and as_rational(value) in (1, -1)):
        quarters = {"sin": {0: 0, 1: 1, -1: 3}, "cos": {0: 1, 1: 0, -1: 2}, "tan": {0: 0}}
        angle = [_half_turns(Fraction(quarters[name][round(number)], 2), degrees)]
        period = whole if number else half
        reason = (
            f"On the unit circle the {_NAMES[name]} is {inline(value)} at "
            f"{inline(_as_angle(angle))}, and again every {inline(_as_angle([period]))}."
        )
        return Angles([angle], period, reason)
    positive = number > 0
    size = value if positive else expansion.tidied(tree.Negative(value))
    acute = _reference_angle(name, size, abs(number), degrees)
    by_quadrant = [[acute], [half, -acute], [half, acute], [whole, -acute]]
    quadrants = {"sin": ((2, 3), (0, 1)), "cos": ((1, 2), (0, 3)), "tan": ((1,), (0,))}
    reason = (
        f"The reference angle is {inline(_as_angle([acute]))}, and the {_NAMES[name]} is "
        f"{'positive' if positive else 'negative'} in the {_QUADRANTS[name, positive]} quadrants."
    )
    first = [by_quadrant[quadrant] for quadrant in quadrants[name][positive]]
    return Angles(first, half if name == "tan" else whole, reason)


@rule("How large can this function be?", "trigonometric equations")
def out_of_range(line: Node) -> Rewrite | None:
    """sin x = 2 → no solution"""
    function, value = line.children()
    if not isinstance(function, Function) or (number := real_value(value)) is None:
        return None
    if function.name in ("sin", "cos") and abs(number) > 1:
        return Rewrite(tree.NO_SOLUTION, f"A {_NAMES[function.name]} is always between $-1$ and 1.")
    if function.name in ("sec", "csc") and abs(number) < 1:
        return Rewrite(tree.NO_SOLUTION, f"{inline(function)} is never between $-1$ and 1.")
    return None


@rule("Which function is this the reciprocal of?", "trigonometric identities")
def take_reciprocals(line: Node) -> Rewrite | None:
    """sec x = 2 → cos x = 1/2"""
    function, value = line.children()
    if not isinstance(function, Function) or function.name not in RECIPROCALS:
        return None
    if value == tree.ZERO:
        result = tree.Relation(Function("cos", function.argument), value)
        return Rewrite(result, "The cotangent is zero where the cosine is zero.")
    plain = Function(RECIPROCALS[function.name], function.argument)
    result = tree.Relation(plain, expansion.tidied(tree.Quotient(tree.ONE, value)))
    return Rewrite(result, "Take the reciprocal of both sides.")


@rule("Which angles have this value? How often do they repeat?", "trigonometric equations")
def general_angles(line: Node, unknown: Node, angles: Angles) -> Rewrite:
    """sin 2x = 1 → 2x = π/2 + 2πk"""
    (angle,), count = line.children()[0].children(), whole_number_letter(unknown)
    turns = angles.period * expansion.power_of(count)
    result = tree.any_of(*(tree.Relation(angle, _as_angle([*a, turns])) for a in angles.first))
    period = inline(_as_angle([angles.period]))
    return Rewrite(
        result,
        f"{angles.reason} Add {inline(count)} times {period}, for any integer {inline(count)}.",
    )


@rule("Which angles in the interval have this value?", "trigonometric equations")
def angles_in_interval(line: Node, unknown: Node, angles: Angles, within: tree.Interval) -> Rewrite:
    """sin 2x = 1 → 2x = π/2 or 2x = 5π/2, for x in [0, 2π)"""
    (angle,) = line.children()[0].children()
    slope, shift = (_size(terms) for terms in _linear_parts(angle, unknown))
    low, high = sorted(slope * end + shift for end in bounds(within))
    period = _size([angles.period])
    if not (high - low) / period <= MAX_SOLUTIONS:
        raise TooLarge(f"That has too many solutions to list: the limit is {MAX_SOLUTIONS}.")
    found = [
        [*first, angles.period * Term(Fraction(turns))]
        for turns in range(math.floor(low / period) - 1, math.ceil(high / period) + 1)
        for first in angles.first
        if contains(within, (_size(first) + turns * period - shift) / slope)
    ]
    if not found:
        return Rewrite(tree.NO_SOLUTION, f"{angles.reason} No such angle is in the interval.")
    result = tree.any_of(*(tree.Relation(angle, _as_angle(terms)) for terms in found))
    if angle == unknown:
        return Rewrite(result, f"{angles.reason} Take those in {inline(within)}.")
    ends = (tree.substitute(angle, unknown, end) for end in within.children())
    start, end = sorted(map(_as_terms, ends), key=_size)
    stretch = f"{inline(angle)} runs from {inline(_as_angle(start))} to {inline(_as_angle(end))}"
    return Rewrite(result, f"{angles.reason} Over the interval, {stretch}: list every such angle.")


@rule("You have the whole angle. Now get the unknown on its own.", "inverse operations")
def solve_for_angle(line: Node, unknown: Node) -> Rewrite | None:
    """2x = π/2 + 2πk → x = π/4 + πk"""
    options = tree.options_of(line)
    if isinstance(line, tree.Phrase) or (angle := options[0].children()[0]) == unknown:
        return None
    (slope,), shift = _linear_parts(angle, unknown)
    roots = (_as_terms(option.children()[1]) for option in options)
    solved = (
        [term * slope**-1 for term in [*root[:1], *(-t for t in shift), *root[1:]]]
        for root in roots
    )
    result = tree.any_of(*(tree.Relation(unknown, _as_angle(terms)) for terms in solved))
    moves = []
    if shift:
        verb, size = ("add", [-t for t in shift]) if _size(shift) < 0 else ("subtract", shift)
        moves.append(f"{verb} {inline(_as_angle(size))}")
    if slope.coefficient.numerator == 1 and not slope.factors:
        moves += [f"multiply by {inline(written([slope**-1]))}"] * (slope != expansion.UNIT)
    else:
        moves.append(f"divide by {inline(_as_angle([slope]))}")
    return Rewrite(result, f"To get {inline(unknown)}, {', then '.join(moves)}.")


@rule("Which function undoes this one?", "inverse trigonometric functions")
def undo_inverse_function(line: Node) -> Rewrite | None:
    """arcsin x = π/6 → x = sin(π/6)"""
    function, value = line.children()
    if not isinstance(function, Function):
        return None
    name = function.name.removeprefix("arc")
    result = tree.Relation(function.argument, Function(name, value))
    return Rewrite(result, f"Take the {_NAMES[name]} of both sides.")


def _linear_parts(angle: Node, unknown: Node) -> tuple[Terms, Terms]:
    terms = _as_terms(angle)
    slope, shift = (expansion.coefficient(terms, unknown, power) for power in (1, 0))
    if len(slope) != 1 or len(shift) + 1 != len(terms) or has(written(slope + shift), unknown):
        raise Unsolved("I can solve this only when the angle is linear in the unknown.")
    return slope, shift


def _size(terms: Terms) -> float:
    if (value := real_value(written(terms))) is None:
        raise Unsolved("I can solve a trigonometric equation only when it has no other letters.")
    return value
