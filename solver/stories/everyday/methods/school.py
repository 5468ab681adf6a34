"""Hands a story's givens to the method of the skill that it belongs to, as school.toml says."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

from solver.answer import Step
from solver.stories.everyday.amounts import PERCENT, spelt_out
from solver.stories.everyday.problems import FormulaProblem
from solver.stories.science.formula import Equation, parse_equation
from solver.stories.science.laws import Variable
from solver.topics.school.entries import Entry
from solver.topics.school.formulas import Scope
from solver.topics.school.method import last_two_as_one, steps_reaching
from solver.topics.school.numbers import Written, exact
from solver.topics.school.problems import SchoolProblem

_SIGNS_IN_FRONT = ("£", "$", "€")


class Handover(Entry):
    laws: tuple[tuple[str, ...], ...] = ()
    when: str
    method: str
    givens: dict[str, str]
    letter: str = ""


@cache
def handovers() -> dict[str, list[Handover]]:
    tables = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    return {concept: [*map(Handover.model_validate, rows)] for concept, rows in tables.items()}


def school_steps(
    story: FormulaProblem, values: Mapping[Variable, float], result: Written | None
) -> tuple[Step, ...]:
    """None, unless a method fits and reaches the story's own values. They end on `result`."""
    reached = [
        values[one] * (100 if story.label(one).unit == PERCENT else 1) for one in story.wanted
    ]
    for handover in (*handovers().get(story.concept, ()), *handovers()["any"]):
        if (names := _names(story, handover)) is None:
            continue
        scope = _scope(story, values, names)
        if not scope.evaluate(handover.when):
            continue
        givens = {name: scope.evaluate(formula) for name, formula in handover.givens.items()}
        problem = SchoolProblem(handover.method, {"unit": _unit(story, story.wanted[0])} | givens)
        if steps := steps_reaching(problem, reached, result):
            if result and steps[1:] and steps[-2].latex.endswith(f" {result.plain}"):
                steps = last_two_as_one(steps)
            return tuple(_lettered(step, handover.letter, story.wanted[0]) for step in steps)
    return ()


def _names(story: FormulaProblem, handover: Handover) -> dict[str, str] | None:
    """The handover's letter for each of the story's, if their laws differ only in letters."""
    if not handover.laws:
        return {}
    shape, keys = _shape(link.law.equation for link in story.links)
    for laws in handover.laws:
        other, letters = _shape(map(parse_equation, laws))
        if other == shape:
            return dict(zip(keys, letters, strict=True))
    return None


def _shape(laws: Iterable[Equation]) -> tuple[list[str], list[str]]:
    equations = list(laws)
    names = list(dict.fromkeys(name for equation in equations for name in equation.names()))
    numbered = {name: f"#{at}" for at, name in enumerate(names)}
    return [equation.latex(numbered) for equation in equations], names


def _scope(story: FormulaProblem, values: Mapping[Variable, float], names: dict[str, str]) -> Scope:
    givens = {names.get(given.key, given.key): given for given, _ in story.givens}
    return Scope(
        {name: exact(float(values[given])) for name, given in givens.items()}
        | {name: exact(value) for name, value in story.details.items()}
        | {
            "wanted": [names.get(one.key, one.key) for one in story.wanted],
            "units": {name: _unit(story, given) for name, given in givens.items()},
        }
    )


def _unit(story: FormulaProblem, variable: Variable) -> str:
    """As a method takes it: a currency's sign, or a unit as it is typed."""
    unit = variable.quantity.unit
    currency = dict(story.givens).get(variable, story.label(variable)).currency
    if currency:
        return currency if currency in _SIGNS_IN_FRONT and not unit else ""
    return f"{word}s" if (word := spelt_out(unit)) else str(unit)


def _lettered(step: Step, letter: str, wanted: Variable) -> Step:
    if not letter:
        return step
    return step.but(latex=re.sub(rf"^{letter}\b", lambda _: wanted.latex, step.latex))
