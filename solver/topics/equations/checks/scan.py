"""Searches for the zeros of any expression in floating point, keeping track of rounding error."""

import math
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from solver.maths.numeric import real_value
from solver.notation import tree
from solver.notation.tree import Node

Estimate = tuple[float, float]  # a value, and how far off it may be
Curve = Callable[[float], Estimate]

_EPSILON = 4 * sys.float_info.epsilon
_GOLDEN = (math.sqrt(5) - 1) / 2
_WIDEST_ZERO = 1e-2
_FUNCTIONS: dict[str, Callable[[float], float]] = {
    "ln": math.log, "sin": math.sin, "cos": math.cos, "tan": math.tan,
    "sec": lambda x: 1 / math.cos(x), "csc": lambda x: 1 / math.sin(x),
    "cot": lambda x: 1 / math.tan(x), "arcsin": math.asin, "arccos": math.acos,
    "arctan": math.atan, "sinh": math.sinh, "cosh": math.cosh, "tanh": math.tanh,
}  # fmt: skip
# Close together where school answers lie, and then thinning out to the limits of a float.
_SIZES = [
    *(10.0**power for power in range(-300, -20, 20)),
    *(10.0**power for power in range(-20, -2)),
    *(10 ** (step / 12) for step in range(-24, 36)),
    *(10 ** (step / 2) for step in range(6, 40)),
    *(10.0**power for power in range(20, 301, 10)),
]
WHOLE_LINE = [*(-size for size in _SIZES), 0.0, *_SIZES]


class Undecided(Exception):
    """The search cannot say what the zeros are."""


@dataclass(frozen=True)
class Findings:
    zeros: list[Estimate]
    flat: list[float]  # where it is within rounding error of zero, and not just at a point


def around(point: float) -> Iterator[float]:
    size = max(abs(point), 1e-3)
    return (point + way * size * 10 ** (-step / 2) for step in range(-1, 20) for way in (-1, 1))


def scan(node: Node, unknown: Node, points: Sequence[float], breaks: Sequence[float]) -> Findings:
    """Look between neighbouring points, but never across one of the `breaks`."""
    curve = _compiled(node, unknown)
    found = Findings([], [])
    run: list[tuple[float, float]] = []  # the clear samples since the last break
    unclear: list[float] = []
    for x in [*sorted({*points, *breaks}), math.nan]:
        value = None if x in breaks else _clear_value(curve, x)
        if value is None:
            found.zeros.extend(_zeros_along(curve, run))
            found.flat.extend(unclear[:1] + unclear[-1:])
            run, unclear = [], []
        elif value == 0:
            unclear.append(x)
        else:
            if unclear and (not run or unclear[-1] - unclear[0] > _WIDEST_ZERO * max(1, abs(x))):
                found.zeros.extend(_zeros_along(curve, run))
                found.flat.extend((unclear[0], unclear[-1]))
                run = []
            elif unclear and run[-1][1] * value > 0:
                found.zeros.append(_with_error(curve, unclear[len(unclear) // 2]))
            run.append((x, value))
            unclear = []
    return found


def _clear_value(curve: Curve, x: float) -> float | None:
    """Zero if rounding error could account for it, and None where it is undefined."""
    try:
        value, error = curve(x)
    except (ArithmeticError, ValueError):
        return None
    if not math.isfinite(value + error):
        return None
    return value if abs(value) > 8 * error else 0.0


def _zeros_along(curve: Curve, run: list[tuple[float, float]]) -> Iterator[Estimate]:
    for (low, first), (high, second) in pairwise(run):
        if (first > 0) != (second > 0):
            yield from _crossing(curve, low, high, first > 0)
    for (low, a), (_, b), (high, c) in zip(run, run[1:], run[2:], strict=False):
        dips = (a > 0) == (b > 0) == (c > 0) and abs(a) >= abs(b) < abs(c)
        if dips and max(abs(a), abs(c)) > abs(b) * (1 + 1e-9):
            yield from _dip(curve, low, high, b > 0)


def _crossing(curve: Curve, low: float, high: float, falling: bool) -> Iterator[Estimate]:
    while low < (middle := (low + high) / 2) < high:
        if (value := _clear_value(curve, middle)) is None:
            return
        if value == 0:
            yield _with_error(curve, middle)
            return
        low, high = (middle, high) if (value > 0) == falling else (low, middle)
    raise Undecided


def _dip(curve: Curve, low: float, high: float, above: bool) -> Iterator[Estimate]:
    """Follow the curve towards the axis, which it may touch, or cross and cross back."""
    start, end = low, high
    for _ in range(90):
        probes = high - _GOLDEN * (high - low), low + _GOLDEN * (high - low)
        sizes = []
        for x in probes:
            if (value := _clear_value(curve, x)) is None:
                return
            if value == 0 or (value > 0) != above:
                yield from _crossing(curve, start, x, above) if value else [_with_error(curve, x)]
                yield from _crossing(curve, x, end, not above) if value else []
                return
            sizes.append(abs(value))
        level = math.isclose(*sizes, rel_tol=1e-12) and high - low < 1e-3 * (end - start)
        if level and math.isclose(sizes[0], abs(_clear_value(curve, low) or 0), rel_tol=1e-3):
            return
        low, high = (low, probes[1]) if sizes[0] < sizes[1] else (probes[0], high)


def _with_error(curve: Curve, x: float) -> Estimate:
    error = max(abs(x) * 1e-14, 1e-300 if x else 1e-20)
    while 0 in (_clear_value(curve, x - error), _clear_value(curve, x + error)):
        error = error * 10 if error >= 1e-20 else min(error * 1e20, 1e-20)
    return x, error


def _compiled(node: Node, unknown: Node) -> Curve:
    if node == unknown:
        return lambda x: (x, abs(x) * _EPSILON)
    if not tree.symbols(node):
        if (number := real_value(node)) is None or math.isinf(number):
            raise Undecided
        return lambda x: (number, abs(number) * _EPSILON)
    parts = [_compiled(child, unknown) for child in node.children()]
    match node:
        case tree.Sum():
            return lambda x: _sum([part(x) for part in parts])
        case tree.Product():
            return lambda x: _product([part(x) for part in parts])
        case tree.Negative():
            return _through(lambda value: -value, parts[0])
        case tree.Absolute():
            return _through(abs, parts[0])
        case tree.Quotient():
            return _divided(*parts)
        case tree.Root(_, index):
            return _through(_power(Fraction(1, index)), parts[0])
        case tree.Power(_, exponent) if (power := real_value(exponent)) is not None:
            ratio = Fraction(power).limit_denominator(1000)
            return _through(
                _power(ratio if math.isclose(ratio, power) else Fraction(power)), parts[0]
            )
        case tree.Power():
            logarithm = _through(math.log, parts[0])
            return _through(_exponential, lambda x: _product([logarithm(x), parts[1](x)]))
        case tree.Function(name) if name in _FUNCTIONS:
            return _through(_FUNCTIONS[name], parts[0])
        case tree.Log(_, None):
            return _through(math.log10, parts[0])
        case tree.Log():
            return _divided(*(_through(math.log, part) for part in parts))
    raise Undecided


def _sum(terms: list[Estimate]) -> Estimate:
    values, errors = zip(*terms, strict=True)
    return sum(values), sum(errors)


def _product(factors: list[Estimate]) -> Estimate:
    value, error = factors[0]
    for factor, own in factors[1:]:
        if value and factor and not value * factor:
            raise ArithmeticError("underflow")
        value, error = value * factor, abs(value) * own + (abs(factor) + own) * error
    return value, error


def _divided(top: Curve, bottom: Curve) -> Curve:
    reciprocal = _through(lambda value: 1 / value, bottom)
    return lambda x: _product([top(x), reciprocal(x)])


def _through(function: Callable[[float], float], inner: Curve) -> Curve:
    def curve(x: float) -> Estimate:
        value, error = inner(x)
        result = function(value)
        return result, abs(function(value + error) - result) + abs(result) * _EPSILON

    return curve


def _power(exponent: Fraction) -> Callable[[float], float]:
    size, odd_root, odd_power = float(exponent), exponent.denominator % 2, exponent.numerator % 2

    def power(base: float) -> float:
        result = math.pow(abs(base) if odd_root else base, size)
        if base and abs(result) < sys.float_info.min:
            raise ArithmeticError("underflow")
        return -result if base < 0 and odd_power else result

    return power


def _exponential(exponent: float) -> float:
    if exponent < -700:
        raise ArithmeticError("underflow")
    return math.exp(exponent)
