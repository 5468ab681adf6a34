"""Rules for an unknown in an exponent."""

import math
from fractions import Fraction

from sympy import factorint

from solver.maths.rule import Rewrite, rule
from solver.maths.terms import Term, as_rational, rational
from solver.notation import tree
from solver.notation.printer import inline
from solver.notation.tree import Node
from solver.topics.equations.expansion import expand, release, tidied
from solver.topics.equations.relations import as_logarithm, has, logarithm
from solver.topics.equations.rules.radicals import as_radical
from solver.topics.equations.values import sign

Powers = list[tuple[Node, Node]]  # a product of (base, exponent)
_Primes = dict[Node, Fraction]  # a number as powers of primes, of e and of π


def is_exponential(node: Node, unknown: Node) -> bool:
    if not isinstance(node, tree.Power) or has(node.base, unknown):
        return False
    return has(node.exponent, unknown) and sign(node.base) in (1, None)


def as_powers(side: Node, unknown: Node) -> Powers | None:
    """A side that is one positive term, such as 3 · 2ˣ."""
    match side:
        case tree.Product(factors):
            found = [as_powers(factor, unknown) for factor in factors]
            return None if None in found else [power for part in found for power in part or []]
        case tree.Power(base, exponent) if is_exponential(side, unknown) or base == tree.E:
            return [(base, exponent)]
        case _ if not has(side, unknown):
            return None if sign(side) in (-1, 0) else [] if side == tree.ONE else [(side, tree.ONE)]
        case tree.Quotient(top, bottom):
            above, below = as_powers(top, unknown), as_powers(bottom, unknown)
            if above is not None and below is not None:
                return [*above, *((base, tree.negate(exponent)) for base, exponent in below)]
        case tree.Power(base, exponent) if inner := as_powers(base, unknown):
            return [(b, _times(exponent, own)) for b, own in inner]
        case tree.Root(radicand, index) if inner := as_powers(radicand, unknown):
            return [(b, tree.Quotient(own, tree.integer(index))) for b, own in inner]
    return None


def common_base(numbers: list[Node]) -> tuple[Node, list[Fraction]] | None:
    """The simplest number that each of these is a rational power of, and those powers."""
    if len(set(numbers)) == 1 and not isinstance(numbers[0], tree.Power):
        return numbers[0], [Fraction(1)] * len(numbers)
    found = [_primes(number) for number in numbers]
    if None in found or not (model := next(filter(None, found), None)):
        return None
    unit = Fraction(
        math.gcd(*(power.numerator for power in model.values())),
        math.lcm(*(power.denominator for power in model.values())),
    )
    unit *= -1 if all(power < 0 for power in model.values()) else 1
    base = {prime: power / unit for prime, power in model.items()}
    first = next(iter(base))
    powers = [(primes or {}).get(first, Fraction()) / base[first] for primes in found]
    for primes, power in zip(found, powers, strict=True):
        if primes != {prime: own * power for prime, own in base.items() if power}:
            return None
    return tidied(tree.multiply(*(tree.Power(p, rational(n)) for p, n in base.items()))), powers


def _primes(number: Node) -> _Primes | None:
    if (value := as_rational(number)) is not None:
        if value <= 0:
            return None
        return {
            tree.integer(int(prime)): Fraction(side * int(power))
            for side, whole in ((1, value.numerator), (-1, value.denominator))
            for prime, power in factorint(whole, limit=10_000).items()
        }
    parts: list[tuple[Node, Fraction | int]]
    match number:
        case tree.Constant():
            return {number: Fraction(1)}
        case tree.Product(factors):
            parts = [(factor, 1) for factor in factors]
        case tree.Quotient(top, bottom):
            parts = [(top, 1), (bottom, -1)]
        case tree.Power(base, exponent) if (power := as_rational(exponent)) is not None:
            parts = [(base, power)]
        case _ if radical := as_radical(number):
            parts = [radical]
        case _:
            return None
    primes: _Primes = {}
    for part, outer in parts:
        if (inner := _primes(part)) is None:
            return None
        for prime, own in inner.items():
            primes[prime] = primes.get(prime, Fraction()) + own * outer
    return {prime: power for prime, power in primes.items() if power}


@rule("Can a power of a positive number be zero or negative?", "exponential equations")
def always_positive(line: Node, unknown: Node) -> Rewrite | None:
    """2ˣ = -4 → no solution"""
    left, right = line.children()
    if isinstance(right, tree.Negative) and as_powers(right.operand, unknown) is not None:
        right = right if sign(right) is not None or tree.symbols(line) != {unknown} else tree.ZERO
    if as_powers(left, unknown) and has(left, unknown) and sign(right) in (-1, 0):
        return Rewrite(tree.NO_SOLUTION, "A power of a positive number is always positive.")
    return None


@rule("Are both sides powers of the same number?", "exponential equations")
def write_with_one_base(line: Node, sides: list[Powers]) -> Rewrite | None:
    """4ˣ = 8 → 2²ˣ = 2³"""
    if not (found := common_base([base for side in sides for base, _ in side])):
        return None
    base, scales = found[0], iter(found[1])
    exponents = [tree.add(*(_times(rational(next(scales)), e) for _, e in side)) for side in sides]
    result = line.with_children(tree.Power(base, exponent) for exponent in exponents)
    if result == line:
        return None
    return Rewrite(result, f"Write both sides as powers of {inline(base)}.")


@rule("When are two powers of one number equal?", "exponential equations")
def equate_exponents(line: Node) -> Rewrite | None:
    """2²ˣ = 2³ → 2x = 3"""
    match line.children():
        case [tree.Power(base, left), tree.Power(other, right)] if base == other != tree.ONE:
            if sign(base) == 1:
                text = "The bases are the same, so the exponents are equal."
                return Rewrite(tree.Relation(left, right), text)
    return None


@rule("What brings an exponent down?", "logarithms")
def take_logarithms(line: Node, sides: list[Powers]) -> Rewrite:
    """3ˣ = 5 → x ln 3 = ln 5"""
    bases = {base for side in sides for base, exponent in side if exponent != tree.ONE}
    ten = tree.integer(10)
    base = ten if bases == {ten} else tree.E

    def brought_down(number: Node, exponent: Node) -> Node:
        return exponent if number == base else _times(exponent, logarithm(number, base))

    result = line.with_children(
        tree.add(*(brought_down(*power) for power in side)) for side in sides
    )
    name = "natural" if base == tree.E else "common"
    return Rewrite(result, f"Take the {name} logarithm of both sides, and bring the exponent down.")


def split_exponent(power: Node, unknown: Node) -> tuple[Fraction, Node] | None:
    """The m and c of an exponent mx + c."""
    terms = expand(power.children()[1])
    moving = [term for term in terms if has(term.node(), unknown)]
    if len(moving) != 1 or moving[0].factors != ((unknown, 1),):
        return None
    rest: list[Term] = [term for term in terms if term is not moving[0]]
    return moving[0].coefficient, release(tree.add(*(term.node() for term in rest)))


def _times(first: Node, second: Node) -> Node:
    if tree.ONE in (first, second):
        return second if first == tree.ONE else first
    if isinstance(first, tree.Negative):
        return tree.negate(_times(first.operand, second))
    if not as_logarithm(second) and tree.Sum not in (type(first), type(second)):
        return tidied(tree.Product((first, second)))
    return tree.multiply(*tree.factors_of(first), second)
