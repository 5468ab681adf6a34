"""Solves an equation with absolute values that a whole range of numbers fits, such as |x| = x."""

from dataclasses import replace

from solver.maths.working import Working
from solver.notation import tree
from solver.notation.printer import inline
from solver.notation.tree import Node
from solver.topics.equations.methods.equation import WholeRange, solve_equation
from solver.topics.equations.problems import NumberSet, SolveEquation
from solver.topics.equations.relations import cases_of, has, is_polynomial, relations_in
from solver.topics.equations.rules import inequalities, radicals
from solver.topics.equations.values import in_order, sign


def solve_with_ranges(problem: SolveEquation) -> Working:
    """As `solve_equation`, but the last line may be an inequality."""
    working = Working(problem.equation)
    if working.apply(radicals.root_of_square, problem.unknown):
        assert isinstance(working.line, tree.Relation)
        working.extend(solve_with_ranges(replace(problem, equation=working.line)))
        return working
    try:
        return solve_equation(problem)
    except WholeRange:
        equation, unknown = problem.equation, problem.unknown
        plain = problem == SolveEquation(equation, unknown, numbers=problem.numbers)
        bars = [part for part in tree.walk(equation) if isinstance(part, tree.Absolute)]
        insides = [part.operand for part in bars if has(part, unknown)]
        pieces = [_without_bars(equation, unknown, tree.ZERO), *insides]
        if not plain or not insides or tree.symbols(equation) != {unknown}:
            raise
        if not all(is_polynomial(piece, unknown) for piece in pieces):
            raise
    return _by_intervals(equation, unknown, insides)


def _by_intervals(equation: Node, unknown: tree.Symbol, insides: list[Node]) -> Working:
    working = Working(equation)
    zeros = [_solved(tree.Relation(inside, tree.ZERO), unknown) for inside in insides]
    corners = in_order([root for case in zeros for root in _roots(case)])
    points = list(corners)
    for interval, sample in inequalities.stretches(corners):
        piece = _without_bars(equation, unknown, sample)
        case = _solved(piece, unknown)
        points += _roots(case)
        text = f"On {inline(interval)} nothing inside the bars changes sign: solve {inline(piece)}."
        hint = "Where does each part inside the bars change sign?"
        working.summarise("solve_part", text, hint, case.line, [case])
    working.apply(inequalities.join_pieces, equation, unknown, in_order(points))
    return working


def _without_bars(equation: Node, unknown: Node, sample: Node) -> Node:
    def opened(part: Node) -> Node:
        if not isinstance(part, tree.Absolute):
            return part
        negative = sign(tree.substitute(part.operand, unknown, sample)) == -1
        return tree.negate(part.operand) if negative else part.operand

    return tree.transform(equation, opened)


def _solved(equation: Node, unknown: tree.Symbol) -> Working:
    assert isinstance(equation, tree.Relation)
    return solve_equation(SolveEquation(equation, unknown, numbers=NumberSet.REAL))


def _roots(case: Working) -> list[Node]:
    return [link.right for root in cases_of(case.line) for link in relations_in(root)]
