"""The coefficients and values in a stretch of maths, which the one grammar reads."""

import re
from dataclasses import replace
from fractions import Fraction
from typing import Any

import sympy

from solver.formulaic.problems import Plan
from solver.formulaic.reading import Reading, declined
from solver.formulaic.tokens import Token
from solver.maths import cas
from solver.notation import tree
from solver.notation.parser import parse
from solver.notation.printer import inline
from solver.notation.tree import Node
from solver.topics.school.functions.exactly import as_list
from solver.topics.school.numbers import Number, exact

_HIGHEST_POWER = 40
_SLACK = 1e-8


def formula(text: str) -> Node:
    """Here i is a letter, and 1/2x is half of x. A caller makes sure of the shape it expects."""
    node = tree.substitute(parse(text).node, tree.IMAGINARY, tree.Symbol("i"))
    powers = [tree.as_integer(p.exponent) for p in tree.walk(node) if isinstance(p, tree.Power)]
    if any(abs(power or 0) > _HIGHEST_POWER for power in powers):
        raise declined()
    return node


def expression(text: str) -> sympy.Expr:
    found = cas.to_sympy(formula(text))
    return found.xreplace({letter: sympy.Symbol(str(letter)) for letter in found.free_symbols})


def letters(text: str) -> set[str]:
    return {letter.name for letter in tree.symbols(formula(text))}


def number(value: sympy.Expr) -> Number:
    if not (value.is_number and value.is_real):
        raise declined()
    size: Number = exact(Fraction(value.p, value.q) if value.is_Rational else float(value))
    return size


def typed(token: Token) -> str:
    """Ready to stand inside a longer formula."""
    if token.kind == "number" and not token.unit:
        return enclosed(token.value)
    return token.text if token.kind == "letter" else f"({token.text})"


def with_letters_for_units(reading: Reading) -> None:
    """In algebra, 2p is no price and 3m no length."""
    for at, token in enumerate(reading.tokens):
        if token.kind == "number" and re.fullmatch("-?[0-9./]+[a-z]", token.text):
            reading.fold([at], replace(token, kind="maths", value=None, unit=""))


def enclosed(value: Any) -> str:
    return str(value) if str(value).isalnum() else f"({value})"


def value_of(token: Token) -> Number:
    return token.value if token.kind == "number" else number(expression(token.text))


def coefficients(found: sympy.Expr, *of: str) -> list[sympy.Expr]:
    """Of each of these in a sum of multiples of them, and last what is left over."""
    rest, parts = sympy.expand(found), [*map(_symbols, of)]
    sizes = [rest.coeff(part) for part in parts]
    names = {letter for part in parts for letter in part.free_symbols}
    sizes = [size.as_independent(*names, as_Add=True)[0] for size in sizes]
    rest = sympy.expand(rest - sum(size * part for size, part in zip(sizes, parts, strict=True)))
    if rest.free_symbols & names:
        raise declined()
    return [*sizes, rest]


def _symbols(part: str) -> sympy.Expr:
    letter, _, power = part.partition("^")
    return sympy.Symbol(letter) ** int(power or 1)


def solved(plan: Plan, why: str, left: str, right: str, keep: str = "all") -> Any:
    """The one unknown's value, or its values. `keep` may be positive, negative or position."""
    (letter,) = letters(left) | letters(right)
    sides = {"left": formula(left), "right": formula(right)}
    return plan.then("unknown_from_a_condition", why=why, letter=letter, keep=keep, **sides)


def solved_together(plan: Plan, why: str, equations: list[tuple[str, str]], keep: str) -> None:
    """Solves the first that holds the one unknown. Every value found must fit all the others."""
    gaps = [sympy.expand(expression(left) - expression(right)) for left, right in equations]
    at = next((at for at, gap in enumerate(gaps) if gap.free_symbols), None)
    if at is None or not (roots := as_list(solved(plan, why, *equations[at], keep))):
        raise declined()
    (letter,) = set().union(*(gap.free_symbols for gap in gaps))
    if any(abs(gap.subs(letter, root)) > _SLACK for gap in gaps for root in roots):
        raise declined()


def shown(text: str) -> str:
    """As it stands in a sentence."""
    return inline(formula(text))
