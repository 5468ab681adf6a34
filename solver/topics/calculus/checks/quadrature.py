"""Integrates numerically, and tells when an integral diverges. It uses no antiderivative."""

import math
from collections.abc import Callable
from itertools import pairwise

from solver.notation import tree
from solver.notation.tree import Node, Symbol
from solver.topics.calculus import sampling, scanning
from solver.topics.calculus.formulas import exact_zero, formula, letter, written
from solver.topics.calculus.sampling import Curve, Point, Value, mp

TOLERANCE = 1e-8
_MOST_HALVINGS, _MOST_SPOTS = 150, 40
_CLOSENESS = (140, 280, 560)  # in decimal places


def adaptive(f: Curve, start: float, end: float) -> float | None:
    """None if the sums do not settle."""

    def defined(t: float) -> float:
        if (value := f(t)) is None:
            if abs(t) < 20 or math.isfinite(end - start):
                raise ArithmeticError
            return 0  # far out, as in x/eˣ, a part overflows
        return float(value)

    try:
        return _halving(defined, start, end)
    except (ArithmeticError, ValueError):  # fsum refuses ∞ − ∞
        return None


def _halving(f: Callable[[float], float], start: float, end: float) -> float | None:
    if start == -math.inf == -end:
        return total_of([_halving(f, start, 0), _halving(f, 0, end)])
    scale = abs(sampling.gauss(lambda t: abs(f(t)), start, end, 24))
    total, pending = 0.0, [(start, end)]
    for _ in range(_MOST_HALVINGS):
        a, b = pending.pop()
        coarse, fine = sampling.gauss(f, a, b, 24), sampling.gauss(f, a, b, 40)
        if abs(coarse - fine) <= 1e-12 * scale:
            total += fine
        else:
            reach = min(b - a, 4 + 4 * min(abs(a), abs(b)))
            middle = b - reach / 2 if math.isinf(a) else a + reach / 2
            pending += [(a, middle), (middle, b)]
        if not pending:
            return 0.0 if abs(total) < 1e-11 * scale else total
    return None


def integral_of(f: Node, x: Symbol, lower: Node, upper: Node, others: Point) -> float | None:
    """Infinite if the integral diverges, and None if sampling cannot tell."""
    fixed = {name: float(value) for name, value in others.items()}
    start, end = sampling.number(lower, fixed), sampling.number(upper, fixed)
    if start > end:
        value = integral_of(f, x, upper, lower, others)
        return value and -value
    spots = scanning.trouble_spots(f, x, start, end, fixed)
    inner = [(near, part) for near, part in spots if start + 1e-6 < near < end - 1e-6]
    if len(inner) > _MOST_SPOTS:
        return None
    ends = [start, *(near for near, _ in inner), end]
    curve = sampling.curve(f, x, fixed)
    if any(math.isinf(t) or (height := curve(t)) is None or abs(height) > 1e8 for t in ends):
        exact = [_exactly(part, x, near) for near, part in inner]
        cuts = [lower, *filter(None, exact), upper]
        if len(cuts) < len(ends):
            return None
        return _improper(f, x, cuts, others, curve, ends)
    return total_of([adaptive(curve, a, b) for a, b in pairwise(ends)])


def _exactly(part: Node, x: Symbol, near: float) -> Node | None:
    found = exact_zero(formula(part), letter(x), near) if tree.symbols(part) == {x} else None
    return None if found is None else written(found)


def total_of(values: list[float | None]) -> float | None:
    return None if None in values else math.fsum(filter(None, values))


def _improper(
    f: Node, x: Symbol, cuts: list[Node], others: Point, curve: Curve, ends: list[float]
) -> float | None:
    with mp.workdps(1300):
        close = sampling.curve(f, x, others, precise=True)
        places = [sampling.number(cut, others, precise=True) for cut in cuts]
        signs = {_divergence(close, *way) for a, b in pairwise(places) for way in ((a, 1), (b, -1))}
    if signs != {0}:
        return math.inf if -1 not in signs else -math.inf if 1 not in signs else math.nan
    values = [adaptive(curve, a, b) for a, b in pairwise(ends)]
    if None not in values:
        return total_of(values)
    precise = sampling.curve(f, x, others, precise=True)
    if len(places) == 2 and places[0] >= 0 and (places[0] == 0 or mp.isinf(places[1])):
        # With x = eˢ, a slow power becomes a quick exponential.
        def stretched(s: float) -> float | None:
            return (height := precise(mp.exp(s))) and float(height * mp.exp(s))

        if (slow := adaptive(stretched, *(float(mp.log(end)) for end in places))) is not None:
            return slow
    value, error = mp.quad(lambda t: precise(t) or 0, places, error=True)
    inside = all(precise(mp.mpf(scanning.between(a, b))) is not None for a, b in pairwise(ends))
    return float(value) if inside and error < 1e-11 else None


def _divergence(f: Curve, end: Value, side: int) -> int:
    """The sign of f if, close to the end, it is as large as 1/x or 1/(x ln x). Otherwise 0."""

    def weight(places: int, stretch: int = 1) -> Value:
        size = stretch * mp.mpf(10) ** places
        if mp.isinf(end):
            return size * (f(size * mp.sign(end)) or 0)
        return (f(end + side / size) or 0) / size

    far = weight(_CLOSENESS[0])
    if abs(far) < 1e-6:
        return 0
    middle, near = map(weight, _CLOSENESS[1:])
    if not middle or any(weight(_CLOSENESS[0], n) * far <= 0 for n in range(2, 14)):
        return 0  # a wave may cancel itself
    first, second = middle / far, near / middle
    growing = min(first, second) > 1 - 1e-9
    return int(mp.sign(far)) if growing or (first > 0.499 and abs(first - second) < 1e-3) else 0
