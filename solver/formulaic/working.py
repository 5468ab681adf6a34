"""Writes out a formulaic problem's methods, and its answer."""

import math
import re
from fractions import Fraction
from typing import Any

from solver.answer import FinalAnswer, Step
from solver.formulaic.problems import Formulaic, Result
from solver.maths.rounding import Rounding
from solver.topics.problem import Problem
from solver.topics.school import method
from solver.topics.school.functions.exactly import as_fraction, as_surd
from solver.topics.school.functions.geometry import times_pi
from solver.topics.school.functions.writing import dp, frac, sf, with_unit
from solver.topics.school.numbers import Number, Written, exact, joined, written
from solver.topics.topic import Worked

CURRENCIES = ("£", "$", "€", "₹")
_PI = Fraction("3.14159265358979324")
_MOST_PLACES = 6


def solve(problem: Formulaic) -> Worked:
    steps: list[Step] = []
    endings = []
    for result in problem.results:
        *earlier, last = result.stages
        value = method.solve(last).value
        ending = ending_of(result, value, problem.rounding)
        for stage in earlier:
            found = method.solve(stage).value
            steps += method.solve(stage, plainly(found) if is_number(found) else None).steps
        solution = method.solve(last, ending)
        steps += solution.steps
        if ending and is_number(value) and _is_cut_short(ending, value):
            line = steps[-1].latex.replace(f"= {ending.latex}", rf"\approx {ending.latex}")
            steps[-1] = steps[-1].but(latex=line)
        label = f"{result.label} = " if result.label else ""
        endings.append(joined([label, solution.answer], ""))
    answer = FinalAnswer(latex=_as_typed(joined(endings, ", ", r",\quad ").latex))
    if len(endings) == 1 and is_number(value):
        size = rounded(value, problem.rounding) if problem.rounding else value
        unit = None if result.unit in CURRENCIES else result.unit.replace("°", "degree") or None
        answer = answer.but(value=size if isinstance(size, int) else float(size), unit=unit)
    return Worked(answer, tuple(steps), (problem.concept,))


def must_not_be_rounded(problem: Problem) -> bool:
    """Not every teacher takes 42 for a bound of 42.25, as they would for a length."""
    if not isinstance(problem, Formulaic):
        return False
    value = method.solve(problem.results[-1].stages[-1]).value
    is_a_limit = problem.concept in ("bounds", "sequences and series") and not problem.rounding
    return is_a_limit and is_number(value) and value * 10**_MOST_PLACES % 1 == 0


def _is_cut_short(ending: Written, value: Number) -> bool:
    found = re.fullmatch(r"[£$€₹]?(-?[0-9.]+)(?:[°%]| .*)?", ending.plain)
    return bool(found and not math.isclose(float(found[1]), value, rel_tol=1e-9))


def _as_typed(latex: str) -> str:
    """The steps have bold letters and columns, but an answer is as a student can type it."""
    latex = re.sub(r"\\mathbf\{(\w)\}", r"\1", latex).replace(r" \\ ", ", ")
    return latex.replace(r"\begin{pmatrix} ", "(").replace(r" \end{pmatrix}", ")")


def is_number(value: Any) -> bool:
    return isinstance(value, Number) and not isinstance(value, bool)


def rounded(value: Number, rounding: Rounding) -> Number:
    size: Number = exact(Fraction(_to(value, rounding).plain))
    return size


def _to(value: Number, rounding: Rounding) -> Written:
    return (sf if rounding.significant and value else dp)(value, rounding.digits)


def ending_of(result: Result, value: Any, rounding: Rounding | None) -> Written | None:
    if result.written or result.form == "own" or not is_number(value):
        return result.written
    if rounding:
        size = _to(value, rounding)
    elif result.unit in CURRENCIES:
        size = dp(value, 2 if value % 1 else 0)
    elif result.form == "pi" and (multiple := as_fraction(value / _PI)):
        size = times_pi(multiple)
    elif result.form == "fraction" and (fraction := as_fraction(value)) is not None:
        size = frac(fraction)
    else:
        size = plainly(value, is_decimal=result.form == "decimal")
    if result.unit in CURRENCIES:
        sign = r"\$" if result.unit == "$" else rf"\text{{{result.unit}}}"
        return Written(result.unit + size.plain, sign + size.latex)
    return with_unit(size, result.unit)


def plainly(value: Number, *, is_decimal: bool = False) -> Written:
    """A decimal that ends, or else a fraction or a surd, or else four significant figures."""
    if value * 10**_MOST_PLACES % 1 == 0:
        return dp(value, next(n for n in range(_MOST_PLACES + 1) if value * 10**n % 1 == 0))
    if not is_decimal and (fraction := as_fraction(value)) is not None:
        return frac(fraction)
    if not is_decimal and (surd := as_surd(value)):
        return surd
    return sf(value, 4) if -1000 < value < 1000 else written(dp(value, 1))
