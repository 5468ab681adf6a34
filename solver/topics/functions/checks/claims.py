"""Reads anyone's answer, and words what a check found."""

import math
import re

from solver.answer import Check
from solver.maths import numeric
from solver.notation import tree
from solver.notation.parser import parse
from solver.notation.tree import Node

_WORDS = re.compile(r"(?:\\text\{)?(parallel|perpendicular|neither|the same line|even|odd|none)\}?")


def read_claim(answer: str, functions: str = "") -> Node:
    if words := _WORDS.fullmatch(answer.strip().lower()):
        return tree.Phrase(words[1])
    return parse(answer, functions=functions).node


def unnamed(claim: Node) -> Node:
    """The 3 of m = 3 or of f(1) = 3."""
    if isinstance(claim, tree.Relation) and claim.sign == "=":
        names = tree.Call | tree.Combination
        if isinstance(claim.left, tree.Symbol) or any(
            isinstance(part, names) for part in tree.walk(claim.left)
        ):
            return claim.right
    return claim


def items(claim: Node) -> list[Node]:
    listed = isinstance(claim, tree.Listing | tree.AllOf | tree.AnyOf | tree.Set)
    return claim.children() if listed else [claim]


def values_for(*nodes: Node, trial: int = 0) -> numeric.Values:
    """Unremarkable positive values for all the letters."""
    letters = sorted(set().union(*map(tree.symbols, nodes)), key=lambda letter: letter.name)
    return {
        letter: 1.37 + 0.91 * index + 2.3 * trial * (1 + index)
        for index, letter in enumerate(letters)
    }


def near(first: numeric.Value, second: numeric.Value) -> bool:
    return bool(abs(first - second) <= 1e-25 * (1 + abs(first) + abs(second)))


def is_worked_out(claim: Node) -> bool:
    """False for a rational number that is still written as a sum, such as 2(3) + 1 or 6/8."""
    size = claim.operand if isinstance(claim, tree.Negative) else claim
    if isinstance(size, tree.Quotient) and None not in (
        ends := [*map(tree.as_integer, size.children())]
    ):
        return ends[1] != 1 and math.gcd(*(end or 0 for end in ends)) == 1
    arithmetic = tree.Number | tree.Negative | tree.Sum | tree.Product | tree.Quotient
    only_arithmetic = all(isinstance(part, arithmetic) for part in tree.walk(size))
    return isinstance(size, tree.Number) or not only_arithmetic


def verdict(name: str, passed: bool, claim: str) -> list[Check]:
    """`claim` is what holds of a right answer, as a clause."""
    detail = f"{claim[0].upper()}{claim[1:]}." if passed else f"It is not true that {claim}."
    return [Check(name=name, passed=passed, detail=detail)]
