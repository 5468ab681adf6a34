"""A second route to a repeated percentage change, for checks."""

from fractions import Fraction

from solver.topics.school.numbers import Number

__all__ = ["after_percentage_changes"]


def after_percentage_changes(start: Number, changes: list[Number]) -> Number:
    """Each change is found and added on in turn, with no multiplier."""
    amount = Fraction(start)
    for change in changes:
        amount += amount / 100 * change
    return amount
