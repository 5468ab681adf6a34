"""Makes a `System` of a Situation's relations, or says what is wrong with them."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from solver import answer
from solver.answer import Range, Situation
from solver.errors import Unsolved
from solver.stories.science.calculation import Impossible, require_possible
from solver.stories.science.formula import (
    Equation,
    Formula,
    Operation,
    dimension_of,
    operations,
    parse_equation,
)
from solver.stories.science.laws import Law, Quantity, Sign, Variable
from solver.stories.science.measures import Measure, Rounding
from solver.stories.science.search import Known
from solver.stories.science.unit_grammar import unit
from solver.stories.science.units import NO_UNIT, Dimension, Unit
from solver.stories.systems.problem import System, in_order, leading_to
from solver.stories.systems.units import (
    WrittenUnit,
    balances,
    is_coherent,
    require_counts_match,
    require_no_conversions,
    without_hundreds,
    written_unit,
)

_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]{0,40}")
_CHANGE = re.compile(r"change|rise|fall|drop|difference|increase|decrease|delta", re.IGNORECASE)
_SIGNED = re.compile(r"displacement|position|coordinate|component|profit|balance|image|focal")
_RANGES: dict[Range, re.Pattern[str]] = {
    "probability": re.compile(r"^(?:probability|chance)\b"),
    "count": re.compile(r"^(?:number of (?!moles|half)|count\b)"),
    "positive": re.compile(r"^(?:length|width|radius|diameter|area|perimeter|volume|mass)\b"),
}
_NEVER_NEGATIVE = [unit(each).dimension for each in ("m", "m^2", "m^3", "kg", "s", "mol")]
_SI = ["m", "kg", "s", "m/s", "m/s^2", "m^2", "m^3", "kg/m^3", "N", "J", "W", "Pa", "K", "A", "V"]
_SI += ["C", "Ω", "F", "Hz", "mol", "kg/mol", "mol/m^3", "J/kg", "J/(kg K)", "J/mol", "N/m"]
_SI += ["kg m/s"]
_BASES = {"[length]": "m", "[mass]": "kg", "[time]": "s", "[temperature]": "K"}
_BASES |= {"[current]": "A", "[substance]": "mol"}
_TRIGONOMETRY = ("sin", "cos", "tan")


def pose(
    situation: Situation, rounding: Rounding | None = None, guesses: Sequence[str] = ()
) -> System:
    """Raises `Unsolved`, in words that say what to mend."""
    try:
        return replace(
            _posed(situation, rounding or Rounding()), guesses=(*dict.fromkeys(guesses),)
        )
    except ValueError as error:
        raise Unsolved(f"The equations cannot be used: {error}.") from None


def _posed(situation: Situation, rounding: Rounding) -> System:
    equations = [parse_equation(each.equation.replace("math.", "")) for each in situation.relations]
    named = _named(situation, equations)
    written = {name: written_unit(each.unit) for name, each in named.items()}
    require_counts_match(written.values())
    is_bare = all(each.usual_unit is None for each in named.values()) and not any(
        written[n].measured for n, each in named.items() if each.value is not None
    )
    measured = {name: NO_UNIT if is_bare else each.measured for name, each in written.items()}
    if is_bare:
        equations = [Equation(_in_degrees(e.left), _in_degrees(e.right)) for e in equations]
    else:
        measured |= _inferred(equations, measured, {each.name for each in situation.quantities})
    plain = [each.plain_numbers for each in situation.relations]
    as_written = all(plain) or all(is_coherent(each, measured) for each in equations)
    variables = {
        name: _variable(each, written[name], measured[name], as_written)
        for name, each in named.items()
    }
    laws = [
        _law(relation, equation, variables, measured, is_bare)
        for relation, equation in zip(situation.relations, equations, strict=True)
    ]
    whole = frozenset(v for n, v in variables.items() if _range(named[n], written[n]) == "count")
    knowns = [
        Known(variables[name], Measure(each.value, measured[name]), each.origin == "known")
        for name, each in named.items()
        if each.value is not None and name not in situation.goals
    ]
    for known in knowns:
        require_possible(known)
        if known.variable in whole and not float(known.measure.value).is_integer():
            raise Impossible(f"The {known.variable.words} must be a whole number.")
    goals = tuple(variables[name] for name in dict.fromkeys(situation.goals))
    blocks, spare = in_order(laws, {known.variable for known in knowns}, goals)
    needed = leading_to(goals, blocks)
    if situation.figures or situation.places is not None:
        rounding = Rounding(situation.figures, situation.places)
    return System(
        situation,
        tuple(knowns),
        tuple(needed),
        tuple(block for block in blocks if all(block is not each for each in needed)),
        tuple(spare),
        goals,
        {v: each if is_bare else replace(each, measured=measured[n])
         for n, each in written.items() for v in [variables[n]]},
        whole,
        rounding,
        is_bare,
    )  # fmt: skip


def _named(situation: Situation, equations: Sequence[Equation]) -> dict[str, answer.Quantity]:
    """A name that only the relations use is an unknown on the way to the goals."""
    named = {each.name: each for each in situation.quantities}
    if len(named) < len(situation.quantities):
        raise ValueError("two quantities have one name")
    if odd := [name for name in named if not _NAME.fullmatch(name)]:
        raise ValueError(f"“{odd[0]}” is not a symbol such as v, t_1 or Delta_T")
    for equation in equations:
        named |= {n: answer.Quantity(name=n) for n in equation.names() if n not in named}
    if not situation.goals:
        raise ValueError("nothing is to be found")
    if missing := [goal for goal in situation.goals if goal not in named]:
        raise ValueError(f"“{missing[0]}” is not among the quantities")
    return named


def _inferred(
    equations: Sequence[Equation], units: Mapping[str, Unit], declared: set[str]
) -> dict[str, Unit]:
    """For each name that has no quantity, a unit with which a relation's dimensions agree."""
    found = {name: units[name] for name in declared}
    pieces = [part.base for each in found.values() for part in each.parts]
    for equation in [*equations] * len(equations):
        if len(lacking := set(equation.names()) - set(found)) == 1:
            name, sizes = lacking.pop(), {n: each.dimension for n, each in found.items()}
            options = [*filter(lambda u: u.dimension, [*found.values(), *pieces]), NO_UNIT]
            if equation.left == name:
                options.append(_in_si(dimension_of(equation.right, sizes)))
            for option in [*options, *map(unit, _SI)]:
                if balances(equation, sizes | {name: option.dimension}):
                    found[name] = option
                    break
    return found


def _in_si(dimension: Dimension) -> Unit:
    parts = (replace(unit(_BASES[b]).parts[0], power=round(power)) for b, power in dimension)
    return next((si for si in map(unit, _SI) if si.dimension == dimension), Unit(tuple(parts)))


def _range(named: answer.Quantity, written: WrittenUnit) -> Range:
    if named.range:
        return named.range
    meaning = (named.meaning or named.name.replace("_", " ")).lower().removeprefix("the ")
    if _CHANGE.search(f"{named.name} {meaning}") or _SIGNED.search(meaning):
        return "any"
    for kind, pattern in _RANGES.items():
        if pattern.search(meaning) and not (kind == "count" and (written.measured or written.per)):
            return kind
    is_size = written.measured.dimension in _NEVER_NEGATIVE or written.is_money
    return "not negative" if is_size else "any"


def _variable(
    named: answer.Quantity, written: WrittenUnit, measured: Unit, as_written: bool
) -> Variable:
    if named.usual_unit is not None:
        shown_in = written_unit(named.usual_unit).measured
        if named.value is None and shown_in.dimension != measured.dimension:
            raise ValueError(f"the {named.meaning} cannot be measured in {named.unit}")
    elif measured.dimension:
        shown_in = measured if as_written else _in_si(measured.dimension)
    else:
        shown_in = measured if measured.is_angular else NO_UNIT
    kind = _range(named, written)
    sign: Sign = "not negative" if kind == "count" or kind == "probability" else kind
    words = re.sub(r"^[Tt]he |[$\\]", "", named.meaning.strip()) or "value"
    words = " ".join(filter(None, [words, named.of and f"of {named.of}", named.when]))
    if written.counts or written.per:
        words += f" (in {named.unit.replace('$', 'dollars')})"
    is_change = named.is_change or (
        named.range is None and bool(_CHANGE.search(f"{named.name} {named.meaning}"))
    )
    is_percentage = str(written.measured) == "%" and not measured
    most = (100 if is_percentage else 1) if kind == "probability" else math.inf
    quantity = Quantity(named.name, words, named.name, shown_in, sign, is_change, most)
    return Variable(quantity, symbol=named.symbol)


def _law(
    relation: answer.Relation,
    equation: Equation,
    variables: Mapping[str, Variable],
    units: Mapping[str, Unit],
    is_bare: bool,
) -> Law:
    used = {name: variables[name] for name in equation.names()}
    if not (is_bare or relation.plain_numbers or relation.is_catalogued):
        equation = without_hundreds(equation, [name for name in used if str(units[name]) == "%"])
        require_no_conversions(equation, (units[name] for name in used))
        _require_angles_have_units(equation, units)
    law = Law("relation", relation.law, equation, used, plain_numbers=relation.plain_numbers)
    if fault := law.dimension_fault():
        raise ValueError(f"in “{relation.equation}”, {fault}")
    return law if law.name else replace(law, name=f"${law.latex}$")


def _require_angles_have_units(equation: Equation, units: Mapping[str, Unit]) -> None:
    """A bare 30 would be taken for radians."""
    for each in operations(equation.left, equation.right):
        angle = each.operands[0]
        if each.name not in _TRIGONOMETRY or isinstance(angle, Operation) or angle == "pi":
            continue
        if not (isinstance(angle, str) and units[angle].is_angular):
            raise ValueError("an angle must be a quantity of its own, with the unit ° or rad")


def _in_degrees(formula: Formula) -> Formula:
    """Where nothing has a unit, an angle is in degrees unless it is a multiple of π."""
    if not isinstance(formula, Operation):
        return formula
    inner = Operation(formula.name, tuple(map(_in_degrees, formula.operands)))
    if formula.name in _TRIGONOMETRY and all("pi" not in o.operands for o in operations(formula)):
        return Operation(formula.name, (Operation("degrees", inner.operands),))
    return Operation("in_degrees", (inner,)) if formula.name in ("asin", "acos", "atan") else inner
