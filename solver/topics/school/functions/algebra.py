"""Writes and works algebra. A polynomial is its coefficients, with the highest power first."""

from fractions import Fraction
from functools import reduce
from typing import Any

from solver.topics.school.functions.writing import frac, over, terms
from solver.topics.school.numbers import Number, Written, joined, written

__all__ = [
    "algebraic_fraction", "e_to_the", "inequality_sign", "poly", "poly_at", "poly_bracket",
    "poly_derivative", "poly_integral", "poly_power", "poly_product", "poly_with",
    "square_root_of", "to_the",
]  # fmt: skip

Polynomial = list[Number]

_SIGNS = (Written("<", "<"), Written("≤", r"\le"), Written("≥", r"\ge"), Written(">", ">"))


def inequality_sign(place: int) -> Written:
    """<, ≤, ≥ or >, so that `3 - place` is the same sign reversed."""
    return _SIGNS[place]


def algebraic_fraction(top: Any, bottom: Any) -> Written:
    """Typed with the brackets that a fraction bar saves."""
    if isinstance(top, int) and top < 0:
        return joined(["-", algebraic_fraction(-top, bottom)], "")
    typed = (written(part).plain for part in (top, bottom))
    plain = "/".join(part if part.isdigit() else f"({part})" for part in typed)
    return Written(plain, over(top, bottom).latex)


def square_root_of(letter: str) -> Written:
    return Written(f"sqrt({letter})", rf"\sqrt{{{letter}}}")


def e_to_the(multiple_of_x: Number) -> Written:
    power = poly([multiple_of_x, 0])
    return Written(f"e^({power.plain})", f"e^{{{power.latex}}}")


def to_the(base: Any, power: Number) -> Written | str:
    """x^3, but x for the first power and nothing for the power 0, as `terms` wants them."""
    if power in (0, 1):
        return written(base) if power else ""
    low, high = written(base), frac(power)
    typed = high.plain if high.plain.isdigit() else f"({high.plain})"
    return Written(f"{low.plain}^{typed}", f"{low.latex}^{{{high.latex}}}")


def poly(coefficients: Polynomial, letter: Any = "x") -> Written:
    """[2, 0, -1] is 2x^2 - 1."""
    pairs = ((frac(each), to_the(letter, power)) for each, power in _with_powers(coefficients))
    return terms(*(part for pair in pairs for part in pair))


def poly_bracket(coefficients: Polynomial, letter: str = "x") -> Written:
    return joined(["(", poly(coefficients, letter), ")"], "")


def poly_with(coefficients: Polynomial, value: Number) -> Written:
    """With the value in brackets where the letter was: 2(3)^2 - 1."""
    return poly(coefficients, joined(["(", frac(value), ")"], ""))


def poly_at(coefficients: Polynomial, value: Number) -> Number:
    return reduce(lambda total, each: total * value + each, coefficients)


def poly_product(*factors: Polynomial) -> Polynomial:
    product: Polynomial = [1]
    for factor in factors:
        product = [
            sum(
                each * product[at - i]
                for i, each in enumerate(factor)
                if 0 <= at - i < len(product)
            )
            for at in range(len(product) + len(factor) - 1)
        ]
    return product


def poly_power(coefficients: Polynomial, power: int) -> Polynomial:
    return poly_product(*[coefficients] * power)


def poly_derivative(coefficients: Polynomial) -> Polynomial:
    return [each * power for each, power in _with_powers(coefficients) if power]


def poly_integral(coefficients: Polynomial) -> Polynomial:
    return [*(Fraction(each, power + 1) for each, power in _with_powers(coefficients)), 0]


def _with_powers(coefficients: Polynomial) -> list[tuple[Number, int]]:
    return list(zip(coefficients, reversed(range(len(coefficients))), strict=True))
