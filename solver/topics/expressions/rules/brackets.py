"""Rules that expand brackets and collect what comes out."""

import math
from fractions import Fraction

from solver.limits import MAX_TERMS, limit_degree, limit_products, limit_terms
from solver.maths.rule import Rewrite, rule
from solver.maths.terms import Factors, Term, as_term, as_terms, rational, total
from solver.notation import tree
from solver.notation.printer import inline
from solver.notation.tree import Node
from solver.topics.expressions.polynomials import times
from solver.topics.expressions.rules.arithmetic import worked_out


@rule("Do these brackets change anything?")
def remove_brackets(node: Node) -> Rewrite | None:
    """a + (b + c) → a + b + c"""
    if isinstance(node, tree.Sum) and any(isinstance(term, tree.Sum) for term in node.terms):
        terms = [inner for term in node.terms for inner in tree.terms_of(term)]
        return Rewrite(tree.add(*terms), "Remove the brackets.")
    return None


@rule("A minus sign before a bracket applies to every term in it.", "expanding brackets")
def distribute_minus(node: Node) -> Rewrite | None:
    """-(a - b) → -a + b"""
    match node:
        case tree.Negative(tree.Sum(terms)):
            result = tree.add(*map(tree.negate, terms))
            return worked_out("Change the sign of each term in the bracket", node, result)
    return None


@rule("Multiply every term in the bracket by what is outside it.", "expanding brackets")
def distribute(node: Node) -> Rewrite | None:
    """3(x - 2) → 3x - 6"""
    factors = tree.factors_of(node)
    brackets = [factor for factor in factors if isinstance(factor, tree.Sum)]
    outside = as_terms(tuple(factor for factor in factors if not isinstance(factor, tree.Sum)))
    if len(brackets) != 1 or not outside or not (inside := as_terms(brackets[0].terms)):
        return None
    multiplier = math.prod(outside[1:], start=outside[0])
    result = total([multiplier * term for term in inside])
    verb = f"Multiply each term in the bracket by {inline(multiplier.node())}"
    return worked_out(verb, node, result)


@rule("The minus sign is part of what multiplies the bracket.", "expanding brackets")
def distribute_negative(node: Node) -> Rewrite | None:
    """-2(x - 4) → -2x + 8"""
    match node:
        case tree.Negative(tree.Product((*outside, tree.Sum(parts) as bracket))):
            multiplier = tree.Negative(tree.multiply(*outside))
            terms = as_terms(parts) or []
            is_collected = len({term.factors for term in terms}) == len(parts)
            if is_collected and tree.has_letters(bracket) and tree.Sum not in map(type, outside):
                done = distribute.rewrite(tree.Product((multiplier, bracket)))
                verb = f"Multiply each term in the bracket by {inline(multiplier)}"
                return done and worked_out(verb, node, done.node)
    return None


@rule("Multiply each term in one bracket by each term in the other.", "expanding brackets")
def multiply_brackets(node: Node) -> Rewrite | None:
    """(x + 1)(x + 2) → x² + 2x + x + 2"""
    factors = tree.factors_of(node)
    places = [index for index, factor in enumerate(factors) if isinstance(factor, tree.Sum)][:2]
    if len(places) < 2:
        return None
    first, second = (as_terms(tree.terms_of(factors[index])) for index in places)
    if not first or not second:
        return None
    limit_terms(len(first) * len(second))
    _limit_all_products([factor.terms for factor in factors if isinstance(factor, tree.Sum)])
    expanded = total([left * right for left in first for right in second])
    kept = [expanded if i == places[0] else f for i, f in enumerate(factors) if i != places[1]]
    text = "Multiply each term in one bracket by each term in the other."
    return Rewrite(tree.multiply(*kept), text)


def _limit_all_products(brackets: list[tuple[Node, ...]]) -> None:
    """Working that is too long takes a hundred times as long to write as it does to count."""
    if math.prod(map(len, brackets)) <= MAX_TERMS:
        return
    so_far, *later = (terms for bracket in brackets if (terms := as_terms(bracket)))
    products = 0
    for terms in later:
        products += len(so_far) * len(terms)
        limit_products(products)
        so_far = times(so_far, terms)


@rule("A power of a bracket is that bracket multiplied by itself.", "expanding brackets")
def expand_power(node: Node) -> Rewrite | None:
    """(x + 1)² → (x + 1)(x + 1)"""
    match node:
        case tree.Power(tree.Sum() as base, exponent) if (n := tree.as_integer(exponent) or 0) > 0:
            limit_degree(n)
            return worked_out("Write the power as a product", node, tree.multiply(*[base] * n))
    return None


@rule("Every term on top is divided by the bottom.")
def divide_each_term(node: Node) -> Rewrite | None:
    """(4x + 6)/2 → 2x + 3"""
    match node:
        case tree.Quotient(tree.Sum() as top, tree.ONE):
            return Rewrite(top, "Dividing by 1 changes nothing.")
        case tree.Quotient(tree.Sum(terms), bottom) if as_term(bottom):
            if divided := as_terms(tuple(tree.Quotient(term, bottom) for term in terms)):
                return worked_out(f"Divide each term by {inline(bottom)}", node, total(divided))
    return None


@rule("Can it be written as one fraction?")
def over_one_denominator(node: Node) -> Rewrite | None:
    """1/2 + √5/2 → (1 + √5)/2"""
    terms = as_terms(tree.terms_of(node)) or []
    common = math.lcm(*(term.coefficient.denominator for term in terms))
    if len(terms) < 2 or common == 1 or any(t.decimal or t.degree(tree.IMAGINARY) for t in terms):
        return None
    top = total([term * Term(Fraction(common)) for term in terms])
    return Rewrite(tree.Quotient(top, tree.integer(common)), "Write it as one fraction.")


@rule("Which terms are of the same kind?", "like terms")
def collect_like_terms(node: Node) -> Rewrite | None:
    """3x + 2 - x → 2x + 2"""
    if not isinstance(node, tree.Sum) or not (terms := as_terms(node.terms)):
        return None
    kinds: dict[Factors, Term] = {}
    for term in terms:
        kinds[term.factors] = kinds[term.factors] + term if term.factors in kinds else term
    collected = [term for term in kinds.values() if term.coefficient]
    if len(collected) == len(terms):
        return None
    return worked_out("Collect like terms", node, total(sorted(collected, key=written_order)))


def written_order(term: Term) -> tuple[int, bool]:
    """Highest power first, and real before imaginary."""
    degree = sum(power for base, power in term.factors if isinstance(base, tree.Symbol))
    return -degree, term.degree(tree.IMAGINARY) > 0


@rule("Every term on top is divided by the bottom.", "dividing polynomials")
def split_fraction(node: Node) -> Rewrite | None:
    """(4x + 6)/2 → 4x/2 + 6/2"""
    match node:
        case tree.Quotient(tree.Sum(terms), bottom) if as_term(bottom):
            parts = (
                tree.Negative(tree.Quotient(term.operand, bottom))
                if isinstance(term, tree.Negative)
                else tree.Quotient(term, bottom)
                for term in terms
            )
            return Rewrite(tree.add(*parts), f"Divide each term by {inline(bottom)}.")
    return None


@rule("A complex number is written with its real part first.", "complex numbers")
def real_part_first(node: Node) -> Rewrite | None:
    """15i + 6 → 6 + 15i"""
    terms = tree.terms_of(node)
    ordered = tree.add(*sorted(terms, key=lambda term: tree.IMAGINARY in tree.walk(term)))
    return None if ordered == node else Rewrite(ordered, "Write the real part first.")


@rule("What divides the bottom and every term on top?", "fractions")
def reduce_each_term(node: Node) -> Rewrite | None:
    """(2 + 2√5)/4 → (1 + √5)/2"""
    match node:
        case tree.Quotient(tree.Sum(parts), bottom) if terms := as_terms(parts):
            below = tree.as_integer(bottom) or 0
            scale = math.lcm(*(term.coefficient.denominator for term in terms))
            common = math.gcd(below * scale, *(int(term.coefficient * scale) for term in terms))
            by = Term(Fraction(common if below > 0 else -common, scale))
            if abs(below) * scale > common and by.coefficient != 1:
                top = total([term * by**-1 for term in terms])
                result = tree.Quotient(top, rational(below / by.coefficient))
                verb = f"Divide the top and the bottom by {inline(by.node())}"
                return worked_out(verb, node, result)
    return None
