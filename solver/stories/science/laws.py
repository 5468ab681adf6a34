"""Quantities, the variables that stand for them in one problem, and the laws that relate them."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, Self

from solver.stories.science.formula import (
    Equation,
    dimension_of,
    operations,
    parse_equation,
    symbol_latex,
)
from solver.stories.science.measures import Measure
from solver.stories.science.units import Unit

Sign = Literal["positive", "not negative", "any"]


@dataclass(frozen=True)
class Quantity:
    """A kind of thing that can be measured. Working shows it in `unit`."""

    key: str
    name: str
    symbol: str  # as in an equation: E_k, theta, Delta_T
    unit: Unit
    sign: Sign = "positive"
    difference: bool = False  # a change of temperature, so 1 °C is 1 K
    at_most: float = math.inf  # in SI units
    places: int | None = None  # decimal places, for a logarithm, whose figures say little

    def fault(self, si_value: float) -> str | None:
        """Why no such quantity can have this value, as the end of a sentence."""
        if not math.isfinite(si_value):
            return "cannot be infinite"
        if si_value < 0 and self.sign != "any":
            absolute = self.unit.dimension == (("[temperature]", 1),) and not self.difference
            return "cannot be below absolute zero" if absolute else "cannot be negative"
        if si_value == 0 and self.sign == "positive":
            return "cannot be zero"
        if si_value > self.at_most * (1 + 1e-9):
            limit = Measure(float(f"{self.unit.from_si(self.at_most):.4g}"), self.unit)
            return f"cannot be more than ${limit.latex}$"
        return None


@dataclass(frozen=True, eq=False)
class Variable:
    """A quantity of something, such as the mass of NaCl. Its quantity and owner identify it.

    `symbol` (LaTeX) and `name` replace those that would be made from the two.
    """

    quantity: Quantity
    owner: str = ""
    symbol: str = ""
    name: str = ""

    @cached_property
    def key(self) -> str:
        return f"{self.quantity.key} of {self.owner}" if self.owner else self.quantity.key

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Variable) and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key)

    @property
    def latex(self) -> str:
        letter = symbol_latex(self.quantity.symbol)
        if self.symbol or not self.owner:
            return self.symbol or letter
        owner = rf"\text{{{self.owner}}}"
        return f"{letter}({owner})" if "_" in letter else f"{letter}_{{{owner}}}"

    @property
    def words(self) -> str:
        return self.name or self.quantity.name + (f" of {self.owner}" if self.owner else "")

    def to_si(self, measure: Measure) -> float:
        return measure.unit.to_si(measure.value, difference=self.quantity.difference)

    def from_si(self, value: float, unit: Unit | None = None) -> float:
        unit = self.quantity.unit if unit is None else unit
        return unit.from_si(value, difference=self.quantity.difference)


@dataclass(frozen=True)
class Law:
    """`variables` says what each name in the equation stands for.

    A law is evaluated in SI units. One of `plain_numbers`, such as that of pH, takes each
    quantity as a number of its own unit instead, and so has no dimensions to compare.
    """

    key: str
    name: str
    equation: Equation
    variables: Mapping[str, Variable] = field(hash=False)
    holds_when: tuple[str, ...] = ()
    plain_numbers: bool = False
    concept: str = ""
    finds: tuple[str, ...] = ()  # the only names that it may be solved for; empty for all

    @property
    def is_trigonometric(self) -> bool:
        return any(each.name in ("sin", "cos", "tan") for each in operations(*self.equation.sides))

    def bind(self, **variables: Variable) -> Self:
        """The same law, about other variables."""
        return replace(self, variables={**self.variables, **variables})

    @property
    def latex(self) -> str:
        return self.equation.latex({name: each.latex for name, each in self.variables.items()})

    def name_of(self, variable: Variable) -> str:
        return next(name for name, other in self.variables.items() if other == variable)

    def numbers(self, si_values: Mapping[Variable, float]) -> dict[str, float]:
        """What goes into the equation for each name whose value is known."""
        return {
            name: variable.from_si(si_values[variable])
            if self.plain_numbers
            else si_values[variable]
            for name, variable in self.variables.items()
            if variable in si_values
        }

    def dimension_fault(self) -> str | None:
        if self.plain_numbers:
            return None
        dimensions = {name: v.quantity.unit.dimension for name, v in self.variables.items()}
        try:
            left = dimension_of(self.equation.left, dimensions)
            right = dimension_of(self.equation.right, dimensions)
        except ValueError as error:
            return str(error)
        return None if left == right else "the units of its two sides do not match"


def make_law(key: str, name: str, equation: str, variables: Mapping[str, Variable]) -> Law:
    """Raises ValueError unless the equation can be read and uses just these names."""
    parsed = parse_equation(equation)
    if missing := sorted(set(parsed.names()) - set(variables)):
        raise ValueError(
            f"the equation uses “{missing[0]}”, which is not among its quantities "
            "(put a space between symbols that are multiplied)"
        )
    if spare := sorted(set(variables) - set(parsed.names())):
        raise ValueError(f"“{spare[0]}” is among its quantities, but not in the equation")
    return Law(key, name, parsed, variables)
