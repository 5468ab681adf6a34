"""Sees any expression as a polynomial in its letters and in parts such as sin x, √x and ln 2."""

import math
from dataclasses import replace
from fractions import Fraction
from typing import Any

from sympy import QQ
from sympy.polys.rings import PolyRing

from solver.errors import Unsolved
from solver.limits import limit_degree
from solver.maths.terms import Factors, Term, as_term, as_terms, total
from solver.notation import tree
from solver.notation.tree import Node
from solver.topics.equations.relations import has
from solver.topics.expressions.methods.simplify import simplified

Terms = list[Term]
UNIT = Term(Fraction(1))
_STRUCTURE = (tree.Relation, tree.Chain, tree.Sum, tree.Product, tree.Negative, tree.PlusMinus)


def hold(node: Node) -> Node:
    """Hold each part that is not a polynomial, so that rules treat it as one letter."""
    match node:
        case tree.Symbol() | tree.Number() | tree.Held():
            return node
        case _ if isinstance(node, _STRUCTURE):
            return node.with_children(map(hold, node.children()))
        case _ if _is_plain(node):
            return node
        case tree.Quotient(top, bottom) if not tree.symbols(release(bottom)):
            divisor = hold(bottom)
            if not as_term(divisor) and not _is_plain(tree.Quotient(tree.ONE, bottom)):
                divisor = tree.Held(release(bottom))
            return node.with_children([hold(top), divisor])
        case tree.Power(base, exponent) if (tree.as_integer(exponent) or 0) > 0:
            return tree.Power(hold(base), exponent)
    return tree.Held(release(node))


def release(node: Node) -> Node:
    return tree.transform(node, lambda part: part.inner if isinstance(part, tree.Held) else part)


def expand(node: Node) -> Terms:
    """Multiplied out, with like terms collected."""
    return _expanded(hold(node))


def gap(line: Node) -> Terms:
    """The left side minus the right."""
    left, right = line.children()
    return expand(tree.add(left, tree.Negative(right)))


def written(terms: Terms) -> Node:
    return release(total(terms))


def collect(terms: Terms) -> Terms:
    kinds: dict[Factors, Term] = {}
    for term in terms:
        like = kinds.get(term.factors)
        kinds[term.factors] = like + term if like else term
    return [term for term in kinds.values() if term.coefficient]


def times(first: Terms, second: Terms) -> Terms:
    return collect([left * right for left in first for right in second])


def power_of(part: Node, power: int = 1) -> Term:
    base = part if isinstance(part, tree.Symbol | tree.Held) else tree.Held(part)
    return Term(Fraction(1), ((base, power),) if power else ())


def degree(term: Term, part: Node) -> int:
    return term.degree(part) or term.degree(tree.Held(part))


def coefficient(terms: Terms, part: Node, power: int = 1) -> Terms:
    return [term * power_of(part, -power) for term in terms if degree(term, part) == power]


def kernels(terms: Terms, unknown: Node) -> list[Node]:
    """The parts that hold the unknown: x and √x, for 2x + 3√x."""
    bases = (release(base) for term in terms for base, _ in term.factors)
    return [base for base in dict.fromkeys(bases) if has(base, unknown)]


def descending(terms: Terms, unknown: Node) -> Terms:
    def size(term: Term) -> int:
        return sum(power for base, power in term.factors if has(base, unknown))

    return sorted(terms, key=size, reverse=True)


def common_factor(terms: Terms) -> Term:
    """What leaves whole coefficients, no negative power, and a positive first term."""
    numbers = [term.coefficient for term in terms]
    number = Fraction(
        math.gcd(*(n.numerator for n in numbers)), math.lcm(*(n.denominator for n in numbers))
    )
    powers = ((base, min(term.degree(base) for term in terms)) for base in _bases(terms))
    return UNIT * Term(number if numbers[0] > 0 else -number, tuple(powers))


def divided(terms: Terms, divisor: Term) -> Terms:
    return [replace(term * divisor**-1, decimal=False) for term in terms]


def factorise(terms: Terms) -> tuple[Term, list[tuple[Terms, int]]]:
    """The common factor, and the sums that the rest is a product of, each with its power."""
    common = common_factor(terms)
    rest = divided(terms, common)
    if len(rest) == 1:
        return common, []
    bases = _bases(rest)
    number, factors = _polynomial(rest, bases).factor_list()
    found = [(_terms(factor, bases), int(power)) for factor, power in factors]
    return common * Term(Fraction(number.numerator, number.denominator)), found


def ratio(top: Terms, bottom: Terms) -> Node:
    """One fraction in its lowest terms."""
    if not top:
        return tree.ZERO
    common = common_factor(bottom + top)
    top, bottom = divided(top, common), divided(bottom, common)
    if len(bottom) > 1 and len(top) > 1:
        bases = _bases(top + bottom)
        _, *reduced = _polynomial(top, bases).cofactors(_polynomial(bottom, bases))
        if len(reduced[1]) != len(bottom):
            return ratio(*(_terms(part, bases) for part in reduced))
    subtracts = len(bottom) > 1 and any(term.coefficient < 0 for term in bottom)
    if subtracts and all(term.coefficient < 0 for term in top):
        top, bottom = [-term for term in top], [-term for term in bottom]
    negative = all(term.coefficient < 0 for term in top) and bottom != [UNIT]
    above = written(positive_first([-term for term in top] if negative else top))
    result = above if bottom == [UNIT] else tree.Quotient(above, written(positive_first(bottom)))
    return tree.Negative(result) if negative else result


def positive_first(terms: Terms) -> Terms:
    """5 - x rather than -x + 5."""
    return (
        terms[::-1]
        if len(terms) == 2 and terms[0].coefficient < 0 < terms[1].coefficient
        else terms
    )


def tidied(node: Node) -> Node:
    return written(expand(node))


def divides_by_zero() -> Unsolved:
    return Unsolved("I can't solve this one: it divides by zero.")


def _is_plain(node: Node) -> bool:
    """Whether this is a number that the rules of arithmetic can work out."""
    if any(isinstance(part, tree.Symbol | tree.Held) for part in tree.walk(node)):
        return False
    return bool(as_term(node) or as_terms(tree.terms_of(simplified(node))))


def _expanded(node: Node) -> Terms:
    match node:
        case tree.Sum(terms):
            return collect([term for part in terms for term in _expanded(part)])
        case tree.Negative(operand):
            return [-term for term in _expanded(operand)]
        case tree.Product(factors):
            product = [UNIT]
            for factor in factors:
                product = times(product, _expanded(factor))
            return product
        case tree.Power(base, exponent) if (power := tree.as_integer(exponent) or 0) > 0:
            if not as_term(node):
                limit_degree(power)
                return _expanded(tree.Product((base,) * power))
        case tree.Quotient(top, bottom) if top != tree.ONE:
            return times(_expanded(top), _expanded(tree.Quotient(tree.ONE, bottom)))
    is_atom = isinstance(node, tree.Number | tree.Symbol | tree.Held)
    if (found := as_terms(tree.terms_of(node if is_atom else simplified(node)))) is None:
        raise Unsolved("I can read this, but I can't simplify its numbers exactly.")
    return collect(found)


def _bases(terms: Terms) -> list[Node]:
    return list(dict.fromkeys(base for term in terms for base, _ in term.factors))


def _polynomial(terms: Terms, bases: list[Node]) -> Any:
    ring = PolyRing([f"g{index}" for index in range(len(bases))], QQ)
    return ring.from_dict(
        {tuple(map(term.degree, bases)): QQ(*term.coefficient.as_integer_ratio()) for term in terms}
    )


def _terms(polynomial: Any, bases: list[Node]) -> Terms:
    return [
        UNIT * Term(Fraction(n.numerator, n.denominator), tuple(zip(bases, powers, strict=True)))
        for powers, n in polynomial.terms()
    ]
