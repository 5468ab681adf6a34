"""The worked solution of a story: by its skill's method, or formula, values and answer."""

import re
from collections.abc import Iterator, Mapping

from solver.answer import FinalAnswer, Step
from solver.stories.everyday.amounts import DEGREE, PERCENT, Amount, short_latex
from solver.stories.everyday.calculation import calculate, rearranged
from solver.stories.everyday.methods.results import (
    conversion_step,
    result_latex,
    result_value,
    result_written,
)
from solver.stories.everyday.methods.school import school_steps
from solver.stories.everyday.problems import FormulaProblem
from solver.stories.science.laws import Variable
from solver.stories.science.measures import Rounding
from solver.stories.science.search import Link
from solver.topics.school.numbers import Written
from solver.topics.topic import Worked

_Values = Mapping[Variable, float]
_Results = Mapping[Variable, Amount]

_MARKED = re.compile(r"⟨([^⟩]*)⟩")


def solve_story(story: FormulaProblem) -> Worked:
    values = calculate(story)
    results = {}
    for wanted in story.wanted:
        own, label = _own(story, wanted, values), story.label(wanted)
        value = own.value * 100 if label.unit == PERCENT else own.to(label.unit)
        results[wanted] = Amount(value, label.unit, label.currency)
    lines = [_line(story, wanted, results[wanted]) for wanted in story.wanted]
    answer = FinalAnswer(latex=r",\quad ".join(lines))
    if len(lines) == 1:
        result = results[story.wanted[0]]
        answer = answer.but(value=result_value(result, story.form), unit=result.unit.pint())
    steps = _by_method(story, values, results) or _by_formulas(story, values, results, answer)
    return Worked(answer, tuple(steps), (story.concept,))


def _by_method(story: FormulaProblem, values: _Values, results: _Results) -> list[Step]:
    """The working of the skill that the story belongs to, if there is one."""
    form, wanted = story.form, story.wanted[0]
    own, result = _own(story, wanted, values), results[wanted]
    is_reshaped = bool(form.whole or form.exact or result.unit not in (own.unit, PERCENT))
    if story.wanted[1:]:
        is_plain = not is_reshaped and form.rounding == Rounding()
        steps = list(school_steps(story, values, None)) if is_plain else []
    elif is_reshaped:
        steps = list(school_steps(story, values, Written(f"{own.value:.14g}", own.latex)))
        if steps and (form.whole or result.unit != own.unit or form.rounding != Rounding()):
            steps.append(_result(story, wanted, own, result))
    else:
        ending = result_written(result, form)
        steps = list(school_steps(story, values, ending))
        if steps and r"\approx" in result_latex(result, form):
            line = re.sub(rf"= (?={re.escape(ending.latex)}$)", r"\\approx ", steps[-1].latex)
            steps[-1] = steps[-1].but(latex=line)
    conversions = [
        conversion_step(amount, unit).but(
            latex=f"{amount.latex} = {Amount(amount.to(unit), unit).latex}"
        )
        for given, amount in _to_convert(story)
        if (unit := given.quantity.unit)
    ]
    return steps and conversions + steps


def _by_formulas(
    story: FormulaProblem, values: _Values, results: _Results, answer: FinalAnswer
) -> list[Step]:
    steps = [
        conversion_step(amount, given.quantity.unit, f"{given.latex} = ")
        for given, amount in _to_convert(story)
    ]
    for link in story.links:
        found = link.finds
        own = _own(story, found, values)
        if len(link.law.variables) == 1:
            hint = f"What do the words tell you about the {found.words}?"
            line = f"{found.latex} = {own.latex}"
            steps.append(Step(rule="read_fact", text=link.law.name + ".", latex=line, hint=hint))
        else:
            steps += _apply(story, link, values)
            if story.label(found).unit != own.unit or found not in story.wanted:
                steps.append(_worked_out(f"{found.latex} = {own.latex}"))
        if found in story.wanted:
            steps.append(_result(story, found, own, results[found]))
    if story.wanted[1:]:
        text, hint = "State the results.", "Have you answered each part?"
        steps.append(Step(rule="conclude", text=text, latex=answer.latex, hint=hint))
    return steps


def _own(story: FormulaProblem, variable: Variable, values: _Values) -> Amount:
    return Amount(values[variable], variable.quantity.unit, story.label(variable).currency)


def _to_convert(story: FormulaProblem) -> list[tuple[Variable, Amount]]:
    return [
        (given, amount)
        for given, amount in story.givens
        if amount.unit and (amount.pieces or amount.unit != given.quantity.unit)
    ]


def _line(story: FormulaProblem, wanted: Variable, result: Amount) -> str:
    return f"{wanted.latex} {result_latex(result, story.form)}"


def _apply(story: FormulaProblem, link: Link, values: _Values) -> Iterator[Step]:
    law, found, pi = link.law, link.finds, story.form.pi
    symbols = {name: one.latex for name, one in law.variables.items()}
    equation = rearranged(link) or law.equation
    text, hint = "Substitute the values.", "Put each value in place of its letter."
    if story.concept == "choosing the operation":  # It has a reason, and no formula to learn.
        text, hint = law.name + ".", "Which operation does the story call for?"
    else:
        as_learnt = f": ${law.equation.latex(symbols)}$" * (law.equation.left != found.key)
        yield Step(
            rule="write_formula",
            text=f"{law.name}{as_learnt}." + f" Rearrange for ${found.latex}$." * bool(as_learnt),
            latex=equation.latex(symbols),
            hint=f"Which formula links the {found.words} to what you know?",
        )
    numbers = {"pi": f"⟨{short_latex(pi)}⟩"} if pi else {}
    for name, one in law.variables.items():
        in_degrees = one.quantity.unit == DEGREE and law.is_trigonometric
        number = Amount(values[one], DEGREE).latex if in_degrees else short_latex(values[one])
        numbers[name] = one.latex if one == found else f"⟨{number}⟩"
    line = _with_times_signs(equation.latex(numbers))
    yield Step(rule="substitute", text=text, latex=line, hint=hint)


def _with_times_signs(line: str) -> str:
    """Letters multiply side by side, but the numbers that replace them, marked ⟨…⟩, do not."""
    line = re.sub(r"(?:(?<=[0-9⟩})])|(?<=\\pi)) (?=\{?⟨)", r" \\times ", line)
    line = re.sub(r"(?<=⟩) (?=\\pi|\\frac)", r" \\times ", line)
    line = re.sub(r"\{⟨([^⟩]*[^0-9.⟩][^⟩]*)⟩\}\^", r"\\left(\1\\right)^", line)
    return _MARKED.sub(lambda found: f"({found[1]})" if found[1][0] == "-" else found[1], line)


def _worked_out(line: str, how: str = "") -> Step:
    text = f"Work it out{how}."
    return Step(rule="calculate", text=text, latex=line, hint="Follow the order of operations.")


def _result(story: FormulaProblem, found: Variable, own: Amount, result: Amount) -> Step:
    line, rounding = _line(story, found, result), story.form.rounding.describe()
    if story.form.whole:
        rounding = f"{story.form.whole}, because only whole ones count"
    if result.unit == own.unit:
        return _worked_out(line, f", and round {rounding}" if rounding else "")
    if result.unit == PERCENT:
        text = "Multiply by 100 to write it as a percentage."
        return Step(rule="to_percent", text=text, latex=line, hint="Percent means per hundred.")
    return conversion_step(own, result.unit).model_copy(update={"latex": line})
