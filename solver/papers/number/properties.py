"""What a whole number may be. Each property has two tests: one to work with, one to check."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

import sympy

from solver.maths import numeric
from solver.notation import tree
from solver.notation.tree import Node
from solver.papers.algebra.polynomials import filled, holds


@dataclass(frozen=True, eq=False)
class Property:
    words: str  # as in "the numbers that are …"
    fits: Callable[[int], bool]
    confirms: Callable[[int], bool]
    low: float = -math.inf
    high: float = math.inf
    step: int = 1  # all that fit leave the same remainder on division by this


def _is_prime(n: int) -> bool:
    return n > 1 and all(n % divisor for divisor in range(2, math.isqrt(n) + 1))


def is_power(n: int, index: int) -> bool:
    return n > 0 and round(n ** (1 / index)) ** index == n


def has_whole_root(n: int, index: int) -> bool:
    return n > 0 and bool(sympy.integer_nthroot(n, index)[1])


KINDS = {
    "prime": Property("prime", _is_prime, sympy.isprime, low=2),
    "composite": Property(
        "composite", lambda n: not _is_prime(n), lambda n: sympy.divisor_count(n) > 2, low=2
    ),
    "square": Property("a square", lambda n: is_power(n, 2), lambda n: has_whole_root(n, 2), low=1),
    "cube": Property("a cube", lambda n: is_power(n, 3), lambda n: has_whole_root(n, 3), low=1),
    "triangular": Property(
        "triangular",
        lambda n: n == sum(range(math.isqrt(2 * n) + 1)),
        lambda n: has_whole_root(8 * n + 1, 2),
        low=1,
    ),
    "odd": Property("odd", lambda n: n % 2 == 1, lambda n: str(n)[-1] in "13579"),
    "even": Property("even", lambda n: n % 2 == 0, lambda n: str(n)[-1] in "02468"),
}


def within(
    words: str, low: float | Fraction = -math.inf, high: float | Fraction = math.inf
) -> Property:
    def fits(n: int) -> bool:
        return low <= n <= high

    return Property(words, fits, fits, float(low), float(high))


def multiple_of(size: int, remainder: int = 0) -> Property:
    more = f"{remainder} more than " if remainder else ""
    return Property(
        f"{more}a multiple of {size}",
        lambda n: n % size == remainder,
        lambda n: Fraction(n - remainder, size).denominator == 1,
        low=remainder + 1,
        step=size,
    )


def factor_of(number: int, remainder: int = 0) -> Property:
    words = f"{number} - {remainder} = {number - remainder}" if remainder else number
    return Property(
        f"a factor of ${words}$",
        lambda n: number % n == remainder,
        lambda n: math.gcd(n, number - remainder) == n,
        low=remainder + 1,
        high=number,
    )


def one_of(numbers: list[int]) -> Property:
    words = f"among {', '.join(map(str, numbers))}"
    return Property(words, numbers.__contains__, numbers.__contains__, min(numbers), max(numbers))


def satisfying(words: str, statement: Node, solved: Node, letter: tree.Symbol) -> Property:
    """`solved` is the statement's solution, whose ends bound the search."""

    def fits(line: Node, n: int) -> bool:
        cases = tree.options_of(filled(line, {letter: tree.integer(n)}))
        try:
            return any(
                all(map(holds, c.parts if isinstance(c, tree.AllOf) else [c])) for c in cases
            )
        except numeric.NoValue:
            return False

    sides = (side for case in tree.options_of(solved) for side in case.children())
    ends = [end for side in sides if (end := numeric.real_value(side)) is not None] or [0]
    low = -math.inf if fits(solved, math.floor(min(ends)) - 1) else min(ends)
    high = math.inf if fits(solved, math.ceil(max(ends)) + 1) else max(ends)
    return Property(words, lambda n: fits(solved, n), lambda n: fits(statement, n), low, high)
