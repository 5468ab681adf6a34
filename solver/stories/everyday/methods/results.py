"""Converting a result and rounding it."""

import math

from solver.answer import FinalAnswer, Step
from solver.stories.everyday.amounts import (
    PERCENT,
    Amount,
    decimal_latex,
    ends,
    exact_latex,
    short_latex,
)
from solver.stories.everyday.problems import Conversion
from solver.stories.everyday.question import Form
from solver.stories.science.measures import Rounding, rounded
from solver.stories.science.units import Unit
from solver.topics.school.numbers import Written
from solver.topics.topic import Worked

_USUAL_PLACES, _LEAST_FIGURES = 2, 3


def result_latex(result: Amount, form: Form) -> str:
    """With its = or ≈: the exact value if it has a short one, and then a decimal."""
    if form.whole:
        return rf"\approx {result_value(result, form)}"
    exact = exact_latex(result.value)
    rounding = _rounding(result, form)
    if form.exact and exact and form.rounding == Rounding():
        return f"= {result.labelled(exact)}"
    value = rounded(result.value, result.unit, rounding).value
    if ends(result.value) and (value == float(f"{result.value:.12g}") or rounding == Rounding()):
        return f"= {result.latex}"
    decimal = rf"\approx {result.labelled(decimal_latex(value, rounding.places))}"
    plain = result.currency or result.unit == PERCENT or ends(result.value)
    return f"= {exact} {decimal}" if exact and not plain else decimal


def result_written(result: Amount, form: Form) -> Written:
    """The decimal on which `result_latex` ends."""
    value = rounded(result.value, result.unit, _rounding(result, form)).value
    latex = result_latex(result, form).rpartition(r"\approx ")[2].removeprefix("= ")
    return Written(decimal_latex(value) + "%" * (result.unit == PERCENT), latex)


def result_value(result: Amount, form: Form) -> int | float:
    """Rounded only where the question asks for that."""
    if form.whole:
        return math.ceil(result.value) if form.whole == "up" else math.floor(result.value)
    value = rounded(result.value, result.unit, form.rounding).value
    return int(value) if value.is_integer() else value


def _rounding(result: Amount, form: Form) -> Rounding:
    if form.rounding != Rounding() or (ends(result.value) and not result.currency):
        return form.rounding
    if abs(result.value) < (0.1 if result.currency else 1):
        return Rounding(_LEAST_FIGURES)
    return Rounding(places=_USUAL_PLACES)


def conversion_step(amount: Amount, unit: Unit, start: str = "") -> Step:
    result = Amount(amount.to(unit), unit)
    if amount.unit == PERCENT:
        return Step(
            rule="percent_to_decimal",
            text="Write the percentage as a decimal.",
            latex=f"{start}{amount.latex} = {result.latex}",
            hint="Percent means per hundred.",
        )
    pieces = [Amount(piece.value, piece.unit) for piece in amount.pieces] or [amount]
    facts = [_fact(piece.unit, unit) for piece in pieces if piece.unit != unit]
    sums = " + ".join(_sum(piece, unit) for piece in pieces)
    return Step(
        rule="convert_units",
        text=f"Convert to ${unit.latex}$: {' and '.join(facts)}.",
        latex=f"{start}{sums} = {result.latex}" if start else sums,
        hint="How many of the smaller unit make one of the larger?",
    )


def solve_conversion(problem: Conversion) -> Worked:
    result = Amount(problem.amount.to(problem.unit), problem.unit)
    line = f"{problem.amount.latex} {result_latex(result, problem.form)}"
    rounding = problem.form.rounding.describe()
    text = f"Work it out, and round {rounding}." if rounding else "Work it out."
    hint = "A smaller unit needs a larger number."
    last = Step(rule="calculate", text=text, latex=line, hint=hint)
    value = result_value(result, problem.form)
    answer = FinalAnswer(latex=line, value=value, unit=problem.unit.pint())
    return Worked(answer, (conversion_step(problem.amount, problem.unit), last), ("units",))


def _fact(old: Unit, new: Unit) -> str:
    if old.is_temperature_scale:
        zero, degree = Amount(0, old), Amount(new.from_si(old.factor, difference=True), new)
        return (
            f"${zero.latex}$ is ${Amount(zero.to(new), new).latex}$, "
            f"and each degree adds ${degree.latex}$"
        )
    large, small = (old, new) if Amount(1, old).to(new) >= 1 else (new, old)
    one = Amount(1, large)
    if new.is_temperature_scale:
        one, small = Amount(0, old), new
    return f"${one.latex} = {Amount(one.to(small), small).latex}$"


def _sum(amount: Amount, unit: Unit) -> str:
    number = short_latex(amount.value)
    if amount.unit == unit:
        return number
    zero = Amount(0, amount.unit).to(unit)
    factor = amount.unit.factor / unit.factor
    if zero:
        shift = f"{'+' if zero > 0 else '-'} {short_latex(abs(zero))}"
        return rf"{number} \times {short_latex(float(f'{factor:.15g}'))} {shift}"
    if Amount(1, amount.unit).to(unit) < 1:
        return rf"{number} \div {short_latex(Amount(1, unit).to(amount.unit))}"
    return rf"{number} \times {short_latex(Amount(1, amount.unit).to(unit))}"
