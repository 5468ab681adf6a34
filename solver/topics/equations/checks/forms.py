"""Checks an answer that is asked for both exactly and rounded, as in x = ln 5 ≈ 1.61."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from solver.answer import Check
from solver.notation import tree
from solver.notation.tree import Node
from solver.topics.equations.problems import SolveEquation, SolveSystem

P = TypeVar("P", SolveEquation, SolveSystem)
Checker = Callable[[P, Node], list[Check]]


def in_both_forms(check: Checker[P]) -> Checker[P]:
    def both(problem: P, answer: Node) -> list[Check]:
        if not problem.rounding or not problem.rounding.with_exact:
            return check(problem, answer)
        forms = [_forms(option) for option in tree.options_of(answer)]
        exact: list[Check] = check(
            replace(problem, rounding=None), tree.any_of(*(f[0] for f in forms))
        )
        rounded: list[Check] = check(problem, tree.any_of(*(f[1] for f in forms)))
        checks = [*exact, *rounded]
        return checks if exact and rounded else [one for one in checks if not one.passed]

    return both


def _forms(option: Node) -> tuple[Node, Node]:
    match option:
        case tree.Chain((name, exact, rounded), ("=", "≈")):
            return tree.Relation(name, exact), tree.Relation(name, rounded, "≈")
    return option, option
