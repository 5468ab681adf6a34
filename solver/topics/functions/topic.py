import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from solver.answer import Check, FinalAnswer, Step
from solver.errors import Unsolved
from solver.maths import numeric
from solver.maths.cas import plain_value
from solver.maths.rounding import Rounding, rounded
from solver.maths.working import Working
from solver.notation.printer import latex
from solver.notation.tree import Node
from solver.topics.equations.checks.scan import Undecided
from solver.topics.functions import problems
from solver.topics.functions.checks import coordinates, functions
from solver.topics.functions.checks.claims import read_claim, unnamed
from solver.topics.functions.methods import (
    domain,
    features,
    graphs,
    lines,
    parabola,
    points,
    values,
)
from solver.topics.functions.methods.page import new_page
from solver.topics.functions.problems import Task
from solver.topics.functions.reader import read
from solver.topics.problem import Problem
from solver.topics.topic import Kind, Topic, Worked

P = TypeVar("P", bound=Problem)

_OF_TWO_POINTS = {
    Task.SLOPE: points.slope,
    Task.DISTANCE: points.distance,
    Task.MIDPOINT: points.midpoint,
}
# The method and the check of each. Any other task is about a parabola.
_OF_A_FUNCTION = {
    Task.DOMAIN: (domain.domain, functions.check_domain),
    Task.RANGE: (features.find_range, functions.check_range),
    Task.INVERSE: (values.inverse, functions.check_inverse),
    Task.PARITY: (features.parity, functions.check_parity),
    Task.VERTICAL_ASYMPTOTE: (features.vertical_asymptotes, functions.check_vertical_asymptotes),
    Task.HORIZONTAL_ASYMPTOTE: (
        features.horizontal_asymptote,
        functions.check_horizontal_asymptote,
    ),
}
_BETWEEN_ANSWERS = r";\quad "
_LABEL = re.compile(r"^\s*(?:\\quad)?\s*\\text\{[^{}]*: \}")
_FUNCTION_NAME = re.compile(r"(?<![A-Za-z\\])([A-Za-z])(?:\^\{-1\})?(?:\\left)?\(")


def _kind(method: Callable[[P], Working], check: Callable[[P, Node], list[Check]]) -> Kind[P]:
    def solve(problem: P) -> Worked:
        try:
            page = method(problem)
        except numeric.NoValue:
            raise Unsolved("I can't solve this one: part of it has no value.") from None
        is_equation = isinstance(problem, problems.FindLine | problems.RewriteLine)
        value = None if is_equation else plain_value(unnamed(page.line))
        answer = FinalAnswer(latex=latex(page.line), value=value)
        return Worked(answer, tuple(page.steps), tuple(page.concepts))

    def checked(problem: P, answer: str) -> list[Check]:
        names = _FUNCTION_NAME.findall(answer.partition("=")[0]) if "=" in answer else []
        try:
            return check(problem, read_claim(answer, "".join(names)))
        except (numeric.NoValue, Undecided):
            return []

    return Kind(solve, checked)


def _of_two_points(problem: problems.TwoPoints) -> Working:
    page = new_page(problem.first.node, "coordinate geometry")
    _OF_TWO_POINTS[problem.task](page, problem.first, problem.second)
    return page


def _solve_two_points(problem: problems.TwoPoints) -> Worked:
    worked = _TWO_POINTS.solve(problem)
    if problem.places is None:
        return worked
    exact = numeric.evaluate(unnamed(read_claim(worked.answer.latex)))
    decimal = rounded(exact, Rounding(problem.places))
    if numeric.close(numeric.evaluate(decimal), exact):
        return worked
    line = rf"{worked.answer.latex} \approx {latex(decimal)}"
    answer = FinalAnswer(latex=line, value=plain_value(decimal))
    step = Step(rule="round", text="Round it.", latex=answer.latex, hint="Look at the next digit.")
    return replace(worked, answer=answer, steps=(*worked.steps, step))


def _of_function(problem: problems.OfFunction) -> Working:
    if problem.task in _OF_A_FUNCTION:
        return _OF_A_FUNCTION[problem.task][0](problem.function)
    return parabola.of_parabola(problem.task, problem.function)


def _check_of_function(problem: problems.OfFunction, claim: Node) -> list[Check]:
    if problem.task in _OF_A_FUNCTION:
        return _OF_A_FUNCTION[problem.task][1](problem.function, claim)
    return functions.check_parabola(problem.task, problem.function, claim)


def _solve_several(problem: problems.Several) -> Worked:
    parts = [(label, _KINDS[type(part)].solve(part)) for label, part in problem.parts]
    answers = [rf"\text{{{label}: }}" * bool(label) + part.answer.latex for label, part in parts]
    steps = dict.fromkeys(step for _, part in parts for step in part.steps)
    concepts = tuple(concept for _, part in parts for concept in part.concepts)
    return Worked(FinalAnswer(latex=_BETWEEN_ANSWERS.join(answers)), tuple(steps), concepts)


def _check_several(problem: problems.Several, answer: str) -> list[Check]:
    answers = [
        _LABEL.sub("", text).removeprefix(r"\quad ") for text in re.split(r"(?<!\\);", answer)
    ]
    if len(answers) != len(problem.parts):
        return []
    each = [
        _KINDS[type(part)].check(part, text)
        for (_, part), text in zip(problem.parts, answers, strict=True)
    ]
    return [check for checks in each for check in checks if all(each) or not check.passed]


_TWO_POINTS = _kind(_of_two_points, coordinates.check_two_points)
_KINDS: dict[type[Problem], Kind[Any]] = {
    problems.TwoPoints: Kind(_solve_two_points, _TWO_POINTS.check),
    problems.FindLine: _kind(lines.find_line, coordinates.check_find_line),
    problems.RewriteLine: _kind(lines.rewrite_line, coordinates.check_rewrite_line),
    problems.NeighbourSlope: _kind(lines.neighbour_slope, coordinates.check_neighbour_slope),
    problems.CompareLines: _kind(lines.compare_lines, coordinates.check_compare_lines),
    problems.FindCircle: _kind(graphs.find_circle, coordinates.check_find_circle),
    problems.OfGraph: _kind(graphs.of_graph, coordinates.check_of_graph),
    problems.OfPairs: _kind(points.of_pairs, coordinates.check_of_pairs),
    problems.OfFunction: _kind(_of_function, _check_of_function),
    problems.Evaluate: _kind(values.evaluate, functions.check_evaluate),
    problems.Several: Kind(_solve_several, _check_several),
}

FUNCTIONS = Topic(read, _KINDS, warm_up=("line through (1, 2) parallel to 2x + y = 3",))
