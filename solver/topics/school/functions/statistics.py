"""Lists and grouped data."""

from fractions import Fraction
from heapq import nsmallest
from itertools import accumulate, pairwise
from statistics import median

from solver.topics.school.numbers import Number

__all__ = [
    "class_labels", "cumulative_reading", "grouped_count_below", "quartile", "ranked_values",
    "running_totals", "spelt_out",
]  # fmt: skip


def running_totals(frequencies: list[Number]) -> list[Number]:
    return list(accumulate(frequencies))


def spelt_out(values: list[Number], frequencies: list[int]) -> list[Number]:
    """The list of data that a frequency table stands for."""
    return [value for value, times in zip(values, frequencies, strict=True) for _ in range(times)]


def ranked_values(values: list[Number], share: Number) -> list[Number]:
    """The one or two values with at most this share below and the rest above, without sorting."""
    return [
        value
        for value in set(values)
        if sum(other < value for other in values) <= share * len(values)
        and sum(other > value for other in values) <= (1 - share) * len(values)
    ]


def quartile(values: list[Number], way: int) -> Number:
    """The median of the lower half, or with a `way` of -1 of the upper."""
    half = nsmallest(len(values) // 2, values, key=lambda value: way * value)
    return median(map(Fraction, half))


def class_labels(edges: list[int], letter: str) -> list[str]:
    return [f"{low} < {letter} ≤ {high}" for low, high in pairwise(edges)]


def grouped_count_below(edges: list[Number], frequencies: list[Number], value: Number) -> Number:
    """Taking the data to be spread evenly through each class."""
    return sum(
        frequency * min(max(Fraction(value - low) / (high - low), Fraction(0)), Fraction(1))
        for (low, high), frequency in zip(pairwise(edges), frequencies, strict=True)
    )


def cumulative_reading(edges: list[Number], frequencies: list[Number], height: Number) -> Number:
    """Where the cumulative frequency graph, drawn in straight lines, reaches this height."""
    for (low, high), frequency in zip(pairwise(edges), frequencies, strict=True):
        if height <= frequency:
            return low + Fraction(height) / frequency * (high - low)
        height -= frequency
    raise ValueError("The graph does not reach that height.")
