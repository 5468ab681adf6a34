"""Checks a solution by putting it back into the differential equation."""

from collections.abc import Iterator
from itertools import islice

from solver.answer import Check
from solver.notation import tree
from solver.notation.parser import parse
from solver.notation.tree import Node, Relation, Symbol
from solver.topics.calculus import sampling, scanning
from solver.topics.calculus.checks.claims import Measure, agree, is_finished, points, report
from solver.topics.calculus.checks.derivative import precisely, rate, ratio, residual
from solver.topics.calculus.problems import SolveDifferentialEquation
from solver.topics.calculus.sampling import Point, Value, mp

_POSITIVE_TRIES = 14


def check_equation(problem: SolveDifferentialEquation, answer: str) -> list[Check]:
    y, node = problem.unknown, parse(answer, functions=problem.unknown.name).node
    node = tree.substitute(node, tree.Call(y.name, (problem.variable,)), y)
    claim = node if isinstance(node, Relation) else Relation(y, node)
    if claim.sign != "=" or not is_finished(claim):
        return []
    given = problem.constants | {problem.variable, y}
    arbitrary = sorted(tree.symbols(claim) - given, key=lambda letter: letter.name)
    if len(arbitrary) != problem.order() - len(problem.conditions):
        return report("constants", False, "The number of arbitrary constants")
    if claim.left == y and y not in tree.symbols(claim.right):
        outcomes = {_solves(problem, f, arbitrary) for f in tree.each_sign(claim.right)}
    else:
        outcomes = {_solves_implicitly(problem, residual(claim), arbitrary)}
    passed = False if False in outcomes else None if None in outcomes else True
    return report("substitution", passed, "Putting the solution back into the equation")


def _points(problem: SolveDifferentialEquation, arbitrary: list[Symbol]) -> Iterator[Point]:
    """A solution with a condition need hold only around it."""
    x, letters = problem.variable, {*problem.constants, problem.variable, *arbitrary}
    for index, point in enumerate(points(letters, letters)):
        if index >= _POSITIVE_TRIES:  # as ln(C - x) may have had no value yet
            point = {**point, **{c.name: point[c.name] * (3 - index % 2 * 6) for c in arbitrary}}
        if problem.conditions:
            start = sampling.number(problem.conditions[0].position, precise=True)
            point = {**point, x.name: start + (-1) ** index * point[x.name] / 200}
        yield point


def _sides(problem: SolveDifferentialEquation, values: list[Measure]) -> list[Measure]:
    """The two sides of the equation, given the function and its derivatives."""
    names = [letter.name for letter in (problem.unknown, *problem.rates())]

    def side(node: Node) -> Measure:
        f = precisely(node)

        def measured(point: Point) -> Value | None:
            found = [value(point) for value in values]
            return None if None in found else f({**point, **dict(zip(names, found, strict=True))})

        return measured

    return [side(problem.with_rates(part)) for part in problem.equation.children()]


def _solves(
    problem: SolveDifferentialEquation, solution: Node, arbitrary: list[Symbol]
) -> bool | None:
    x, f = problem.variable, precisely(solution)
    values = [f, *(rate(f, x, order + 1) for order in range(problem.order()))]
    for condition in problem.conditions:
        at = {x.name: sampling.number(condition.position, precise=True)}
        measured = rate(f, x, condition.order) if condition.order else f
        where = ({**point, **at} for point in islice(_points(problem, []), 4))
        if not (holds := agree(precisely(condition.value), measured, where, wanted=4)):
            return holds
    if arbitrary and not _are_independent(values, arbitrary, _points(problem, arbitrary)):
        return False
    left, right = _sides(problem, values)
    defined = (point for point in _points(problem, arbitrary) if f(point) is not None)
    if arbitrary and any(isinstance(node, tree.Root) for node in tree.walk(problem.equation)):
        # y = sin(x + C) solves y' = √(1 − y²) only while it rises.
        defined = (point for point in defined if (left(point) or 0) * (right(point) or 0) > 0)
    return agree(left, right, defined, 1e-15, wanted=6)


def _are_independent(
    values: list[Measure], arbitrary: list[Symbol], where: Iterator[Point]
) -> bool:
    """Whether the constants can set the function and its derivatives separately."""
    for point in islice(where, 30):
        rows = [[rate(value, constant)(point) for constant in arbitrary] for value in values[:-1]]
        if not any(None in row for row in rows) and abs(mp.det(mp.matrix(rows))) > 1e-20:
            return True
    return False


def _solves_implicitly(
    problem: SolveDifferentialEquation, gap: Node, arbitrary: list[Symbol]
) -> bool | None:
    x, y, level = problem.variable, problem.unknown, precisely(gap)
    if problem.order() > 1:
        return None
    for condition in problem.conditions:
        at = {x.name: condition.position, y.name: condition.value}
        start = {name: sampling.number(node, precise=True) for name, node in at.items()}
        there = level({**next(_points(problem, [])), **start})
        if there is None or abs(there) > 1e-25:
            return False

    def on_curve() -> Iterator[Point]:
        for point in islice(_points(problem, arbitrary), 30):
            others = {name: float(value) for name, value in point.items()}
            for root in scanning.zeros(sampling.curve(gap, y, others), -20, 20)[:2]:
                yield {**point, y.name: mp.mpf(root)}

    if arbitrary and not any(rate(level, arbitrary[0])(point) for point in islice(on_curve(), 4)):
        return None
    slope = ratio(rate(level, x), rate(level, y), -1)
    left, right = _sides(problem, [lambda point: point[y.name], slope])
    return agree(left, right, on_curve(), 1e-7, wanted=6)
