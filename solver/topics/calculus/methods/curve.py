"""Lengths of curves, surfaces of revolution, and areas inside polar curves."""

import math
from dataclasses import replace
from itertools import combinations, pairwise

import sympy
from sympy import Expr, pi

from solver.errors import Unsolved
from solver.notation import tree
from solver.notation.printer import latex
from solver.topics.calculus import sampling, scanning
from solver.topics.calculus.formulas import Bars, formula, letter, tex, written
from solver.topics.calculus.methods.definite import Definite, conclude, measure
from solver.topics.calculus.methods.derivative import derivative_step
from solver.topics.calculus.methods.page import Page
from solver.topics.calculus.methods.region import exact
from solver.topics.calculus.problems import THETA, FindPolarArea, Loop, MeasureCurve, R, Span
from solver.topics.calculus.regions import Cut
from solver.topics.calculus.rules.derivatives import Operator
from solver.topics.calculus.rules.roots import square_root, under_one_root
from solver.topics.topic import Worked

_THETA = letter(THETA)


def measure_curve(problem: MeasureCurve) -> Worked:
    page = Page()
    span = problem.span or once_round(problem.coordinates[0][1])
    d, t = Operator(span.variable), letter(span.variable)
    rates = [
        derivative_step(page, "differentiate", f"Differentiate ${name.name}$", f, d, latex(d(name)))
        for name, f in problem.coordinates
    ]
    terms = [rf"\left({latex(d(name))}\right)^{{2}}" for name, _ in problem.coordinates]
    if len(rates) == 1:
        name, f = problem.coordinates[0]
        rates.append(formula(f) if name == R else sympy.S.One)
        terms.insert(0, "r^{2}" if name == R else "1")
    speed = square_root(sympy.Add(*(rate**2 for rate in rates)))
    element = rf"\sqrt{{{' + '.join(terms)}}}"
    page.write("simplify", "Simplify the element of length.", f"{element} = {tex(speed)}")
    ends = sorted(map(formula, (span.lower, span.upper)))
    if problem.axis is None:
        text = f"The length is the integral of ${element}$."
        value = measure(page, "set_up_integral", text, [Definite(speed, t, *ends)])
        return conclude(page, problem, "arc length", value)
    radius = formula(problem.coordinate(problem.axis.left)) - formula(problem.axis.right)
    heights = list(
        map(
            sampling.curve(written(radius), span.variable),
            scanning.grid(float(ends[0]), float(ends[1])),
        )
    )
    signs = {math.copysign(1, height) for height in heights if abs(height or 0) > 1e-9 and height}
    if (len(signs) != 1 and problem.axis.left == span.variable) or not signs:
        raise Unsolved("The curve crosses the axis, so the surface may overlap itself.")
    radius = int(signs.pop()) * radius if len(signs) == 1 else Bars(radius)
    text = rf"A ring's area is $2\pi$ times its radius, ${tex(radius)}$, times its width."
    piece = Definite(under_one_root(radius * speed), t, *ends)
    return conclude(
        page, problem, "surface area", measure(page, "set_up_integral", text, [piece], 2 * pi)
    )


def once_round(radius: tree.Node) -> Span:
    """The angles that trace a closed polar curve once."""
    r = sampling.curve(radius, THETA)

    def repeats(turn: float, sign: int) -> bool:
        pairs = ((r(angle), r(angle + turn)) for angle in (0.31, 1.13, 2.07, 2.9, 4.4))
        return all(a is not None and b is not None and abs(a - sign * b) < 1e-9 for a, b in pairs)

    if not repeats(math.tau, 1):
        raise Unsolved(
            "That curve does not close after one turn. Say between which angles it runs."
        )
    return Span(THETA, tree.ZERO, written(pi if repeats(math.pi, -1) else 2 * pi))


def find_polar_area(problem: FindPolarArea) -> Worked:
    page = Page()
    if problem.loop:
        pieces = [_loop(problem.inside[0], problem.loop)]
        text = "The loop starts and ends where $r = 0$."
    elif problem.span and len(problem.inside) == 1 and not problem.outside:
        ends = sorted(map(formula, (problem.span.lower, problem.span.upper)))
        pieces = [Definite(formula(problem.inside[0]) ** 2, _THETA, *ends)]
        text = "The angles are given."
    else:
        pieces = _swept(problem)
        text = "Find the angles that sweep the region out once."
    angles = r" \text{ and } ".join(rf"{tex(p.start)} \le \theta \le {tex(p.end)}" for p in pieces)
    page.write("find_bounds", text, angles)
    text = r"A thin sector has area $\frac{1}{2}r^{2} \, d\theta$."
    value = measure(page, "set_up_integral", text, pieces, sympy.S.Half)
    return conclude(page, problem, "polar coordinates", value)


def _loop(radius: tree.Node, loop: Loop) -> Definite:
    once_round(radius)
    zeros = scanning.zeros(sampling.curve(radius, THETA), -3.2, 9.5)
    arcs = [(round(b - a, 5), abs(a + b), a, b) for a, b in pairwise(zeros)]
    widths = {arc[0] for arc in arcs}
    if len(widths) != (1 if loop is Loop.PETAL else 2):
        raise Unsolved(f"I can't find {loop} that curve.")
    ends = (exact(Cut(near, radius), THETA) for near in min(arcs)[2:])
    return Definite(formula(radius) ** 2, _THETA, *ends)


def _swept(problem: FindPolarArea) -> list[Definite]:
    """A ray meets a curve at r(θ) and, where r is negative, at −r(θ + π)."""
    radii = [*problem.inside, *filter(None, [problem.outside])]
    for radius in radii:
        whole = once_round(radius)
    reaches = [[r, -r.xreplace({_THETA: _THETA + pi}), sympy.S.Zero] for r in map(formula, radii)]
    first, opposite, _ = reaches[0]
    if len(radii) == 1 and not problem.span and opposite in (first, -first):
        return [Definite(first**2, _THETA, sympy.S.Zero, formula(whole.upper))]
    span = problem.span or Span(THETA, tree.ZERO, written(2 * pi))
    low, high = sorted(map(formula, (span.lower, span.upper)))
    cuts = {
        round(near, 5): Cut(near, written(a - b))
        for a, b in combinations(dict.fromkeys(r for reach in reaches for r in reach), 2)
        for near in scanning.zeros(sampling.curve(written(a - b), THETA), float(low), float(high))
        if low + 1e-5 < near < high - 1e-5
    }
    ends = [Cut(float(low), written(_THETA - low)), *map(cuts.__getitem__, sorted(cuts))]
    ends.append(Cut(float(high), written(_THETA - high)))
    arcs: list[tuple[Expr, Cut, Cut]] = []
    for start, end in pairwise(ends):
        at = {THETA.name: scanning.between(start.near, end.near)}
        far = [
            max(((sampling.number(written(r), at), r) for r in reach), key=lambda p: p[0])
            for reach in reaches
        ]
        inner = far.pop() if problem.outside else (0, sympy.S.Zero)
        outer = min(far, key=lambda pair: pair[0])
        f = outer[1] ** 2 - inner[1] ** 2 if outer[0] > inner[0] else sympy.S.Zero
        if arcs and arcs[-1][0] == f:
            start = arcs.pop()[1]
        arcs.append((f, start, end))
    pieces = [Definite(f, _THETA, exact(a, THETA), exact(b, THETA)) for f, a, b in arcs if f != 0]
    if not pieces:
        raise Unsolved("Those curves leave no such region.")
    if not problem.span and len(arcs) > 1 and arcs[0][0] == arcs[-1][0] != 0:
        pieces[0] = replace(pieces[0], start=pieces.pop().start - 2 * pi)
    return pieces
