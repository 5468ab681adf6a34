"""Makes a `LawProblem` of a model's quantities and equations, as the physics reader would."""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from solver.errors import Unsolved
from solver.stories.science.calculation import Impossible, calculate
from solver.stories.science.formula import Formula, Operation, evaluate, parse_equation
from solver.stories.science.laws import Law, Quantity, Sign, Variable, make_law
from solver.stories.science.measures import Measure, Rounding
from solver.stories.science.problem import LawProblem, pose
from solver.stories.science.search import Known
from solver.stories.science.unit_grammar import unit
from solver.stories.science.units import NO_UNIT, Unit
from solver.translation.records import Named, Translation
from solver.translation.units import (
    WrittenUnit,
    require_counts_match,
    require_no_conversions,
    without_hundreds,
    written_unit,
)

_SYMBOL = re.compile(r"[A-Za-z][A-Za-z0-9]*(_[A-Za-z0-9]+){0,2}")
_CHANGE = re.compile(r"change|rise|fall|drop|difference|increase|decrease|delta", re.IGNORECASE)
_SI = ["m", "kg", "s", "m/s", "m/s^2", "m^2", "m^3", "kg/m^3", "N", "J", "W", "Pa", "K", "A", "V"]
_SI += ["C", "Ω", "F", "Hz", "mol", "kg/mol", "mol/m^3", "J/kg", "J/(kg K)", "J/mol", "N/m"]


def law_problem(translation: Translation) -> LawProblem:
    """Raises `Unsolved`, in words that tell the model what to mend."""
    try:
        try:
            return _posed(translation, "any")
        except Impossible:
            return _posed(translation, "not negative")  # of two roots
    except ValueError as error:
        raise Unsolved(f"The equations cannot be used: {error}.") from None


def _posed(translation: Translation, sign: Sign) -> LawProblem:
    named = {each.symbol.strip(): each for each in translation.quantities}
    if odd := [symbol for symbol in named if not _SYMBOL.fullmatch(symbol)]:
        raise ValueError(f"“{odd[0]}” is not a symbol such as v, t_1 or Delta_T")
    if (sought := translation.find.strip()) not in named:
        raise ValueError(f"“{sought}” is not among the quantities")
    written = {symbol: written_unit(each.unit) for symbol, each in named.items()}
    require_counts_match(written.values())
    units = {symbol: each.measured for symbol, each in written.items()}
    notes = [] if sign == "any" else ["I kept the root that is not negative."]

    def posed(shown_in: Mapping[str, Unit]) -> LawProblem:
        variables = {
            symbol: _variable(symbol, each, shown_in[symbol], sign if each.value is None else "any")
            for symbol, each in named.items()
        }
        knowns = [
            Known(variables[symbol], Measure(each.value, units[symbol]))
            for symbol, each in named.items()
            if each.value is not None and symbol != sought
        ]
        laws = [_law(text, variables, units) for text in translation.equations]
        return pose(laws, knowns, variables[sought], unit=units[sought] or None, notes=notes)

    problem = posed(units)
    values = calculate(problem.route)
    for link in problem.route.links:
        _require_angles_have_units(link.law)
    if not _needs_no_converting(problem, values):
        problem = posed({symbol: _in_si(each) for symbol, each in units.items()})
    return replace(problem, rounding=_rounding(written[sought], values[problem.unknown]))


def _rounding(written: WrittenUnit, value: float) -> Rounding:
    """Three significant figures would lose the cents of $40.63, and the 4 of 1234 pages."""
    if written.has_cents:
        return Rounding(places=2)
    is_count = not written.measured and math.isclose(value, round(value), abs_tol=1e-9, rel_tol=0)
    return Rounding(places=0) if is_count and abs(value) >= 1000 else Rounding()


def _in_si(written: Unit) -> Unit:
    if not written.dimension:
        return written if written.is_angular else NO_UNIT
    return next((si for si in map(unit, _SI) if si.dimension == written.dimension), written)


def _variable(symbol: str, named: Named, shown_in: Unit, sign: Sign) -> Variable:
    is_change = bool(_CHANGE.search(f"{symbol} {named.meaning}"))
    name = re.sub(r"^[Tt]he |[$\\]", "", named.meaning.strip()) or "quantity"
    if (written := written_unit(named.unit)).counts or written.per:
        name += f" (in {named.unit.replace('$', 'dollars')})"
    return Variable(Quantity(symbol, name, symbol, shown_in, sign, difference=is_change))


def _law(text: str, variables: Mapping[str, Variable], units: Mapping[str, Unit]) -> Law:
    text = text.replace("math.", "")
    used = {name: variables[name] for name in parse_equation(text).names() if name in variables}
    law = make_law("model_equation", "", text, used)
    percentages = [name for name in used if str(units[name]) == "%"]
    law = replace(law, equation=without_hundreds(law.equation, percentages))
    require_no_conversions(law.equation, (units[name] for name in used))
    if fault := law.dimension_fault():
        raise ValueError(f"in “{text}”, {fault}")
    return replace(law, name=f"${law.equation.latex({n: v.latex for n, v in used.items()})}$")


def _needs_no_converting(problem: LawProblem, values: Mapping[Variable, float]) -> bool:
    """As with kilometres, hours and km/h: each equation holds for the numbers as written."""
    for link in problem.route.links:
        numbers = replace(link.law, plain_numbers=True).numbers(values)
        equation = link.law.equation
        for side in (equation.left, equation.right):
            for function in _trigonometry(side):
                numbers |= {n: v for n, v in link.law.numbers(values).items() if n == function}
        try:
            if not math.isclose(
                evaluate(equation.left, numbers), evaluate(equation.right, numbers)
            ):
                return False
        except (ValueError, ArithmeticError):
            return False
    return True


def _require_angles_have_units(law: Law) -> None:
    """A bare 30 would be taken for radians."""
    for side in (law.equation.left, law.equation.right):
        for angle in _trigonometry(side):
            if isinstance(angle, Operation) or angle == "pi":
                continue
            variable = law.variables[angle] if isinstance(angle, str) else None
            if variable is None or not variable.quantity.unit.is_angular:
                raise ValueError("an angle must be a quantity of its own, with the unit ° or rad")


def _trigonometry(formula: Formula) -> Iterator[Formula]:
    """The argument of each sine, cosine and tangent."""
    if isinstance(formula, Operation):
        if formula.name in ("sin", "cos", "tan"):
            yield formula.operands[0]
        for operand in formula.operands:
            yield from _trigonometry(operand)
