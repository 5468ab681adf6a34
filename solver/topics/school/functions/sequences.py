"""Sequences, term by term."""

from fractions import Fraction
from functools import lru_cache
from itertools import pairwise

from solver.notation.tree import Node
from solver.topics.school.functions.exactly import formula_at, formula_by_algebra
from solver.topics.school.numbers import Number, exact

__all__ = [
    "first_past", "gaps_between", "nth_in_words", "terms_by_formula", "terms_by_rule", "whole_root",
]  # fmt: skip

_MOST_TERMS = 3000
_LARGEST_TERM = 10**15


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


def terms_by_formula(
    rule: Node, known: list[Number], start: int, last: int, by_algebra: bool = False
) -> list[Number]:
    """Up to position `last`. In the rule, u is the last term, v the one before, n the position."""
    terms, work = list(known), formula_by_algebra if by_algebra else formula_at
    for n in range(start + len(known), last + 1):
        term = exact(work(rule, ["u", "v", "n"], [terms[-1], terms[-2:][0], n]))
        if abs(term) > _LARGEST_TERM:
            raise OverflowError("The terms grow too large to write.")
        terms.append(exact(float(term)) if term.denominator > _LARGEST_TERM else term)
    return terms


@lru_cache(maxsize=8)
def first_past(rule: Node, limit: Number, way: int) -> int:
    """The first position whose term is above the limit, or below it if `way` is -1."""
    for n in range(1, _MOST_TERMS):
        if way * ((term := formula_at(rule, ["n"], [n])) - limit) > 0:
            return n
        if term and not 1 / _LARGEST_TERM < abs(Fraction(term)) < _LARGEST_TERM:
            break
    raise ValueError("No term passes that number.")


def whole_root(value: Number, index: int) -> Number | float:
    """Exact where it is a fraction."""
    near = Fraction(rough := float(value) ** (1 / index)).limit_denominator(1000)
    return near if near**index == value else rough
