"""Dividing polynomials, completing the square, and partial fractions."""

from collections.abc import Iterator
from fractions import Fraction

import sympy

from solver.maths.rule import Rewrite, rule
from solver.maths.terms import Term, rational, total
from solver.notation import tree
from solver.notation.printer import inline, latex
from solver.notation.tree import Node
from solver.topics.expressions.polynomials import (
    UNIT,
    Factored,
    collected,
    descending,
    expanded,
    factorised,
    letters_of,
    times,
)
from solver.topics.expressions.rules.exponents import scaled

_DIVISION = "dividing polynomials"


def _divided(node: Node) -> tuple[list[Term], list[Term], list[Term]] | None:
    """The quotient so far, what is left and the divisor, of a line such as x + (2x + 1)/(x - 1)."""
    *done, last = tree.terms_of(node)
    sign = -UNIT if isinstance(last, tree.Negative) else UNIT
    last = last if sign == UNIT else tree.negate(last)
    if not isinstance(last, tree.Quotient):
        return None
    quotient, left, divisor = map(expanded, (tree.add(*done), *last.children()))
    if quotient is None or left is None or not divisor or len(divisor) < 2:
        return None
    return quotient, descending(times(left, [sign])), descending(divisor)


def _with_remainder(quotient: list[Term], left: list[Term], divisor: list[Term]) -> Node:
    terms = [term.node() for term in quotient if term.coefficient]
    if len(left) == 1 and left[0].coefficient < 0:
        terms.append(tree.Negative(tree.Quotient((-left[0]).node(), total(divisor))))
    elif left:
        terms.append(tree.Quotient(total(left), total(divisor)))
    return tree.add(*terms)


@rule("Divide the leading terms, multiply back, and subtract.", _DIVISION)
def long_division(node: Node) -> Rewrite | None:
    """(x² + 3x + 1)/(x + 1) → x + (2x + 1)/(x + 1)"""
    if not (parts := _divided(node)) or not parts[1]:
        return None
    quotient, left, divisor = parts
    term = left[0] * divisor[0] ** -1
    if any(power < 0 for _, power in term.factors):
        return None
    product = times(divisor, [term])
    rest = descending(collected([*left, *(-each for each in product)]))
    leading = tree.Quotient(left[0].node(), divisor[0].node())
    text = (
        f"Divide the leading terms: ${latex(leading)} = {latex(term.node())}$. Multiply the "
        f"divisor by this to get {inline(total(product))}, and subtract to leave "
        f"{inline(total(rest))}."
    )
    return Rewrite(_with_remainder([*quotient, term], rest, divisor), text)


def _coefficients(terms: list[Term], letter: Node, degree: int) -> list[Fraction]:
    known = {term.degree(letter): term.coefficient for term in terms}
    return [known.get(power, Fraction(0)) for power in range(degree, -1, -1)]


def _row(numbers: list[Fraction]) -> str:
    return f"${latex(tree.Listing(tuple(map(rational, numbers))))}$"


@rule("Bring down the first coefficient, then multiply and add along the row.", _DIVISION)
def synthetic_division(node: Node) -> Rewrite | None:
    """(x² + 3x + 1)/(x + 1) → x + 2 - 1/(x + 1)"""
    if not (parts := _divided(node)) or len(letters := letters_of(parts[1] + parts[2])) != 1:
        return None
    (_, left, divisor), (x,) = parts, letters
    if not left or divisor[0] != Term(Fraction(1), ((x, 1),)) or not left[0].degree(x):
        return None
    zero, above = -divisor[1].coefficient, _coefficients(left, x, left[0].degree(x))
    below = above[:1]
    for number in above[1:]:
        below.append(below[-1] * zero + number)
    quotient = [Term(n) * divisor[0] ** k for k, n in enumerate(reversed(below[:-1]))][::-1]
    text = (
        f"Write the coefficients {_row(above)}. Bring down the first, then multiply by "
        f"{inline(rational(zero))} and add along the row to get {_row(below)}. The last number "
        "is the remainder, and the others are the coefficients of the quotient."
    )
    return Rewrite(_with_remainder(quotient, collected([Term(below[-1])]), divisor), text)


@rule("What is left when the division can go no further?", _DIVISION)
def read_the_remainder(node: Node) -> Rewrite | None:
    """x + 2 - 1/(x + 1) → -1"""
    if parts := _divided(node):
        return Rewrite(total(parts[1]), "The remainder is what is left over the divisor.")
    return None if expanded(node) is None else Rewrite(tree.ZERO, "Nothing is left over.")


@rule("Which part of the result is the quotient?", _DIVISION)
def read_the_quotient(node: Node) -> Rewrite | None:
    """x + 2 - 1/(x + 1) → x + 2"""
    if parts := _divided(node):
        return Rewrite(total(parts[0]), "The quotient is the part without the remainder.")
    return None


def square_completed(node: Node) -> Iterator[Rewrite]:
    """2x² + 12x + 5 → 2(x² + 6x) + 5 → 2(x² + 6x + 9) + 5 - 18 → 2(x + 3)² - 13"""
    terms = descending(expanded(node) or [])
    letters = letters_of(terms)
    if len(letters) != 1 or terms[0].degree(letters[0]) != 2:
        return
    a, b, c = _coefficients(terms, letters[0], 2)
    x, half = Term(Fraction(1), ((letters[0], 1),)), b / a / 2
    if not half:
        return

    def line(inside: Node, *numbers: Fraction) -> Node:
        return tree.add(scaled(Term(a), [inside]), *(rational(n) for n in numbers if n))

    start = [x**2, Term(2 * half) * x]
    if a != 1:
        yield Rewrite(line(total(start), c), f"Take {inline(rational(a))} out of the first terms.")
    text = (
        f"Half of {inline(rational(2 * half))} is {inline(rational(half))}. Add its square inside "
        "the bracket, and take the same amount away outside."
    )
    yield Rewrite(line(total([*start, Term(half**2)]), c, -a * half**2), text)
    square = tree.Power(total([x, Term(half)]), tree.TWO)
    yield Rewrite(line(square, c - a * half**2), "Write the bracket as a square.")


@rule("Halve the coefficient of the middle term, and square it.", "completing the square")
def complete_the_square(node: Node, done: Rewrite) -> Rewrite | None:
    """One line of `square_completed`."""
    return done


@rule("Give each factor of the denominator a fraction of its own.", "partial fractions")
def partial_fractions(node: Node) -> Rewrite | None:
    """2/((x - 1)(x + 1)) → 1/(x - 1) - 1/(x + 1)"""
    if not (parts := _divided(node)) or len(letters := letters_of(parts[1] + parts[2])) != 1:
        return None
    (quotient, top, bottom), (letter,) = parts, letters
    x, size = Term(Fraction(1), ((letter, 1),)), bottom[0].degree(letter)
    whole = factorised(total(bottom))
    primes = [*([(letter, n)] if (n := whole.outside.degree(letter)) else []), *whole.brackets]
    pieces = [
        (Factored.of(prime) ** power, range(descending(expanded(prime) or [])[0].degree(letter)))
        for prime, most in primes
        for power in range(1, most + 1)
    ]
    if len(pieces) < 2 or size > len(_UNKNOWNS):
        return None
    columns = [
        _coefficients(times(expanded(whole.without(below).node()) or [], [x**k]), letter, size - 1)
        for below, powers in pieces
        for k in reversed(powers)
    ]
    matrix, wanted = sympy.Matrix(columns).T, sympy.Matrix(_coefficients(top, letter, size - 1))
    values = [Fraction(int(value.p), int(value.q)) for value in matrix.LUsolve(wanted)]
    names, numbers = iter(_UNKNOWNS), iter(values)
    shapes, results = [], [term.node() for term in quotient]
    for below, powers in pieces:
        unknown = (Term(Fraction(1), ((next(names), 1),)) * x**k for k in reversed(powers))
        shapes.append(tree.Quotient(total(list(unknown)), below.node()))
        if above := collected(Term(next(numbers)) * x**k for k in reversed(powers)):
            results.append(_whole_fraction(above, below))
    found = tuple(map(tree.Relation, _UNKNOWNS, map(rational, values)))
    text = (
        f"The denominator is {inline(whole.node())}, so write the fraction as "
        f"{inline(tree.add(*shapes))}. Multiply through by the denominator, and match the "
        f"coefficients of each power to get {inline(tree.Listing(found))}."
    )
    return Rewrite(tree.add(*results), text)


_UNKNOWNS = tuple(map(tree.Symbol, "ABCDEFGH"))


def _whole_fraction(above: list[Term], below: Factored) -> Node:
    """With no fraction in its numerator, and its sign in front."""
    common = factorised(total(above)).outside.coefficient
    scale = Term(Fraction(common.denominator))
    top = times(above, [scale if common > 0 else -scale])
    fraction = tree.Quotient(total(top), (Factored(scale) * below).node())
    return fraction if common > 0 else tree.Negative(fraction)


@rule("For which value is the divisor zero?", "remainder theorem")
def remainder_theorem(node: Node) -> Rewrite | None:
    """(x² + 1)/(x - 2) → 2² + 1"""
    if not (parts := _divided(node)) or len(letters := letters_of(parts[1] + parts[2])) != 1:
        return None
    (_, top, divisor), (x,) = parts, letters
    if divisor[0].degree(x) != 1:
        return None
    zero = rational(-divisor[1].coefficient / divisor[0].coefficient)
    text = (
        f"The divisor is 0 at ${latex(tree.Relation(x, zero))}$. By the remainder theorem, the "
        "remainder is the value of the polynomial there."
    )
    return Rewrite(tree.substitute(total(top), x, zero), text)
