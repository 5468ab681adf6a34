"""Writes the values that were found as the question wants them: a point, a ratio, one root."""

import math
import re
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Literal

import sympy

from solver.answer import FinalAnswer, Step, WorkedSituation
from solver.errors import Unsolved
from solver.maths.textbook import from_sympy
from solver.notation import printer
from solver.stories.science.formula import parse_equation
from solver.stories.science.measures import Rounding, rounded
from solver.stories.science.units import NO_UNIT
from solver.stories.systems.solving import expression
from solver.stories.systems.stated import rounding_of_answer
from solver.translation.demands import goal_of

_LARGEST_DENOMINATOR = 100_000
_MOST_FIGURES = 5
_USUAL = Rounding(3)
_OR = r" \text{ or } "
_ROOT = re.compile(r"(?:(positive|larger|greater|largest)|negative|smaller|smallest) ")
_STANDARD_FORM = re.compile("standard (?:index )?form|scientific notation", re.IGNORECASE)
_IN_FULL = re.compile("ordinary (?:number|form)|as a decimal|decimal notation", re.IGNORECASE)
_POWER_OF_TEN = re.compile(r"([0-9.]+) \\times 10\^\{(-?[0-9]{1,2})\}")
_BEFORE_ITS_DECIMAL = re.compile(r"= -?\\frac\{[0-9]+\}\{[0-9]+\} (?=\\approx)")
_SAYINGS = {
    "point": "Write the values together, in order.",
    "column": "Write them as a column vector.",
    "ratio": "Write them as a ratio.",
    "fraction": "Write it as a fraction.",
    "formula": "Put the values into the formula.",
}


@dataclass(frozen=True)
class Shape:
    kind: Literal["point", "column", "ratio", "fraction", "formula"]
    formula: str = ""


def in_shape(worked: WorkedSituation, shape: Shape, question: str) -> WorkedSituation:
    """With one more step. The checks stand, as they were made of the same values."""
    assert worked.draft.situation
    if shape.kind == "point" and "column vector" in question.lower():
        shape = Shape("column")
    goals, rounding = worked.draft.situation.goals, rounding_of_answer(question)
    size = len(set(goals))
    solutions = [
        dict(zip(dict.fromkeys(goals), worked.values[at : at + size], strict=True))
        for at in range(0, len(worked.values), size)
    ]
    line = _OR.join(_written(shape, goals, each, rounding) for each in solutions)
    answer = worked.draft.answer
    answer = answer.but(latex=line) if shape.kind == "fraction" else FinalAnswer(latex=line)
    return _concluded(worked, _SAYINGS[shape.kind], answer)


def as_asked(worked: WorkedSituation, question: str) -> WorkedSituation:
    """The one root that the question wants, or its value in the notation that it wants."""
    assert worked.draft.situation
    answer, roots = worked.draft.answer, worked.draft.answer.latex.split(_OR)
    is_a_choice = len(worked.draft.situation.goals) == 1 < len(roots) == len(worked.values)
    if is_a_choice and (wanted := _ROOT.match(goal_of(question))):
        signs = [value > 0 for value in worked.values].count(wanted[0] == "positive ")
        if signs == 1 or wanted[0] not in ("positive ", "negative "):
            _, root = (max if wanted[1] else min)(zip(worked.values, roots, strict=True))
            return _concluded(worked, f"Keep the {wanted[0]}one.", FinalAnswer(latex=root))
    if _IN_FULL.search(question) and _POWER_OF_TEN.search(answer.latex):
        line = _POWER_OF_TEN.sub(lambda n: f"{Decimal(n[1]).scaleb(int(n[2])):f}", answer.latex)
        return _concluded(worked, "Write it as an ordinary number.", answer.but(latex=line))
    if "%" in answer.latex or re.match("percent|%", goal_of(question)):
        return _without_fraction(worked)
    if answer.value and _STANDARD_FORM.search(question) and r"\times 10" not in answer.latex:
        figures = rounding_of_answer(question).figures
        exact = len(f"{abs(answer.value):.9e}".partition("e")[0].rstrip("0")) - 1
        is_cut = not figures and exact > _MOST_FIGURES
        front, power = f"{answer.value:.{(figures or (3 if is_cut else exact)) - 1}e}".split("e")
        unit = re.search(r"\\ \\text.*", answer.latex)
        line = rf"{front} \times 10^{{{int(power)}}}{unit[0] if unit else ''}"
        text = f"Write it in standard form{', to 3 significant figures' * is_cut}."
        return _concluded(worked, text, answer.but(latex=line))
    return worked


def asks_for_notation(question: str) -> bool:
    return bool(_STANDARD_FORM.search(question) or _IN_FULL.search(question))


def _without_fraction(worked: WorkedSituation) -> WorkedSituation:
    """Nobody writes a percentage as 140/3."""
    *steps, last = worked.draft.steps
    line = _BEFORE_ITS_DECIMAL.sub("", worked.draft.answer.latex)
    if line == worked.draft.answer.latex:
        return worked
    if steps and last.latex.startswith(f"{steps[-1].latex} "):
        steps.pop()
    answer = worked.draft.answer.but(latex=line)
    return worked.but(draft=worked.draft.but(answer=answer, steps=(*steps, last.but(latex=line))))


def _concluded(worked: WorkedSituation, text: str, answer: FinalAnswer) -> WorkedSituation:
    step = Step(rule="conclude", text=text, latex=answer.latex, hint="In what form is it wanted?")
    return worked.but(draft=worked.draft.but(answer=answer, steps=(*worked.draft.steps, step)))


def _written(
    shape: Shape, goals: tuple[str, ...], values: dict[str, float], rounding: Rounding
) -> str:
    exact = {name: _exact(value) for name, value in values.items()}
    if shape.kind == "formula":
        return _filled(shape.formula, exact)
    numbers = [exact[name] for name in goals]
    is_finished = 1 in (numbers[0], numbers[-1])  # 1 : n is wanted as it is
    if shape.kind == "ratio" and not is_finished and all(n.is_Rational and n for n in numbers):
        numbers = [each / sympy.gcd(numbers) for each in numbers]
    shown = [
        _latex(each)
        if rounding == Rounding() and not each.is_Float
        else rounded(float(each), NO_UNIT, _USUAL if rounding == Rounding() else rounding).latex
        for each in numbers
    ]
    if shape.kind == "column":
        return r"\begin{pmatrix} " + r" \\ ".join(shown) + r" \end{pmatrix}"
    return rf"\left({', '.join(shown)}\right)" if shape.kind == "point" else " : ".join(shown)


def _filled(formula: str, values: dict[str, sympy.Expr]) -> str:
    try:
        equation = parse_equation(formula if "=" in formula else f"0 = {formula}")
        names = {name: values.get(name, sympy.Symbol(name)) for name in equation.names()}
        sides = [_latex(expression(side, names)) for side in (equation.left, equation.right)]
    except (ValueError, TypeError, ArithmeticError) as error:
        raise Unsolved(f"The Find line cannot be used: {error}.") from None
    return " = ".join(sides) if "=" in formula else sides[1]


def _exact(value: float) -> sympy.Expr:
    """The fraction or surd that it is, to the last figures of a float."""
    for power, largest in ((1, _LARGEST_DENOMINATOR), (2, 100)):
        near = Fraction(abs(value) ** power).limit_denominator(largest)
        if math.isclose(near, abs(value) ** power, rel_tol=1e-14):
            return sympy.root(sympy.Rational(near), power) * (-1 if value < 0 else 1)
    return sympy.Float(value, 4 if abs(value) < 1 else 6)


def _latex(value: sympy.Expr) -> str:
    return printer.latex(from_sympy(value))
