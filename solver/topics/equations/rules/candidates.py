"""Rules that test, keep and round the values that the working has found."""

import math
from fractions import Fraction

from solver.errors import Unsolved
from solver.maths import numeric
from solver.maths.numeric import real_value
from solver.maths.rounding import Rounding, rounded
from solver.maths.rule import Rewrite, rule
from solver.maths.terms import Term, as_terms, total
from solver.notation import tree
from solver.notation.printer import inline
from solver.notation.tree import Node
from solver.topics.equations.problems import NO, YES, listed
from solver.topics.equations.relations import Needs, cases_of, restrictions_on
from solver.topics.equations.values import contains, holds, sign

_TURNS_TRIED = 12


@rule("Start with the values that you know.", "substitution")
def substitute_values(line: Node, given: tuple[Node, ...], result: Node) -> Rewrite:
    """d = rt → 120 = 40t"""
    return Rewrite(result, f"Substitute {listed(given)}.")


@rule("Does each value work in the equation as it was first written?", "extraneous solutions")
def check_candidates(line: Node, equation: Node, unknown: tree.Symbol) -> Rewrite | None:
    """x = -2 or x = 3 → x = 3, for √(x + 6) = x"""
    if isinstance(line, tree.Phrase):
        return None
    cases = cases_of(line)
    kept = [case for case in cases if _fits(equation, unknown, case.children()[1])]
    if kept != cases:
        reasons = (_reason(equation, unknown, case) for case in cases if case not in kept)
        text = f"Check in the original equation. {' '.join(reasons)}"
        return Rewrite(tree.any_of(*kept) if kept else tree.NO_SOLUTION, text)
    if all(isinstance(part, tree.Function) for part, _ in restrictions_on(equation, unknown)):
        return None
    works = "it works" if len(cases) == 1 else "both work" if len(cases) == 2 else "they all work"
    return Rewrite(line, f"Check in the original equation: {works}.")


@rule("Is what you have now true?")
def true_or_false(line: Node, claim: Node) -> Rewrite:
    """10 = 10 → yes"""
    if holds(claim):
        return Rewrite(YES, "That is true, so it is a solution.")
    return Rewrite(NO, "That is not true, so it is not a solution.")


def _fits(equation: Node, unknown: tree.Symbol, root: Node) -> bool:
    """A general solution must fit on every turn, or on none."""
    counters = tree.symbols(root)
    verdicts = {
        holds(tree.substitute(equation, unknown, root), dict.fromkeys(counters, turn))
        for turn in range(_TURNS_TRIED if counters else 1)
    }
    if len(verdicts) > 1:
        raise Unsolved("I can't write this general solution. Give me an interval to solve it on.")
    return verdicts.pop()


def _reason(equation: Node, unknown: tree.Symbol, case: Node) -> str:
    root = case.children()[1]
    for counter in tree.symbols(root):
        root = tree.substitute(root, counter, tree.ZERO)
    sides = [real_value(side) for side in tree.substitute(equation, unknown, root).children()]
    for part, needs in restrictions_on(equation, unknown):
        found = sign(tree.substitute(part, unknown, root))
        state = (
            ""
            if part == unknown
            else f"it makes {inline(part)} {'zero' if found == 0 else 'negative'}, and "
        )
        if found == 0 and needs is Needs.NOT_ZERO:
            return f"Reject {inline(case)}: {state}division by zero is undefined."
        if found in (-1, 0) and needs is Needs.POSITIVE:
            return f"Reject {inline(case)}: {state}a logarithm needs a positive number."
        if found == -1 and needs is Needs.NOT_NEGATIVE and None in sides:
            return f"Reject {inline(case)}: {state}a negative number has no real even root."
    if None in sides:
        return f"Reject {inline(case)}: the equation is undefined there."
    left, right = (
        f"${side:.4g}$" if side == float(f"{side:.4g}") else f"about ${side:.4g}$"
        for side in sides
        if side is not None
    )
    return f"Reject {inline(case)}: it makes the left side {left} but the right side {right}."


@rule("Which of these are in the range that was asked for?")
def keep_within(line: Node, within: tree.Interval) -> Rewrite | None:
    """x = -2 or x = 3 → x = 3, for x > 0"""
    if isinstance(line, tree.Phrase):
        return None
    cases = cases_of(line)
    kept = [c for c in cases if (v := real_value(c.children()[1])) is None or contains(within, v)]
    if kept == cases:
        return None
    text = f"Keep only what is in {inline(within)}."
    return Rewrite(tree.any_of(*kept) if kept else tree.NO_SOLUTION, text)


@rule("Is the original equation defined everywhere?", "excluded values")
def exclude_values(line: Node, unknown: Node, values: list[Node]) -> Rewrite:
    """all real numbers → x ≠ 2"""
    excluded = tuple(tree.Relation(unknown, value, "≠") for value in values)
    text = f"But a denominator is zero at {listed(values)}, so every other number is a solution."
    return Rewrite(excluded[0] if len(excluded) == 1 else tree.AllOf(excluded), text)


@rule("Can each value be one fraction?")
def one_denominator(line: Node) -> Rewrite | None:
    """x = 9/2 - √17/2 → x = (9 - √17)/2"""

    def joined(value: Node) -> Node:
        if isinstance(value, tree.Tuple):
            return value.with_children(map(joined, value.items))
        terms = as_terms(value.terms) if isinstance(value, tree.Sum) else None
        if not terms or not all(isinstance(b, tree.Root) for t in terms for b, _ in t.factors):
            return value
        if (common := math.lcm(*(t.coefficient.denominator for t in terms if not t.decimal))) == 1:
            return value
        return tree.Quotient(
            total([t * Term(Fraction(common)) for t in terms]), tree.integer(common)
        )

    options = tree.options_of(line)
    if not all(isinstance(option, tree.Relation) for option in options):
        return None
    result = tree.any_of(
        *(option.with_children(map(joined, option.children())) for option in options)
    )
    return None if result == line else Rewrite(result, "Write it over one denominator.")


@rule("Use a calculator, and round only at the end.", "rounding")
def round_solutions(line: Node, rounding: Rounding, degrees: bool) -> Rewrite | None:
    """x = ln 5 → x ≈ 1.61"""
    if not isinstance(line, tree.Relation | tree.AnyOf) or any(
        not isinstance(case, tree.Relation) or case.sign != "=" for case in cases_of(line)
    ):
        return None
    result = tree.any_of(*(_rounded_case(case, rounding, degrees) for case in cases_of(line)))
    return None if result == line else Rewrite(result, f"Work it out {rounding.precision}.")


def _rounded_case(case: Node, rounding: Rounding, degrees: bool) -> Node:
    left, right = case.children()
    items = right.items if isinstance(right, tree.Tuple) else (right,)
    if any(real_value(item) is None for item in items):
        raise Unsolved("I can round a solution only when it is a real number.")
    scale = 180 / numeric.mp.pi if degrees else 1
    values = [numeric.evaluate(item).real * scale for item in items]
    shown = [rounded(value, rounding, degrees) for value in values]
    exact = all(holds(tree.Relation(*pair)) for pair in zip(items, shown, strict=True))
    if exact and all(tree.as_integer(item) is not None for item in items):
        return case
    result = tree.Tuple(tuple(shown)) if isinstance(right, tree.Tuple) else shown[0]
    if rounding.with_exact:
        return case if exact else tree.Chain((left, right, result), ("=", "≈"))
    return tree.Relation(left, result, "=" if exact else "≈")
