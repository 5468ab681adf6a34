"""Evaluates a tree to 50 digits, as school does: ∛-8 is -2, and √-4 and ln 0 have no value.

It shares nothing with the rules, so checks may rely on it.
"""

import math
import random
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cache
from typing import Any

import mpmath

from solver.notation import tree
from solver.notation.tree import Node

mp = mpmath.mp.clone()
mp.dps = 50
Value = Any  # mpmath's mpf or mpc, which have no types
Values = Mapping[tree.Symbol, Value]

_NOISE = mp.mpf(10) ** -44
_USUAL_BITS = mp.prec
# The terms of cosh²x − sinh²x have hundreds of digits at the larger sample points, and all cancel.
_DIGITS_FOR_CANCELLING = 1500
_TOLERANCE = mp.mpf(10) ** -30
_LARGEST_LOGARITHM = 10**6
_MOST_TERMS = 2000
_MOST_BITS = 50_000
_POINTS_WANTED, _POINTS_NEEDED, _POINTS_TRIED = 12, 4, 96
_RATIOS = {
    "tan": ("sin", "cos"), "cot": ("cos", "sin"), "sec": (None, "cos"), "csc": (None, "sin"),
}  # fmt: skip


class NoValue(ArithmeticError):
    """The node is not a number or a formula, or it is undefined."""


def evaluate(node: Node, values: Values | None = None, *, imaginary: bool = False) -> Value:
    """`values` may be ints, floats or fractions. Only with `imaginary` is √-4 given a value."""
    return _value(node, {name: _number(value) for name, value in (values or {}).items()}, imaginary)


def exact(node: Node, values: Mapping[tree.Symbol, Fraction]) -> Fraction:
    """The value with no rounding, of what needs only the four operations and whole powers."""
    if isinstance(node, tree.Summation):
        first, last = tree.as_integer(node.lower), tree.as_integer(node.upper)
        if first is None or last is None or not 0 <= last - first < _MOST_TERMS:
            raise NoValue("too many terms")
        points = ({**values, node.index: Fraction(k)} for k in range(first, last + 1))
        return sum((exact(node.term, point) for point in points), Fraction(0))
    parts = [exact(part, values) for part in node.children()]
    match node:
        case tree.Number(value):
            return value
        case tree.Symbol() if node in values:
            return values[node]
        case tree.Sum():
            return sum(parts[1:], parts[0])
        case tree.Product():
            return math.prod(parts[1:], start=parts[0])
        case tree.Negative():
            return -parts[0]
        case tree.Absolute():
            return abs(parts[0])
        case tree.Factorial() if parts[0] % 1 == 0 and 0 <= parts[0] < _MOST_TERMS:
            return Fraction(math.factorial(parts[0].numerator))
        case tree.Percent():
            return parts[0] / 100
        case tree.Quotient() if parts[1]:
            return parts[0] / parts[1]
        case tree.Mixed(whole, numerator, denominator) if denominator:
            return whole + Fraction(numerator, denominator)
        case tree.Recurring():
            return recurring_value(node)
        case tree.Power() if parts[1].denominator == 1 and (parts[0] or parts[1] > 0):
            if abs(parts[1]) * max(map(int.bit_length, parts[0].as_integer_ratio())) < _MOST_BITS:
                return parts[0] ** parts[1].numerator
    raise NoValue(type(node).__name__)


def real_value(node: Node, values: Values | None = None) -> float | None:
    try:
        value = evaluate(node, values)
    except NoValue:
        return None
    return None if value.imag else float(value.real)


def close(first: Value, second: Value) -> bool:
    return bool(abs(first - second) <= _TOLERANCE * max(abs(first), abs(second)))


def equivalent(first: Node, second: Node, *, positive: bool = False) -> bool | None:
    """Whether `second` equals `first` at sample points where `first` has a value.

    None if it has one at too few. With `positive`, every letter stands for a positive number.
    """
    letters = sorted(tree.symbols(first) | tree.symbols(second), key=lambda letter: letter.name)
    agreed = 0
    for point in _points(letters, positive):
        agrees = _agree_at(first, second, point)
        if agrees is False and any(map(_grows_exponentially, (first, second))):
            with mp.workdps(_DIGITS_FOR_CANCELLING):
                agrees = _agree_at(first, second, point)
        if agrees is None:
            continue
        if not agrees:
            return False
        agreed += 1
        if agreed == _POINTS_WANTED or not letters:
            return True
    return True if agreed >= _POINTS_NEEDED else None


def _agree_at(first: Node, second: Node, point: Values) -> bool | None:
    try:
        expected = _value(first, point, False)
    except NoValue:
        return None
    try:
        return close(expected, _value(second, point, False))
    except NoValue:
        return False


def _grows_exponentially(node: Node) -> bool:
    return any(
        (isinstance(part, tree.Function) and part.name.endswith("h"))
        or (isinstance(part, tree.Power) and tree.symbols(part.exponent))
        for part in tree.walk(node)
    )


def recurring_value(decimal: tree.Recurring) -> Fraction:
    scale = 10 ** len(decimal.start.partition(".")[2])
    tail = Fraction(int(decimal.repeat), (10 ** len(decimal.repeat) - 1) * scale)
    return Fraction(decimal.start) + tail


def _points(letters: list[tree.Symbol], positive: bool) -> Iterator[Values]:
    """Small and large values, with the signs of the first three letters in every combination."""
    for index in range(_POINTS_TRIED if letters else 1):
        yield {
            letter: _size(index, place) * (1 if positive or not index >> place % 3 & 1 else -1)
            for place, letter in enumerate(letters)
        }


@cache
def _size(index: int, place: int) -> Value:
    scale = (1, 3, 8, 1, 400)[index % 5]
    return mp.mpf(random.Random(index * 100 + place).uniform(0.1, 1) * scale)


def _number(value: Value) -> Value:
    if isinstance(value, Fraction):
        return mp.mpf(value.numerator) / value.denominator
    return mp.convert(value)


def _value(node: Node, values: Values, imaginary: bool) -> Value:
    def of(part: Node) -> Value:
        return _value(part, values, imaginary)

    match node:
        case tree.Symbol() if node in values:
            return values[node]
        case tree.Number(value):
            return mp.mpf(value.numerator) if value.denominator == 1 else _number(value)
        case tree.Product(factors):
            return mp.fprod(map(of, factors))
        case tree.Sum(terms):
            return _total(list(map(of, terms)))
        case tree.Negative(operand):
            return -of(operand)
        case tree.Power(base, exponent):
            return _power(of(base), of(exponent), imaginary)
        case tree.Quotient(top, bottom):
            return _divide(of(top), of(bottom))
        case tree.Root(radicand, index):
            return _power(of(radicand), mp.one / index, imaginary)
        case tree.Constant("pi" | "e" as name):
            return +getattr(mp, name)
        case tree.IMAGINARY:
            return mp.mpc(0, 1)
        case tree.Function(name, argument):
            return _function(name, of(argument))
        case tree.Log(argument, base):
            below = of(base) if base else mp.mpf(10)
            return _divide(_function("ln", of(argument)), _function("ln", below))
        case tree.Absolute(operand):
            return abs(of(operand))
        case tree.Degrees(operand):
            return of(operand) * mp.pi / 180
        case tree.Percent(operand):
            return of(operand) / 100
        case tree.Mixed(whole, numerator, denominator):
            return whole + _divide(mp.mpf(numerator), denominator)
        case tree.Recurring():
            return _number(recurring_value(node))
        case tree.Factorial(operand) if (count := _whole(of(operand))) >= 0:
            return mp.factorial(count)
        case tree.Choose(total, chosen) if (
            min(pair := (_whole(of(total)), _whole(of(chosen)))) >= 0
        ):
            return mp.binomial(*pair)
        case tree.Summation(term, index, lower, upper):
            first, last = _whole(of(lower)), _whole(of(upper))
            if 0 <= last - first < _MOST_TERMS:
                points = ({**values, index: mp.mpf(k)} for k in range(first, last + 1))
                return _total([_value(term, point, imaginary) for point in points])
        case tree.Held(inner) | tree.Brackets(inner):
            return of(inner)
    raise NoValue(type(node).__name__)


def _total(terms: list[Value]) -> Value:
    """What is left when terms cancel is rounding error, and must not be divided by."""
    total = mp.fsum(terms)
    noise = mp.ldexp(_NOISE, _USUAL_BITS - mp.prec)
    return mp.zero if abs(total) < noise * max(map(abs, terms)) else total


def _whole(value: Value) -> int:
    if value.imag or abs(value) > _LARGEST_LOGARITHM or not close(value, mp.nint(value)):
        raise NoValue("not a whole number")
    return int(mp.nint(value.real))


def _divide(top: Value, bottom: Value) -> Value:
    if not bottom:
        raise NoValue("division by zero")
    return top / bottom


def _power(base: Value, exponent: Value, imaginary: bool) -> Value:
    if not base:
        if exponent.imag or exponent.real <= 0:
            raise NoValue("zero to a power that is not positive")
        return base
    if abs(exponent) * (abs(mp.mag(base)) + 1) > _LARGEST_LOGARITHM:
        raise NoValue("too large")
    if mp.isint(exponent):
        return base ** int(exponent.real)
    if base.imag or exponent.imag or base.real > 0:
        return base**exponent
    ratio = Fraction(float(exponent.real)).limit_denominator(1000)
    if ratio.denominator % 2 and close(_number(ratio), exponent):
        return (-1) ** (ratio.numerator % 2) * (-base) ** exponent
    if not imaginary:
        raise NoValue("an even root of a negative number")
    return base**exponent


def _function(name: str, argument: Value) -> Value:
    if argument.imag or (name != "ln" and abs(argument) > _LARGEST_LOGARITHM**2):
        raise NoValue("outside the function's domain")
    argument = argument.real
    if name in _RATIOS:
        top, bottom = _RATIOS[name]
        return _divide(_function(top, argument) if top else mp.one, _function(bottom, argument))
    if abs(abs(argument) - 1) < _NOISE:
        argument = mp.sign(argument)
    try:
        value = getattr(mp, name.replace("arc", "a"))(argument)
    except ZeroDivisionError:
        raise NoValue("outside the function's domain") from None
    if value.imag or not mp.isfinite(value):
        raise NoValue("outside the function's domain")
    at_a_zero = name in ("sin", "cos") and abs(value) < _NOISE * abs(argument)
    return mp.zero if at_a_zero else value
