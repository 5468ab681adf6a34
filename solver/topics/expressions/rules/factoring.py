"""Rules that factor one sum of terms."""

import math
from fractions import Fraction
from itertools import combinations

from solver.maths.rule import Rewrite, rule
from solver.maths.terms import Term, as_terms, rational, split_root, total
from solver.notation import tree
from solver.notation.printer import inline, latex
from solver.notation.tree import Node
from solver.topics.expressions.polynomials import (
    UNIT,
    Factored,
    collected,
    common_term,
    descending,
    expanded,
    factorised,
    letters_of,
    times,
)
from solver.topics.expressions.rules.arithmetic import worked_out


def _terms(node: Node, count: int | None = None) -> list[Term]:
    terms = as_terms(node.terms) if isinstance(node, tree.Sum) else None
    fits = terms and count in (None, len(terms)) and all(term.coefficient for term in terms)
    return terms if terms and fits else []


def _root(term: Term, index: int) -> Term | None:
    size = abs(term.coefficient)
    (top, top_left), (bottom, bottom_left) = (split_root(n, index) for n in size.as_integer_ratio())
    if top_left != 1 or bottom_left != 1 or any(power % index for _, power in term.factors):
        return None
    factors = tuple((base, power // index) for base, power in term.factors)
    root = Term(Fraction(top, bottom), factors, term.decimal)
    return root if term.coefficient > 0 else -root if index % 2 else None


def _taken_out(common: Term, terms: list[Term]) -> Node:
    return Factored(common, ((total([term * common**-1 for term in terms]), 1),)).node()


def _signed_common(terms: list[Term]) -> Term:
    return common_term(terms) if terms[0].coefficient > 0 else -common_term(terms)


@rule("Put the highest power first.")
def standard_order(node: Node) -> Rewrite | None:
    """6 + x² - 5x → x² - 5x + 6"""
    terms = _terms(node)
    ordered = descending(terms)
    if len(terms) == 3 and terms not in (ordered, ordered[::-1]) and _is_quadratic(ordered):
        return Rewrite(total(ordered), "Write the terms in descending order.")
    return None


@rule("What divides every term?", "common factors")
def common_factor(node: Node) -> Rewrite | None:
    """6x² + 9x → 3x(2x + 3)"""
    if not (terms := _terms(node)):
        return None
    common = _signed_common(terms)
    if common.coefficient.denominator > 1:
        common = Term(Fraction(1 if common.coefficient > 0 else -1), common.factors)
    if common == UNIT:
        return None
    verb = f"Take out the common factor {inline(common.node())}"
    return worked_out(verb, node, _taken_out(common, terms))


@rule("Take out a fraction that leaves whole numbers.", "common factors")
def fractional_factor(node: Node) -> Rewrite | None:
    """x/2 + 3/2 → (1/2)(x + 3)"""
    if (terms := _terms(node)) and (common := common_term(terms)).coefficient.denominator > 1:
        verb = f"Take out {inline(common.node())} to leave whole numbers"
        return worked_out(verb, node, _taken_out(common, terms))
    return None


@rule("Are both terms perfect squares?", "difference of squares")
def difference_of_squares(node: Node) -> Rewrite | None:
    """x² - 9 → (x - 3)(x + 3)"""
    if (terms := _terms(node, 2)) and (a := _root(terms[0], 2)) and (b := _root(-terms[1], 2)):
        text = f"Use the difference of squares, $A^2 - B^2 = (A - B)(A + B)$, {naming(a, b)}."
        return Rewrite(tree.Product((total([a, -b]), total([a, b]))), text)
    return None


@rule("Are both terms perfect cubes?", "sum and difference of cubes")
def two_cubes(node: Node) -> Rewrite | None:
    """x³ - 8 → (x - 2)(x² + 2x + 4)"""
    if (terms := _terms(node, 2)) and (a := _root(terms[0], 3)) and (b := _root(terms[1], 3)):
        pattern = (
            f"sum of cubes, $A^3 + B^3 = (A + B)(A^2 - AB + B^2)$, {naming(a, b)}"
            if b.coefficient > 0
            else f"difference of cubes, $A^3 - B^3 = (A - B)(A^2 + AB + B^2)$, {naming(a, -b)}"
        )
        result = tree.Product((total([a, b]), total([a * a, -a * b, b * b])))
        return Rewrite(result, f"Use the {pattern}.")
    return None


def naming(a: Term, b: Term) -> str:
    return f"with $A = {latex(a.node())}$ and $B = {latex(b.node())}$"


def _square_root(terms: list[Term]) -> tuple[Term, Term] | None:
    if (a := _root(terms[0], 2)) and (b := _root(terms[2], 2)):
        return next(((a, c) for c in (b, -b) if a * c + a * c == terms[1]), None)
    return None


@rule("The first and last terms are squares. What is twice their product?", "perfect squares")
def perfect_square(node: Node) -> Rewrite | None:
    """x² - 6x + 9 → (x - 3)²"""
    if not (terms := _terms(node, 3)) or not (roots := _square_root(terms)):
        return None
    a, b = roots
    sign, size = ("+", b) if b.coefficient > 0 else ("-", -b)
    pattern = f"$A^2 {sign} 2AB + B^2 = (A {sign} B)^2$"
    text = f"This is a perfect square, {pattern}, {naming(a, size)}."
    return Rewrite(tree.Power(total([a, b]), tree.TWO), text)


def _is_quadratic(terms: list[Term]) -> bool:
    return (terms[0] * terms[2]).factors == (terms[1] * terms[1]).factors


def _pair(terms: list[Term]) -> tuple[int, int] | None:
    """Two whole numbers whose product is ac and whose sum is b."""
    if not terms or not _is_quadratic(terms) or any(t.coefficient.denominator > 1 for t in terms):
        return None
    a, b, c = (int(term.coefficient) for term in terms)
    gap = math.isqrt(max(b * b - 4 * a * c, 0))
    return ((b - gap) // 2, (b + gap) // 2) if gap * gap == b * b - 4 * a * c else None


def _found(p: int, q: int) -> str:
    return f"The two numbers with product ${p * q}$ and sum ${p + q}$ are ${p}$ and ${q}$"


@rule("Which two numbers multiply to the last term and add to the middle one?", "trinomials")
def product_and_sum(node: Node) -> Rewrite | None:
    """x² + 5x + 6 → (x + 2)(x + 3)"""
    terms = _terms(node, 3)
    if not (pair := _pair(terms)) or terms[0].coefficient != 1:
        return None
    first, last = _root(terms[0], 2), _root(Term(Fraction(1), terms[2].factors), 2)
    if not first or not last:
        return None
    brackets = (total([first, Term(Fraction(number)) * last]) for number in pair)
    return Rewrite(tree.multiply(*brackets), f"{_found(*pair)}.")


@rule("Multiply the first and last coefficients. Which pair of factors helps?", "trinomials")
def split_middle_term(node: Node) -> Rewrite | None:
    """2x² + 7x + 3 → 2x² + x + 6x + 3"""
    terms = _terms(node, 3)
    if not (pair := _pair(terms)):
        return None
    middle = [Term(Fraction(number), terms[1].factors) for number in pair]
    ac = latex(tree.Product((rational(terms[0].coefficient), rational(terms[2].coefficient))))
    text = f"Here $ac = {ac}$. {_found(*pair)}, so split the middle term with them."
    return Rewrite(total([terms[0], *middle, terms[2]]), text)


@rule("Pair the terms, and take a common factor out of each pair.", "factoring by grouping")
def group_terms(node: Node) -> Rewrite | None:
    """x³ + 2x² + 3x + 6 → x²(x + 2) + 3(x + 2)"""
    terms = _terms(node, 4)
    for order in ((0, 1, 2, 3), (0, 1, 3, 2), (0, 2, 1, 3), (0, 2, 3, 1)) if terms else ():
        pairs = [[terms[index] for index in half] for half in (order[:2], order[2:])]
        groups = [Factored.of(_taken_out(_signed_common(pair), pair)) for pair in pairs]
        if groups[0].brackets == groups[1].brackets and len(collected(pairs[0])) == 2:
            text = "Group the terms in pairs, and take the common factor out of each pair."
            return Rewrite(tree.add(*(group.node() for group in groups)), text)
    return None


@rule("Do three of the terms make a perfect square?", "perfect squares")
def group_a_square(node: Node) -> Rewrite | None:
    """x² + 2x + 1 - y² → (x + 1)² - y²"""
    terms = _terms(node, 4)
    for three in combinations(terms, 3) if len(set(terms)) == 4 else ():
        (other,) = (term for term in terms if term not in three)
        sign = UNIT if other.coefficient < 0 else -UNIT
        roots = _square_root(descending([sign * term for term in three]))
        if roots and _root(-sign * other, 2):
            square = tree.Power(total(list(roots)), tree.TWO)
            parts = (square, other.node()) if sign == UNIT else (other.node(), tree.negate(square))
            return Rewrite(tree.Sum(parts), "Three of the terms make a perfect square.")
    return None


@rule("Try small values of the letter. Does one make it zero?", "factor theorem")
def factor_theorem(node: Node) -> Rewrite | None:
    """x³ - 7x + 6 → (x - 1)(x² + x - 6)"""
    terms = _terms(node)
    letters = letters_of(terms)
    if len(letters) != 1 or max(term.degree(letters[0]) for term in terms) < 3:
        return None
    whole = factorised(node)
    linear = [
        parts
        for bracket, _ in whole.brackets
        if (parts := _terms(bracket, 2)) and parts[0].degree(letters[0]) == 1
    ]
    if not linear:
        return None
    parts = min(linear, key=lambda pair: (pair[0].coefficient, abs(pair[1].coefficient)))
    factor, zero = total(parts), rational(-parts[1].coefficient / parts[0].coefficient)
    rest = expanded(whole.without(Factored.of(factor)).node()) or []
    text = (
        f"The polynomial is 0 at ${latex(tree.Relation(letters[0], zero))}$, so {inline(factor)} "
        "is a factor, by the factor theorem. Divide by it."
    )
    return Rewrite(tree.Product((factor, total(descending(rest)))), text)


@rule("Add and subtract a term that makes a perfect square.", "difference of squares")
def complete_a_square(node: Node) -> Rewrite | None:
    """x⁴ + x² + 1 → (x² + 1)² - x²"""
    terms = descending(_terms(node))
    if len(terms) in (2, 3) and (a := _root(terms[0], 2)) and (b := _root(terms[-1], 2)):
        for pair in ([a, b], [a, -b]):
            extra = collected([*times(pair, pair), *(-term for term in terms)])
            if len(extra) == 1 and _root(extra[0], 2):
                result = tree.Sum((tree.Power(total(pair), tree.TWO), (-extra[0]).node()))
                text = f"Add and subtract {inline(extra[0].node())} to make a perfect square."
                return Rewrite(result, text)
    return None


@rule("Tidy it up first.", "like terms")
def expand_and_collect(node: Node) -> Rewrite | None:
    """2(x + 3) - x → x + 6"""
    written, terms = as_terms(tree.terms_of(node)), expanded(node)
    if terms is None or (written and len(written) == len(terms)):
        return None
    verb = "Collect like terms" if written else "Remove the brackets and collect like terms"
    return worked_out(verb, node, total(descending(terms)))


@rule("Try a common factor, and then each pattern that you know.", "prime polynomials")
def does_not_factor(node: Node) -> Rewrite | None:
    """x² + 1 → x² + 1"""
    text = "No common factor or pattern applies: with whole numbers, it does not factor further."
    return Rewrite(node, text)
