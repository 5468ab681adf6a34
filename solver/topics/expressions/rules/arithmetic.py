"""Rules for whole numbers, decimals and signs."""

import math
from fractions import Fraction

from solver.limits import limit_factorial
from solver.maths import cas
from solver.maths.rule import Rewrite, rule
from solver.maths.terms import Term, as_term, as_terms, is_tidy
from solver.notation import tree
from solver.notation.printer import latex
from solver.notation.tree import Node


def worked_out(verb: str, before: Node, after: Node) -> Rewrite:
    return Rewrite(after, f"{verb}: ${latex(before)} = {latex(after)}$.")


@rule("Look at what you are dividing by.")
def division_by_zero(node: Node) -> Rewrite | None:
    """5/0 → undefined"""
    match node:
        case tree.Quotient(_, tree.ZERO):
            return Rewrite(tree.UNDEFINED, "Division by zero is undefined.")
    return None


@rule("What do two minus signs make?", "negative numbers")
def double_negative(node: Node) -> Rewrite | None:
    """-(-7) → 7"""
    match node:
        case tree.Negative(tree.Negative(operand) | (tree.ZERO as operand)):
            return worked_out("Simplify the signs", node, operand)
    return None


@rule("Per cent means out of a hundred.", "percentages")
def percent_to_number(node: Node) -> Rewrite | None:
    """20% → 0.2"""
    match node:
        case tree.Percent(operand) if term := as_term(operand):
            number = term * Term(Fraction(1, 100), decimal=True)
            return worked_out("Per cent means out of 100", node, number.node())
    return None


@rule("How far is it from zero?", "absolute value")
def absolute_value(node: Node) -> Rewrite | None:
    """|-3| → 3"""
    match node:
        case tree.Absolute(operand) if (sign := cas.sign(operand)) is not None:
            size = tree.negate(operand) if sign < 0 else operand
            return worked_out("Take the absolute value", node, size)
    return None


@rule("Multiply every whole number up to this one.", "factorials")
def factorial(node: Node) -> Rewrite | None:
    """4! → 24"""
    match node:
        case tree.Factorial(tree.Number(value)) if value.denominator == 1:
            limit_factorial(value.numerator)
            result = tree.integer(math.factorial(value.numerator))
            return worked_out("Work out the factorial", node, result)
    return None


@rule("Multiply before you add or subtract.")
def multiply(node: Node) -> Rewrite | None:
    """3 · 4 → 12"""
    if isinstance(node, tree.Product) and (term := as_term(node)) and not is_tidy(node, term):
        return worked_out("Multiply", node, term.node())
    return None


@rule("Divide before you add or subtract.")
def divide(node: Node) -> Rewrite | None:
    """12 ÷ 4 → 3"""
    if isinstance(node, tree.Quotient) and (term := as_term(node)) and not is_tidy(node, term):
        return worked_out("Divide", node, term.node())
    return None


@rule("Add and subtract from left to right.")
def add_numbers(node: Node) -> Rewrite | None:
    """9 - 4 + 2 → 7"""
    terms = as_terms(node.terms) if isinstance(node, tree.Sum) else None
    if not terms or any(term.factors for term in terms):
        return None
    subtracted = {term.coefficient < 0 for term in terms[1:]}
    verb = "Add and subtract" if len(subtracted) > 1 else "Subtract" if any(subtracted) else "Add"
    return worked_out(verb, node, sum(terms[1:], terms[0]).node())


@rule("Put each value in place of its letter, in brackets if it is negative.", "substitution")
def substitute_values(node: Node, values: tuple[tuple[Node, Node], ...]) -> Rewrite | None:
    """2x + 1 → 2 · 3 + 1"""
    known = dict(values)
    said = " and ".join(f"${latex(value)}$ for ${latex(letter)}$" for letter, value in values)
    return Rewrite(tree.transform(node, lambda part: known.get(part, part)), f"Substitute {said}.")


@rule("Is there anything here that can be combined or cancelled?")
def nothing_to_do(node: Node) -> Rewrite | None:
    """2x + 3y → 2x + 3y"""
    return Rewrite(node, "Nothing here can be combined or cancelled, so it stays as it is.")


@rule("How far is the point from the origin?", "complex numbers")
def modulus(node: Node) -> Rewrite | None:
    """|3 + 4i| → √(3² + 4²)"""
    terms = as_terms(tree.terms_of(node.operand)) if isinstance(node, tree.Absolute) else None
    if not terms or sorted(term.degree(tree.IMAGINARY) for term in terms) not in ([1], [0, 1]):
        return None
    turn = Term(Fraction(-1), ((tree.IMAGINARY, 1),))
    parts = (term * turn if term.degree(tree.IMAGINARY) else term for term in terms)
    result = tree.Root(tree.add(*(tree.Power(part.node(), tree.TWO) for part in parts)))
    return worked_out(r"Use $|a + bi| = \sqrt{a^2 + b^2}$", node, result)
