"""The worked solution of a story: givens, then formula, rearrangement and substitution."""

import re
from collections.abc import Iterator, Mapping

from solver.answer import FinalAnswer, Step
from solver.stories.everyday.amounts import DEGREE, PERCENT, Amount, short_latex
from solver.stories.everyday.calculation import calculate, is_trigonometric, rearranged
from solver.stories.everyday.methods.results import conversion_step, result_latex, result_value
from solver.stories.everyday.problems import FormulaProblem
from solver.stories.science.laws import Variable
from solver.stories.science.problem import listed
from solver.stories.science.search import Link
from solver.topics.topic import Worked

_MARKED = re.compile(r"⟨([^⟩]*)⟩")


def solve_story(story: FormulaProblem) -> Worked:
    values = calculate(story)
    steps = [_givens(story)] if story.givens else []
    for given, amount in story.givens:
        if amount.unit and (amount.pieces or amount.unit != given.quantity.unit):
            steps.append(conversion_step(amount, given.quantity.unit, f"{given.latex} = "))
    results = {}
    for link in story.links:
        found, label = link.finds, story.label(link.finds)
        own = Amount(values[found], found.quantity.unit, label.currency)
        if len(link.law.variables) == 1:
            hint = f"What do the words tell you about the {found.words}?"
            line = f"{found.latex} = {own.latex}"
            steps.append(Step(rule="read_fact", text=link.law.name + ".", latex=line, hint=hint))
        else:
            steps += _apply(link, values, story.form.pi)
            if label.unit != own.unit or found not in story.wanted:
                steps.append(_worked_out(f"{found.latex} = {own.latex}"))
        if found in story.wanted:
            value = own.value * 100 if label.unit == PERCENT else own.to(label.unit)
            results[found] = Amount(value, label.unit, label.currency)
            steps.append(_result(story, found, own, results[found]))
    lines = [_line(story, wanted, results[wanted]) for wanted in story.wanted]
    if len(lines) > 1:
        answer = FinalAnswer(latex=r",\quad ".join(lines))
        hint = "Have you answered each part?"
        steps.append(
            Step(rule="conclude", text="State the results.", latex=answer.latex, hint=hint)
        )
    else:
        result = results[story.wanted[0]]
        value = result_value(result, story.form)
        answer = FinalAnswer(latex=lines[0], value=value, unit=result.unit.pint())
    return Worked(answer, tuple(steps), (story.concept,))


def _line(story: FormulaProblem, wanted: Variable, result: Amount) -> str:
    return f"{wanted.latex} {result_latex(result, story.form)}"


def _givens(story: FormulaProblem) -> Step:
    wanted = listed([f"the {one.words} ${one.latex}$" for one in story.wanted])
    known = listed([f"the {given.words} ${given.latex}$" for given, _ in story.givens])
    return Step(
        rule="list_givens",
        text=f"We know {known}, and we want {wanted}.",
        latex=r",\quad ".join(f"{given.latex} = {amount.latex}" for given, amount in story.givens),
        hint="Write down what you know, and what you are asked for.",
    )


def _apply(link: Link, values: Mapping[Variable, float], pi: float | None) -> Iterator[Step]:
    law, found = link.law, link.finds
    symbols = {name: one.latex for name, one in law.variables.items()}
    yield Step(
        rule="write_formula",
        text=law.name + ".",
        latex=law.equation.latex(symbols),
        hint=f"Which formula links the {found.words} to what you know?",
    )
    equation = rearranged(link) or law.equation
    if law.equation.left != found.key:
        yield Step(
            rule="rearrange",
            text=f"Rearrange to make ${found.latex}$ the subject.",
            latex=equation.latex(symbols),
            hint=f"Get ${found.latex}$ on its own.",
        )
    numbers = {"pi": f"⟨{short_latex(pi)}⟩"} if pi else {}
    for name, one in law.variables.items():
        in_degrees = one.quantity.unit == DEGREE and is_trigonometric(law)
        number = Amount(values[one], DEGREE).latex if in_degrees else short_latex(values[one])
        numbers[name] = one.latex if one == found else f"⟨{number}⟩"
    yield Step(
        rule="substitute",
        text="Substitute the values.",
        latex=_with_times_signs(equation.latex(numbers)),
        hint="Put each value in place of its letter.",
    )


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
