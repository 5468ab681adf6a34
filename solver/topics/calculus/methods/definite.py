"""Definite and improper integrals of one variable."""

import math
from dataclasses import dataclass, replace
from itertools import pairwise

import sympy
from sympy import Expr, Symbol

from solver.errors import Unsolved
from solver.notation import tree
from solver.notation.printer import latex
from solver.topics.calculus import sampling, scanning
from solver.topics.calculus.formulas import (
    exact_zero,
    formula,
    is_real,
    size,
    tex,
    tidied_number,
    value_at,
    written,
)
from solver.topics.calculus.methods.antiderivative import find_plan, integral, scaled, write_plan
from solver.topics.calculus.methods.limit import limit_of
from solver.topics.calculus.methods.page import Page
from solver.topics.calculus.options import Method
from solver.topics.calculus.problems import CalculusProblem
from solver.topics.calculus.rules.roots import square_root
from solver.topics.topic import Worked

DIVERGES = r"\text{diverges}"
BEYOND = "I can read this integral, but I can't find it."
_MOST_PIECES, _WIDEST_RANGE = 12, 100


class NoAntiderivative(Exception):
    pass


@dataclass(frozen=True)
class Definite:
    f: Expr
    x: Symbol
    start: Expr
    end: Expr

    def node(self) -> tree.Node:
        return integral(self.f, self.x, self.start, self.end)

    def is_plain(self) -> bool:
        """Whether it has no letter but its variable, and so can be sampled."""
        return bool(self.f.free_symbols <= {self.x} and self.start.is_number and self.end.is_number)


def conclude(page: Page, problem: CalculusProblem, concept: str, value: Expr) -> Worked:
    if not is_real(value):
        page.write("divergence", "There is no finite limit, so the integral diverges.", DIVERGES)
        return page.finish(problem, concept, DIVERGES)
    return page.number(problem, concept, value)


def evaluate(
    page: Page, whole: Definite, method: Method | None = None, given: tree.Relation | None = None
) -> Expr:
    """The exact value if the rules reach it, or else a decimal. Not real, if it diverges."""
    if whole.start.is_infinite and whole.start == whole.end:
        raise Unsolved("An integral can't start and end at the same infinity.")
    if whole.start.is_Float or whole.end.is_Float:
        return _numerically(whole)
    detail = Page()
    try:
        value = exactly(detail, whole, method, given)
    except NoAntiderivative:
        return _numerically(whole)
    page.steps += detail.steps
    return value


def _numerically(whole: Definite) -> Expr:
    if not whole.is_plain():
        raise Unsolved(BEYOND)
    f = sampling.curve(written(whole.f), tree.Symbol(whole.x.name), precise=True)
    ends = [sampling.number(written(end), precise=True) for end in (whole.start, whole.end)]
    low, high = sorted(map(float, ends))
    spots = scanning.trouble_spots(written(whole.f), tree.Symbol(whole.x.name), low, high)
    corners = [near for near, _ in spots[:_MOST_PIECES] if low + 1e-6 < near < high - 1e-6]
    ends[1:1] = sorted(corners, reverse=ends[0] > ends[1])
    with sampling.mp.workdps(20):
        value, error = sampling.mp.quad(lambda t: f(t) or 0, ends, error=True)
    could_miss_a_peak = high - low > _WIDEST_RANGE and (high - low < math.inf or abs(value) < 1e-15)
    if error > 1e-9 * min(abs(value), 1e6) + 1e-15 or could_miss_a_peak:
        raise Unsolved(BEYOND)
    return sympy.Float(value, 15) if abs(value) > 1e-15 else sympy.S.Zero


def exactly(
    page: Page, whole: Definite, method: Method | None = None, given: tree.Relation | None = None
) -> Expr:
    roots = [p for p in whole.f.atoms(sympy.Pow) if p.exp == sympy.S.Half and p.base.is_Add]
    plainer = {root: square_root(root.base) for root in roots if root.has(sympy.sin, sympy.cos)}
    if plainer and whole.is_plain() and all(new.has(sympy.Abs) for new in plainer.values()):
        whole = replace(whole, f=whole.f.xreplace(plainer))
        text = "An identity makes what is under the root a square."
        page.write("trigonometric_identity", text, latex(whole.node()))
    pieces = _pieces(whole)
    if len(pieces) > 1:
        places = ", ".join(tex(piece.end) for piece in pieces[:-1])
        if whole.f.has(sympy.Abs):
            reason = "where what is inside the bars changes sign"
        elif whole.start.is_infinite and is_real(value_at(whole.f, {whole.x: pieces[0].end})):
            reason = "so that each part has one infinite bound"
        else:
            reason = "where the integrand is undefined"
        text = f"Split the integral at ${tex(whole.x)} = {places}$, {reason}."
        page.write("split_interval", text, latex(tree.add(*(piece.node() for piece in pieces))))
        return add_up(page, pieces)
    (piece,) = pieces
    if piece.f != whole.f:
        text = "What is inside the bars keeps one sign between the bounds, so remove them."
        page.write("remove_absolute_value", text, latex(piece.node()))
    plan = find_plan(piece.f, piece.x, method, given)
    if plan is None:
        raise NoAntiderivative
    first = len(page.steps)
    write_plan(page, plan)
    page.preface(first, "Find an antiderivative.")
    return _between_bounds(page, piece, plan.result)


def add_up(page: Page, pieces: list[Definite]) -> Expr:
    values = []
    for piece in pieces:
        detail = Page()
        values.append(value := evaluate(detail, piece))
        shown = latex(piece.node())
        if not is_real(value):
            page.write(
                "integrate_part", "Work out this part.", f"{shown} \\ {DIVERGES}", detail.steps
            )
            return sympy.nan
        sign = r"\approx" if value.is_Float else "="
        page.write(
            "integrate_part", "Work out this part.", f"{shown} {sign} {tex(value)}", detail.steps
        )
    total = tidied_number(sympy.Add(*values))
    if total.has(sympy.Float):
        return total.evalf(15)
    page.write("add_pieces", "Add the parts.", tex(total))
    return total


def _pieces(whole: Definite) -> list[Definite]:
    """The integral cut where its integrand is undefined or has a corner, and without bars."""
    f, x = whole.f, whole.x
    if not whole.is_plain():
        return [whole]
    low, high = sorted((float(whole.start), float(whole.end)))
    cuts = [
        cut
        for cut in _spots(f, x, low, high)
        if not is_real(value_at(f, {x: cut}))
        or any(value_at(bars, {x: cut}) == 0 for bars in f.atoms(sympy.Abs))
    ]
    if not cuts and whole.start.is_infinite and whole.end.is_infinite:
        cuts = [sympy.S.Zero]
    ends = [whole.start, *(cuts if whole.start < whole.end else reversed(cuts)), whole.end]
    pieces = []
    for start, end in pairwise(ends):
        inside = {x.name: scanning.between(*sorted((float(start), float(end))))}
        if low < high and _has_gap(Definite(f, x, start, end)):
            raise Unsolved("The integrand has no real value on part of that interval.")
        signs = {b: sampling.function(written(b.args[0]))(inside) or 0 for b in f.atoms(sympy.Abs)}
        plain = f.xreplace({b: b.args[0] * (-1 if sign < 0 else 1) for b, sign in signs.items()})
        pieces.append(Definite(plain, x, start, end))
    return pieces


def _has_gap(whole: Definite) -> bool:
    f = sampling.curve(written(whole.f), tree.Symbol(whole.x.name), precise=True)
    low, high = sorted((float(whole.start), float(whole.end)))
    places = (scanning.between(low, high, (n + 0.4871) / 12) for n in range(12))
    return any(f(sampling.mp.mpf(place)) is None for place in places)


def _spots(f: Expr, x: Symbol, low: float, high: float) -> list[Expr]:
    spots = scanning.trouble_spots(written(f), tree.Symbol(x.name), low, high)
    inner = [(near, part) for near, part in spots if low + 1e-6 < near < high - 1e-6]
    if len(inner) > _MOST_PIECES:
        raise NoAntiderivative
    plain = {Symbol(x.name, real=True): x}
    cuts = [exact_zero(formula(part).xreplace(plain), x, near) for near, part in inner]
    if None in cuts:
        raise NoAntiderivative
    return cuts


def _between_bounds(page: Page, whole: Definite, primitive: Expr) -> Expr:
    x, ends = whole.x, (whole.end, whole.start)
    shown = latex(tree.Evaluated(written(primitive), written(whole.start), written(whole.end)))
    values = [value_at(primitive, {x: end}) if not end.is_infinite else sympy.nan for end in ends]
    if whole.is_plain() and primitive.has(sympy.tan, sympy.cot, sympy.sec, sympy.csc):
        jumps = _spots(primitive, x, *sorted(map(float, ends)))
        if not all(is_real(value_at(primitive, {x: jump})) for jump in jumps):
            raise NoAntiderivative  # this one does not hold on the whole interval
    improper = [end for end in ends if end.is_infinite or not is_real(value_at(whole.f, {x: end}))]
    if not improper and all(map(is_real, values)):
        page.write("evaluate_at_bounds", "Use the fundamental theorem of calculus.", shown)
    else:
        causes = [
            "a bound is infinite"
            if end.is_infinite
            else f"the integrand is undefined at ${tex(end)}$"
            for end in improper
        ]
        text = f"The integral is improper, because {' and '.join(causes)}. " if causes else ""
        page.write("improper_integral", f"{text}Evaluate between the bounds, as a limit.", shown)
        rising = -1 if (whole.end - whole.start).is_extended_negative else 1
        for index, (end, side) in enumerate(zip(ends, (-rising, rising), strict=True)):
            if end in improper or not is_real(values[index]):
                values[index] = _at_open_end(page, primitive, x, end, side)
                if not is_real(values[index]):
                    return sympy.nan
    upper, lower = map(tidied_number, values)
    difference = tree.Sum((*tree.terms_of(written(upper)), tree.Negative(written(lower))))
    text = "Subtract the value at the lower bound from the value at the upper bound."
    page.write("subtract_values", text, latex(difference))
    page.simplify(tex(value := tidied_number(upper - lower)))
    return value


def _at_open_end(page: Page, primitive: Expr, x: Symbol, end: Expr, side: int) -> Expr:
    detail = Page()
    value = limit_of(detail, primitive, x, end, side)
    mark = "" if end.is_infinite else "+" if side > 0 else "-"
    limit = latex(tree.Limit(written(primitive), tree.Symbol(x.name), written(end), mark))
    line = (
        rf"{limit} \ \text{{does not exist}}" if value is sympy.nan else f"{limit} = {tex(value)}"
    )
    page.write("limit_laws", f"Take the limit at ${tex(end)}$.", line, detail.steps)
    return value


def measure(
    page: Page, rule: str, text: str, pieces: list[Definite], factor: Expr = sympy.S.One
) -> Expr:
    """Write the integrals that measure something, and work them out."""
    page.write(rule, text, latex(tree.add(*(scaled(factor, piece.node()) for piece in pieces))))
    total = evaluate(page, pieces[0]) if len(pieces) == 1 else add_up(page, pieces)
    if factor == 1 or not is_real(total):
        return total
    if total.has(sympy.Float):
        return (factor * total).evalf(15)
    total = min(tidied_number(factor * total), factor * total, key=size)
    page.write("multiply_by_constant", f"Multiply by ${tex(factor)}$.", tex(total))
    return total
