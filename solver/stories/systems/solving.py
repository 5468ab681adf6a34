"""Every solution of a `System` that is possible. Sums are exact wherever the numbers allow."""

import math
import operator
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import sympy

from solver.errors import TooLarge, Unsolved
from solver.stories.science.calculation import Impossible, scan_for_roots
from solver.stories.science.formula import (
    ONE_WAY,
    Formula,
    Operation,
    evaluate,
    imbalance,
    isolate,
    operations,
)
from solver.stories.science.laws import Law, Variable
from solver.stories.science.problem import listed
from solver.stories.systems.problem import Block, System
from solver.stories.systems.units import is_coherent

Values = dict[Variable, sympy.Expr]  # each in its quantity's unit

_MOST_SOLUTIONS = 4
_LARGEST_EXACT_POWER = 200
_AGREEMENT = 0.005  # of a relation that was not needed, whose values may have been rounded


def _power(base: sympy.Expr, exponent: sympy.Expr) -> sympy.Expr:
    is_tame = exponent.is_Rational and abs(exponent.p) <= _LARGEST_EXACT_POWER and exponent.q <= 3
    if is_tame or exponent.free_symbols or base.free_symbols:
        return base**exponent
    return sympy.Float(math.pow(base, exponent))


_OPERATIONS: dict[str, Callable[..., Any]] = {
    "add": operator.add, "sub": operator.sub, "mul": operator.mul, "div": operator.truediv,
    "neg": operator.neg, "pow": _power, "abs": sympy.Abs, "ln": sympy.log,
    "log10": lambda x: sympy.log(x, 10), "cbrt": lambda x: sympy.real_root(x, 3),
    "degrees": lambda x: x * sympy.pi / 180, "in_degrees": lambda x: x * 180 / sympy.pi,
}  # fmt: skip


@dataclass(frozen=True)
class Solved:
    solutions: tuple[Values, ...]
    notes: tuple[str, ...]  # each says which root was left out, and why


def exact(value: float) -> sympy.Expr:
    return sympy.Rational(f"{value:.12g}")


def expression(formula: Formula, values: Mapping[str, sympy.Expr]) -> sympy.Expr:
    if isinstance(formula, Operation) and formula.name in ONE_WAY:
        operands = [expression(each, values) for each in formula.operands]
        found = ONE_WAY[formula.name](*map(float, operands))
        if isinstance(found, int) or formula.name.startswith(("normal", "inverse")):
            return sympy.sympify(found)
        return next((each for each in operands if float(each) == found), exact(found))
    if isinstance(formula, Operation):
        function = _OPERATIONS.get(formula.name) or getattr(sympy, formula.name)
        return function(*(expression(each, values) for each in formula.operands))
    if isinstance(formula, str):
        return sympy.pi if formula == "pi" else values[formula]
    return exact(formula)


def scale(law: Law, variable: Variable) -> sympy.Expr:
    """What one of the variable's unit is, in the law: a degree is π/180."""
    own = variable.quantity.unit
    units = {name: each.quantity.unit for name, each in law.variables.items()}
    if law.plain_numbers or (own.dimension and is_coherent(law.equation, units)):
        return sympy.Integer(1)
    return sympy.pi / 180 if str(own) == "°" else exact(own.factor)


def numbers(law: Law, values: Values) -> dict[str, sympy.Expr]:
    return {n: values[v] * scale(law, v) for n, v in law.variables.items() if v in values}


def givens(system: System) -> Values:
    return {
        known.variable: exact(known.variable.from_si(known.variable.to_si(known.measure)))
        for known in system.knowns
    }


def in_si(values: Values) -> dict[Variable, float]:
    return {
        each: each.quantity.unit.to_si(float(value), difference=each.quantity.difference)
        for each, value in values.items()
    }


def holds(law: Law, values: Values, tolerance: float = 1e-8) -> bool:
    """Puts the values into the relation as it is written, with plain floats in SI units."""
    known = law.numbers(in_si(values))
    try:
        sides = [evaluate(side, known) for side in law.equation.sides]
        terms = [
            abs(evaluate(term, known))
            for side in law.equation.sides
            if isinstance(side, Operation) and side.name in ("add", "sub")
            for term in side.operands
        ]
    except (ValueError, ArithmeticError):
        return False
    return math.isclose(*sides, rel_tol=tolerance, abs_tol=1e-9 * max(terms, default=0))


@lru_cache(maxsize=4)  # the working and the checks each ask
def solve(system: System) -> Solved:
    solutions, notes = [givens(system)], list[str]()
    for block in system.blocks:
        found = [values | root for values in solutions for root in roots(block, values)]
        solutions = _possible(system, block, found, notes)
        if len(solutions) > _MOST_SOLUTIONS:
            raise TooLarge("Too many different values fit what the question says.")
    for block in system.others:
        found = [values | root for values in solutions for root in roots(block, values)]
        solutions = _possible(system, block, found, [])[: _MOST_SOLUTIONS**2]
    solutions = [s for s in solutions if all(holds(law, s, _AGREEMENT) for law in system.spare)]
    if not solutions:
        raise Impossible("These values cannot all be right: they contradict each other.")
    distinct = {tuple(f"{float(s[goal]):.9g}" for goal in system.goals): s for s in solutions}
    return Solved(tuple(distinct.values()), tuple(dict.fromkeys(notes)))


def direct(block: Block) -> Formula | None:
    """What the block's one unknown equals, if undoing each operation loses no negative root."""
    law, unknown = block.laws[0], block.unknowns[0]
    if block.laws[1:]:
        return None
    name = law.name_of(unknown)
    for each in operations(*law.equation.sides):
        power = each.operands[-1]
        is_even = each.name == "pow" and isinstance(power, float) and power % 2 == 0
        if is_even and any(name in inner.operands for inner in operations(each)):
            return None
    return isolate(law.equation, name)


def roots(block: Block, values: Values) -> list[Values]:
    """Real, and in increasing order."""
    try:
        found = [root for root in _candidates(block, values) if all(map(_is_real, root.values()))]
    except (ValueError, ArithmeticError, TypeError):
        return []
    fitting = [root for root in found if all(holds(law, values | root) for law in block.laws)]
    return sorted(fitting, key=lambda root: [float(each) for each in root.values()])


def _candidates(block: Block, values: Values) -> Iterator[Values]:
    law, unknown = block.laws[0], block.unknowns[0]
    if (formula := direct(block)) is not None:
        yield {unknown: expression(formula, numbers(law, values)) / scale(law, unknown)}
        return
    letters = {each: sympy.Dummy(real=True) for each in block.unknowns}
    gaps = [
        expression(Operation("sub", w.equation.sides), numbers(w, values | letters))
        for w in block.laws
    ]
    if not block.laws[1:] and not gaps[0].is_rational_function():
        yield from _scanned(law, unknown, values)
        return
    try:
        found = sympy.solve(gaps, list(letters.values()), dict=True)
    except NotImplementedError:
        raise Unsolved("I can't solve these equations together.") from None
    for root in found:
        if len(root) < len(letters) or any(each.free_symbols for each in root.values()):
            raise Unsolved("Infinitely many values fit what the question says.", understood=0.7)
        yield {each: root[letter] for each, letter in letters.items()}


def _scanned(law: Law, unknown: Variable, values: Values) -> Iterator[Values]:
    known = {name: float(each) for name, each in numbers(law, values).items()}
    name, size = law.name_of(unknown), float(scale(law, unknown))
    for root in scan_for_roots(lambda x: imbalance(law.equation, known | {name: x * size}), "any"):
        yield {unknown: sympy.Float(root)}


def _is_real(value: sympy.Expr) -> bool:
    return bool(value.evalf().is_real) and math.isfinite(float(value))


def _possible(system: System, block: Block, found: list[Values], notes: list[str]) -> list[Values]:
    def fault(values: Values) -> str:
        si = in_si({each: values[each] for each in block.unknowns})
        for each, value in si.items():
            if cause := each.quantity.fault(value):
                return f"{each.words} {cause}"
            if each in system.whole and not math.isclose(value, round(value), abs_tol=1e-9):
                return f"{each.words} must be a whole number"
        return ""

    faults = [*filter(None, map(fault, found))]
    kept = [values for values in found if not fault(values)]
    if not kept:
        names = listed([each.words for each in block.unknowns])
        cause = f"the {faults[0]}" if faults else f"they give no possible {names}"
        raise Impossible(f"These values cannot all be right: {cause}.")
    notes += [f"I left out a root, because the {cause}." for cause in faults]
    sized = [each for each in block.unknowns if system.written[each].measured]
    forwards = [values for values in kept if all(values[each] >= 0 for each in sized)]
    if 0 < len(forwards) < len(kept):
        notes.append("I kept the root that is not negative.")
    law, formula = block.laws[0], direct(block)
    if formula and _count(formula, "asin") > _count(Operation("sub", law.equation.sides), "asin"):
        notes.append("I kept the acute angle, though an obtuse one has the same sine.")
    return forwards or kept


def _count(formula: Formula, *names: str) -> int:
    return sum(each.name in names for each in operations(formula))
