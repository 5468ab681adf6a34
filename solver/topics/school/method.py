"""A school's method as its file holds it, and the working and checking of a problem by it."""

import math
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import Field

from solver.answer import Step
from solver.topics.school import templates
from solver.topics.school.entries import Entry
from solver.topics.school.formulas import Scope
from solver.topics.school.functions.writing import with_unit
from solver.topics.school.numbers import Written
from solver.topics.school.problems import SchoolProblem

_PROPER_NAMES = {
    each.lower(): each for each in ("Fibonacci", "Kc", "L", "pH", "Poisson", "Pythagoras", "Venn")
}


class Line(Entry):
    hint: str
    say: str
    line: str
    when: str = "True"
    each: str = ""  # "row in rows" writes the step once for each


class Misconception(Entry):
    answer: str
    mistake: str
    when: str = "True"


class Method(Entry):
    givens: dict[str, str]  # each name, with what it stands for
    let: dict[str, str] = {}
    answer: str
    form: str = "<<answer>>"
    unit: str = ""
    steps: tuple[Line, ...] = Field(min_length=1)
    check: str
    slips: tuple[Misconception, ...] = ()


@dataclass(frozen=True)
class Solution:
    value: Any
    answer: Written
    unit: str
    steps: tuple[Step, ...]
    slips: tuple[tuple[Any, Written, str], ...]  # each wrong value, as written, and its mistake


@cache
def methods() -> dict[str, Method]:
    found: dict[str, Method] = {}
    for path in sorted(Path(__file__).with_name("methods").glob("*.toml")):
        for name, entry in tomllib.loads(path.read_text("utf-8")).items():
            if name in found:
                raise ValueError(f"Two methods are called {name}")
            found[name] = Method.model_validate(entry)
    return found


def title_of(name: str) -> str:
    words = name.capitalize().split("_")
    return " ".join(_PROPER_NAMES.get(word.lower(), word) for word in words)


def solve(
    problem: SchoolProblem, ending: Written | None = None, in_unit: str | None = None
) -> Solution:
    """`ending` replaces the method's own way of writing the result, and `in_unit` its unit."""
    method, scope = methods()[problem.method], Scope(problem.givens)
    scope.define(method.let)
    unit = templates.maths(method.unit if in_unit is None else in_unit, scope).plain

    def as_answer(value: Any) -> Written:
        return with_unit(templates.maths(method.form, scope.but(answer=value)), unit)

    value = scope.evaluate(method.answer)
    result = ending or as_answer(value)
    slips = [(scope.evaluate(s.answer), s.mistake) for s in method.slips if scope.evaluate(s.when)]
    page = scope.but(answer=value, result=result)
    return Solution(
        value,
        result,
        unit,
        written_steps(problem.method, method.steps, page),
        tuple((wrong, as_answer(wrong), mistake) for wrong, mistake in slips),
    )


def steps_reaching(
    problem: SchoolProblem, values: Sequence[float], ending: Written | None = None
) -> tuple[Step, ...]:
    """For a problem that was solved another way. None, unless the method finds the same values."""
    try:
        solution = solve(problem, ending)
    except (ArithmeticError, ValueError):  # numbers that no question of the skill would have
        return ()
    found = solution.value if isinstance(solution.value, list) else [solution.value]
    agrees = len(found) == len(values) and all(map(math.isclose, found, values))
    return solution.steps if agrees else ()


def last_two_as_one(steps: tuple[Step, ...]) -> tuple[Step, ...]:
    """For a step that tells the answer, since the coach may show any step but the last."""
    *earlier, telling, last = steps
    line = rf"{telling.latex} \text{{, so }} {last.latex}"
    return (*earlier, telling.but(text=f"{telling.text} {last.text}", latex=line))


def check(problem: SchoolProblem, value: Any) -> bool:
    """The check sees only the givens and the answer, and nothing that the working found."""
    scope = Scope({**problem.givens, "answer": value})
    try:
        return bool(scope.evaluate(methods()[problem.method].check))
    except (ArithmeticError, ValueError):  # a wrong answer may be one that cannot be put back
        return False


def written_steps(rule: str, lines: tuple[Line, ...], scope: Scope) -> tuple[Step, ...]:
    return tuple(step for line in lines for step in _steps(rule, line, scope))


def _steps(rule: str, line: Line, scope: Scope) -> Iterator[Step]:
    names, _, items = line.each.partition(" in ")
    for item in scope.evaluate(items) if items else [None]:
        if items:
            scope.assign(names, item)
        if scope.evaluate(line.when):
            yield Step(
                rule=rule,
                text=templates.prose(line.say, scope),
                latex=templates.maths(line.line, scope).latex,
                hint=templates.prose(line.hint, scope),
            )
