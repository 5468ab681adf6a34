"""Amounts of money or of anything else, times of day, and rules of proportion."""

import re
from fractions import Fraction
from typing import Any

from solver.topics.school.functions.writing import over, with_unit
from solver.topics.school.numbers import Number, Written, fixed, joined, written

__all__ = [
    "amount_front", "amount_in", "clock_time", "metric_size", "proportion_rule", "then_rounded",
    "unit_behind",
]  # fmt: skip

_CURRENCIES = {"£": r"\text{£}", "€": r"\text{€}", "$": r"\text{\$}"}
_METRIC = {
    "mm": 1, "cm": 10, "m": 1000, "km": 1_000_000,
    "mg": 1, "g": 1000, "kg": 1_000_000,
    "ml": 1, "cl": 10, "litres": 1000,
}  # fmt: skip


def amount_in(value: Number, unit: str) -> Written:
    """£4.50, 4.5 kg or 4.5, for a line of working. Part of a penny is not rounded away."""
    if unit not in _CURRENCIES:
        return with_unit(value, unit)
    size = abs(Fraction(value))
    digits = written(size) if size * 100 % 1 else fixed(size, 2 if size % 1 else 0)
    return joined(["-" * (value < 0), Written(unit, _CURRENCIES[unit]), digits], "")


def amount_front(value: Number, unit: str) -> Written:
    """A method's `form` for an amount: money to the nearest penny, or else the bare number."""
    if unit not in _CURRENCIES:
        return written(value)
    return amount_in(Fraction(fixed(value, 2).plain), unit)


def unit_behind(unit: str) -> str:
    """A method's `unit` for an amount. A currency's sign is already in front."""
    return "" if unit in _CURRENCIES else unit


def then_rounded(value: Number, result: Written) -> Written:
    """The end of a line: the result, after the value in full if the result is rounded."""
    digits = re.search(r"[0-9]+(?:\.[0-9]+)?", result.plain)
    is_exact = re.match(r"-?[0-9]*(?:/[0-9]|[√π])", result.plain)
    if is_exact or (digits and Fraction(digits[0]) == abs(value)):
        return result
    full = with_unit(value, "%" if result.plain.endswith("%") else "")
    return joined([full, result], " ≈ ", r" \approx ")


def clock_time(minutes: int) -> Written:
    """Minutes after midnight, on the 24-hour clock."""
    hour, minute = divmod(minutes % (24 * 60), 60)
    return Written(f"{hour:02}:{minute:02}", rf"\text{{{hour:02}:{minute:02}}}")


def metric_size(unit: str) -> int:
    """In millimetres, milligrams or millilitres."""
    return _METRIC[unit]


def proportion_rule(constant: Any, base: Any, power: Number) -> Written:
    """kx², k√x or k/x², with letters or numbers. A negative power is inverse proportion."""
    term = written(base)
    if abs(power) == Fraction(1, 2):
        term = Written(f"sqrt({term.plain})", rf"\sqrt{{{term.latex}}}")
    elif abs(power) != 1:
        term = joined([term, abs(power)], "^")
    if power < 0:
        return over(constant, term)
    if isinstance(base, str):
        return joined([constant, term], "")
    return joined([constant, term], " × ", r" \times ")
