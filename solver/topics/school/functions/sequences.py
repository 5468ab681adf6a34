"""Sequences, term by term."""

from itertools import pairwise

from solver.topics.school.numbers import Number

__all__ = ["gaps_between", "nth_in_words", "terms_by_rule"]


def gaps_between(terms: list[Number]) -> list[Number]:
    return [second - first for first, second in pairwise(terms)]


def terms_by_rule(first: Number, times: Number, plus: Number, count: int) -> list[Number]:
    """Each term is the one before, multiplied by `times`, with `plus` added."""
    terms = [first]
    while len(terms) < count:
        terms.append(terms[-1] * times + plus)
    return terms


def nth_in_words(position: int) -> str:
    """1st, 12th or 23rd."""
    ending = "th" if position % 100 // 10 == 1 else {1: "st", 2: "nd", 3: "rd"}.get(position % 10)
    return f"{position}{ending or 'th'}"
