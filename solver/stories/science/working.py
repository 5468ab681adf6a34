"""The worked solution of a `LawProblem`: givens, then law, rearrangement and substitution."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace

from solver.answer import FinalAnswer, Step
from solver.stories.science.calculation import calculate
from solver.stories.science.formula import isolate, latex
from solver.stories.science.laws import Variable
from solver.stories.science.measures import Measure, Rounding, rounded, shortened
from solver.stories.science.problem import LawProblem, describe, describe_knowns
from solver.stories.science.search import Known, Link
from solver.topics.topic import Worked

_USUAL_FIGURES = 3
_GUARD_FIGURES = 2  # carried through the working, so that rounding does not build up


def work(problem: LawProblem) -> Worked:
    route, unknown = problem.route, problem.unknown
    values = calculate(route)
    value = unknown.from_si(values[unknown], problem.answer_unit)
    result = _result(problem, value)
    figures = max(result.figures or 0, _USUAL_FIGURES) + _GUARD_FIGURES
    shown = {
        variable: shortened(variable.from_si(value), variable.quantity.unit, figures)
        for variable, value in values.items()
    }
    steps = [_givens(problem)]
    for known in route.knowns:
        if _needs_converting(known):
            steps.append(_conversion(known, shown[known.variable]))
        else:
            shown[known.variable] = replace(known.measure, unit=known.variable.quantity.unit)
    for link in route.links:
        steps += _apply(link, shown)
        if link.finds != unknown or problem.answer_unit != unknown.quantity.unit:
            steps.append(_evaluation(link, shown[link.finds], "Work it out."))
    line = f"{unknown.latex} = {result.latex}"
    steps.append(_last_step(problem, result, shown[unknown]))
    unit = result.unit.pint(difference=unknown.quantity.difference)
    concepts = tuple(link.law.concept for link in reversed(route.links) if link.law.concept)
    value = rounded(value, result.unit, problem.rounding).value
    return Worked(FinalAnswer(latex=line, value=value, unit=unit), tuple(steps), concepts)


def _result(problem: LawProblem, value: float) -> Measure:
    """As precise as the least precise given, but three figures at least: "5 kg" is not 5 ± 0.5."""
    if problem.rounding != Rounding():
        return rounded(value, problem.answer_unit, problem.rounding)
    if (places := problem.unknown.quantity.places) is not None:
        return rounded(value, problem.answer_unit, Rounding(places=places))
    givens = (known.measure.figures for known in problem.route.knowns if not known.looked_up)
    fewest = min(filter(None, givens), default=0)
    in_full = shortened(value, problem.answer_unit, _USUAL_FIGURES + _GUARD_FIGURES)
    if not fewest and math.isclose(in_full.value, value):
        return in_full  # nothing was measured, so a formula mass of 159.5 is exact
    if fewest < _USUAL_FIGURES:
        return shortened(value, problem.answer_unit, _USUAL_FIGURES)
    return rounded(value, problem.answer_unit, Rounding(min(fewest, 6)))


def _givens(problem: LawProblem) -> Step:
    return Step(
        rule="list_givens",
        text=f"We know the {describe_knowns(problem.route.knowns)}. "
        f"We want {describe(problem.unknown)}.",
        latex=rf"{problem.unknown.latex} = \ ?",
        hint="List what you are given, with units, and name what you are asked for.",
    )


def _needs_converting(known: Known) -> bool:
    variable = known.variable
    converted = variable.from_si(variable.to_si(known.measure))
    return abs(converted - known.measure.value) > 1e-9 * abs(converted)


def _conversion(known: Known, converted: Measure) -> Step:
    target = f"${converted.unit.latex}$" if converted.unit else "a plain number"
    return Step(
        rule="convert_units",
        text=f"Convert the {known.variable.words} to {target}.",
        latex=f"{known.variable.latex} = {known.measure.latex} = {converted.latex}",
        hint=f"Is the {known.variable.words} in the unit that the formula needs?",
    )


def _apply(link: Link, shown: Mapping[Variable, Measure]) -> Iterator[Step]:
    law, target = link.law, link.finds
    name = law.name_of(target)
    symbols = {name: variable.latex for name, variable in law.variables.items()}
    yield Step(
        rule=law.key,
        text=f"{law.name}: this gives the {target.words}.",
        latex=law.equation.latex(symbols),
        hint=f"Which law links the {target.words} to what you know?",
    )
    formula = isolate(law.equation, name)
    if formula is not None and law.equation.left != name:
        yield Step(
            rule="rearrange",
            text=f"Rearrange to make ${target.latex}$ the subject.",
            latex=f"{target.latex} = {latex(formula, symbols)}",
            hint=f"Get ${target.latex}$ on its own before you put in any numbers.",
        )
    numbers = {name: target.latex}
    for other, variable in law.variables.items():
        if other != name:
            measure = shown[variable]
            measure = (
                Measure(measure.value, figures=measure.figures) if law.plain_numbers else measure
            )
            numbers[other] = rf"\left({measure.latex}\right)"
    yield Step(
        rule="substitute",
        text="Substitute the values" + ("." if law.plain_numbers else ", with their units."),
        latex=law.equation.latex(numbers)
        if formula is None
        else f"{target.latex} = {latex(formula, numbers)}",
        hint="Put each value in place of its symbol.",
    )


def _evaluation(link: Link, value: Measure, text: str) -> Step:
    if isolate(link.law.equation, link.law.name_of(link.finds)) is None:
        text = f"Solve for ${link.finds.latex}$, keeping the root that is possible. {text}"
    return Step(
        rule="calculate",
        text=text,
        latex=f"{link.finds.latex} = {value.latex}",
        hint="Work out the numbers and the units separately.",
    )


def _last_step(problem: LawProblem, result: Measure, unrounded: Measure) -> Step:
    rounding = problem.rounding.describe() or Rounding(result.figures).describe()
    if result.unit == unrounded.unit:
        text = f"Work it out, {rounding}." if rounding else "Work it out."
        return _evaluation(problem.route.links[-1], result, text)
    target = f"in ${result.unit.latex}$" if result.unit else "as a plain number"
    return Step(
        rule="convert_units",
        text=f"Give the answer {target}{', ' + rounding if rounding else ''}.",
        latex=f"{problem.unknown.latex} = {result.latex}",
        hint="Which unit should the answer be in?",
    )
