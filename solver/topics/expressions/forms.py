"""Whether an answer is finished: the right value in the wrong form is not an answer.

This shares its idea of a term with the rules, so it says nothing about an answer's value.
"""

import math
from collections.abc import Callable

from sympy import isprime

from solver.maths import numeric
from solver.maths.terms import as_rational, as_term, as_terms, decimal_places
from solver.notation import tree
from solver.notation.tree import Node
from solver.topics.expressions.polynomials import (
    UNIT,
    Factored,
    common_term,
    expanded,
    factorised,
    held,
    letters_of,
)
from solver.topics.expressions.problems import Express, Form
from solver.topics.expressions.rules.exponents import split_factors
from solver.topics.expressions.rules.logarithms import as_log, rational_value
from solver.topics.expressions.rules.numbers import scientific_parts
from solver.topics.expressions.rules.radicals import perfect_part
from solver.topics.expressions.rules.trigonometry import degrees_in


def in_form(problem: Express, answer: Node, *, strictly: bool = False) -> bool:
    """Unless `strictly`, a short factored answer such as 2(x + 1) counts as simplified."""
    if answer == tree.UNDEFINED:
        return True
    if isinstance(answer, tree.Relation) and problem.rounding:
        answer = answer.right
    if isinstance(answer, tree.Relation):
        return answer.sign == "≈" and _is_simplest(answer.left)
    question = problem.with_values
    if problem.rounding and problem.form not in (Form.SCIENTIFIC, Form.PERCENT, Form.DEGREES):
        return _is_decimal(answer)
    match problem.form:
        case Form.SIMPLEST:
            if any(isinstance(part, tree.Function) for part in tree.walk(question)):
                answer = tree.transform(answer, _side_of_a_triangle)
            shorter = not strictly and _size(answer) < _size(question) and _is_factored(answer)
            return _is_simplest(answer) or (shorter and _has_brackets(answer) and _is_tidy(answer))
        case Form.DIVIDED:
            return _is_divided(answer, question)
        case Form.SCIENTIFIC if _never_ends(question) and not problem.rounding:
            return _is_decimal(answer)
        case Form.RADICAL if not tree.has_letters(answer):
            return _is_simplest(answer)
    return _FORMS[problem.form](answer)


def _side_of_a_triangle(node: Node) -> Node:
    """cos(tan⁻¹ x) is left as 1/√(1 + x²), with the root in the denominator."""
    is_side = isinstance(node, tree.Root) and isinstance(node.radicand, tree.Sum)
    return tree.Opaque(node) if is_side and tree.has_letters(node) else node


def _size(node: Node) -> int:
    return sum(1 for _ in tree.walk(node))


def _unsigned(node: Node) -> Node:
    return node.operand if isinstance(node, tree.Negative) else node


def _never_ends(node: Node) -> bool:
    try:
        value = numeric.exact(node, {})
    except numeric.NoValue:
        return True
    return not value or decimal_places(value) is None


def _is_decimal(node: Node) -> bool:
    return isinstance(_unsigned(node), tree.Number | tree.Recurring)


def _is_fraction(node: Node) -> bool:
    """A whole number, or a fraction in lowest terms."""
    match _unsigned(node):
        case tree.Quotient(top, bottom, inline=False):
            above, below = tree.as_integer(top), tree.as_integer(bottom) or 0
            return above is not None and below > 1 and math.gcd(above, below) == 1
    return tree.as_integer(node) is not None


def _is_mixed(node: Node) -> bool:
    match _unsigned(node):
        case tree.Mixed(_, top, bottom):
            return top < bottom and math.gcd(top, bottom) == 1
    return _is_fraction(node) and (-1 < (value := as_rational(node) or 0) < 1 or not value % 1)


def _is_plain_number(node: Node) -> bool:
    return _is_decimal(node) or _is_fraction(node) or _is_mixed(node)


def _is_scientific(node: Node) -> bool:
    parts = scientific_parts(node)
    has_power = any(isinstance(part, tree.Power) for part in tree.walk(node))
    return bool(parts and has_power and 1 <= abs(parts[0]) < 10)


def _is_simplest(node: Node) -> bool:
    if _is_plain_number(node) or _is_scientific(node):
        return True
    if not tree.has_letters(node) and rational_value(node) is not None:
        return False
    terms = tree.terms_of(node)
    if len(terms) > 1 and not as_terms(tree.terms_of(held(node))):
        return False
    return _is_tidy(node) and (_has_denominator(node) or not _has_brackets(node))


def _has_denominator(node: Node) -> bool:
    return any(isinstance(part, tree.Quotient) for part in tree.walk(held(node)))


def _has_brackets(node: Node) -> bool:
    parts = (part for term in tree.terms_of(held(node)) for part in tree.walk(term))
    return any(isinstance(part, tree.Sum) for part in parts)


def _is_tidy(node: Node) -> bool:
    """Nothing in it is waiting to be worked out, collected or cancelled."""
    if _is_plain_number(node):
        return True
    match node:
        case tree.Sum(parts):
            kinds = [term.factors for part in parts if (term := as_term(held(part)))]
            fine = len(set(kinds)) == len(kinds) and tree.ZERO not in parts
            fine &= not any(isinstance(_unsigned(part), tree.Sum) for part in parts)
        case tree.Negative(operand):
            fine = not isinstance(operand, tree.Negative)
        case tree.Product(factors):
            fine = _are_distinct_factors(factors)
        case tree.Quotient(top, bottom, inline):
            fine = not inline and _is_reduced(top, bottom)
        case tree.Power(base, exponent):
            power = as_rational(exponent)
            compound = isinstance(base, tree.Product | tree.Power | tree.Quotient | tree.Root)
            whole_power_of_number = tree.as_integer(exponent) is not None and (
                as_rational(base) is not None or base == tree.IMAGINARY
            )
            fine = power is None or not (power in (0, 1) or compound or whole_power_of_number)
            fine &= power is None or power > 0 or not tree.has_letters(base)
        case tree.Root(radicand, index):
            out = perfect_part(radicand, index)
            fine = not isinstance(_unsigned(radicand), tree.Quotient)
            fine &= tree.IMAGINARY not in tree.walk(radicand)
            fine &= (as_rational(radicand) or 1) > 0 and (not out or out[0] == Factored(UNIT))
        case tree.Function(name, angle) if name in tree.TRIGONOMETRIC:
            fine = (size := degrees_in(angle)) is None or bool(size % 15)
            fine &= not (isinstance(angle, tree.Function) and angle.name.startswith("arc"))
        case tree.Function() | tree.Log():
            return rational_value(node) is None
        case tree.Absolute() | tree.Factorial():
            fine = tree.has_letters(node)
        case _:
            fine = isinstance(node, tree.Symbol | tree.Constant | tree.Degrees | tree.Opaque)
    return fine and all(map(_is_tidy, node.children()))


def _are_distinct_factors(factors: tuple[Node, ...]) -> bool:
    def kind(factor: Node) -> object:
        if as_rational(factor) is not None:
            return "number"
        if isinstance(factor, tree.Root):
            return factor.index
        return factor.base if isinstance(factor, tree.Power) else factor

    nested = any(isinstance(f, tree.Product | tree.Negative) or f == tree.ONE for f in factors)
    fractions = any(isinstance(f, tree.Quotient) and tree.has_letters(f) for f in factors)
    return not nested and not fractions and len(set(map(kind, factors))) == len(factors)


def _is_reduced(top: Node, bottom: Node) -> bool:
    if bottom in (tree.ONE, tree.ZERO) or _has_denominator(top) or _has_denominator(bottom):
        return False
    below = [f for term in tree.terms_of(bottom) for f in split_factors(term)[1]]
    irrational = [f for f in below if isinstance(f, tree.Root) or f == tree.IMAGINARY]
    if irrational and len(tree.terms_of(bottom)) < 3:
        return False
    sides = held(tree.Quotient(top, bottom)).children()
    if not all(map(expanded, sides)):
        return False
    common = Factored.common(*map(factorised, sides))
    return not common.brackets and not common.outside.factors and common.outside.coefficient <= 1


def _is_expanded(node: Node) -> bool:
    arguments = (log[1] for part in tree.walk(node) if (log := as_log(part)))
    if any(isinstance(a, tree.Product | tree.Quotient | tree.Power | tree.Root) for a in arguments):
        return False
    return _is_tidy(node) and not _has_brackets(node)


def _brackets(node: Node) -> list[Node] | None:
    """The sums that it is a product of, if each is multiplied out and collected."""
    found = [bracket for bracket, _ in Factored.of(held(node)).brackets]
    for bracket in found:
        terms = as_terms(tree.terms_of(bracket))
        if not terms or len(terms) != len(expanded(bracket) or []):
            return None
    return found


def _is_factored(node: Node) -> bool:
    def is_prime(bracket: Node) -> bool:
        factors = factorised(bracket)
        outside = factors.outside
        plain = not outside.factors and outside.coefficient.numerator in (1, -1)
        is_whole = outside.coefficient.denominator == 1
        return (
            [n for _, n in factors.brackets] == [1]
            and not outside.factors
            and (plain or not is_whole)
        )

    return (found := _brackets(node)) is not None and all(map(is_prime, found))


def _has_no_common_factor(node: Node) -> bool:
    if (found := _brackets(node)) is None:
        return False
    shared = (common_term(expanded(bracket) or []) for bracket in found)
    return all(not term.factors and term.coefficient.numerator == 1 for term in shared)


def _is_completed_square(node: Node) -> bool:
    lettered = [term for term in tree.terms_of(node) if tree.has_letters(term)]
    match [split_factors(term)[1] for term in lettered]:
        case [[tree.Power(base, tree.TWO)]]:
            return len(tree.terms_of(node)) <= 2 and _is_tidy(base)
    return False


def _fractions(node: Node) -> list[tuple[int, int, Node]] | None:
    """For each term with a sum below the line: the degree above, the degree below, and that sum."""
    found = []
    for term in map(_unsigned, tree.terms_of(node)):
        if isinstance(term, tree.Quotient) and tree.has_letters(term.denominator):
            top, bottom = map(expanded, term.children())
            if not top or not bottom:
                return None
            letter = letters_of(bottom)[0] if letters_of(bottom) else tree.ONE
            degrees = (max(each.degree(letter) for each in side) for side in (top, bottom))
            found.append((next(degrees), next(degrees), term.denominator))
        elif not as_term(term):
            return None
    return found


def _is_divided(node: Node, question: Node) -> bool:
    if len(expanded(question.children()[1]) or []) == 1:
        return _is_expanded(node)
    found = _fractions(node)
    return found is not None and len(found) < 2 and all(top < bottom for top, bottom, _ in found)


def _is_partial_fractions(node: Node) -> bool:
    def is_partial(top: int, bottom: int, denominator: Node) -> bool:
        factors = factorised(denominator)
        powers = [power for _, power in (*factors.outside.factors, *factors.brackets)]
        return len(powers) == 1 and top < bottom // powers[0]

    return (found := _fractions(node)) is not None and all(is_partial(*each) for each in found)


def _is_one_logarithm(node: Node) -> bool:
    logs = [part for part in tree.walk(node) if as_log(part)]
    return logs == [node] or (not logs and _is_simplest(node))


def _is_power(node: Node) -> bool:
    if any(isinstance(part, tree.Root) for part in tree.walk(node)):
        return False
    match node:
        case tree.Power(base, exponent) if not isinstance(base, tree.Power):
            return _is_tidy(exponent) and _is_tidy(base)
    return _is_simplest(node)


def _is_radical(node: Node) -> bool:
    exponents = (part.exponent for part in tree.walk(node) if isinstance(part, tree.Power))
    return all(tree.as_integer(exponent) is not None for exponent in exponents)


def _is_primes(node: Node) -> bool:
    bases = (f.base if isinstance(f, tree.Power) else f for f in tree.factors_of(node))
    return all(isprime(tree.as_integer(base) or 0) for base in bases)


def _number_with(sign: type[Node]) -> Callable[[Node], bool]:
    return lambda node: (
        isinstance(size := _unsigned(node), sign) and (_is_plain_number(size.children()[0]))
    )


_FORMS: dict[Form, Callable[[Node], bool]] = {
    Form.EXPANDED: _is_expanded,
    Form.FACTORED: _is_factored,
    Form.COMMON_FACTOR: _has_no_common_factor,
    Form.COMPLETED_SQUARE: _is_completed_square,
    Form.QUOTIENT: _is_expanded,
    Form.REMAINDER: _is_expanded,
    Form.PARTIAL_FRACTIONS: _is_partial_fractions,
    Form.ONE_LOGARITHM: _is_one_logarithm,
    Form.POWER: _is_power,
    Form.RADICAL: _is_radical,
    Form.DECIMAL: _is_decimal,
    Form.FRACTION: lambda node: (
        _is_fraction(node) or (not as_rational(node) and _is_simplest(node))
    ),
    Form.MIXED: _is_mixed,
    Form.PERCENT: _number_with(tree.Percent),
    Form.SCIENTIFIC: _is_scientific,
    Form.PRIMES: _is_primes,
    Form.DIVISORS: lambda node: isinstance(node, tree.Listing | tree.Set),
    Form.DEGREES: _number_with(tree.Degrees),
    Form.RADIANS: lambda node: tree.Degrees not in map(type, tree.walk(node)) and _is_tidy(node),
}
