"""Factors and primes."""

from collections import Counter

from sympy import divisors, factorint

from solver.topics.school.numbers import Written, joined

__all__ = ["as_prime_powers", "factor_list", "multiplied_out", "prime_list", "shared_primes"]


def factor_list(number: int) -> list[int]:
    return [int(factor) for factor in divisors(number)]


def prime_list(number: int) -> list[int]:
    """Smallest first, each as often as it divides the number."""
    return [int(prime) for prime in factorint(number, multiple=True)]


def shared_primes(first: int, second: int) -> list[int]:
    return list((Counter(prime_list(first)) & Counter(prime_list(second))).elements())


def multiplied_out(factors: list[object]) -> Written:
    """2 × 2 × 3."""
    return joined(factors, " × ", r" \times ")


def as_prime_powers(primes: list[int]) -> Written:
    """2² × 3."""
    return multiplied_out(
        [
            Written(f"{prime}^{count}", f"{prime}^{{{count}}}") if count > 1 else prime
            for prime, count in Counter(primes).items()
        ]
    )
