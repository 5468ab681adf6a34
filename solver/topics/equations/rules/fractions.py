"""Clears the denominators that hold a letter."""

import math
from fractions import Fraction

from solver.maths.rule import Rewrite, rule
from solver.maths.terms import Term
from solver.notation import tree
from solver.notation.printer import inline
from solver.notation.tree import Node
from solver.topics.equations import expansion
from solver.topics.equations.expansion import UNIT, Terms, descending, expand
from solver.topics.equations.rules.factors import product

_Brackets = dict[frozenset[Term], tuple[Terms, int]]


def as_fraction(node: Node) -> tuple[Node, Node]:
    """A top and a bottom, neither of which divides by a letter."""
    match node:
        case tree.Negative(operand):
            top, bottom = as_fraction(operand)
            return tree.Negative(top), bottom
        case tree.Quotient(above, below):
            (a, b), (c, d) = as_fraction(above), as_fraction(below)
            return _times(a, d), _times(b, c)
        case tree.Product(factors):
            tops, bottoms = zip(*map(as_fraction, factors), strict=True)
            return _times(*tops), _times(*bottoms)
        case tree.Power(base, exponent) if power := tree.as_integer(exponent):
            top, bottom = (_raised(part, abs(power)) for part in as_fraction(base))
            return (top, bottom) if power > 0 else (bottom, top)
        case tree.Sum(terms):
            tops, bottoms = zip(*map(as_fraction, terms), strict=True)
            if any(map(tree.symbols, bottoms)):
                crossed = (_times(t, *bottoms[:i], *bottoms[i + 1 :]) for i, t in enumerate(tops))
                return tree.add(*crossed), _times(*bottoms)
    return node, tree.ONE


@rule("Which one multiplication would get rid of every fraction?", "clearing fractions")
def clear_denominators(line: Node, unknown: Node) -> Rewrite | None:
    """1/x + 1/2 = 3/(x + 1) → 2(x + 1) + x(x + 1) = 6x"""
    fractions = {
        term: as_fraction(term) for side in line.children() for term in tree.terms_of(side)
    }
    if not any(tree.symbols(bottom) for _, bottom in fractions.values()):
        return None
    bottoms = {term: _factored(bottom, unknown) for term, (_, bottom) in fractions.items()}
    single = _lowest_multiple([number for number, _ in bottoms.values()])
    common: _Brackets = {}
    for _, brackets in bottoms.values():
        for key, (terms, power) in brackets.items():
            common[key] = terms, max(power, common.get(key, (terms, 0))[1])

    def scaled(term: Node) -> Node:
        number, own = bottoms[term]
        missing = [(t, power - own.get(key, (t, 0))[1]) for key, (t, power) in common.items()]
        top, outside = expand(fractions[term][0]), single * number**-1
        left_over = [(terms, power) for terms, power in missing if power]
        if len(top) > 1:
            return product(outside, [(top, 1), *left_over], unknown)
        return product(outside * top[0], left_over, unknown) if top else tree.ZERO

    result = line.with_children(
        tree.add(*map(scaled, tree.terms_of(side))) for side in line.children()
    )
    multiplier = inline(product(single, list(common.values()), unknown))
    if sum(bottom != tree.ONE for _, bottom in fractions.values()) == 1:
        return Rewrite(result, f"Multiply both sides by {multiplier} to clear the fraction.")
    return Rewrite(result, f"Multiply every term by the lowest common denominator, {multiplier}.")


def _factored(bottom: Node, unknown: Node) -> tuple[Term, _Brackets]:
    if not (terms := descending(expand(bottom), unknown)):
        raise expansion.divides_by_zero()
    number, factors = expansion.factorise(terms)
    brackets: _Brackets = {}
    for factor, power in factors:
        ordered = descending(factor, unknown)
        if ordered[0].coefficient < 0:
            ordered, number = [-term for term in ordered], number * Term(Fraction(-1) ** power)
        brackets[frozenset(ordered)] = ordered, power
    return number, brackets


def _lowest_multiple(terms: Terms) -> Term:
    powers: dict[Node, int] = {}
    for term in terms:
        for base, power in term.factors:
            powers[base] = max(power, powers.get(base, 0))
    number = math.lcm(*(term.coefficient.numerator for term in terms))
    return UNIT * Term(Fraction(number), tuple(powers.items()))


def _times(*factors: Node) -> Node:
    return tree.multiply(*(factor for factor in factors if factor != tree.ONE))


def _raised(base: Node, power: int) -> Node:
    return base if power == 1 or base == tree.ONE else tree.Power(base, tree.integer(power))
