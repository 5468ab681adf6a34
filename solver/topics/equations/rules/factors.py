"""Rules that turn an equation into a product, or into an equation in a new letter."""

from fractions import Fraction

from solver.maths.rule import Rewrite, rule
from solver.maths.terms import Term, rational
from solver.notation import tree
from solver.notation.printer import inline
from solver.notation.tree import Node
from solver.topics.equations import expansion
from solver.topics.equations.expansion import UNIT, Terms, descending, gap, written
from solver.topics.equations.relations import has


def product(number: Term, factors: list[tuple[Terms, int]], unknown: Node) -> Node:
    """2x(x - 1)², with each bracket's highest power first and positive."""
    parts = []
    for terms, power in factors:
        ordered = descending(terms, unknown)
        if ordered[0].coefficient < 0:
            ordered, number = [-term for term in ordered], number * Term(Fraction(-1) ** power)
        bracket = written(ordered)
        parts.append(bracket if power == 1 else tree.Power(bracket, tree.integer(power)))
    size = -number if number.coefficient < 0 else number
    result = tree.multiply(*(() if size == UNIT else tree.factors_of(written([size]))), *parts)
    return result if size == number else tree.Negative(result)


@rule("Get zero on one side.")
def get_zero_on_right(line: Node, unknown: Node) -> Rewrite | None:
    """x³ = 4x → x³ - 4x = 0"""
    right = line.children()[1]
    if right == tree.ZERO:
        return None
    result = line.with_children([written(descending(gap(line), unknown)), tree.ZERO])
    if isinstance(right, tree.Negative):
        return Rewrite(result, f"Add {inline(right.operand)} to both sides.")
    return Rewrite(result, f"Subtract {inline(right)} from both sides.")


@rule("Do all the terms have a factor in common?", "factoring")
def take_out_common_factor(line: Node, unknown: Node) -> Rewrite | None:
    """x³ - 4x = 0 → x(x² - 4) = 0"""
    terms = descending(gap(line), unknown)
    common = expansion.common_factor(terms)
    if len(terms) == 1 or not expansion.kernels([common], unknown):
        return None
    left = product(common, [(expansion.divided(terms, common), 1)], unknown)
    text = f"Take out the common factor {inline(written([common]))}."
    return Rewrite(line.with_children([left, tree.ZERO]), text)


@rule("Pair the terms, and take a common factor out of each pair.", "factoring by grouping")
def group_terms(line: Node, unknown: Node) -> Rewrite | None:
    """x³ + 2x² - 9x - 18 = 0 → x²(x + 2) - 9(x + 2) = 0"""
    if not (grouping := _grouping(line, unknown)):
        return None
    outside, shared = grouping
    left = tree.add(*(product(common, [(shared, 1)], unknown) for common in outside))
    return Rewrite(
        line.with_children([left, tree.ZERO]), "Group the terms in pairs, and factor each."
    )


@rule("The two groups share a bracket.", "factoring by grouping")
def take_out_bracket(line: Node, unknown: Node) -> Rewrite | None:
    """x²(x + 2) - 9(x + 2) = 0 → (x + 2)(x² - 9) = 0"""
    if not (grouping := _grouping(line, unknown)):
        return None
    outside, shared = grouping
    left = product(UNIT, [(shared, 1), (outside, 1)], unknown)
    text = f"Take out the common bracket {inline(written(shared))}."
    return Rewrite(line.with_children([left, tree.ZERO]), text)


def _grouping(line: Node, unknown: Node) -> tuple[Terms, Terms] | None:
    terms = descending(gap(line), unknown)
    if len(terms) != 4:
        return None
    pairs = terms[:2], terms[2:]
    outside = [expansion.common_factor(pair) for pair in pairs]
    first, second = map(expansion.divided, pairs, outside)
    return (outside, first) if first == second else None


@rule("Try the factors of the constant term: does one make the left side zero?", "factor theorem")
def divide_out_root(line: Node, unknown: Node) -> Rewrite | None:
    """x³ - 7x + 6 = 0 → (x - 1)(x² + x - 6) = 0"""
    terms = descending(gap(line), unknown)
    if any(base != unknown for term in terms for base, _ in term.factors):
        return None
    number, factors = expansion.factorise(terms)
    linear = [f for f, _ in factors if max(term.degree(unknown) for term in f) == 1]
    if not linear or len(terms) == 2:
        return None
    factor = min(linear, key=lambda f: (f[0].coefficient, abs(f[1].coefficient)))
    rest = [number]
    for other, power in factors:
        for _ in range(power - (other is factor)):
            rest = expansion.times(rest, other)
    root = rational(-factor[1].coefficient / factor[0].coefficient)
    text = (
        "A rational root is a factor of the constant term over a factor of the leading "
        f"coefficient. Of these, {inline(root)} makes the left side zero, so "
        f"{inline(written(factor))} is a factor. Divide by it."
    )
    left = product(UNIT, [(factor, 1), (rest, 1)], unknown)
    return Rewrite(line.with_children([left, tree.ZERO]), text)


@rule("Can you write the left side as a product?", "factoring")
def factor_fully(line: Node, unknown: Node) -> Rewrite | None:
    """x³ - 8 = 0 → (x - 2)(x² + 2x + 4) = 0"""
    terms = descending(gap(line), unknown)
    number, factors = expansion.factorise(terms)
    left = product(number, factors, unknown)
    count = sum(power for factor, power in factors if expansion.kernels(factor, unknown))
    if count + len(expansion.kernels([number], unknown)) < 2 or left == line.children()[0]:
        return None
    text = "Factor the left side."
    if len(terms) == 2 and all(p == 3 for term in terms for _, p in term.factors):
        kind = "sum" if terms[0].coefficient * terms[1].coefficient > 0 else "difference"
        text = f"Factor the {kind} of two cubes."
    return Rewrite(line.with_children([left, tree.ZERO]), text)


def factors_with(side: Node, unknown: Node) -> list[Node]:
    """The factors of a product that hold the unknown, without their whole powers."""
    match side:
        case tree.Negative(operand):
            return factors_with(operand, unknown)
        case tree.Product(factors):
            return [part for factor in factors for part in factors_with(factor, unknown)]
        case tree.Power(base, exponent) if (tree.as_integer(exponent) or 0) > 0:
            return factors_with(base, unknown)
    return [side] if has(side, unknown) else []


@rule("When is a product equal to zero?", "zero product property")
def zero_product(line: Node, unknown: Node) -> Rewrite:
    """(x - 2)(x - 3) = 0 → x - 2 = 0 or x - 3 = 0"""
    bases = dict.fromkeys(factors_with(line.children()[0], unknown))
    result = tree.any_of(*(tree.Relation(base, tree.ZERO) for base in bases))
    return Rewrite(result, "A product is zero only when one of its factors is zero.")


@rule("Which part, if it were one letter, would make this a familiar equation?", "substitution")
def substitute_letter(line: Node, letter: Node, part: Node, terms: Terms) -> Rewrite:
    """x⁴ - 5x² + 4 = 0 → u² - 5u + 4 = 0"""
    result = tree.Relation(written(descending(terms, letter)), tree.ZERO)
    moved = "" if line.children()[1] == tree.ZERO else ", and bring every term to one side"
    return Rewrite(result, f"Let {inline(tree.Relation(letter, part))}{moved}.")


@rule("What did the new letter stand for?", "substitution")
def substitute_back(line: Node, letter: Node, part: Node) -> Rewrite:
    """u = 1 or u = 4 → x² = 1 or x² = 4"""
    cases = [case for option in tree.options_of(line) for case in tree.each_sign(option)]
    result = tree.substitute(tree.any_of(*cases), letter, part)
    return Rewrite(result, f"Put {inline(part)} back in place of {inline(letter)}.")
