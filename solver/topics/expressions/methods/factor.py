"""Factors a polynomial over the rationals, trying the patterns in the order they are taught."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from solver.limits import MAX_STEPS
from solver.maths.rule import Change, Rule
from solver.maths.terms import as_terms
from solver.notation import tree
from solver.notation.tree import Node
from solver.topics.expressions.polynomials import UNIT, Factored, expanded, held, released
from solver.topics.expressions.rulebook import first_to_apply
from solver.topics.expressions.rules import factoring

PATTERNS: Sequence[Rule[[]]] = (
    factoring.standard_order,
    factoring.common_factor,
    factoring.difference_of_squares,
    factoring.two_cubes,
    factoring.perfect_square,
    factoring.fractional_factor,
    factoring.product_and_sum,
    factoring.split_middle_term,
    factoring.group_terms,
    factoring.group_a_square,
    factoring.expand_and_collect,
    factoring.factor_theorem,
    factoring.complete_a_square,
)


def factor_changes(node: Node, patterns: Sequence[Rule[[]]] = PATTERNS) -> Iterator[Change]:
    """Each step of factoring, where sin x or eˣ counts as a letter. It may stop short."""
    line = Factored.of(held(node))
    finished: set[Node] = set()
    for _ in range(MAX_STEPS):
        waiting = [pair for pair in line.brackets if pair[0] not in finished]
        if not waiting:
            return
        bracket = waiting[0][0]
        if not (change := _factor_once(bracket, patterns)):
            finished.add(bracket)
            continue
        parts = (
            Factored.of(change.line if each == bracket else each)
            for each, count in line.brackets
            for _ in range(count)
        )
        line = math.prod(parts, start=Factored(line.outside))
        yield replace(change, line=released(line.node()))


def _factor_once(bracket: Node, patterns: Sequence[Rule[[]]]) -> Change | None:
    """With brackets inside it, first try treating each of those as one letter."""
    if as_terms(tree.terms_of(bracket)):
        return first_to_apply(patterns, bracket)
    if expanded(bracket) is None:
        return None
    inner = bracket.with_children(map(_with_brackets_held, bracket.children()))
    if isinstance(bracket, tree.Sum) and not _is_only_regrouped(bracket):
        useful = [rule for rule in patterns if rule is not factoring.expand_and_collect]
        if change := first_to_apply(useful, inner):
            return replace(change, line=tree.transform(change.line, _opened))
    return first_to_apply([factoring.expand_and_collect], bracket)


def _is_only_regrouped(bracket: tree.Sum) -> bool:
    """As (x + 3) - 2 is, which a pattern has just left behind."""
    parts = [Factored.of(term) for term in bracket.terms]
    shared = set.intersection(*({each for each, _ in part.brackets} for part in parts))
    return not shared and all(
        not part.brackets or (part.brackets[0][1] == 1 and part.outside in (UNIT, -UNIT))
        for part in parts
    )


def _with_brackets_held(node: Node) -> Node:
    if isinstance(node, tree.Sum):
        return tree.Opaque(node)
    return (
        node.with_children(map(_with_brackets_held, node.children())) if node.children() else node
    )


def _opened(node: Node) -> Node:
    return (
        node.inner if isinstance(node, tree.Opaque) and isinstance(node.inner, tree.Sum) else node
    )
