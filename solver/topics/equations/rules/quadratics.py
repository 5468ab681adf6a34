"""Rules for quadratic equations."""

import math
from dataclasses import dataclass
from fractions import Fraction

from solver.maths.rule import Rewrite, rule
from solver.maths.terms import Term, as_rational, rational, square_root, total
from solver.notation import tree
from solver.notation.printer import inline, latex
from solver.notation.tree import Node
from solver.topics.equations import expansion
from solver.topics.equations.problems import NATURES
from solver.topics.equations.values import sign


@dataclass(frozen=True)
class Quadratic:
    """ax² + bx + c, with whole coefficients and a > 0."""

    unknown: Node
    a: int
    b: int
    c: int

    @property
    def discriminant(self) -> int:
        return self.b**2 - 4 * self.a * self.c

    def rational_roots(self) -> list[Fraction]:
        root = square_root(Fraction(self.discriminant))
        if root.factors:
            return []
        return [(-self.b + way * root.coefficient) / (2 * self.a) for way in (-1, 1)]


def polynomial(unknown: Node, *coefficients: Fraction | int) -> Node:
    """From the highest power down."""
    powers = range(len(coefficients) - 1, -1, -1)
    return total(
        [
            Term(Fraction(coefficient), ((unknown, power),) if power else ())
            for coefficient, power in zip(coefficients, powers, strict=True)
        ]
    )


def plus_or_minus(centre: Term, spread: Term) -> Node:
    """centre ± spread, over one denominator when it is real."""
    common = math.lcm(centre.coefficient.denominator, spread.coefficient.denominator)
    if not centre.coefficient:
        return tree.PlusMinus(spread.node())
    if common == 1 or centre.factors or spread.degree(tree.IMAGINARY):
        return tree.add(centre.node(), tree.PlusMinus(spread.node()))
    scale = Term(Fraction(common))
    return tree.Quotient(plus_or_minus(centre * scale, spread * scale), tree.integer(common))


@rule("Put the highest power first.")
def standard_form(line: Node, quadratic: Quadratic) -> Rewrite | None:
    """6 - 5x + x² = 0 → x² - 5x + 6 = 0"""
    ordered = polynomial(quadratic.unknown, quadratic.a, quadratic.b, quadratic.c)
    result = tree.Relation(ordered, tree.ZERO)
    return None if result == line else Rewrite(result, "Write the highest power first.")


@rule("Can you write the left side as a product?", "factoring")
def factor_quadratic(line: Node, quadratic: Quadratic) -> Rewrite | None:
    """x² - 5x + 6 = 0 → (x - 2)(x - 3) = 0"""
    if not (roots := sorted(quadratic.rational_roots(), key=abs)):
        return None
    first, second = (polynomial(quadratic.unknown, r.denominator, -r.numerator) for r in roots)
    product = tree.Power(first, tree.TWO) if first == second else tree.Product((first, second))
    a, b, c = quadratic.a, quadratic.b, quadratic.c
    if c == 0:
        text = f"Take out the common factor {inline(quadratic.unknown)}."
    elif b == 0:
        text = "Factor the difference of two squares."
    elif first == second:
        text = "The left side is a perfect square."
    else:
        p, q = (-a * root for root in roots)
        text = f"Factor: ${p}$ and ${q}$ multiply to ${a * c}$ and add to ${b}$."
        if a != 1:
            split = polynomial(quadratic.unknown, p, 0), polynomial(quadratic.unknown, q, 0)
            text = (
                f"Factor: ${p}$ and ${q}$ multiply to ${a} \\cdot {latex(_shown(c))}$ and add to "
                f"${b}$, so split the middle term into {inline(tree.add(*split))} and group."
            )
    return Rewrite(tree.Relation(product, tree.ZERO), text)


@rule("Halve the middle coefficient, and square it.", "completing the square")
def complete_the_square(line: Node, middle: Fraction) -> Rewrite:
    """x² + 6x = 7 → x² + 6x + 9 = 7 + 9"""
    square = rational((middle / 2) ** 2)
    result = line.with_children(tree.add(*tree.terms_of(s), square) for s in line.children())
    text = (
        f"Half of {inline(rational(middle))} is {inline(rational(middle / 2))}. "
        f"Add its square, {inline(square)}, to both sides."
    )
    return Rewrite(result, text)


@rule("The left side is now a perfect square.", "completing the square")
def write_as_square(line: Node, unknown: Node, middle: Fraction) -> Rewrite:
    """x² + 6x + 9 = 7 + 9 → (x + 3)² = 16"""
    right = sum(as_rational(term) or 0 for term in tree.terms_of(line.children()[1]))
    square = tree.Power(polynomial(unknown, 1, middle / 2), tree.TWO)
    return Rewrite(tree.Relation(square, rational(right)), "Write the left side as a square.")


@rule("Undo the square, and remember both signs.", "square roots")
def square_root_both_sides(line: Node, base: Node, value: Fraction) -> Rewrite:
    """(x + 3)² = 16 → x + 3 = ±4"""
    if not value:
        return Rewrite(tree.Relation(base, tree.ZERO), "Only zero has a square of zero.")
    root, unsimplified = square_root(value).node(), tree.Root(line.children()[1])
    text = "Take the square root of both sides, with both signs"
    if value < 0:
        text = "No real number has a negative square, so the roots are complex"
    if root != unsimplified:
        text += f": ${latex(unsimplified)} = {latex(root)}$"
    return Rewrite(tree.Relation(base, tree.PlusMinus(root)), text + ".")


@rule("Can the square of a real number be negative?")
def negative_square(line: Node) -> Rewrite:
    """x² = -4 → no real solution"""
    return Rewrite(tree.NO_REAL_SOLUTION, "No real number has a negative square.")


@rule("Take the plus and the minus in turn.")
def split_signs(line: Node) -> Rewrite:
    """x + 3 = ±4 → x + 3 = -4 or x + 3 = 4"""
    return Rewrite(tree.any_of(*tree.each_sign(line)), "Take each sign in turn.")


@rule("Get the unknown on its own.", "inverse operations")
def isolate_unknown(line: Node, unknown: Node, centre: Term, spread: Term) -> Rewrite | None:
    """2x + 3 = ±√5 → x = (-3 ± √5)/2"""
    result = tree.Relation(unknown, plus_or_minus(centre, spread))
    return None if result == line else Rewrite(result, f"Get {inline(unknown)} on its own.")


@rule("Read off a, b and c, and put them into the quadratic formula.", "quadratic formula")
def quadratic_formula(line: Node, quadratic: Quadratic) -> Rewrite:
    """x² + 8x - 4 = 0 → x = (-8 ± √(8² - 4 · 1(-4)))/(2 · 1)"""
    a, b, c = map(tree.integer, (quadratic.a, quadratic.b, quadratic.c))
    radicand = tree.add(
        tree.Power(b, tree.TWO), tree.Negative(tree.multiply(tree.integer(4), a, c))
    )
    top = tree.add(tree.Negative(b), tree.PlusMinus(tree.Root(radicand)))
    result = tree.Relation(quadratic.unknown, tree.Quotient(top, tree.multiply(tree.TWO, a)))
    text = (
        f"Put $a = {quadratic.a}$, $b = {quadratic.b}$ and $c = {quadratic.c}$ into the "
        r"quadratic formula, $\frac{-b \pm \sqrt{b^2 - 4ac}}{2a}$."
    )
    return Rewrite(result, text)


@rule("Work out what is under the root first.", "discriminant")
def evaluate_discriminant(line: Node, quadratic: Quadratic) -> Rewrite:
    """x = (-8 ± √(8² - 4 · 1(-4)))/(2 · 1) → x = (-8 ± √80)/2"""
    result = _formula(quadratic, tree.Root(tree.integer(quadratic.discriminant)))
    return Rewrite(result, f"The discriminant $b^2 - 4ac$ is ${quadratic.discriminant}$.")


@rule("Can the root be simplified?", "square roots")
def simplify_discriminant_root(line: Node, quadratic: Quadratic) -> Rewrite | None:
    """x = (-8 ± √80)/2 → x = (-8 ± 4√5)/2"""
    root = square_root(Fraction(quadratic.discriminant)).node()
    if (result := _formula(quadratic, root)) == line:
        return None
    verb = "Simplify the root"
    if quadratic.discriminant < 0:
        verb = "It is negative, so there is no real root, and the roots are complex"
    return Rewrite(result, rf"{verb}: $\sqrt{{{quadratic.discriminant}}} = {latex(root)}$.")


@rule("Does the denominator divide into the top?")
def reduce_roots(line: Node, quadratic: Quadratic) -> Rewrite | None:
    """x = (-8 ± 4√5)/2 → x = -4 ± 2√5"""
    half = Term(Fraction(1, 2 * quadratic.a))
    centre = Term(Fraction(-quadratic.b)) * half
    spread = square_root(Fraction(quadratic.discriminant)) * half
    roots = plus_or_minus(centre, spread) if spread.coefficient else centre.node()
    result = tree.Relation(quadratic.unknown, roots)
    return None if result == line else Rewrite(result, "Simplify the fraction.")


@rule("Read off a, b and c, and put them into the quadratic formula.", "quadratic formula")
def general_formula(line: Node, unknown: Node) -> Rewrite:
    """x² + kx - 1 = 0 → x = (-k ± √(k² + 4))/2"""
    terms = expansion.descending(expansion.gap(line), unknown)
    if terms[0].coefficient < 0:
        terms = [-term for term in terms]
    a, b, c = (expansion.written(expansion.coefficient(terms, unknown, n)) for n in (2, 1, 0))
    four_ac = tree.multiply(tree.integer(4), a, c)
    discriminant = expansion.tidied(tree.add(tree.Power(b, tree.TWO), tree.Negative(four_ac)))
    text = (
        f"Use the quadratic formula. The coefficients are {inline(a)}, {inline(b)} and "
        f"{inline(c)}, so the discriminant is {inline(discriminant)}"
    )
    if sign(discriminant) == -1:
        return Rewrite(tree.NO_REAL_SOLUTION, f"{text}, which is negative.")
    top = list(tree.terms_of(expansion.tidied(tree.Negative(b))))
    if discriminant != tree.ZERO:
        top.append(tree.PlusMinus(expansion.tidied(tree.Root(discriminant))))
    roots = tree.Quotient(tree.add(*top), expansion.tidied(tree.multiply(tree.TWO, a)))
    return Rewrite(tree.Relation(unknown, roots), f"{text}.")


@rule("Read off a, b and c.", "discriminant")
def write_discriminant(line: Node, unknown: Node) -> Rewrite:
    """x² + 3x - 1 = 0 → 3² - 4 · 1(-1)"""
    terms = expansion.gap(line)
    a, b, c = (expansion.written(expansion.coefficient(terms, unknown, n)) for n in (2, 1, 0))
    result = tree.add(tree.Power(b, tree.TWO), tree.Negative(tree.multiply(tree.integer(4), a, c)))
    text = f"Put $a = {latex(a)}$, $b = {latex(b)}$ and $c = {latex(c)}$ into $b^2 - 4ac$."
    return Rewrite(result, text)


@rule("What does the sign of the discriminant tell you?", "discriminant")
def nature_of_roots(line: Node) -> Rewrite | None:
    """13 → two real solutions"""
    if (found := sign(line)) is None:
        return None
    reasons = (
        "negative, so it has no real square root, and the two solutions are complex",
        "zero, so adding and subtracting its square root give the same number",
        "positive, so adding and subtracting its square root give different numbers",
    )
    return Rewrite(NATURES[found + 1], f"The discriminant is {reasons[found + 1]}.")


def _formula(quadratic: Quadratic, root: Node) -> Node:
    top = tree.add(*([tree.integer(-quadratic.b)] if quadratic.b else []), tree.PlusMinus(root))
    return tree.Relation(quadratic.unknown, tree.Quotient(top, tree.integer(2 * quadratic.a)))


def _shown(number: int) -> Node:
    return tree.Brackets(tree.integer(number)) if number < 0 else tree.integer(number)
