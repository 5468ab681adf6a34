"""What one question may cost. All are far above homework; docs/limits.md lists them."""

import math
from fractions import Fraction

from solver.errors import TooLarge

MAX_CHARACTERS = 4000
MAX_WORKING = 30_000
MAX_NESTING = 50
MAX_DIGITS = 1000
MAX_DEGREE = 100
MAX_STEPS = 300
MAX_TERMS = 2000
MAX_PRODUCTS = 4000
MAX_FACTORED = 10**18
MAX_SOLUTIONS = 100
MAX_SECONDS = 5.0
MAX_MEMORY_BYTES = 1024**3


def limit_length(question: str) -> None:
    if len(question) > MAX_CHARACTERS:
        raise TooLarge(
            f"That question is too long: it has {len(question):,} characters, "
            f"and the limit is {MAX_CHARACTERS:,}."
        )


def limit_work(given: str, expected: str, working: str) -> None:
    if max(len(given), len(expected)) > MAX_CHARACTERS:
        raise TooLarge(f"That answer is too long: the limit is {MAX_CHARACTERS:,} characters.")
    if len(working) > MAX_WORKING:
        raise TooLarge(f"That working is too long: the limit is {MAX_WORKING:,} characters.")


def limit_nesting(depth: int) -> None:
    if depth > MAX_NESTING:
        raise TooLarge(f"That is nested too deeply: the limit is {MAX_NESTING} levels.")


def limit_digits(digits: float | Fraction) -> None:
    if digits > MAX_DIGITS:
        raise TooLarge(f"That number is too large: it would have over {MAX_DIGITS:,} digits.")


def limit_power(base: Fraction, exponent: Fraction | int = 1) -> None:
    """Refuse `base ** exponent` before anything tries to work it out."""
    digits = math.log10(max(abs(base.numerator), base.denominator))
    limit_digits(digits if exponent == 1 else abs(Fraction(digits) * exponent))


def limit_factorial(number: int) -> None:
    limit_digits(number)  # keeps lgamma within a float
    limit_digits(math.lgamma(number + 1) / math.log(10))


def limit_degree(degree: int) -> None:
    if abs(degree) > MAX_DEGREE:
        raise TooLarge(f"That power is too large: the limit is {MAX_DEGREE}.")


def limit_terms(count: int) -> None:
    if count > MAX_TERMS:
        raise TooLarge(f"That has too many terms: the limit is {MAX_TERMS:,}.")


def limit_products(count: int) -> None:
    if count > MAX_PRODUCTS:
        raise TooLarge(f"That is too long to multiply out: the limit is {MAX_PRODUCTS:,} products.")
