"""Checks the sum of a series by adding its terms."""

import math
from itertools import accumulate

from solver.answer import Check
from solver.topics.calculus import sampling
from solver.topics.calculus.checks.claims import denies_a_value, matches, report
from solver.topics.calculus.problems import SumSeries
from solver.topics.calculus.sampling import Curve, Value, mp

_COUNTS = (80, 120, 160, 200, 240, 280, 320, 360)  # even, so that alternating sums run smoothly


def check_series(problem: SumSeries, answer: str) -> list[Check]:
    series = problem.series
    term = sampling.curve(series.term, series.index, precise=True)
    value = _sum(term, round(sampling.number(series.lower)))
    if value is None:
        return []
    if math.isinf(value) or denies_a_value(answer):
        passed: bool | None = math.isinf(value) and denies_a_value(answer)
        passed = None if "infty" in answer else passed
    else:
        passed = matches(problem, answer, lambda point: value, tolerance=1e-9)
    return report("partial_sums", passed, "Adding up the terms")


def _sum(term: Curve, first: int) -> Value | None:
    """Infinite if the series diverges."""
    terms = [term(mp.mpf(first + k)) for k in range(_COUNTS[-1])]
    far, after, farther = (term(mp.mpf(n)) for n in (10**12, 10**12 + 1, 10**24))
    if None in terms:
        return None
    if far and after and farther:
        steady = far * after > 0 and abs(after / far - 1) < 1e-9
        if abs(farther / far) * (10**12 if steady else 1) > 1 - 1e-9 and (steady or abs(far) > 0.9):
            return mp.inf
    sums = list(accumulate(value or 0 for value in terms))
    best, rough = (_extrapolated(sums, counts) for counts in (_COUNTS, _COUNTS[1:]))
    vanishing = not far or abs(far) < 1e-6
    return best if vanishing and abs(best - rough) < 1e-11 * (abs(best) + 1e-3) else None


def _extrapolated(sums: list[Value], counts: tuple[int, ...]) -> Value:
    """The partial sums, as a polynomial in 1/n, at 0."""
    if abs(sums[-1] - sums[counts[-2]]) < 1e-15 * abs(sums[-1]):
        return sums[-1]
    weights = (mp.fprod(mp.mpf(n) / (n - m) for m in counts if m != n) for n in counts)
    return mp.fsum(weight * sums[n - 1] for weight, n in zip(weights, counts, strict=True))
