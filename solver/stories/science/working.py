"""The worked solution of a `LawProblem`: for each law, its formula, values and result."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace

from solver.answer import FinalAnswer, Step
from solver.stories.science.calculation import calculate
from solver.stories.science.formula import isolate, latex
from solver.stories.science.laws import Variable
from solver.stories.science.measures import Measure, Rounding, rounded, shortened
from solver.stories.science.own_units import is_same_size, working_units
from solver.stories.science.problem import LawProblem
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
    units = working_units(problem, values)
    shown = {
        variable: shortened(variable.from_si(value, units[variable]), units[variable], figures)
        for variable, value in values.items()
    }
    steps = []
    for known in route.knowns:
        variable, measure = known.variable, known.measure
        if is_same_size(variable, measure.unit, units[variable]):
            shown[variable] = replace(measure, unit=measure.unit or units[variable])
        else:
            steps.append(_conversion(known, shown[variable]))
    if is_same_size(unknown, problem.answer_unit, units[unknown]):
        shown[unknown] = replace(shown[unknown], unit=problem.answer_unit)
    for link in route.links:
        steps += _apply(link, shown)
        if link.finds != unknown or problem.answer_unit != shown[unknown].unit:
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
    formula = isolate(law.equation, name)
    text, line = f"{law.name}.", law.equation.latex(symbols)
    if formula is not None and law.equation.left != name:
        text = f"{law.name}: ${line}$. Rearrange for ${target.latex}$."
        line = f"{target.latex} = {latex(formula, symbols)}"
    hint = f"Which law links the {target.words} to what you know?"
    yield Step(rule=law.key, text=text, latex=line, hint=hint)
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
