"""The units of a Situation, and the scale factors that its writer may have put in as well."""

import math
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from solver.stories.science.formula import Equation, Formula, Operation, dimension_of, substituted
from solver.stories.science.prose import plain
from solver.stories.science.unit_grammar import unit
from solver.stories.science.units import NO_UNIT, Dimension, Unit, combine

_CURRENCIES = {
    "$": "dollar", "usd": "dollar", "£": "pound sterling", "gbp": "pound sterling", "€": "euro",
    "eur": "euro", "₹": "rupee", "inr": "rupee", "rs": "rupee", "¢": "cent", "p": "pence",
    "penny": "pence", "pence": "pence",
}  # fmt: skip
_SMALL_CHANGE = {"cent", "pence"}
_MONEY = set(_CURRENCIES.values())
_PER = re.compile(r"/|\bper\b")
_PERCENT: Dimension = (("[percent]", 1),)
_HUNDREDS: dict[Formula, Dimension] = {100.0: _PERCENT, 0.01: (("[percent]", -1),)}


@dataclass(frozen=True)
class WrittenUnit:
    """Money and counted things have no dimension, so $/h is `measured` in 1/h."""

    measured: Unit
    counts: tuple[str, ...] = ()  # the dollars of $/ticket
    per: tuple[str, ...] = ()  # its tickets

    @property
    def currency(self) -> str:
        """Its sign, if this is a sum of money."""
        signs = {"pound sterling": r"\text{£}", "euro": r"\text{€}", "rupee": r"\text{₹}"}
        return signs.get(self.counts[0], r"\$") if self.has_cents else ""

    @property
    def is_money(self) -> bool:
        return not _MONEY.isdisjoint(self.counts)

    @property
    def has_cents(self) -> bool:
        is_amount = not self.measured and len(self.counts) == 1
        return is_amount and self.counts[0] in _MONEY - _SMALL_CHANGE


def written_unit(text: str) -> WrittenUnit:
    """Raises ValueError."""
    if text.strip().lower() in ("", "1", "none"):
        return WrittenUnit(NO_UNIT)
    if _is_known(text):
        return WrittenUnit(unit(plain(text.strip())))
    top, *below = (part.strip() for part in _PER.split(text))
    known = "/".join([top if _is_known(top) else "", *filter(_is_known, below)])
    return WrittenUnit(
        unit(plain(known)),
        tuple(_thing(part) for part in [top] if part not in ("", "1") and not _is_known(part)),
        tuple(_thing(part) for part in below if not _is_known(part)),
    )


def _is_known(text: str) -> bool:
    try:
        return bool(unit(plain(text.strip())))
    except ValueError:
        return False


def _thing(text: str) -> str:
    """Something that is counted. A unit that is only partly known, such as 100 km, is refused."""
    name = text.lower().removeprefix("\\")
    if name in _CURRENCIES:
        return _CURRENCIES[name]
    if not name.isalpha():
        raise ValueError(f"“{text}” is not a unit that I know")
    return name.removesuffix("s")


def require_counts_match(units: Collection[WrittenUnit]) -> None:
    """The solver cannot convert pence to pounds or boxes to eggs, unless a rate is given."""
    counted = {thing for each in units for thing in each.counts}
    divisors = {thing for each in units for thing in each.per}
    money = (counted | divisors) & _MONEY
    if len(money) > 1 and not any(money <= {*each.counts, *each.per} for each in units):
        raise ValueError("give the rate between the two units of money as a quantity of its own")
    if (unmet := divisors - counted) and (spare := counted - divisors - _MONEY):
        raise ValueError(f"nothing says how “{min(spare)}” converts to “{min(unmet)}”")


def without_hundreds(equation: Equation, percentages: Collection[str]) -> Equation:
    """The solver takes 5% as 0.05, so the 100 of `I = P r / 100` would be applied twice.

    It is dropped if it balances the percentages as a unit would. Otherwise raises ValueError.
    """
    if not set(percentages) & set(equation.names()) or _HUNDREDS.keys().isdisjoint(
        equation.numbers()
    ):
        return equation
    dimensions = dict.fromkeys(percentages, _PERCENT)
    dimensions |= {str(number): dimension for number, dimension in _HUNDREDS.items()}
    named = (substituted(side, {n: str(n) for n in _HUNDREDS}) for side in equation.sides)
    if balances(Equation(*named), dimensions):
        return Equation(*map(_with_hundreds_as_one, equation.sides))
    raise ValueError("5% already means 0.05, so write no 100 beside a percentage")


def _with_hundreds_as_one(formula: Formula) -> Formula:
    if not isinstance(formula, Operation):
        return 1.0 if formula in _HUNDREDS else formula
    operands = tuple(map(_with_hundreds_as_one, formula.operands))
    match formula.name, operands:
        case ("mul" | "div", (rest, 1.0)) | ("mul", (1.0, rest)):
            return rest
    return Operation(formula.name, operands)


def require_no_conversions(equation: Equation, units: Iterable[Unit]) -> None:
    """The solver converts minutes to hours, so the 60 of `d = v t / 60` would be applied twice."""
    units = list(units)
    sizes = {each.factor for each in units}
    sizes |= {Unit((part,)).factor for each in units for part in each.parts}
    sizes |= {1 / size for size in sizes}
    factors = {one / other for one in sizes for other in (*sizes, 1)}
    if any(each.is_temperature_scale for each in units):
        factors |= {273, 273.15, 32}
    for number in sorted(equation.numbers()):
        if number != 1 and any(math.isclose(number, factor) for factor in factors):
            raise ValueError(
                f"I convert units myself, so leave out {number:g}, or make it a quantity"
            )


def balances(equation: Equation, dimensions: Mapping[str, Dimension]) -> bool:
    try:
        return dimension_of(equation.left, dimensions) == dimension_of(equation.right, dimensions)
    except ValueError:
        return False


def is_coherent(equation: Equation, units: Mapping[str, Unit]) -> bool:
    """As with kilometres, hours and km/h: it holds of the numbers as they are written."""
    used = {name: units[name] for name in equation.names() if units[name].dimension}
    parts = {
        name: combine(*((((part.prefix + part.name, 1),), part.power) for part in each.parts))
        for name, each in used.items()
    }
    return balances(equation, parts) and not any(u.is_temperature_scale for u in used.values())
