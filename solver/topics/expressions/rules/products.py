"""The special products, and the binomial theorem."""

import math
from fractions import Fraction

from solver.limits import limit_degree
from solver.maths.rule import Rewrite, rule
from solver.maths.terms import Term, as_terms, total
from solver.notation import tree
from solver.notation.tree import Node
from solver.topics.expressions.rules.arithmetic import worked_out
from solver.topics.expressions.rules.exponents import chained, raised, scaled
from solver.topics.expressions.rules.factoring import naming


def _binomial(node: Node) -> list[Term]:
    terms = as_terms(tree.terms_of(node)) or []
    return terms if len(terms) == 2 and all(term.coefficient for term in terms) else []


def _squared(term: Term) -> Node:
    return tree.Power(term.node(), tree.TWO)


@rule("Square the first, double the product, square the last.", "special products")
def square_a_binomial(node: Node) -> Rewrite | None:
    """(x + 3)² → x² + 6x + 9"""
    match node:
        case tree.Power(base, tree.TWO) if terms := _binomial(base):
            a, b = terms
            sign, size = ("+", b) if b.coefficient > 0 else ("-", -b)
            twice = scaled(Term(Fraction(2 if sign == "+" else -2)), [a.node(), size.node()])
            middle = tree.Sum((_squared(a), twice, _squared(size)))
            verb = f"Use $(A {sign} B)^2 = A^2 {sign} 2AB + B^2$"
            return chained(verb, node, middle, total([a * a, a * b + a * b, b * b]))
    return None


@rule("The brackets differ only in one sign. What happens to the middle terms?", "special products")
def multiply_conjugates(node: Node) -> Rewrite | None:
    """(x - 3)(x + 3) → x² - 9"""
    match node:
        case tree.Product((first, second)) if terms := _binomial(first):
            a, b = terms
            if _binomial(second) == [a, -b]:
                b = b if b.coefficient > 0 else -b
                middle = tree.Sum((_squared(a), tree.Negative(_squared(b))))
                verb = "Use $(A - B)(A + B) = A^2 - B^2$"
                return chained(verb, node, middle, total([a * a, -b * b]))
    return None


@rule("Which row of Pascal's triangle gives the coefficients?", "binomial theorem")
def binomial_theorem(node: Node) -> Rewrite | None:
    """(x + 2)³ → x³ + 3x²(2) + 3x(2)² + 2³"""
    match node:
        case tree.Power(base, exponent) if (n := tree.as_integer(exponent) or 0) > 2:
            if not (terms := _binomial(base)):
                return None
            limit_degree(n)
            row = [math.comb(n, k) for k in range(n + 1)]
            written = []
            for k, number in enumerate(row):
                powers = zip(terms, (n - k, k), strict=True)
                factors = [raised(term.node(), tree.integer(p)) for term, p in powers if p]
                written.append(scaled(Term(Fraction(number)), factors))
            text = (
                f"Use the binomial theorem {naming(*terms)}. The coefficients are row {n} of "
                f"Pascal's triangle: {', '.join(map(str, row))}."
            )
            return Rewrite(tree.add(*written), text)
    return None


@rule("Work out the powers and the product in each term.", "powers")
def work_out_each_term(node: Node) -> Rewrite | None:
    """x³ + 3x²(2) + 3x(2)² + 2³ → x³ + 6x² + 12x + 8"""
    parts = tree.terms_of(node)
    terms = as_terms(parts) if len(parts) > 3 else None
    if not terms or len({term.factors for term in terms}) == 1:
        return None
    untidy = [
        part
        for part, term in zip(parts, terms, strict=True)
        if part not in (term.node(), term.node(stacked=False))
    ]
    return worked_out("Work out each term", node, total(terms)) if len(untidy) > 1 else None
