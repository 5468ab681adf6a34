"""Evaluates the formulas in data files. They are Python expressions, with exact arithmetic."""

import ast
import math
import operator
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache
from typing import Any

from simpleeval import DEFAULT_OPERATORS, EvalWithCompoundTypes

from solver.topics.school.functions import FUNCTIONS
from solver.topics.school.numbers import Number, exact

Functions = Mapping[str, Callable[..., Any]]


def _exactly(function: Callable[..., Any]) -> Callable[..., Any]:
    def call(*arguments: Any, **options: Any) -> Any:
        named = {name: exact(value) for name, value in options.items()}
        return exact(function(*map(exact, arguments), **named))

    return call


def _equal(first: Any, second: Any) -> bool:
    """Roots and sines are not exact, so two routes to one value differ in their last figures."""
    if isinstance(first, list) and isinstance(second, list):
        return len(first) == len(second) and all(map(_equal, first, second))
    are_numbers = isinstance(first, Number) and isinstance(second, Number)
    if are_numbers and not (isinstance(first, int) and isinstance(second, int)):
        return math.isclose(first, second, rel_tol=1e-10)
    return bool(first == second)


_OPERATORS = {
    kind: _exactly(function)
    for kind, function in (
        DEFAULT_OPERATORS
        | {
            ast.Div: lambda top, bottom: Fraction(top) / bottom,
            ast.Mult: operator.mul,
            ast.Pow: lambda base, power: Fraction(base) ** power,
            ast.Eq: _equal,
            ast.NotEq: lambda first, second: not _equal(first, second),
        }
    ).items()
}
_FUNCTIONS = {name: _exactly(function) for name, function in FUNCTIONS.items()}
_parsed = cache(EvalWithCompoundTypes.parse)


class Scope:
    """Named values, and the formulas worked out from them."""

    def __init__(self, values: Mapping[str, Any], functions: Functions | None = None) -> None:
        self.values = dict(values)
        more = {name: _exactly(function) for name, function in (functions or {}).items()}
        names = self.values
        names.setdefault("pi", exact(math.pi))
        self._evaluator = EvalWithCompoundTypes(_OPERATORS, _FUNCTIONS | more, names)

    def evaluate(self, formula: str) -> Any:
        try:
            return exact(self._evaluator.eval(formula, _parsed(formula)))
        except Exception as error:
            error.add_note(f"in the formula: {formula}")
            raise

    def define(self, formulas: Mapping[str, str]) -> None:
        """In order, so that each can use those before it. A name may be several: "x, y"."""
        for names, formula in formulas.items():
            self.assign(names, self.evaluate(formula))

    def assign(self, names: str, value: Any) -> None:
        if "," in names:
            self.values.update(zip(map(str.strip, names.split(",")), value, strict=True))
        else:
            self.values[names] = value

    def but(self, **values: Any) -> "Scope":
        return Scope(self.values | values)
