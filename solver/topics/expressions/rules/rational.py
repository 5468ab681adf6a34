"""Rules for algebraic fractions. They keep brackets, because it is brackets that cancel."""

from fractions import Fraction
from functools import reduce

from solver.maths.rule import Rewrite, rule
from solver.maths.terms import Term, as_term, as_terms, total
from solver.notation import tree
from solver.notation.printer import inline
from solver.notation.tree import Node
from solver.topics.expressions.polynomials import UNIT, Factored, descending, expanded, factorised
from solver.topics.expressions.rules.arithmetic import worked_out

_FRACTIONS = "rational expressions"


def top_and_bottom(node: Node) -> tuple[Node, Node]:
    match node:
        case tree.Quotient(top, bottom, inline=False):
            return top, bottom
        case tree.Negative(operand):
            top, bottom = top_and_bottom(operand)
            return tree.negate(top), bottom
        case tree.Product((tree.Quotient(tree.Number() as top, bottom), *rest)) if as_term(node):
            return tree.multiply(*([] if top == tree.ONE else [top]), *rest), bottom
    return node, tree.ONE


def is_polynomial(node: Node) -> bool:
    has_fraction = any(isinstance(part, tree.Quotient) for part in tree.walk(node))
    return not has_fraction and expanded(node) is not None


def _over(top: Factored, bottom: Factored) -> Node:
    if bottom.outside.coefficient < 0:
        top, bottom = top * Factored(-UNIT), bottom * Factored(-UNIT)
    if bottom == Factored(UNIT):
        return top.node()
    if top.outside.coefficient < 0:
        return tree.Negative(tree.Quotient((top * Factored(-UNIT)).node(), bottom.node()))
    return tree.Quotient(top.node(), bottom.node())


def _times(*factors: Node) -> Node:
    flat = [each for factor in factors for each in tree.factors_of(factor) if each != tree.ONE]
    return tree.multiply(*sorted(flat, key=lambda factor: as_term(factor) is None))


def _factored_parts(node: Node) -> tuple[Factored, Factored, Factored] | None:
    """The top and the bottom in factors, and what they share, if they share anything."""
    if not isinstance(node, tree.Quotient) or not all(map(is_polynomial, node.children())):
        return None
    top, bottom = map(factorised, node.children())
    if not top.outside.coefficient or not bottom.outside.coefficient or as_term(node):
        return None
    common = top.common(bottom)
    return None if common == Factored(UNIT) else (top, bottom, common)


@rule("Only factors cancel, so factor first.", _FRACTIONS)
def factor_top_and_bottom(node: Node) -> Rewrite | None:
    """(x² - 1)/(x² + x) → (x - 1)(x + 1)/(x(x + 1))"""
    if (
        not (parts := _factored_parts(node))
        or tuple(map(Factored.of, node.children())) == parts[:2]
    ):
        return None
    result = tree.Quotient(parts[0].node(), parts[1].node())
    return None if result == node else Rewrite(result, "Factor the numerator and the denominator.")


@rule("Which factors are on both the top and the bottom?", _FRACTIONS)
def cancel_common_factors(node: Node) -> Rewrite | None:
    """(x - 1)(x + 1)/(x(x + 1)) → (x - 1)/x"""
    if not (parts := _factored_parts(node)):
        return None
    top, bottom, common = parts
    shared = common.node()
    proviso = ", which must not be zero" if tree.symbols(shared) else ""
    text = f"Cancel the common factor {inline(shared)}{proviso}."
    return Rewrite(_over(top.without(common), bottom.without(common)), text)


@rule("Gather the factors of the top, and of the bottom.", _FRACTIONS)
def tidy_fraction(node: Node) -> Rewrite | None:
    """2x · 3(x + 1)/(-y) → -6x(x + 1)/y"""
    if not isinstance(node, tree.Quotient) or not all(map(is_polynomial, node.children())):
        return None
    top, bottom = map(Factored.of, node.children())
    if not expanded(node.denominator):
        return None
    if not top.outside.coefficient:
        return worked_out("Zero divided by anything but zero is zero", node, tree.ZERO)
    result = _over(top, bottom)
    return None if result == node else worked_out("Tidy the fraction", node, result)


@rule("Dividing by a fraction is multiplying by its reciprocal.", _FRACTIONS)
def invert_and_multiply(node: Node) -> Rewrite | None:
    """a/b ÷ c/d → a/b · d/c"""
    if not isinstance(node, tree.Quotient):
        return None
    (_, under), (top, bottom) = map(top_and_bottom, node.children())
    if (under, bottom) == (tree.ONE, tree.ONE) or not (is_polynomial(top) and expanded(top)):
        return None
    reciprocal = bottom if top == tree.ONE else tree.Quotient(bottom, top)
    text = f"To divide by {inline(node.denominator)}, multiply by its reciprocal."
    return Rewrite(tree.Product((node.numerator, reciprocal)), text)


@rule("Multiply the tops, and multiply the bottoms.", _FRACTIONS)
def multiply_fractions(node: Node) -> Rewrite | None:
    """a/b · c/d → ac/(bd)"""
    tops, bottoms = zip(*map(top_and_bottom, tree.factors_of(node)), strict=True)
    if set(bottoms) == {tree.ONE} or as_term(node):
        return None
    result = tree.Quotient(_times(*tops), _times(*bottoms))
    return Rewrite(result, "Multiply the numerators, and multiply the denominators.")


def _added(node: Node) -> list[tuple[Node, Node]]:
    """The top and bottom of each term, in a sum that has a fraction in it."""
    pairs = list(map(top_and_bottom, tree.terms_of(node)))
    has_fraction = any(bottom != tree.ONE for _, bottom in pairs)
    fits = has_fraction and all(is_polynomial(part) for pair in pairs for part in pair)
    return pairs if fits and all(expanded(bottom) for _, bottom in pairs) else []


@rule("The denominators match, so only the numerators change.", _FRACTIONS)
def combine_numerators(node: Node) -> Rewrite | None:
    """a/c - b/c → (a - b)/c"""
    pairs = _added(node)
    if len({bottom for _, bottom in pairs}) != 1:
        return None
    terms = [term for top, _ in pairs for term in tree.terms_of(top)]
    text = "Combine the numerators, and keep the denominator."
    return Rewrite(tree.Quotient(tree.add(*terms), pairs[0][1]), text)


def _with_parts(term: Node, top: Node, bottom: Node) -> Node:
    """The fraction that replaces a term, with the term's minus sign still in front."""
    fraction = top if bottom == tree.ONE else tree.Quotient(top, bottom)
    return tree.Negative(fraction) if isinstance(term, tree.Negative) else fraction


def _unsigned_top(term: Node) -> Node:
    return top_and_bottom(term.operand if isinstance(term, tree.Negative) else term)[0]


@rule("Factor each denominator to see what they share.", _FRACTIONS)
def factor_denominators(node: Node) -> Rewrite | None:
    """1/(x² - 1) + 1/x → 1/((x - 1)(x + 1)) + 1/x"""
    bottoms = [bottom for _, bottom in _added(node)]
    if all(Factored.of(bottom) == factorised(bottom) for bottom in bottoms):
        return None
    terms = (
        _with_parts(term, _unsigned_top(term), factorised(bottom).node())
        for term, bottom in zip(tree.terms_of(node), bottoms, strict=True)
    )
    return Rewrite(tree.add(*terms), "Factor the denominators.")


@rule("Fractions can be added only when their denominators match.", "common denominators")
def lowest_common_denominator(node: Node) -> Rewrite | None:
    """1/x + 1/y → y/(xy) + x/(xy)"""
    if not (bottoms := [factorised(bottom) for _, bottom in _added(node)]):
        return None
    common = reduce(Factored.multiple, bottoms)
    terms = []
    for term, bottom in zip(tree.terms_of(node), bottoms, strict=True):
        top = Factored.of(_unsigned_top(term)) * common.without(bottom)
        terms.append(_with_parts(term, top.node(), common.node()))
    text = f"Write each term over the lowest common denominator, {inline(common.node())}."
    return Rewrite(tree.add(*terms), text)


@rule("Multiply out the brackets, and look for like terms.", "expanding brackets")
def remove_inner_brackets(node: Node) -> Rewrite | None:
    """2(x + 1) - (x - 3) → 2x + 2 - x + 3"""
    parts = tree.terms_of(node)
    if as_terms(parts) or not is_polynomial(node):
        return None
    terms = [term for part in parts for term in descending(expanded(part) or [Term(Fraction(0))])]
    return worked_out("Multiply out the brackets", node, total(terms))
