"""Rules for fractions."""

import math
from fractions import Fraction

from solver.limits import limit_power
from solver.maths.rule import Rewrite, rule
from solver.maths.terms import as_rational, rational
from solver.notation import tree
from solver.notation.printer import inline
from solver.notation.tree import Node
from solver.topics.expressions.rules.arithmetic import worked_out


def over(numerator: int, denominator: int) -> Node:
    """A fraction as it stands, not reduced."""
    fraction = tree.Quotient(tree.integer(abs(numerator)), tree.integer(denominator))
    return tree.Negative(fraction) if numerator < 0 else fraction


def _parts(node: Node) -> tuple[int, int] | None:
    """The numerator and denominator of a written fraction or whole number."""
    match node:
        case tree.Negative(tree.Quotient() as fraction) if parts := _parts(fraction):
            return -parts[0], parts[1]
        case tree.Quotient(top, tree.Number(bottom), inline=False) if bottom.denominator == 1:
            numerator = tree.as_integer(top)
            return (numerator, int(bottom)) if numerator is not None and bottom else None
    whole = tree.as_integer(node)
    return None if whole is None else (whole, 1)


def _added_fractions(node: Node) -> list[tuple[int, int]]:
    """The terms of a sum that is all fractions and whole numbers, with at least one fraction."""
    terms = tree.terms_of(node)
    found = [parts for term in terms if (parts := _parts(term))]
    is_sum = len(found) == len(terms) > 1
    return found if is_sum and any(denominator > 1 for _, denominator in found) else []


@rule("Turn the mixed number into one fraction.", "fractions")
def improper_fraction(node: Node) -> Rewrite | None:
    """3½ → 7/2"""
    match node:
        case tree.Mixed(whole, numerator, denominator):
            improper = over(whole * denominator + numerator, denominator)
            return worked_out("Write it as an improper fraction", node, improper)
    return None


@rule("Do the top and the bottom have a common factor?", "fractions")
def reduce_fraction(node: Node) -> Rewrite | None:
    """6/8 → 3/4"""
    if not isinstance(node, tree.Quotient) or not (parts := _parts(node)):
        return None
    if (common := math.gcd(*parts)) in (1, parts[1]):
        return None
    verb = f"Divide the top and the bottom by {common}"
    return worked_out(verb, node, rational(Fraction(*parts)))


@rule("Write every number in the same way.", "fractions")
def decimal_to_fraction(node: Node) -> Rewrite | None:
    """0.5 + 1/3 → 1/2 + 1/3"""
    terms = tree.terms_of(node)
    values = [value for term in terms if (value := as_rational(term)) is not None]
    if len(values) != len(terms) or not any((_parts(term) or (0, 1))[1] > 1 for term in terms):
        return None
    if all(map(_parts, terms)):
        return None
    return Rewrite(tree.add(*map(rational, values)), "Write the decimals as fractions.")


@rule("Fractions can be added only when their denominators match.", "common denominators")
def common_denominator(node: Node) -> Rewrite | None:
    """1/2 + 1/3 → 3/6 + 2/6"""
    if not (fractions := _added_fractions(node)):
        return None
    common = math.lcm(*(denominator for _, denominator in fractions))
    limit_power(Fraction(common))
    rewritten = tree.add(*(over(top * common // bottom, common) for top, bottom in fractions))
    return Rewrite(rewritten, f"Write each number over the lowest common denominator, {common}.")


@rule("The denominators match, so only the numerators change.", "fractions")
def add_numerators(node: Node) -> Rewrite | None:
    """3/6 + 2/6 → 5/6"""
    fractions = _added_fractions(node)
    if len({denominator for _, denominator in fractions}) != 1:
        return None
    result = over(sum(numerator for numerator, _ in fractions), fractions[0][1])
    return Rewrite(result, "Combine the numerators, and keep the denominator.")


@rule("Dividing by a fraction is multiplying by its reciprocal.", "dividing fractions")
def multiply_by_reciprocal(node: Node) -> Rewrite | None:
    """1/2 ÷ 3/4 → 1/2 · 4/3"""
    match node:
        case tree.Quotient(top, bottom) if (parts := _parts(bottom)) and parts[1] > 1 and parts[0]:
            reciprocal = rational(Fraction(parts[1], parts[0]))
            text = f"To divide by {inline(bottom)}, multiply by {inline(reciprocal)}."
            return Rewrite(tree.Product((top, reciprocal)), text)
    return None


@rule("Per cent means out of a hundred.", "percentages")
def percent_to_fraction(node: Node) -> Rewrite | None:
    """35% → 35/100"""
    if not isinstance(node, tree.Percent):
        return None
    result = tree.Quotient(node.operand, tree.integer(100))
    return worked_out("Per cent means out of 100", node, result)


@rule("Multiply the tops, and multiply the bottoms.", "fractions")
def multiply_across(node: Node) -> Rewrite | None:
    """2/3 · 3/4 → 6/12"""
    factors = tree.factors_of(node)
    found = [parts for factor in factors if (parts := _parts(factor))]
    if len(found) < len(factors) or sum(bottom > 1 for _, bottom in found) < 2:
        return None
    tops, bottoms = zip(*found, strict=True)
    limit_power(Fraction(math.prod(bottoms)))
    verb = "Multiply the numerators, and multiply the denominators"
    return worked_out(verb, node, over(math.prod(tops), math.prod(bottoms)))
