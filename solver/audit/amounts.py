"""What one side of a statement comes to, with its units and the rounding that it allows."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from solver.maths import numeric
from solver.notation import tree
from solver.notation.tree import Node
from solver.stories.science.measures import Measure
from solver.stories.science.units import Dimension, Unit, combine

_CARRIED_ROUNDING = 0.006  # of values that were rounded to three figures on the way
_FLOAT_NOISE = 1e-9
_FACTORS = {Fraction(1, 2), 1, 2, 3, 4}  # bare numbers that laws have, and that need no unit


@dataclass(frozen=True)
class Amount:
    written: float  # with units ignored
    si: float
    dimension: Dimension | None  # None unless every value in it has its unit
    slack: float = 0  # the share by which its rounding may have moved it
    also: tuple[float, ...] = ()  # other things that it may be meant as

    @classmethod
    def of_unit(cls, unit: Unit | None) -> "Amount":
        known = unit is not None and not any(
            part.name.startswith("deg") and part.name != "degree" for part in unit.parts
        )
        return cls(1, unit.factor, unit.dimension) if unit and known else cls(1, 1, None)

    @classmethod
    def of_measure(cls, measure: Measure) -> "Amount":
        one = cls.of_unit(measure.unit)
        return cls(measure.value, measure.value * one.si, one.dimension if measure.unit else ())

    def equals(self, other: "Amount") -> bool:
        slack = max(self.slack, other.slack, _FLOAT_NOISE)
        if self.dimension and other.dimension:
            return self.dimension == other.dimension and close(self.si, other.si, slack)
        return any(
            close(mine, theirs, slack)
            for mine in (self.written, self.si, *self.also)
            for theirs in (other.written, other.si, *other.also)
        )


Known = Mapping[Node, Amount]  # letters, units, and perhaps numbers whose unit is known


def close(first: float, second: float, slack: float) -> bool:
    return math.isclose(first, second, rel_tol=slack)


def amount(side: Node, known: Known, degrees: frozenset[float] = frozenset()) -> Amount | None:
    """`degrees` are the angles that are in degrees even where the sign is left off."""
    written, si = (_value(side, known, degrees, in_si) for in_si in (False, True))
    if written is None or si is None:
        return None
    parts = list(tree.walk(side))
    also = [each for part in parts if part is side and part in known for each in known[part].also]
    if any(isinstance(p, tree.Function) and p.name.startswith("arc") for p in parts):
        also.append(math.degrees(si))
    bare = {
        float(p.argument.value)
        for p in parts
        if _is_trigonometry(p)
        and isinstance(p, tree.Function)
        and isinstance(p.argument, tree.Number)
    }
    if bare - degrees and (as_degrees := _value(side, known, degrees | bare, False)) is not None:
        also.append(as_degrees)
    return Amount(written, si, _dimension(side, known), _slack(side, known), tuple(also))


def _is_trigonometry(node: Node) -> bool:
    return isinstance(node, tree.Function) and node.name in tree.TRIGONOMETRIC


def _value(side: Node, known: Known, degrees: frozenset[float], in_si: bool) -> float | None:
    def filled(node: Node, in_si: bool) -> Node:
        if node in known:
            value = known[node].si if in_si else known[node].written
            number = tree.Number(Fraction(f"{abs(value):.15g}"))
            return tree.Negative(number) if value < 0 else number
        if isinstance(node, tree.Function) and _is_trigonometry(node):
            angle = filled(node.argument, True)
            is_degrees = isinstance(angle, tree.Number) and float(angle.value) in degrees
            return tree.Function(node.name, tree.Degrees(angle) if is_degrees else angle)
        if isinstance(node, tree.Power):
            return tree.Power(
                filled(node.base, in_si),
                filled(node.exponent, in_si)
                if not isinstance(node.exponent, tree.Number)
                else node.exponent,
            )
        return (
            node.with_children(filled(c, in_si) for c in node.children())
            if node.children()
            else node
        )

    value = numeric.real_value(filled(side, in_si))
    return value if value is not None and math.isfinite(value) else None


def _dimension(node: Node, known: Known) -> Dimension | None:
    if node in known:
        return known[node].dimension
    match node:
        case tree.Number(value):
            return () if value in _FACTORS else None
        case tree.Constant() | tree.Function() | tree.Log():
            return ()
        case tree.Product(factors) if _is_measure(node, known):
            return _dimension(factors[-1], known)
        case tree.Power(base, exponent):
            power, below = numeric.real_value(exponent), _dimension(base, known)
            return None if power is None or below is None else combine((below, power))
    parts = [_dimension(child, known) for child in node.children()]
    dimensions = [part for part in parts if part is not None]
    if not parts or len(dimensions) < len(parts):
        return None
    match node:
        case tree.Product():
            return combine(*((each, 1) for each in dimensions))
        case tree.Quotient():
            return combine((dimensions[0], 1), (dimensions[1], -1))
        case tree.Root(_, index):
            return combine((dimensions[0], 1 / index))
    return dimensions[0] if len(set(dimensions)) == 1 else None


def _is_measure(node: Node, known: Known) -> bool:
    """A number with its unit, which the reader has put last."""
    *numbers, last = tree.factors_of(node)
    is_unit = isinstance(last, tree.Symbol) and last.name.startswith("U_") and last in known
    return is_unit and not any(map(tree.symbols, numbers))


def _slack(side: Node, known: Known) -> float:
    parts = list(tree.walk(side))
    numbers = [part for part in parts if isinstance(part, tree.Number)]
    carried = [known[part].slack for part in parts if part in known]
    inexact = any(number.places for number in numbers) or any(carried)
    slack = max([_CARRIED_ROUNDING if inexact else 0, *carried])
    return max(slack, _own_rounding(side, known))


def _own_rounding(side: Node, known: Known) -> float:
    """Half the last place of a result that is a lone number, such as 3.14 or 4900 N."""
    factors = [side.operand if isinstance(side, tree.Negative) else side]
    while isinstance(factors[0], tree.Product):
        factors[:1] = factors[0].factors
    number, *rest = factors
    is_lone = all(
        isinstance(f, tree.Symbol | tree.Power) and (f in known or not tree.symbols(f))
        for f in rest
    )
    if not (isinstance(number, tree.Number) and number.value and is_lone):
        return 0
    digits = str(number.value.numerator)
    zeros = (
        0 if number.places else min(len(digits) - len(digits.rstrip("0")), max(len(digits) - 3, 0))
    )
    return 0.5001 * 10.0 ** (zeros - number.places) / float(number.value)
