"""What a school calculator does. Angles are in degrees."""

import math
from math import cbrt, ceil, comb, exp, factorial, floor, gcd, lcm, log10, prod, sqrt

from solver.topics.school.numbers import Number, exponent, round_to

__all__ = [
    "acos", "asin", "atan", "cbrt", "ceil", "comb", "cos", "exp", "exponent", "factorial", "floor",
    "gcd", "is_whole", "lcm", "ln", "log10", "prod", "round_sf", "round_to", "sin", "sqrt", "tan",
]  # fmt: skip

_PLACES = 14  # so that cos 90° is 0


def sin(angle: Number) -> float:
    return round(math.sin(math.radians(angle)), _PLACES)


def cos(angle: Number) -> float:
    return round(math.cos(math.radians(angle)), _PLACES)


def tan(angle: Number) -> float:
    return round(math.tan(math.radians(angle)), _PLACES)


def asin(ratio: Number) -> float:
    return math.degrees(math.asin(ratio))


def acos(ratio: Number) -> float:
    return math.degrees(math.acos(ratio))


def atan(ratio: Number) -> float:
    return math.degrees(math.atan(ratio))


def ln(value: Number) -> float:
    return math.log(value)


def round_sf(value: Number, figures: int) -> Number:
    return round_to(value, figures - 1 - exponent(value))


def is_whole(value: Number) -> bool:
    return value.denominator == 1
