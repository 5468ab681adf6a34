"""Probabilities for the working, and second routes to them that count cases, for checks."""

import math
from fractions import Fraction
from itertools import permutations, product
from statistics import NormalDist, fmean

from solver.topics.school.functions.writing import frac, over
from solver.topics.school.numbers import Number, Written, joined

__all__ = [
    "chance_by_branching", "chance_by_choosing", "chance_by_listing_picks",
    "chance_by_listing_stages", "count_by_listing", "moment_about_the_mean", "normal_area",
    "normal_cdf", "normal_quantile", "over_then_lowest", "share_true",
]  # fmt: skip

_STRIPS = 400  # even, for Simpson's rule


def over_then_lowest(top: int, bottom: int) -> Written:
    """6/16 = 3/8, or just 3/8 if it does not cancel."""
    lowest = frac(Fraction(top, bottom))
    return joined([over(top, bottom), lowest], " = ") if math.gcd(top, bottom) > 1 else lowest


def share_true(cases: list[bool]) -> Fraction:
    """The probability of an event, from whether it happens in each equally likely case."""
    return Fraction(sum(cases), len(cases))


def count_by_listing(sizes: list[int], may_repeat: bool, is_ordered: bool) -> int:
    """Lists every way to choose one from each size, and counts them."""
    ways = product(*map(range, sizes))
    allowed = (way for way in ways if may_repeat or len(set(way)) == len(way))
    return len({way if is_ordered else tuple(sorted(way)) for way in allowed})


def chance_by_listing_picks(counts: list[int], wanted: list[list[int]]) -> Fraction:
    """Of two picks without replacement. `wanted` has pairs of places in `counts`."""
    items = [kind for kind, count in enumerate(counts) for _ in range(count)]
    return share_true([list(pair) in wanted for pair in permutations(items, 2)])


def chance_by_listing_stages(
    first: Number, after_yes: Number, after_no: Number, paths: list[int]
) -> Fraction:
    """Each stage is a raffle of equally likely tickets. Paths run from 0, yes-yes, to 3, no-no."""
    tickets = math.lcm(after_yes.denominator, after_no.denominator)
    cases = []
    for one, two in product(range(first.denominator), range(tickets)):
        is_yes = one < first.numerator
        is_yes_again = two < (after_yes if is_yes else after_no) * tickets
        cases.append(2 * (not is_yes) + (not is_yes_again) in paths)
    return share_true(cases)


def chance_by_branching(trials: int, chance: Number, wanted: list[int]) -> Fraction:
    """Counts the equally likely paths to each number of successes, one trial at a time."""
    wins, losses = chance.numerator, chance.denominator - chance.numerator
    paths = [1]
    for _ in range(trials):
        pairs = zip([*paths, 0], [0, *paths], strict=True)
        paths = [same * losses + fewer * wins for same, fewer in pairs]
    return Fraction(sum(paths[successes] for successes in wanted), sum(paths))


def chance_by_choosing(counts: list[int], path: list[int], is_replaced: bool) -> Fraction:
    """Of one order of kinds, by counting arrangements. `path` has places in `counts`."""
    ways = pow if is_replaced else math.perm
    good = math.prod(ways(count, path.count(kind)) for kind, count in enumerate(counts))
    return Fraction(good, ways(sum(counts), len(path)))


def moment_about_the_mean(values: list[Number], chances: list[Number], wanted: str) -> float:
    """The mean, or else the variance or deviation from each value's distance to the mean."""
    mean = fmean(values, chances)
    variance = fmean([(value - mean) ** 2 for value in values], chances)
    return {"mean": mean, "variance": variance, "deviation": math.sqrt(variance)}[wanted]


def normal_cdf(z: Number) -> float:
    return NormalDist().cdf(float(z))


def normal_quantile(chance: Number) -> float:
    return NormalDist().inv_cdf(float(chance))


def normal_area(mean: Number, deviation: Number, low: Number, high: Number) -> float:
    """The area under the curve itself, by Simpson's rule."""
    curve, width = NormalDist(float(mean), float(deviation)), float(high - low) / _STRIPS
    weights = [1, *[4, 2] * (_STRIPS // 2 - 1), 4, 1]
    return width / 3 * sum(w * curve.pdf(low + at * width) for at, w in enumerate(weights))
