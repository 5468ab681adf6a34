"""Trigonometric identities."""

from fractions import Fraction
from itertools import product

from solver.maths.rule import Rewrite, rule
from solver.maths.terms import Term, as_term, as_terms, total
from solver.notation import tree
from solver.notation.tree import Function, Node
from solver.topics.expressions.polynomials import (
    UNIT,
    collected,
    expanded,
    held,
    letters_of,
    released,
    times,
)
from solver.topics.expressions.rules.arithmetic import worked_out
from solver.topics.expressions.rules.exponents import split_factors
from solver.topics.expressions.rules.trigonometry import degrees_in, sum_formula

_IDENTITIES = "trigonometric identities"
# Each function as a power of sine times a power of cosine.
_POWERS = {"tan": (1, -1), "cot": (-1, 1), "sec": (0, -1), "csc": (-1, 0)}


def _letter(name: str, angle: Node, power: int = 1) -> Term:
    return UNIT * Term(Fraction(1), ((tree.Opaque(Function(name, angle)), power),))


def _length(terms: list[Term]) -> tuple[int, int]:
    return len(terms), sum(len(term.factors) for term in terms)


def _angles(terms: list[Term]) -> list[Node]:
    inside = (letter.inner for letter in letters_of(terms) if isinstance(letter, tree.Opaque))
    return list(dict.fromkeys(part.argument for part in inside if isinstance(part, Function)))


@rule("Is the function even or odd?", _IDENTITIES)
def even_or_odd(node: Node) -> Rewrite | None:
    """sin(-x) → -sin x"""
    match node:
        case Function(name, tree.Negative(angle)) if name in tree.TRIGONOMETRIC:
            if name in ("cos", "sec"):
                return worked_out("This function is even", node, Function(name, angle))
            return worked_out("This function is odd", node, tree.Negative(Function(name, angle)))
    return None


@rule("Write everything with sines and cosines.", _IDENTITIES)
def in_sines_and_cosines(node: Node) -> Rewrite | None:
    """tan x → sin x/cos x"""
    if not isinstance(node, Function) or node.name not in _POWERS:
        return None
    sines, cosines = _POWERS[node.name]
    result = _letter("sin", node.argument, sines) * _letter("cos", node.argument, cosines)
    return worked_out("Write it with sines and cosines", node, released(result.node()))


@rule("Does this ratio have a name of its own?", _IDENTITIES)
def name_the_ratio(node: Node) -> Rewrite | None:
    """sin x/cos x → tan x"""
    if not (term := as_term(held(node))):
        return None
    result = term
    for angle, (name, (sines, cosines)) in product(_angles([term]), _POWERS.items()):
        has = [result.degree(tree.Opaque(Function(each, angle))) for each in ("sin", "cos")]
        count = min(n * sign for n, sign in zip(has, (sines, cosines), strict=True) if sign)
        if count > 0:
            ratio = _letter("sin", angle, sines) * _letter("cos", angle, cosines)
            result *= _letter(name, angle, count) * ratio**-count
    if result == term:
        return None
    return worked_out("Use the quotient and reciprocal identities", node, released(result.node()))


@rule("What is sine squared plus cosine squared?", _IDENTITIES)
def pythagorean_identity(node: Node) -> Rewrite | None:
    """1 - sin²x → cos²x"""
    terms = as_terms(tree.terms_of(held(node))) or []
    for angle, (old, new) in product(_angles(terms), (("sin", "cos"), ("cos", "sin"))):
        square, replaced = [UNIT, -_letter(new, angle, 2)], []
        for term in terms:
            parts = [term]
            for _ in range(term.degree(tree.Opaque(Function(old, angle))) // 2):
                parts = times(times(parts, [_letter(old, angle, -2)]), square)
            replaced += parts
        if _length(shorter := collected(replaced)) < _length(terms):
            return worked_out("Use the Pythagorean identity", node, released(total(shorter)))
    return None


@rule("There is a formula for the function of a sum.", "sum and difference formulas")
def expand_angle_sum(node: Node) -> Rewrite | None:
    """sin(x + π/6) → sin x cos(π/6) + cos x sin(π/6)"""
    match node:
        case Function("sin" | "cos" | "tan" as name, tree.Sum((a, b))):
            minus = isinstance(b, tree.Negative)
            b = tree.negate(b) if minus else b
            if name == "tan" and any((degrees_in(angle) or 0) % 180 == 90 for angle in (a, b)):
                quotient = tree.Quotient(
                    Function("sin", node.argument), Function("cos", node.argument)
                )
                return worked_out("Tangent is sine over cosine", node, quotient)
            verb = f"Use the {'difference' if minus else 'sum'} formula"
            return worked_out(verb, node, sum_formula(name, a, b, minus=minus))
    return None


def _double_angles(angle: Node) -> list[tuple[str, list[Term]]]:
    two, sine, cosine = Term(Fraction(2)), _letter("sin", angle), _letter("cos", angle)
    return [
        ("sin", [two * sine * cosine]),
        ("cos", [cosine**2, -(sine**2)]),
        ("cos", [UNIT, -two * sine**2]),
        ("cos", [two * cosine**2, -UNIT]),
    ]


def _doubled(angle: Node) -> Node:
    if isinstance(angle, tree.Degrees) and (size := as_term(angle.operand)):
        return tree.Degrees((size + size).node())
    term = as_term(angle)
    return (term + term).node() if term else tree.Product((tree.TWO, angle))


@rule("There is a formula for twice an angle.", "double-angle formulas")
def expand_double_angle(node: Node) -> Rewrite | None:
    """sin 2x → 2 sin x cos x"""
    if isinstance(node, Function) and node.name in ("sin", "cos"):
        number, factors = split_factors(node.argument)
        if number.coefficient == 2 and factors:
            terms = _double_angles(tree.multiply(*factors))[node.name == "cos"][1]
            return worked_out("Use the double-angle formula", node, released(total(terms)))
    return None


@rule("Does this match the formula for the tangent of a sum?", "sum and difference formulas")
def recognise_tangent_formula(node: Node) -> Rewrite | None:
    """(tan a + tan b)/(1 - tan a tan b) → tan(a + b)"""

    def sides(fraction: Node) -> list[set[Term]]:
        return [set(expanded(held(side)) or []) for side in fraction.children()]

    functions = (part for part in tree.walk(node) if isinstance(part, Function))
    angles = list(dict.fromkeys(part.argument for part in functions))
    if not isinstance(node, tree.Quotient) or len(angles) != 2:
        return None
    for minus, (a, b) in product((False, True), (angles, angles[::-1])):
        if sides(node) == sides(sum_formula("tan", a, b, minus=minus)):
            single = Function("tan", tree.Sum((a, tree.Negative(b) if minus else b)))
            return worked_out(f"Use the {'difference' if minus else 'sum'} formula", node, single)
    return None


@rule("Does this match a formula for a sum, a difference or a double angle?", _IDENTITIES)
def recognise_formula(node: Node) -> Rewrite | None:
    """sin a cos b + cos a sin b → sin(a + b), and 2 sin x cos x → sin 2x"""
    terms = as_terms(tree.terms_of(held(node))) or []
    if len(terms) > 2 or not (angles := _angles(terms)):
        return None
    known = [
        ("double-angle", Function(name, _doubled(angles[0])), pattern)
        for name, pattern in _double_angles(angles[0])
    ]
    if len(angles) == len(terms) == 2:
        for name, minus, (a, b) in product(("sin", "cos"), (False, True), (angles, angles[::-1])):
            single = Function(name, tree.Sum((a, tree.Negative(b) if minus else b)))
            pattern = expanded(held(sum_formula(name, a, b, minus=minus))) or []
            known.append(("difference" if minus else "sum", single, pattern))
    matches = [
        (scale, formula, single)
        for formula, single, pattern in known
        for first in pattern
        if not (scale := terms[0] * first**-1).factors
        and {scale * term for term in pattern} == set(terms)
    ]
    if not matches:
        return None
    scale, formula, single = max(matches, key=lambda match: match[0].coefficient)
    result = (scale * Term(Fraction(1), ((tree.Opaque(single), 1),))).node()
    return worked_out(f"Use the {formula} formula", node, released(result))
