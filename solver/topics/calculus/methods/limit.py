"""Finds a limit: substitute if that works, and otherwise rewrite until it does."""

from collections.abc import Callable, Sequence

import sympy
from sympy import Expr, Symbol

from solver.errors import Unsolved
from solver.notation import tree
from solver.notation.printer import latex
from solver.topics.calculus.formulas import (
    Bars,
    formula,
    is_real,
    letter,
    tex,
    tidied_number,
    value_at,
    written,
)
from solver.topics.calculus.methods.page import Page
from solver.topics.calculus.options import Method
from solver.topics.calculus.problems import FindJointLimit, FindLimit
from solver.topics.calculus.rules import limits
from solver.topics.calculus.rules.limits import Approach, Move
from solver.topics.topic import Worked

DOES_NOT_EXIST = r"\text{does not exist}"
_Rewrite = Callable[[Expr, Approach], Move | None]
_REWRITES: tuple[_Rewrite, ...] = (
    limits.combine_fractions,
    limits.cancel_common_factor,
    limits.divide_by_highest_power,
    limits.factor_out_dominant_term,
    limits.multiply_by_conjugate,
    limits.standard_limit,
    limits.lhopitals_rule,
    limits.combine_logarithms,
)
_MOST_REWRITES = 9


class _Stuck(Exception):
    """No rewrite leads to the limit."""


def find_limit(problem: FindLimit) -> Worked:
    limit, page = problem.limit, Page()
    f, x = formula(limit.operand, problem.constants), letter(limit.variable)
    target = formula(limit.target, problem.constants)
    if target.is_infinite:
        signs = [-1 if target > 0 else 1]
    else:
        signs = {"": [-1, 1], "-": [-1], "+": [1]}[limit.side]
    sides = [to for sign in signs if (to := Approach(x, target, sign)).sign(f) is not None]
    if not sides:
        raise Unsolved("That function has no real values near there, so it has no limit.")
    if len(sides) < len(signs):
        word = "right" if sides[0].side > 0 else "left"
        page.guesses.append(f"The function is defined only on the {word}, so I took that side.")
    first = [limits.lhopitals_rule] if problem.method is Method.LHOPITAL else []
    try:
        value = _work(page, f, sides, first)
    except _Stuck:
        page.steps.clear()
        values = {_unexplained(f, to) for to in sides}
        value = values.pop() if len(values) == 1 else sympy.nan
    if value is sympy.nan:
        return page.finish(problem, "limits", DOES_NOT_EXIST)
    return page.number(problem, "limits", value)


def limit_of(page: Page, f: Expr, x: Symbol, target: Expr, *signs: int) -> Expr:
    """The limit, or nan if there is none. Its working is written only if there is some."""
    sides, detail = [Approach(x, target, sign) for sign in signs], Page()
    try:
        value = _work(detail, f, sides)
    except _Stuck:
        return _unexplained(f, sides[0])
    page.steps += detail.steps
    return value


def _unexplained(f: Expr, to: Approach) -> Expr:
    plain = f.replace(Bars, sympy.Abs)
    try:
        value = sympy.limit(plain, to.x, to.target, "+" if to.side > 0 else "-")
    except (NotImplementedError, ValueError, TypeError):
        value = sympy.zoo
    if isinstance(value, sympy.AccumBounds):
        return sympy.nan
    if value.has(sympy.Limit) or not (is_real(value) or value in (sympy.oo, -sympy.oo)):
        raise Unsolved("I can read this limit, but I can't find it.")
    return value


def _work(page: Page, f: Expr, sides: list[Approach], first: Sequence[_Rewrite] = ()) -> Expr:
    to = sides[0]
    for _ in range(_MOST_REWRITES):
        outcomes = [side.outcome(f) for side in sides]
        if all(outcome is not sympy.nan for outcome in outcomes):
            return _conclude(page, f, sides, outcomes)
        if bars := [b for b in f.atoms(sympy.Abs) if to.outcome(b) in (0, sympy.oo)]:
            if len(sides) > 1:
                return _each_side(page, f, sides)
            plain = {bar: bar.args[0] * (to.sign(bar.args[0]) or 1) for bar in bars}
            meanings = " and ".join(f"${tex(old)} = {tex(new)}$" for old, new in plain.items())
            move = Move("remove_absolute_value", f"On this side, {meanings}.", f.xreplace(plain))
        elif f.is_Pow and f.exp.has(to.x) and f.base.has(to.x):
            return _by_logarithm(page, f, sides)
        elif found := next(filter(None, (rule(f, to) for rule in (*first, *_REWRITES))), None):
            move = found
        elif f.is_Function or (f.is_Pow and not f.exp.has(to.x)):
            return _inside_first(page, f, sides)
        else:
            break
        f = move.result
        page.write(move.rule, move.text, _limit(f, sides))
    raise _Stuck


def _limit(f: Expr, sides: list[Approach]) -> str:
    to = sides[0]
    side = "" if len(sides) > 1 or to.target.is_infinite else "+" if to.side > 0 else "-"
    return latex(tree.Limit(written(f), tree.Symbol(to.x.name), written(to.target), side))


def _conclude(page: Page, f: Expr, sides: list[Approach], outcomes: list[Expr]) -> Expr:
    to, value = sides[0], outcomes[0]
    if isinstance(value, sympy.AccumBounds):
        text = "The values keep swinging up and down, and never settle."
        page.write("oscillation", text, DOES_NOT_EXIST)
        return sympy.nan
    if len(set(outcomes)) > 1:
        return _each_side(page, f, sides)
    if not (is_real(value) or value in (sympy.oo, -sympy.oo)):
        raise _Stuck
    value = tidied_number(value)
    waves = [w for w in f.atoms(sympy.sin, sympy.cos, sympy.Pow) if w.has(to.x)]
    waves = [w for w in waves if to.outcome(w) == sympy.AccumBounds(-1, 1)]
    if waves:
        text = (
            rf"Since $-1 \le {tex(waves[0])} \le 1$, the function lies between the two that have "
            "$-1$ and $1$ in its place. Both have the same limit, so use the squeeze theorem."
        )
        page.write("squeeze_theorem", text, tex(value))
    elif not f.has(to.x):
        page.write("limit_laws", "The limit of a constant is that constant.", tex(value))
    elif to.target.is_finite and is_real(value_at(f, {to.x: to.target})):
        text = f"This is continuous at ${tex(to.x)} = {tex(to.target)}$, so substitute."
        page.write("direct_substitution", text, tex(value))
    else:
        page.write("limit_laws", _behaviour(f, to), tex(value))
    return value


def _behaviour(f: Expr, to: Approach) -> str:
    top, bottom = sympy.fraction(f)
    above, below = to.outcome(top), to.outcome(bottom)
    start = rf"As ${tex(to.x)} \to {tex(to.target)}$, "
    if bottom.has(to.x) and sympy.nan not in (above, below):
        through = f" through {'positive' if to.sign(bottom) == 1 else 'negative'} values"
        verb = "approaches" if top.has(to.x) else "stays at"
        return (
            f"{start}the numerator {verb} ${tex(above)}$ and the denominator "
            f"approaches ${tex(below)}${through if below == 0 else ''}."
        )
    parts = [part for part in f.args if part.has(to.x) and part != to.x] or [f]
    return start + " and ".join(rf"${tex(p)} \to {tex(to.outcome(p))}$" for p in parts) + "."


def _each_side(page: Page, f: Expr, sides: list[Approach]) -> Expr:
    values = []
    for to in sides:
        detail = Page()
        values.append(value := _work(detail, f, [to]))
        if value is sympy.nan:
            raise _Stuck
        text = f"Find the limit from the {'right' if to.side > 0 else 'left'}."
        page.write("one_sided_limit", text, f"{_limit(f, [to])} = {tex(value)}", detail.steps)
    if values[0] == values[1]:
        page.write("compare_sides", "The two sides agree.", tex(values[0]))
        return values[0]
    page.write("compare_sides", "The two sides do not agree.", DOES_NOT_EXIST)
    return sympy.nan


def _by_logarithm(page: Page, f: Expr, sides: list[Approach]) -> Expr:
    logarithm = f.exp * sympy.log(f.base)
    text = r"This power is indeterminate. Call the limit $L$, and find $\ln L$ first."
    page.write("take_logarithm", text, _limit(logarithm, sides))
    if (inner := _work(page, logarithm, sides)) is sympy.nan:
        raise _Stuck
    page.write("exponentiate", r"That is $\ln L$, so raise $e$ to it.", tex(sympy.exp(inner)))
    return sympy.exp(inner)


def _inside_first(page: Page, f: Expr, sides: list[Approach]) -> Expr:
    detail, inside = Page(), f.args[0]
    inner = _work(detail, inside, sides)
    value = f.func(inner, *f.args[1:])
    if not (is_real(value) or value in (sympy.oo, -sympy.oo)):
        raise _Stuck
    line = f"{_limit(inside, sides)} = {tex(inner)}"
    page.write("limit_laws", "Find the limit of the inside first.", line, detail.steps)
    page.write("limit_laws", "Apply the outer function to that limit.", tex(value))
    return value


def find_joint_limit(problem: FindJointLimit) -> Worked:
    """Only where the function is continuous, once any common factor is cancelled."""
    page, f = Page(), formula(problem.function)
    point = {letter(name): formula(value) for name, value in problem.at}
    if not is_real(value_at(f, point)):
        f = sympy.factor(f)
        text = "Substituting fails, so factor and cancel."
        page.write("cancel_common_factor", text, problem.limit_of(written(f)))
    if not is_real(value := tidied_number(value_at(f, point))):
        raise Unsolved("I find a limit in several variables only where substituting leads to it.")
    page.write("direct_substitution", "This is continuous at the point, so substitute.", tex(value))
    return page.number(problem, "limits", value)
