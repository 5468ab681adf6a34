"""Gives any problem's answer in the unit, form and accuracy that its question asks for."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from typing import Any

from solver.answer import Check, FinalAnswer, Situation, Step
from solver.errors import Unsolved
from solver.maths import numeric
from solver.maths.cas import plain_value
from solver.maths.rounding import Rounding, rounded
from solver.maths.terms import decimal_places, rational
from solver.notation import tree
from solver.notation.parser import parse
from solver.notation.printer import latex
from solver.notation.tree import Node
from solver.reading.presentation import Notation, Presentation
from solver.stories.science.prose import plain
from solver.stories.science.unit_grammar import read_unit
from solver.stories.science.units import Unit, converted
from solver.topics.problem import Problem
from solver.topics.topic import Kind, Worked

_SIGNS = {"pound": "£", "dollar": "$", "euro": "€", "rupee": "₹"}
_MEASURE = re.compile(
    r"(?:.*(?:=|\\approx))?\s*(?P<sign>\\\$|\\text\{[£€₹]\}|[£€₹]|\\pounds ?)?(?P<number>.+?)"
    r"(?P<unit>(?:\\[ ,])? ?(?:\\text|\\mathrm|\\Omega|\\mu|\\%|(?:\{\})?\^\{?\\circ).*)?"
)
_NAME = re.compile(r"([A-Za-z]|\\theta) = ")
_FIGURES_OF_A_FLOAT = 12


@dataclass(frozen=True)
class Presented(Problem):
    problem: Problem
    kind: Kind[Any]
    wanted: Presentation

    def statement(self) -> str:
        return f"{self.problem.statement()} Give the answer {self.wanted}."

    def situation(self) -> Situation | None:
        return self.problem.situation()


@dataclass(frozen=True)
class _Measure:
    """One value, with the LaTeX that stands before and after it."""

    number: Node
    sign: str = ""
    unit: str = ""
    pint: str | None = None


def presented(problem: Problem, kind: Kind[Any], wanted: Presentation) -> Problem:
    """Raises `Unsolved` unless the answer can be given in that way."""
    whole = Presented(problem, kind, wanted, guesses=problem.guesses)
    worked = kind.solve(problem)
    return problem if _given_as(worked.answer, wanted) == worked.answer else whole


def _solve(problem: Presented) -> Worked:
    worked = problem.kind.solve(problem.problem)
    answer = _given_as(worked.answer, problem.wanted)
    step = Step(
        rule="present",
        text=f"Give the answer {problem.wanted}.",
        latex=answer.latex,
        hint="Look at how the question wants the answer to be given.",
    )
    return replace(worked, answer=answer, steps=(*worked.steps, step) if worked.steps else ())


def _check(problem: Presented, answer: str) -> list[Check]:
    """The problem's own checks prove its answer, and the given one must be that answer's value."""
    found = problem.kind.solve(problem.problem).answer
    checks = problem.kind.check(problem.problem, found.latex)
    if not checks or not all(check.passed for check in checks):
        return []
    expected = _given_as(found, problem.wanted)
    passed = answer == expected.latex
    if not passed:
        given, right = _MEASURE.fullmatch(answer), _MEASURE.fullmatch(expected.latex)
        if not (given and right) or expected.value is None or given["unit"] != right["unit"]:
            return []
        number, value = parse(given["number"]).node, parse(right["number"]).node
        if (passed := number == value) is False and numeric.equivalent(number, value) is not False:
            return []
    detail = f"${found.latex}$ is {'' if passed else 'not '}${answer}$ {problem.wanted}"
    return [*checks, Check(name="form", passed=passed, detail=detail)]


PRESENTED = Kind(_solve, _check)


def _given_as(answer: FinalAnswer, wanted: Presentation) -> FinalAnswer:
    if not str(wanted):  # only "and give the unit"
        return answer
    if answer.value is None:
        return _each_given_as(answer, wanted)
    before = _measure(answer, wanted)
    measure = _in_unit(before, wanted)
    if measure.unit == r"\%" and wanted.notation not in (None, Notation.PERCENT):
        raise _cannot(wanted)
    if wanted.notation is Notation.PERCENT and not measure.unit.endswith(r"\%"):
        if measure.unit or measure.sign:
            raise _cannot(wanted)
        measure = _Measure(tree.Product((measure.number, tree.integer(100))), unit=r"\%")
    if measure == before and not wanted.rounding and wanted.notation in (None, Notation.EXACT):
        if wanted.notation and r"\approx" in answer.latex:
            raise _cannot(wanted)
        return answer
    number = _written(measure.number, wanted, is_float=bool(measure.pint))
    value = plain_value(number if wanted.rounding or not measure.pint else measure.number)
    name = _NAME.match(answer.latex) if wanted.notation is not Notation.PERCENT else None
    sign = r"\approx" if wanted.rounding and value != plain_value(measure.number) else "="
    line = f"{f'{name[1]} {sign} ' if name else ''}{measure.sign}{latex(number)}{measure.unit}"
    return FinalAnswer(latex=line, value=value, unit=measure.pint)


def _each_given_as(answer: FinalAnswer, wanted: Presentation) -> FinalAnswer:
    """Several solutions, a point or a formula."""

    def each(node: Node) -> Node:
        match node:
            case tree.Relation(left, right, "="):
                return tree.Relation(left, each(right), "≈" if wanted.rounding else "=")
            case tree.AnyOf() | tree.AllOf() | tree.Listing() | tree.Tuple():
                return node.with_children(map(each, node.children()))
        if numeric.real_value(node) is None or tree.Degrees in map(type, tree.walk(node)):
            raise _cannot(wanted)
        return _written(node, wanted)

    if r"\approx" in answer.latex or wanted.unit or wanted.notation is Notation.PERCENT:
        raise _cannot(wanted)
    if wanted == Presentation(notation=Notation.EXACT):
        return answer
    return FinalAnswer(latex=latex(each(parse(answer.latex).node)))


def _measure(answer: FinalAnswer, wanted: Presentation) -> _Measure:
    """The exact value where the answer shows it, or else the one that it was rounded from."""
    if not (found := _MEASURE.fullmatch(answer.latex)):
        raise _cannot(wanted)
    number = parse(found["number"]).node
    shown, value = numeric.real_value(number), answer.value or 0
    if shown is None or abs(shown - value) > abs(value) / 10:
        raise _cannot(wanted)
    if abs(shown - value) > abs(value) / 10**_FIGURES_OF_A_FLOAT:
        if wanted.notation in (Notation.FRACTION, Notation.MIXED, Notation.EXACT):
            raise _cannot(wanted)
        number = _decimal(value)
    elif r"\approx" in answer.latex and (wanted.rounding or wanted.notation):
        raise _cannot(wanted)  # to round twice can give the wrong digit
    return _Measure(number, found["sign"] or "", found["unit"] or "", answer.unit)


def _decimal(value: float) -> Node:
    return rational(Fraction(Decimal(f"{value:.{_FIGURES_OF_A_FLOAT}g}")), decimal=True)


def _in_unit(measure: _Measure, wanted: Presentation) -> _Measure:
    name = wanted.unit.lower().removesuffix("s")
    is_money = measure.sign and _SIGNS.get(name, wanted.unit) in measure.sign
    if (
        not wanted.unit
        or is_money
        or (name == "degree" and measure.unit.endswith((r"\circ", "circ}")))
    ):
        return measure
    unit = _unit(wanted)
    value = (
        converted(plain_value(measure.number) or 0, measure.pint, unit) if measure.pint else None
    )
    if value is None:
        raise _cannot(wanted)
    if numeric.close(value, plain_value(measure.number) or 0):
        return measure
    return _Measure(_decimal(value), unit=rf"\ {unit.latex}", pint=unit.pint())


def _unit(wanted: Presentation) -> Unit:
    typed = plain(wanted.unit)
    read = read_unit(typed)
    if not read or read[1] != len(typed):
        raise _cannot(wanted)
    return read[0]


def _written(number: Node, wanted: Presentation, *, is_float: bool = False) -> Node:
    rounding, notation = wanted.rounding, wanted.notation
    if notation is Notation.STANDARD and rounding and not rounding.significant:
        raise _cannot(wanted)
    if rounding and notation in (Notation.FRACTION, Notation.MIXED, Notation.EXACT):
        raise _cannot(wanted)
    if is_float and not rounding and len(latex(number).strip("-0.")) > _FIGURES_OF_A_FLOAT / 2:
        rounding = Rounding(3, significant=True)
    if rounding:
        number = rounded(numeric.evaluate(number), rounding)
        if notation is not Notation.STANDARD:
            return number
    if notation is Notation.EXACT:
        return number
    try:
        value = numeric.exact(number, {})
    except numeric.NoValue:
        raise _cannot(wanted) from None
    if notation is Notation.WHOLE and value.denominator > 1:
        raise _cannot(wanted)
    if notation is Notation.MIXED and abs(value) > 1 and value.denominator > 1:
        mixed = tree.Mixed(*divmod(abs(value.numerator), value.denominator), value.denominator)
        return tree.Negative(mixed) if value < 0 else mixed
    if notation in (Notation.FRACTION, Notation.MIXED):
        return rational(value)
    if decimal_places(value) is None or (notation is Notation.STANDARD and not value):
        raise _cannot(wanted)
    return (
        _standard(value, rounding)
        if notation is Notation.STANDARD
        else rational(value, decimal=True)
    )


def _standard(value: Fraction, rounding: Rounding | None) -> Node:
    power = (Decimal(value.numerator) / value.denominator).adjusted()
    size = abs(value) / Fraction(10) ** power
    front = tree.Number(size, rounding.digits - 1 if rounding else decimal_places(size) or 0)
    whole = tree.Product((front, tree.Power(tree.integer(10), tree.integer(power))))
    return tree.Negative(whole) if value < 0 else whole


def _cannot(wanted: Presentation) -> Unsolved:
    return Unsolved(f"I can work this out, but I can't give the answer {wanted}.", understood=0.9)
