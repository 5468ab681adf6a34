"""Rules that do the same to both sides of an equation.

They write the operation out in full. The method that calls them tidies the line afterwards.
"""

import math
from collections.abc import Callable
from fractions import Fraction

from solver.maths.rule import Rewrite, rule
from solver.maths.terms import Term, total
from solver.notation import tree
from solver.notation.printer import inline
from solver.notation.tree import Node
from solver.topics.equations import expansion
from solver.topics.equations.relations import is_inequality, mirrored, turned
from solver.topics.equations.values import holds, sign


def _both_sides(line: Node, change: Callable[[Node], Node]) -> Node:
    return line.with_children(map(change, line.children()))


def _scaled(line: Node, number: Node, change: Callable[[Node], Node], text: str) -> Rewrite:
    """Multiply or divide. A negative number turns an inequality round."""
    result = _both_sides(line, change)
    if is_inequality(line) and sign(number) == -1:
        return Rewrite(turned(result), f"{text}. It is negative, so reverse the inequality.")
    return Rewrite(result, f"{text}.")


def _sides(line: Node) -> str:
    return "both sides" if isinstance(line, tree.Relation) else "all three parts"


@rule("It is easier to read with the unknown on the left.")
def swap_sides(line: Node) -> Rewrite:
    """7 = 2x → 2x = 7"""
    return Rewrite(mirrored(line), "Swap the two sides.")


@rule("What could you subtract from both sides?", "inverse operations")
def subtract_both_sides(line: Node, term: Node) -> Rewrite:
    """2x + 3 = 7 → 2x + 3 - 3 = 7 - 3"""
    result = _both_sides(line, lambda side: tree.add(*tree.terms_of(side), tree.Negative(term)))
    return Rewrite(result, f"Subtract {inline(term)} from {_sides(line)}.")


@rule("What could you add to both sides?", "inverse operations")
def add_both_sides(line: Node, term: Node) -> Rewrite:
    """2x - 3 = 7 → 2x - 3 + 3 = 7 + 3"""
    result = _both_sides(line, lambda side: tree.add(*tree.terms_of(side), term))
    return Rewrite(result, f"Add {inline(term)} to {_sides(line)}.")


@rule("Get zero on one side.")
def move_everything_left(line: Node) -> Rewrite:
    """x² = 2x + 3 → x² - 2x - 3 = 0"""
    left, right = line.children()
    moved = tree.add(*tree.terms_of(left), *map(tree.negate, tree.terms_of(right)))
    return Rewrite(tree.Relation(moved, tree.ZERO), f"Subtract {inline(right)} from both sides.")


@rule("Give each side one of the terms.")
def one_term_each_side(line: Node) -> Rewrite | None:
    """2ˣ - 3ˣ = 0 → 2ˣ = 3ˣ"""
    first, second = sorted(expansion.gap(line), key=lambda term: term.coefficient < 0)
    if first.coefficient < 0:
        first, second = -first, -second
    result = tree.Relation(expansion.written([first]), expansion.written([-second]))
    return None if result == line else Rewrite(result, "Put one term on each side.")


@rule("Get the root on a side of its own.")
def gather_terms_with(line: Node, part: Node) -> Rewrite | None:
    """x√(x + 1) - 6 = 0 → x√(x + 1) = 6"""
    terms = expansion.gap(line)
    left = [term for term in terms if expansion.degree(term, part)]
    right = [-term for term in terms if not expansion.degree(term, part)]
    result = tree.Relation(expansion.written(left), expansion.written(right))
    return None if result == line else Rewrite(result, f"Keep only {inline(part)} on the left.")


@rule("What could you divide both sides by?", "inverse operations")
def divide_both_sides(line: Node, divisor: Node) -> Rewrite:
    """2x = 4 → 2x/2 = 4/2"""
    text = f"Divide {_sides(line)} by {inline(divisor)}"
    return _scaled(line, divisor, lambda side: tree.Quotient(side, divisor), text)


@rule("What could you multiply both sides by?", "inverse operations")
def multiply_both_sides(line: Node, multiplier: Node) -> Rewrite:
    """x/2 = 4 → 2 · x/2 = 2 · 4"""
    text = f"Multiply {_sides(line)} by {inline(multiplier)}"
    return _scaled(line, multiplier, lambda side: tree.Product((multiplier, side)), text)


@rule("Every term on the left has the unknown in it.", "factoring")
def factor_out_unknown(line: Node, unknown: Node, coefficient: list[Term]) -> Rewrite:
    """ax + bx = c → x(a + b) = c"""
    left = tree.Product((unknown, total(expansion.positive_first(coefficient))))
    result = line.with_children([left, line.children()[1]])
    return Rewrite(result, f"Take out the common factor {inline(unknown)}.")


@rule("What is the unknown multiplied by?", "inverse operations")
def divide_by_coefficient(line: Node, unknown: Node, coefficient: list[Term]) -> Rewrite:
    """x(a + b) = c → x = c/(a + b)"""
    divisor = expansion.written(expansion.positive_first(coefficient))
    quotient = expansion.ratio(expansion.expand(line.children()[1]), coefficient)
    text = f"Divide both sides by {inline(divisor)}"
    if len(coefficient) == 1 and isinstance(
        inverse := (coefficient[0] ** -1).node(), tree.Held | tree.Number
    ):
        text = f"Multiply both sides by {inline(inverse)}"
    if tree.symbols(divisor):
        text += ", which must not be zero"
    return _scaled(
        line, divisor, lambda side: unknown if side is line.children()[0] else quotient, text
    )


@rule("Which one multiplication would get rid of every fraction?", "clearing fractions")
def clear_fractions(line: Node) -> Rewrite | None:
    """(x + 1)/2 = x/3 → 3(x + 1) = 2x"""
    terms = [term for side in line.children() for term in tree.terms_of(side)]
    numbers = [split_coefficient(term)[0] for term in terms]
    common = math.lcm(*(n.coefficient.denominator for n in numbers if not n.decimal))
    if common == 1:
        return None
    text = f"Multiply every term by {common} to clear the fractions."
    return Rewrite(_each_term(line, common), text)


@rule("Which power of ten would make every number whole?", "clearing decimals")
def clear_decimals(line: Node) -> Rewrite | None:
    """0.25x + 0.1 = 2 → 25x + 10 = 200"""
    terms = [term for side in line.children() for term in tree.terms_of(side)]
    numbers = [split_coefficient(term)[0].node() for term in terms]
    places = [p.places for n in numbers for p in tree.walk(n) if isinstance(p, tree.Number)]
    if (scale := 10 ** max(places)) == 1:
        return None
    return Rewrite(
        _each_term(line, scale), f"Multiply every term by {scale} to clear the decimals."
    )


@rule("In a proportion, which two products are equal?", "proportions")
def cross_multiply(line: Node) -> Rewrite | None:
    """x/4 = 3/8 → 8x = 4 · 3"""
    match line.children():
        case [tree.Quotient(a, b), tree.Quotient(c, d)]:
            pairs = (sorted(pair, key=_place_in_product) for pair in ((a, d), (b, c)))
            return Rewrite(line.with_children(tree.multiply(*p) for p in pairs), "Cross-multiply.")
    return None


def _place_in_product(factor: Node) -> tuple[bool, bool]:
    return bool(tree.symbols(factor)), isinstance(factor, tree.Sum)


def _each_term(line: Node, multiplier: int) -> Node:
    def scaled(term: Node) -> Node:
        number, rest = split_coefficient(term)
        return with_coefficient(number * Term(Fraction(multiplier)), rest)

    return _both_sides(line, lambda side: tree.add(*map(scaled, tree.terms_of(side))))


@rule("The unknown has gone. Is what is left true?")
def compare_sides(line: Node, unknown: Node) -> Rewrite:
    """3 = 5 → no solution"""
    if holds(line.with_children([expansion.written(expansion.gap(line)), tree.ZERO])):
        return Rewrite(tree.ALL_NUMBERS, f"This is true whatever {inline(unknown)} is.")
    return Rewrite(tree.NO_SOLUTION, f"This is false whatever {inline(unknown)} is.")


def split_coefficient(node: Node) -> tuple[Term, tuple[Node, ...]]:
    """The number in front, and the other factors: -3(x + 1)/4 is -3/4 and (x + 1)."""
    match node:
        case tree.Number(value, places):
            return Term(value, decimal=places > 0), ()
        case tree.Negative(operand):
            number, rest = split_coefficient(operand)
            return -number, rest
        case tree.Product(factors):
            numbers, rests = zip(*map(split_coefficient, factors), strict=True)
            others = tuple(factor for rest in rests for factor in rest)
            return math.prod(numbers[1:], start=numbers[0]), others
        case tree.Quotient(top, tree.Number(value, places)) if value:
            number, rest = split_coefficient(top)
            return number * Term(1 / value, decimal=places > 0), rest
    return Term(Fraction(1)), (node,)


def with_coefficient(number: Term, factors: tuple[Node, ...]) -> Node:
    if number.coefficient < 0:
        return tree.Negative(with_coefficient(-number, factors))
    if number.coefficient == 1:
        return tree.multiply(*factors)
    return tree.multiply(number.node(), *factors)
