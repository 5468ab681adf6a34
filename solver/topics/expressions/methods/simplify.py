"""Arithmetic, expanding and collecting: the simplifying that every topic needs."""

from collections.abc import Iterator
from typing import ParamSpec

from solver.maths.rule import Change, Rule
from solver.maths.working import Working
from solver.notation import tree
from solver.notation.tree import Node
from solver.topics.expressions.rulebook import Rulebook, Rules
from solver.topics.expressions.rules import arithmetic, brackets, fractions, powers

P = ParamSpec("P")

# Tried on a node before its parts are simplified: 3/6 + 2/6 must not be reduced first.
_BEFORE_PARTS: Rules = {tree.Sum: [fractions.add_numerators]}

# Tried in order, once nothing more can be done to a node's parts.
_AFTER_PARTS: Rules = {
    tree.Mixed: [fractions.improper_fraction],
    tree.Percent: [arithmetic.percent_to_number],
    tree.Absolute: [arithmetic.absolute_value],
    tree.Factorial: [arithmetic.factorial],
    tree.Negative: [arithmetic.double_negative, brackets.distribute_minus],
    tree.Power: [
        powers.zero_exponent,
        powers.negative_exponent,
        powers.fractional_exponent,
        powers.evaluate_power,
        brackets.expand_power,
    ],
    tree.Root: [
        powers.root_of_negative,
        powers.imaginary_root,
        powers.evaluate_root,
        powers.root_of_fraction,
        powers.simplify_root,
    ],
    tree.Product: [arithmetic.multiply, brackets.multiply_brackets, brackets.distribute],
    tree.Quotient: [
        arithmetic.division_by_zero,
        fractions.reduce_fraction,
        fractions.multiply_by_reciprocal,
        arithmetic.divide,
        powers.rationalise,
        brackets.divide_each_term,
    ],
    tree.Sum: [
        brackets.remove_brackets,
        fractions.decimal_to_fraction,
        fractions.common_denominator,
        arithmetic.add_numbers,
        brackets.collect_like_terms,
    ],
}

ARITHMETIC = Rulebook(_AFTER_PARTS, _BEFORE_PARTS)


def changes(line: Node, *, collect: bool = True) -> Iterator[Change]:
    """Each change that simplifies the line. Without `collect`, an equation's terms stay apart."""
    return ARITHMETIC.changes(line, collect=collect)


def simplified(line: Node) -> Node:
    return ARITHMETIC.result(line)


def apply_and_tidy(working: Working, rule: Rule[P], *args: P.args, **kwargs: P.kwargs) -> None:
    """Write the step with its arithmetic done."""
    if rewrite := rule.rewrite(working.line, *args, **kwargs):
        working.write(Change(rule, rewrite.text, simplified(rewrite.node)))
