"""Solves an inequality: by balancing if it is linear, and otherwise with a sign chart."""

from solver.errors import Unsolved
from solver.maths.working import Working
from solver.notation import tree
from solver.notation.printer import inline
from solver.notation.tree import Node
from solver.topics.equations import expansion
from solver.topics.equations.expansion import expand, gap, hold, kernels, release
from solver.topics.equations.methods.linear import isolate, remove_coefficient, remove_term, tidy
from solver.topics.equations.methods.piecewise import solve_with_ranges
from solver.topics.equations.problems import NumberSet, SolveEquation, SolveInequality
from solver.topics.equations.relations import (
    angles_in,
    cases_of,
    has,
    is_polynomial,
    is_rational,
    relations_in,
    restrictions_on,
)
from solver.topics.equations.rules import balancing, factors, inequalities
from solver.topics.equations.values import in_order, sign


def solve_inequality(problem: SolveInequality) -> Working:
    unknown, working = problem.unknown, Working(problem.inequality)
    if angles_in(problem.inequality, unknown):
        raise Unsolved("I can't solve a trigonometric inequality.")
    working.concepts.append("inequalities")
    if problem.method:
        working.remark(f"I solved this with algebra, not {problem.method}.")
    has_other_letters = tree.symbols(problem.inequality) != {unknown}
    on_a_line = problem.as_intervals or problem.number_line
    if has_other_letters and (on_a_line or not _is_linear(working.line, unknown)):
        raise Unsolved("With a second letter in it, I can solve only a linear inequality.")
    _solve(working, unknown)
    if problem.number_line:
        working.apply(inequalities.draw_number_line, unknown)
    if problem.as_intervals:
        working.apply(inequalities.interval_notation, unknown)
    return working


def _solve(working: Working, unknown: tree.Symbol) -> None:
    line = working.line
    if isinstance(line, tree.Chain):
        _solve_chain(working, line, unknown)
    elif isinstance(line, tree.AnyOf | tree.AllOf):
        _solve_parts(working, unknown)
    elif _is_linear(line, unknown):
        isolate(working, unknown)
    elif bars := _lone_absolute_value(line, unknown):
        isolate(working, bars)
        working.apply(inequalities.open_absolute_value)
        if not isinstance(working.line, tree.Phrase):
            _solve(working, unknown)
    else:
        _chart_signs(working, unknown)


def _is_linear(line: Node, unknown: Node) -> bool:
    if not isinstance(line, tree.Relation) or not is_polynomial(line, unknown):
        return False
    return all(term.degree(unknown) < 2 for term in gap(line))


def _lone_absolute_value(line: Node, unknown: Node) -> Node | None:
    terms = gap(line)
    match kernels(terms, unknown):
        case [tree.Absolute() as bars] if not restrictions_on(line, unknown):
            return bars if all(expansion.degree(term, bars) < 2 for term in terms) else None
    return None


def _solve_chain(working: Working, chain: tree.Chain, unknown: tree.Symbol) -> None:
    low, middle, *high = chain.parts
    slope = []
    if _is_linear(tree.Relation(middle, tree.ZERO), unknown):
        slope = expansion.coefficient(expand(middle), unknown)
    if len(slope) != 1 or len(high) > 1 or has(tree.add(low, *high), unknown):
        working.apply(inequalities.split_chain)
        _solve_parts(working, unknown)
        return
    tidy(working)
    working.line = hold(working.line)
    terms = expand(working.line.children()[1])
    for term in terms:
        if not term.degree(unknown):
            remove_term(working, term)
    remove_coefficient(working, expansion.coefficient(terms, unknown)[0])
    working.line = release(working.line)
    working.apply(inequalities.least_first)
    low, _, top = working.line.children()
    if sign(tree.add(top, tree.Negative(low))) != 1:
        working.apply(inequalities.combine_parts, unknown)


def _solve_parts(working: Working, unknown: tree.Symbol) -> None:
    parts = working.line.children()
    for index, part in enumerate(list(parts)):
        case = Working(part)
        _solve(case, unknown)
        parts[index] = case.line
        working.concepts += case.concepts
        if not case.steps:
            continue
        line, hint = working.line.with_children(parts), "Solve one part at a time."
        if any(isinstance(other, tree.AnyOf | tree.Phrase) for other in parts):
            # No line can say "(a or b) and c" plainly, so this one shows the part alone.
            working.summarise("solve_part", f"Solve {inline(part)}.", hint, case.line, [case])
            working.line = line
        else:
            working.summarise("solve_case", f"Solve {inline(part)}.", hint, line, [case])
    working.apply(inequalities.combine_parts, unknown)


def _chart_signs(working: Working, unknown: tree.Symbol) -> None:
    original = working.line
    zeros: list[Node] = [tree.Relation(original.children()[0], original.children()[1])]
    if is_rational(original, unknown):
        if original.children()[0] == tree.ZERO:
            working.apply(balancing.swap_sides)
        if is_polynomial(original, unknown):
            if working.line.children()[1] != tree.ZERO:
                tidy(working)
            working.apply(factors.get_zero_on_right, unknown)
        else:
            working.apply(inequalities.compare_with_zero)
            working.apply(inequalities.one_fraction, unknown)
        working.apply(inequalities.factor_left_side, unknown)
        left = working.line.children()[0]
        zeros = [
            tree.Relation(left.numerator if isinstance(left, tree.Quotient) else left, tree.ZERO)
        ]
    edges = dict.fromkeys(part for part, _ in restrictions_on(original, unknown))
    zeros += [tree.Relation(part, tree.ZERO) for part in edges]
    cases = [_solved(zero, unknown) for zero in zeros if has(zero, unknown)]
    links = [link for case in cases for root in cases_of(case.line) for link in relations_in(root)]
    points = in_order([side for link in links for side in link.children()])
    where = "the two sides are equal" + (", or where one stops being defined" if edges else "")
    if points:
        working.summarise(
            "find_critical_numbers",
            f"Find where {where}. Only there can the inequality change from true to false.",
            "Where could the inequality change from true to false?",
            tree.any_of(*(tree.Relation(unknown, point) for point in points)),
            cases,
        )
    else:
        working.remark("The two sides never cross, so one number decides it.")
    working.apply(inequalities.try_each_interval, original, unknown, points)


def _solved(equation: Node, unknown: tree.Symbol) -> Working:
    assert isinstance(equation, tree.Relation)
    return solve_with_ranges(SolveEquation(equation, unknown, numbers=NumberSet.REAL))
