"""Sums of infinite series: geometric, telescoping, and those that plainly diverge."""

import sympy
from sympy import Expr, Symbol

from solver.errors import Unsolved
from solver.topics.calculus.formulas import formula, is_real, letter, tex, tidied_number, value_at
from solver.topics.calculus.methods.definite import DIVERGES
from solver.topics.calculus.methods.limit import limit_of
from solver.topics.calculus.methods.page import Page
from solver.topics.calculus.problems import SumSeries
from solver.topics.topic import Worked

_WIDEST_GAP = 6


def sum_series(problem: SumSeries) -> Worked:
    page, series = Page(), problem.series
    term, n, first = formula(series.term), letter(series.index), formula(series.lower)
    if not all(is_real(value_at(term, {n: first + k})) for k in range(30)):
        raise Unsolved("One of those terms has no value.")
    found = (way(page, term, n, first) for way in (_geometric, _telescoping, _divergent))
    value = next((value for value in found if value is not None), None)
    if value is None:
        counter = sympy.Dummy(integer=True)
        value = sympy.summation(term.xreplace({n: counter}), (counter, first, sympy.oo))
        if value.has(sympy.Sum):
            raise Unsolved("I can read this series, but I can't find its sum.")
    if not is_real(value):
        return page.finish(problem, "series", DIVERGES)
    return page.number(problem, "series", tidied_number(value))


def _geometric(page: Page, term: Expr, n: Symbol, first: Expr) -> Expr | None:
    ratio = sympy.powsimp(sympy.expand_power_exp(term.xreplace({n: n + 1}) / term))
    if ratio.has(n):
        return None
    start = value_at(term, {n: first})
    text = f"This is geometric, with first term $a = {tex(start)}$ and ratio $r = {tex(ratio)}$."
    if abs(ratio) >= 1:
        page.write("geometric_series", rf"{text} As $|r| \ge 1$, it diverges.", DIVERGES)
        return sympy.nan
    text += r" As $|r| < 1$, its sum is $\frac{a}{1 - r}$."
    page.write("geometric_series", text, rf"\frac{{{tex(start)}}}{{{tex(1 - ratio)}}}")
    return start / (1 - ratio)


def _telescoping(page: Page, term: Expr, n: Symbol, first: Expr) -> Expr | None:
    split = sympy.apart(term, n) if term.is_rational_function(n) else term
    if not split.is_Add or len(split.args) != 2:
        return None
    for early, late in (split.args, split.args[::-1]):
        for gap in range(1, _WIDEST_GAP):
            if sympy.cancel(early.xreplace({n: n + gap}) + late) == 0:
                kept = sympy.Add(*(value_at(early, {n: first + k}) for k in range(gap)))
                tail = sympy.Add(*(late.xreplace({n: n - k}) for k in range(gap)))
                text = (
                    f"Write each term as ${tex(split)}$. In a partial sum, all but the ends cancel."
                )
                page.write("telescoping_series", text, f"S_{{{tex(n)}}} = {tex(kept + tail)}")
                return limit_of(page, kept + tail, n, sympy.oo, -1)
    return None


def _divergent(page: Page, term: Expr, n: Symbol, first: Expr) -> Expr | None:
    base, power = term.as_independent(n, as_Add=False)[1].as_base_exp()
    if base == n and power.is_number and -1 <= power < 0:
        text = rf"This is a $p$-series with $p = {tex(-power)}$. As $p \le 1$, it diverges."
        page.write("p_series", text, DIVERGES)
        return sympy.nan
    if term.is_rational_function(n) and (limit := limit_of(Page(), term, n, sympy.oo, -1)) != 0:
        text = f"The terms approach ${tex(limit)}$ and not 0, so the series diverges."
        page.write("divergence_test", text, DIVERGES)
        return sympy.nan
    return None
