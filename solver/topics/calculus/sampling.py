"""Turns a tree into a real function, fast in floats or slow to any number of digits.

`maths.numeric` walks the tree for each value, at one precision. Integrating takes thousands of
values, and approaching a limit takes hundreds of digits.
"""

import math
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any

import mpmath
from numpy.polynomial.legendre import leggauss

from solver.maths import numeric
from solver.notation import tree
from solver.notation.tree import Node, Symbol

mp = mpmath.mp.clone()
mp.dps = 40
Value = Any  # a float, or mpmath's mpf
Point = Mapping[str, Value]
Curve = Callable[[Value], Value | None]
_Compiled = Callable[[Point], Value]

_RECIPROCALS = {"sec": "cos", "csc": "sin", "cot": "tan"}
_RECIPROCALS |= {f"{name}h": f"{other}h" for name, other in _RECIPROCALS.items()}
_LARGEST_ARGUMENT = 1e80  # mpmath would try to write out e^(e^x)


def function(node: Node, *, precise: bool = False) -> Callable[[Point], Value | None]:
    """None stands for no real value."""
    compiled = _compile(node, precise)

    def value(point: Point) -> Value | None:
        try:
            result = compiled(point)
        except (ArithmeticError, ValueError):
            return None
        return result if (mp.isfinite if precise else math.isfinite)(result) else None

    return value


def curve(node: Node, x: Symbol, others: Point | None = None, *, precise: bool = False) -> Curve:
    value, fixed, name = function(node, precise=precise), dict(others or {}), x.name
    return lambda position: value({**fixed, name: position})


def number(node: Node, point: Point | None = None, *, precise: bool = False) -> Value:
    """May be infinite. Raises `ArithmeticError` where there is no real value."""
    try:
        return _compile(node, precise)(point or {})
    except ValueError:
        raise numeric.NoValue("outside the function's domain") from None


def gauss(f: Callable[[float], float], start: float, end: float, count: int) -> float:
    """Gauss-Legendre quadrature, over a finite or an infinite range."""
    if math.isinf(start):
        middle = 0.0 if math.isinf(end) else end
        rest = gauss(f, middle, end, count) if math.isinf(end) else 0.0
        return rest + gauss(f, middle, start, count) * -1
    if math.isinf(end):
        unit = math.copysign(1 + abs(start), end)
        return unit * gauss(lambda t: f(start + unit * t / (1 - t)) / (1 - t) ** 2, 0, 1, count)
    width = end - start
    return width * math.fsum(weight * f(start + width * t) for t, weight in _nodes(count))


@cache
def _nodes(count: int) -> list[tuple[float, float]]:
    """Crowded at the ends, to cope with √x, and lopsided, so that a pole's sides do not cancel."""
    nodes = []
    for node, weight in zip(*(column.tolist() for column in leggauss(count)), strict=True):
        s = (node + 1) / 2
        t = s * s * (3 - 2 * s)
        nodes.append((t * (9 + t) / 10, weight * 3 * s * (1 - s) * (9 + 2 * t) / 10))
    return nodes


def _compile(node: Node, precise: bool) -> _Compiled:
    return _compile_at(node, mp.dps if precise else None)


@lru_cache(maxsize=512)
def _compile_at(node: Node, digits: int | None) -> _Compiled:
    library: Any = mp if digits else math
    convert: Callable[[Any], Value] = mp.mpf if digits else float
    parts = [_compile_at(child, digits) for child in node.children()]
    match node:
        case tree.Symbol(name):
            return lambda at: at[name]
        case tree.Number(value):
            constant = convert(value.numerator) / value.denominator
            return lambda at: constant
        case tree.Constant("pi" | "e" | "infty" as name):
            constant = convert(getattr(library, name.removesuffix("ty")))
            return lambda at: constant
        case tree.Mixed(whole, top, bottom) if bottom:
            return lambda at: whole + convert(top) / bottom
        case tree.Negative():
            return lambda at: -parts[0](at)
        case tree.Sum():
            return lambda at: sum([part(at) for part in parts])
        case tree.Product():
            return lambda at: math.prod([part(at) for part in parts])
        case tree.Quotient():
            return lambda at: parts[0](at) / parts[1](at)
        case tree.Absolute():
            return lambda at: abs(parts[0](at))
        case tree.Degrees():
            return lambda at: parts[0](at) * library.pi / 180
        case tree.Root(_, index):
            return _rational_power(parts[0], Fraction(1, index), convert)
        case tree.Power(tree.E, _):
            return _applied(library.exp, parts[1])
        case tree.Power(_, exponent) if (ratio := _as_fraction(exponent)) is not None:
            return _rational_power(parts[0], ratio, convert)
        case tree.Power():
            return lambda at: _real(parts[0](at) ** _modest(parts[1](at)))
        case tree.Factorial():
            return _applied(lambda n: library.gamma(n + 1), parts[0])
        case tree.Function("ln", _):
            return lambda at: _real(library.log(parts[0](at)))
        case tree.Function(name, _):
            return _applied(_named(name, library), parts[0])
        case tree.Log(_, base):
            below = parts[1] if base else lambda at: 10
            return lambda at: _real(library.log(parts[0](at))) / _real(library.log(below(at)))
        case tree.Integral(_, variable, lower, _) if lower and not digits:
            return lambda at: gauss(
                lambda t: parts[0]({**at, variable.name: t}), parts[2](at), parts[3](at), 40
            )
    raise numeric.NoValue(type(node).__name__)


def _named(name: str, library: Any) -> Callable[[Value], Value]:
    plain = name.removeprefix("arc")
    other = _RECIPROCALS.get(plain, plain)
    found: Callable[[Value], Value] = getattr(library, other if plain == name else f"a{other}")
    if other == plain:
        return found
    return (lambda u: 1 / found(u)) if plain == name else lambda u: found(1 / u)


def _applied(outer: Callable[[Value], Value], inner: _Compiled) -> _Compiled:
    return lambda at: _real(outer(_modest(inner(at))))


def _modest(value: Value) -> Value:
    if abs(value) > _LARGEST_ARGUMENT and (type(value) is float or mp.mag(value) > 2000):
        raise OverflowError
    return value


def _real(value: Value) -> Value:
    if value.imag:
        raise ValueError
    return value.real


def _as_fraction(exponent: Node) -> Fraction | None:
    if (whole := tree.as_integer(exponent)) is not None:
        return Fraction(whole)
    if tree.symbols(exponent) or (value := numeric.real_value(exponent)) is None:
        return None
    ratio = Fraction(value).limit_denominator(1000)
    return ratio if abs(ratio - value) < 1e-14 else None


def _rational_power(base: _Compiled, ratio: Fraction, convert: Callable[[Any], Value]) -> _Compiled:
    top, bottom = ratio.as_integer_ratio()
    if bottom == 1:
        return lambda at: base(at) ** top
    exponent = convert(top) / bottom

    def power(at: Point) -> Value:
        value = base(at)
        if value >= 0:
            return value**exponent
        if bottom % 2 == 0:
            raise ValueError
        return (-1) ** (top % 2) * (-value) ** exponent

    return power
