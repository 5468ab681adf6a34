"""Critical points, extrema, and where a curve rises or bends, from the signs of its derivatives."""

from dataclasses import dataclass
from itertools import pairwise

import sympy
from sympy import Expr, Symbol, oo

from solver.errors import Unsolved
from solver.notation import tree
from solver.notation.printer import latex
from solver.topics.calculus import sampling, scanning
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
from solver.topics.calculus.methods.derivative import derivative_step
from solver.topics.calculus.methods.limit import limit_of
from solver.topics.calculus.methods.page import Page
from solver.topics.calculus.problems import (
    BENDING,
    GLOBAL_FEATURES,
    INTERVAL_SIGNS,
    Feature,
    FindFeature,
)
from solver.topics.calculus.rules.derivatives import Operator
from solver.topics.topic import Worked

NONE = r"\text{none}"
_BEYOND = "I can't list exactly where that derivative is zero. A finite interval may help."


@dataclass(frozen=True)
class _Chart:
    """The sign of `rate` between each two `ends`: None where `f` has no value."""

    f: Expr
    rate: Expr
    x: Symbol
    ends: list[Expr]
    signs: list[int | None]
    positions: bool

    def height(self, position: Expr) -> Expr:
        return tidied_number(value_at(self.f, {self.x: position}))

    def points(self) -> list[tuple[Expr, int, int]]:
        """Each point of the curve with curve on both sides, and the signs there."""
        sides = zip(self.ends[1:-1], pairwise(self.signs), strict=True)
        return [(at, a, b) for at, (a, b) in sides if a and b and is_real(self.height(at))]

    def point(self, position: Expr) -> str:
        if self.positions:
            return f"{tex(self.x)} = {tex(position)}"
        return latex(tree.Tuple((written(position), written(self.height(position)))))


def find_feature(problem: FindFeature) -> Worked:
    page, feature = Page(), problem.feature
    chart = _chart(page, problem)
    if feature in GLOBAL_FEATURES:
        return _extremes(page, problem, chart)
    points, x = chart.points(), tex(chart.x)
    if feature is Feature.CRITICAL:
        found = [f"{x} = {tex(at)}" for at, _, _ in points]
        page.write("find_candidates", "Keep those inside the function's domain.", _listed(found))
    elif feature is Feature.STATIONARY:
        found = [chart.point(at) for at, _, _ in points if _is_flat(chart, at)]
        page.write(
            "substitute_values", "Take the points at which the derivative is 0.", _listed(found)
        )
    else:
        found = _from_signs(page, problem, chart)
    return page.finish(problem, "curve sketching", _listed(found))


def _is_flat(chart: _Chart, position: Expr) -> bool:
    value = value_at(chart.rate, {chart.x: position})
    return is_real(value) and abs(value.evalf(30, chop=True)) < 1e-25


def _listed(items: list[str]) -> str:
    return r",\; ".join(items) or NONE


def _chart(page: Page, problem: FindFeature) -> _Chart:
    x, f, d = letter(problem.variable), formula(problem.function), Operator(problem.variable)
    name = "f'"
    rate = derivative_step(
        page, "differentiate", "Differentiate", problem.function, d, f"{name}({tex(x)})"
    )
    if problem.feature in BENDING:
        name = "f''"
        rate = derivative_step(
            page,
            "differentiate_again",
            "Differentiate again",
            written(rate),
            d,
            f"{name}({tex(x)})",
        )
    span = problem.span
    low, high = (formula(span.lower), formula(span.upper)) if span else (-oo, oo)
    if rate == 0 or not (high - low).is_extended_positive:
        raise Unsolved(
            "I need a curve that is not a straight line, on an interval with some length."
        )
    delicate = [formula(part) for part in scanning.delicate_parts(problem.function)]
    parts = dict.fromkeys([*sympy.together(rate).as_numer_denom(), *delicate])
    found = {float(root): root for part in parts for root in _zeros(part, x, low, high)}
    inner = [found[near] for near in scanning.distinct(found) if low + 1e-9 < near < high - 1e-9]
    text = f"Find where ${name}({tex(x)})$ is zero or undefined"
    if (factored := sympy.factor(rate)) != rate and factored.is_Mul:
        text += f". It factors as ${tex(factored)}$"
    page.write("find_candidates", f"{text}.", _listed([f"{tex(x)} = {tex(at)}" for at in inner]))
    ends, signs = [low, *inner, high], list[int | None]()
    for start, end in pairwise(ends):
        at = {x.name: sampling.mp.mpf(scanning.between(float(start), float(end)))}
        height, value = (sampling.function(written(g), precise=True)(at) for g in (f, rate))
        if height is not None and not value:
            raise Unsolved(_BEYOND)
        signs.append(None if height is None else int(sampling.mp.sign(value)))
    return _Chart(f, rate, x, ends, signs, problem.positions)


def _zeros(value: Expr, x: Symbol, low: Expr, high: Expr) -> list[Expr]:
    found: list[Expr] = []
    for factor in sympy.Mul.make_args(sympy.factor(value)):
        base, power = factor.as_base_exp()
        if not base.has(x) or power.is_negative:
            continue
        if base.is_polynomial(x):
            roots = sympy.real_roots(base) if sympy.Poly(base, x).domain.is_ZZ else None
        else:
            roots = None
        if roots is None:
            solved = sympy.solveset(base.replace(Bars, sympy.Abs), x, sympy.Interval(low, high))
            roots = list(solved) if solved.is_FiniteSet or solved is sympy.EmptySet else None
        if roots is None or any(root.has(sympy.CRootOf, sympy.LambertW) for root in roots):
            raise Unsolved(_BEYOND)
        found += roots
    return found


def _from_signs(page: Page, problem: FindFeature, chart: _Chart) -> list[str]:
    feature = problem.feature
    stretches = [(*ends, s) for ends, s in zip(pairwise(chart.ends), chart.signs, strict=True) if s]
    table = [rf"{'+' if s > 0 else '-'} \text{{ on }} {_interval(a, b)}" for a, b, s in stretches]
    page.write("sign_test", "Test its sign on each interval.", _listed(table))
    turns = [(at, before) for at, before, after in chart.points() if before != after]
    if wanted := INTERVAL_SIGNS.get(feature):
        through = {at for at, before, after in chart.points() if before == after}
        kept = [(a, b) for a, b, sign in stretches if sign == wanted]
        starts, ends = ([pair[i] for pair in kept if pair[i] not in through] for i in (0, 1))
        found = [r" \cup ".join(map(_interval, starts, ends))] if kept else []
        text = f"Keep the intervals where it is {'positive' if wanted > 0 else 'negative'}."
    elif feature is Feature.INFLECTION:
        found = [chart.point(at) for at, _ in turns]
        text = "The concavity changes where the sign does."
    else:
        words = {1: "maximum", -1: "minimum"}
        words.pop({Feature.LOCAL_MAXIMA: -1, Feature.LOCAL_MINIMA: 1}.get(feature, 0), None)
        labels = {s: rf"\text{{local {word} at }} " * (len(words) > 1) for s, word in words.items()}
        found = [labels[sign] + chart.point(at) for at, sign in turns if sign in words]
        text = "A change from $+$ to $-$ is a maximum, and from $-$ to $+$ a minimum."
    page.write("read_signs", text, _listed(found))
    return found


def _interval(start: Expr, end: Expr) -> str:
    return latex(tree.Interval(written(start), written(end)))


def _extremes(page: Page, problem: FindFeature, chart: _Chart) -> Worked:
    reached, approached = {}, []
    for (start, end), sign in zip(pairwise(chart.ends), chart.signs, strict=True):
        for position, side in ((start, 1), (end, -1)) if sign else ():
            if position.is_finite and is_real(height := chart.height(position)):
                reached[position] = height
            else:
                approached.append(limit_of(Page(), chart.f, chart.x, position, side))
    values = [f"{latex(tree.Call('f', (written(at),)))} = {tex(y)}" for at, y in reached.items()]
    if values:
        page.write("compare_values", "Find the value there, and at any end.", _listed(values))
    results = {}
    for word, best in (("minimum", min), ("maximum", max)):
        if problem.feature in (Feature.EXTREMES, Feature[word.upper()]):
            value = best(reached.values(), default=None)
            if value is None or sympy.nan in approached or best([value, *approached]) != value:
                raise Unsolved(f"That function has no {word} value there.")
            results[word] = value
    if len(results) == 1:
        ((word, value),) = results.items()
        page.write(
            "compare_values",
            f"Take the {'least' if word == 'minimum' else 'greatest'}.",
            tex(value),
        )
        return page.number(problem, "extreme values", value)
    line = _listed([rf"\text{{{word} }} {tex(value)}" for word, value in results.items()])
    page.write("compare_values", "Take the least and the greatest.", line)
    return page.finish(problem, "extreme values", line)
