"""Polynomials as lists of terms. Whatever is not a number or a letter can be held as a letter."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any

from sympy import ZZ
from sympy.polys.rings import ring

from solver.limits import limit_degree, limit_terms
from solver.maths.terms import Factors, Term, as_rational, as_term, total, written_order
from solver.notation import tree
from solver.notation.tree import Node

UNIT = Term(Fraction(1))
_ARITHMETIC = (tree.Sum, tree.Product, tree.Negative, tree.Quotient)
_PLAIN = (tree.Number, tree.Symbol, tree.Constant, tree.Held, tree.Mixed, tree.Percent)
_MOST_SPLIT = 12  # e²ˣ is held as (eˣ)², but e to the 500x is one letter
_last_held: list[tuple[Node, Node]] = [(tree.ZERO, tree.ZERO)]


def held(node: Node) -> Node:
    """The node as a polynomial or a fraction, with its roots, functions and so on as letters."""
    original, result = _last_held[0]  # a rulebook tries many rules on one node
    if original is not node:
        result = _held(node, with_roots=bool(tree.symbols(node)))
        _last_held[0] = node, result
    return result


def _held(node: Node, with_roots: bool) -> Node:
    match node:
        case tree.Power(base, tree.Number(power)) if power.denominator == 1 and power:
            return tree.Power(_held(base, with_roots), node.exponent)
        case tree.Power(base, tree.Product((tree.Number(n) as times, *rest))) if (
            n.denominator == 1 and 1 < n <= _MOST_SPLIT and all(map(tree.has_letters, rest))
        ):
            return tree.Power(tree.Opaque(tree.Power(base, tree.multiply(*rest))), times)
        case tree.Root() if not with_roots and as_term(node):
            return node
        case _ if isinstance(node, _ARITHMETIC):
            return node.with_children(_held(part, with_roots) for part in node.children())
    return node if isinstance(node, _PLAIN) else tree.Opaque(node)


def released(node: Node) -> Node:
    match node:
        case tree.Power(tree.Opaque(tree.Power(base, inner)), tree.Number() as times) if (
            tree.has_letters(inner) and (term := as_term(tree.Product((times, inner))))
        ):
            return tree.Power(base, term.node())
        case tree.Opaque(inner):
            return released(inner)
    parts = node.children()
    return node.with_children(map(released, parts)) if parts else node


def expanded(node: Node) -> list[Term] | None:
    """Multiplied out and collected, or None if there is a letter in a denominator."""
    match node:
        case tree.Sum(parts) | tree.Product(parts):
            each = [terms for part in parts if (terms := expanded(part)) is not None]
            if len(each) < len(parts):
                return None
            if isinstance(node, tree.Sum):
                return collected(term for terms in each for term in terms)
            return _product(each)
        case tree.Negative(operand) if (terms := expanded(operand)) is not None:
            return [-term for term in terms]
        case tree.Power(base, exponent) if (power := tree.as_integer(exponent) or 0) > 0:
            if (terms := expanded(base)) is None:
                return None
            if len(terms) == 1:
                return [terms[0] ** power]
            limit_degree(power)
            return _product([terms] * power)
        case tree.Quotient(top, bottom):
            terms, number = expanded(top), as_rational(bottom)
            return None if terms is None or not number else times(terms, [Term(1 / number)])
    term = as_term(node)
    return None if term is None else collected([term])


def _product(polynomials: list[list[Term]]) -> list[Term]:
    result = polynomials[0]
    for polynomial in polynomials[1:]:
        result = times(result, polynomial)
    return result


def times(first: list[Term], second: list[Term]) -> list[Term]:
    limit_terms(len(first) * len(second))
    return collected(left * right for left in first for right in second)


def collected(terms: Iterable[Term]) -> list[Term]:
    kinds: dict[Factors, Term] = {}
    for term in terms:
        kinds[term.factors] = kinds[term.factors] + term if term.factors in kinds else term
    return [term for term in kinds.values() if term.coefficient]


def letters_of(terms: Iterable[Term]) -> list[Node]:
    return sorted({base for term in terms for base, _ in term.factors}, key=written_order)


def descending(terms: list[Term]) -> list[Term]:
    """By falling powers of the first letter, and then of the next."""
    letters = letters_of(terms)
    return sorted(terms, key=lambda term: [-term.degree(letter) for letter in letters])


def common_term(terms: list[Term]) -> Term:
    """The greatest common factor, which is positive. That of 1/2 and 3/4 is 1/4."""
    top = math.gcd(*(term.coefficient.numerator for term in terms))
    bottom = math.lcm(*(term.coefficient.denominator for term in terms))
    powers = ((base, min(term.degree(base) for term in terms)) for base in letters_of(terms))
    return Term(Fraction(top, bottom), tuple(pair for pair in powers if pair[1]))


@dataclass(frozen=True)
class Factored:
    """A term times brackets, each with its power."""

    outside: Term
    brackets: Factors = ()

    @classmethod
    def of(cls, node: Node) -> "Factored":
        """The factors as they are written."""
        match node:
            case tree.Negative(operand):
                return cls(-UNIT) * cls.of(operand)
            case tree.Product(factors):
                return math.prod(map(cls.of, factors), start=cls(UNIT))
            case tree.Power(base, exponent) if (power := tree.as_integer(exponent) or 0) > 0:
                return cls.of(base) ** power
        term = as_term(node)
        return cls(term) if term else cls(UNIT, ((node, 1),))

    def __eq__(self, other: object) -> bool:
        """The order of the brackets does not matter."""
        return isinstance(other, Factored) and (
            (self.outside, set(self.brackets)) == (other.outside, set(other.brackets))
        )

    def __hash__(self) -> int:
        return hash((self.outside, frozenset(self.brackets)))

    def __mul__(self, other: "Factored") -> "Factored":
        powers = Counter(dict(self.brackets)) + Counter(dict(other.brackets))
        return Factored(self.outside * other.outside, tuple(powers.items()))

    def __pow__(self, power: int) -> "Factored":
        return Factored(self.outside**power, tuple((b, n * power) for b, n in self.brackets))

    def without(self, other: "Factored") -> "Factored":
        """Divided by one of its factors."""
        powers = Counter(dict(self.brackets)) - Counter(dict(other.brackets))
        return Factored(self.outside * other.outside**-1, tuple(powers.items()))

    def common(self, other: "Factored") -> "Factored":
        powers = Counter(dict(self.brackets)) & Counter(dict(other.brackets))
        return Factored(common_term([self.outside, other.outside]), tuple(powers.items()))

    def multiple(self, other: "Factored") -> "Factored":
        """The least common multiple."""
        both = (self * other).without(self.common(other))
        size = replace(both.outside, coefficient=abs(both.outside.coefficient))
        return Factored(size, both.brackets)

    def node(self) -> Node:
        if not self.brackets or not self.outside.coefficient:
            return self.outside.node()
        negative = self.outside.coefficient < 0
        size = -self.outside if negative else self.outside
        front = () if size == UNIT else tree.factors_of(size.node(stacked=False))
        raised = (b if n == 1 else tree.Power(b, tree.integer(n)) for b, n in self.brackets)
        product = tree.multiply(*front, *raised)
        return tree.Negative(product) if negative else product


@lru_cache(maxsize=256)
def factorised(node: Node) -> Factored:
    """A polynomial as its prime factors over the rationals, each in descending order."""
    written = Factored.of(node)
    result = Factored(replace(written.outside, decimal=False))
    for bracket, power in written.brackets:
        terms = expanded(bracket)
        if terms is None:
            raise ValueError("not a polynomial")
        result = math.prod([_prime_factors(terms)] * power, start=result)
    return result


def _prime_factors(terms: list[Term]) -> Factored:
    if not terms:
        return Factored(Term(Fraction(0)))
    terms = descending(terms)
    outside = common_term(terms) if terms[0].coefficient > 0 else -common_term(terms)
    rest = [replace(term * outside**-1, decimal=False) for term in terms]
    letters = letters_of(rest)
    if not letters:
        return Factored(outside)
    if all(sum(power for _, power in term.factors) < 2 for term in rest):
        return Factored(outside, ((total(rest), 1),))
    polynomial = _ring(len(letters)).from_dict(
        {tuple(map(term.degree, letters)): int(term.coefficient) for term in rest}
    )
    brackets = []
    for factor, power in polynomial.factor_list()[1]:
        found = [
            UNIT * Term(Fraction(int(number)), tuple(zip(letters, powers, strict=True)))
            for powers, number in factor.terms()
        ]
        brackets.append((total(found), int(power)))
    return Factored(outside, tuple(brackets))


@cache
def _ring(letters: int) -> Any:
    return ring([f"x{index}" for index in range(letters)], ZZ)[0]
