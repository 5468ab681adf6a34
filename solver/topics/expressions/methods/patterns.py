"""Ratios in their simplest form, and the terms of a listed sequence."""

import math

from solver.maths.numeric import exact
from solver.maths.rule import Rewrite, rule
from solver.maths.terms import rational
from solver.maths.working import Working
from solver.notation import tree
from solver.notation.printer import inline
from solver.notation.tree import Node
from solver.topics.expressions.methods import algebra
from solver.topics.expressions.problems import FindTerm, SimplifyRatio

_N = tree.Symbol("n")


@rule("A ratio is simplest in whole numbers.", "ratios")
def clear_decimals(node: Node) -> Rewrite | None:
    """1.5 : 2 → 15 : 20"""
    parts = node.children()
    scale = 10 ** max(part.places for part in parts if isinstance(part, tree.Number))
    whole = tree.Ratio(tuple(rational(exact(part, {}) * scale) for part in parts))
    return Rewrite(whole, f"Multiply every part by {scale}.") if scale > 1 else None


@rule("Which number divides every part?", "ratios")
def reduce_ratio(node: Node) -> Rewrite | None:
    """15 : 20 → 3 : 4"""
    parts = [int(exact(part, {})) for part in node.children()]
    if (common := math.gcd(*parts)) == 1:
        return Rewrite(node, "The parts have no common factor, so this is the simplest form.")
    reduced = tree.Ratio(tuple(tree.integer(part // common) for part in parts))
    return Rewrite(reduced, f"Divide every part by their greatest common factor, {common}.")


def simplify_ratio(problem: SimplifyRatio) -> Working:
    working = Working(problem.ratio)
    working.apply(clear_decimals)
    working.apply(reduce_ratio)
    return working


@rule("How do you get from each term to the next?", "sequences and series")
def nth_term(node: Node, geometric: bool, position: Node) -> Rewrite | None:
    """3, 7, 11 → 3 + 4(n - 1)"""
    first, second = (exact(term, {}) for term in node.children()[:2])
    steps = tree.Sum((position, tree.Negative(tree.ONE)))
    if geometric:
        change = rational(second / first)
        line: Node = tree.Product((node.children()[0], tree.Power(change, steps)))
        text = f"The common ratio is {inline(change)}. Use $ar^{{n - 1}}$"
    else:
        change = rational(second - first)
        line = tree.Sum((node.children()[0], tree.Product((change, steps))))
        text = f"The common difference is {inline(change)}. Use $a + d(n - 1)$"
    at = "" if position == _N else f" and {inline(tree.Relation(_N, position))}"
    return Rewrite(line, f"{text}, with the first term for $a${at}.")


def find_term(problem: FindTerm) -> Working:
    working = Working(tree.Listing(problem.terms))
    position = tree.integer(problem.position) if problem.position else _N
    working.apply(nth_term, problem.geometric, position)
    if problem.position or not problem.geometric:
        algebra.simplify(working, frozenset())
    return working
