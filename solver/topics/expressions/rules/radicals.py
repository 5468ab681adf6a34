"""Rules for roots that have letters under them."""

from fractions import Fraction

from solver.maths.numeric import real_value
from solver.maths.rule import Rewrite, rule
from solver.maths.terms import Factors, Term, as_rational, as_term, split_root
from solver.notation import tree
from solver.notation.printer import inline
from solver.notation.tree import Node
from solver.topics.expressions.polynomials import (
    UNIT,
    Factored,
    expanded,
    factorised,
    held,
    released,
)
from solver.topics.expressions.rules.arithmetic import worked_out
from solver.topics.expressions.rules.exponents import chained, raised, scaled, split_factors

_RADICALS = "simplifying radicals"


def perfect_part(radicand: Node, index: int) -> tuple[Factored, Factored] | None:
    """What comes out of the root of a polynomial, and what stays in."""
    terms = expanded(held(radicand))
    if not terms or any(power < 0 for term in terms for _, power in term.factors):
        return None
    whole = factorised(held(radicand))
    size = abs(whole.outside.coefficient)
    top, bottom = (split_root(n, index)[0] for n in size.as_integer_ratio())

    def shares(factors: Factors) -> Factors:
        return tuple((base, power // index) for base, power in factors if power >= index)

    sign = -1 if index % 2 and whole.outside.coefficient < 0 and len(terms) == 1 else 1
    outside = Term(Fraction(sign * top, bottom), shares(whole.outside.factors))
    root = Factored(outside, shares(whole.brackets))
    return root, whole.without(root**index)


@rule("Which factors are perfect powers?", _RADICALS)
def take_out_perfect_powers(node: Node, positive: frozenset[Node]) -> Rewrite | None:
    """√(18x³) → 3x√(2x), and √(x²) → |x| unless x is known not to be negative."""
    if not isinstance(node, tree.Root) or not (parts := perfect_part(node.radicand, node.index)):
        return None
    (root, rest), index = parts, node.index
    if root == Factored(UNIT):
        return None
    outside = root.node() if index % 2 else _never_negative(root, positive)
    note = ""
    if outside != root.node():
        note = ", with absolute value bars because an even root is never negative"
    if rest == Factored(UNIT):
        power = tree.Root(tree.Power(root.node(), tree.integer(index)), index)
        return chained(f"Take the root{note}", node, released(power), released(outside))
    left = tree.Root(rest.node(), index)
    number, factors = split_factors(outside)
    apart = tree.Product((tree.Root((root**index).node(), index), left))
    result = scaled(number, [*factors, left])
    return chained(f"Take out the perfect powers{note}", node, released(apart), released(result))


def _never_negative(root: Factored, positive: frozenset[Node]) -> Node:
    def unsure(factors: Factors) -> Factors:
        known = positive | {tree.PI, tree.E}
        return tuple(pair for pair in factors if pair[1] % 2 and pair[0] not in known)

    barred = Factored(Term(Fraction(1), unsure(root.outside.factors)), unsure(root.brackets))
    if barred == Factored(UNIT):
        return root.node()
    number, factors = split_factors(root.without(barred).node())
    return scaled(number, [*factors, tree.Absolute(barred.node())])


@rule("Roots with the same index can go under one sign.", _RADICALS)
def multiply_roots(node: Node) -> Rewrite | None:
    """√(2x) · √(6x) → √(12x²)"""
    number, factors = split_factors(node)
    roots = [factor for factor in factors if isinstance(factor, tree.Root)]
    alike = [root for root in roots if root.index == roots[0].index]
    radicands = [root.radicand for root in alike]
    if len(alike) < 2 or all(as_rational(r) is not None for r in radicands):
        return None
    if any(tree.IMAGINARY in tree.walk(r) or (real_value(r) or 0) < 0 for r in radicands):
        return None
    if any(isinstance(radicand, tree.Negative) for radicand in radicands) and not (
        alike[0].index % 2
    ):
        return None
    others = [factor for factor in factors if factor not in alike]
    product = tree.multiply(*radicands)
    if len(set(alike)) == 1 and len(alike) == alike[0].index:
        result = scaled(number, [*others, radicands[0]])
        return worked_out("The power undoes the root", node, result)
    term = as_term(product)
    result = scaled(number, [*others, tree.Root(term.node() if term else product, alike[0].index)])
    return worked_out("Multiply under one root", node, result)


@rule("Roots with the same index can go under one sign.", _RADICALS)
def divide_roots(node: Node) -> Rewrite | None:
    """√(50x³)/√(2x) → √(50x³/(2x))"""
    if not isinstance(node, tree.Quotient):
        return None
    match tuple(map(split_factors, node.children())):
        case (top, [tree.Root(above, index)]), (bottom, [tree.Root(below, same)]) if (
            index == same and bottom.coefficient
        ):
            upper, lower = as_term(above), as_term(below)
            if not upper or not lower or lower.coefficient <= 0 or upper.coefficient < 0:
                return None
            shared = Factored(upper).common(Factored(lower)).outside
            if shared != UNIT and _missing(lower, index) != UNIT:
                root = tree.Root(tree.Quotient(above, below), index)
                return worked_out("Divide under one root", node, scaled(top * bottom**-1, [root]))
    return None


@rule("What does a power do to a root?", _RADICALS)
def power_of_a_root(node: Node) -> Rewrite | None:
    """(√x)² → x"""
    match node:
        case tree.Power(tree.Root(radicand, index), exponent) if (
            power := tree.as_integer(exponent) or 0
        ) > 1 and as_rational(radicand) is None:
            if power % index == 0:
                result = raised(radicand, tree.integer(power // index))
                return worked_out("The power undoes the root", node, result)
            result = tree.Root(tree.Power(radicand, exponent), index)
            return worked_out("Take the power under the root", node, result)
        case tree.Power(tree.Absolute(inner), exponent) if (as_rational(exponent) or 1) % 2 == 0:
            return worked_out("An even power is never negative", node, tree.Power(inner, exponent))
    return None


@rule("Make the denominator a perfect power, then take its root.", _RADICALS)
def root_of_a_quotient(node: Node) -> Rewrite | None:
    """√(x/9) → √x/√9, and √(x/2) → √(2x)/√4"""
    match node:
        case tree.Root(tree.Negative(tree.Quotient() as inner), index) if index % 2:
            result: Node = tree.Negative(tree.Root(inner, index))
            return worked_out("An odd root keeps the sign", node, result)
        case tree.Root(tree.Quotient(top, bottom), index) if term := as_term(bottom):
            if term.coefficient <= 0 or term.has_radical:
                return None
            verb = "Take the root of the top and of the bottom"
            if (missing := _missing(term, index)) != UNIT:
                by = missing.node()
                top = by if top == tree.ONE else tree.Product((top, by))
                bottom = (term * missing).node()
                verb = f"Multiply the top and the bottom by {inline(by)}, and take each root"
            result = tree.Quotient(tree.Root(top, index), tree.Root(bottom, index))
            return worked_out(verb, node, result)
    return None


def _missing(term: Term, index: int) -> Term:
    """The least that makes the term a perfect power."""
    _, number = split_root(abs(term.coefficient.numerator) ** (index - 1), index)
    factors = tuple((base, -power % index) for base, power in term.factors if power % index)
    return Term(Fraction(number), factors)


@rule("What could you multiply by to clear the denominator?", "rationalising denominators")
def rationalise_denominator(node: Node) -> Rewrite | None:
    """1/√x → √x/(√x · √x), and 1/(√x - 2) → (√x + 2)/((√x - 2)(√x + 2))"""
    if not isinstance(node, tree.Quotient):
        return None
    for factor in split_factors(node.denominator)[1]:
        match factor:
            case tree.Root(radicand, index) if term := as_term(radicand):
                by: Node = tree.Root(_missing(term, index).node(), index)
            case tree.Root(_, 2):
                by = factor
            case tree.Sum((first, second)) if has_square_root(factor):
                by = tree.Sum((first, tree.negate(second)))
            case _:
                continue

        top = by if node.numerator == tree.ONE else tree.Product((node.numerator, by))
        result = tree.Quotient(top, tree.Product((node.denominator, by)))
        named = "the conjugate, " if isinstance(by, tree.Sum) else ""
        return Rewrite(result, f"Multiply the top and the bottom by {named}{inline(by)}.")
    return None


def has_square_root(node: Node) -> bool:
    """Whether a sum has square roots as factors of its terms, and no other roots."""
    factors = [factor for term in tree.terms_of(node) for factor in split_factors(term)[1]]
    return {factor.index for factor in factors if isinstance(factor, tree.Root)} == {2}


@rule("Can what is inside the bars be negative?", "absolute value")
def drop_absolute_value(node: Node, positive: frozenset[Node]) -> Rewrite | None:
    """|-3x²| → 3x²"""
    if not isinstance(node, tree.Absolute) or not (term := as_term(node.operand)):
        return None
    if not all(isinstance(base, tree.Symbol) for base, _ in term.factors):
        return None
    result = _never_negative(Factored(-term if term.coefficient < 0 else term), positive)
    return None if result == node else worked_out("Take the absolute value", node, result)


@rule("The denominator of an exponent says which root to take.", "fractional exponents")
def power_as_root(node: Node) -> Rewrite | None:
    """x^(2/3) → ∛(x²)"""
    if not isinstance(node, tree.Power) or not (power := as_rational(node.exponent) or 0) % 1:
        return None
    root = tree.Root(raised(node.base, tree.integer(abs(power.numerator))), power.denominator)
    result = root if power > 0 else tree.Quotient(tree.ONE, root)
    return worked_out("Write the power as a root", node, result)
