"""Rules that undo roots, powers and absolute values."""

import math
from fractions import Fraction

from solver.maths.rule import Rewrite, rule
from solver.maths.terms import Term, as_rational, rational
from solver.notation import tree
from solver.notation.printer import inline
from solver.notation.tree import Node
from solver.topics.equations.expansion import descending, expand, tidied, written
from solver.topics.equations.relations import has
from solver.topics.equations.values import sign

_RAISE = {2: "Square both sides", 3: "Cube both sides"}
_ROOT_NAMES = {2: "square", 3: "cube", 4: "fourth", 5: "fifth", 6: "sixth"}


def as_radical(node: Node) -> tuple[Node, Fraction] | None:
    """The base and the exponent of a root or a fractional power."""
    match node:
        case tree.Root(radicand, index):
            return radicand, Fraction(1, index)
        case tree.Power(base, exponent) if (power := as_rational(exponent)) and power % 1:
            return base, power
    return None


def raised(base: Node, power: Fraction | int) -> Node:
    return tree.ONE if not power else base if power == 1 else tree.Power(base, rational(power))


@rule("Can an even root or an absolute value be negative?")
def never_negative(line: Node) -> Rewrite | None:
    """√(x + 1) = -3 → no solution"""
    left, right = line.children()
    radical = as_radical(left)
    if sign(right) != -1:
        return None
    if isinstance(left, tree.Absolute):
        return Rewrite(tree.NO_SOLUTION, "An absolute value is never negative.")
    if radical and (radical[1].denominator % 2 == 0 or radical[1].numerator % 2 == 0):
        return Rewrite(tree.NO_SOLUTION, f"{inline(left)} is never negative.")
    return None


@rule("What undoes the root?", "radical equations")
def raise_both_sides(line: Node, unknown: Node) -> Rewrite:
    """√(x + 6) = x → x + 6 = x²"""
    power = math.lcm(*(_index(side, unknown) for side in line.children()))
    result = line.with_children(_power_of_side(side, power, unknown) for side in line.children())
    text = _RAISE.get(power, f"Raise both sides to the power {power}")
    warning = " This can bring in false solutions, so they will need a check."
    return Rewrite(result, f"{text}.{'' if power % 2 else warning}")


def _index(side: Node, unknown: Node) -> int:
    """The power that frees a single term of its roots."""
    if len(terms := expand(side)) != 1:
        return 1
    radicals = (as_radical(b.inner) for b, _ in terms[0].factors if isinstance(b, tree.Held))
    return math.lcm(*(r[1].denominator for r in radicals if r and has(r[0], unknown)))


def _power_of_side(side: Node, power: int, unknown: Node) -> Node:
    terms = expand(side)
    if len(terms) != 1:
        return raised(side, power) if terms else tree.ZERO
    return _without_whole_roots(terms[0] ** power)


@rule("What is a root, raised to its own index?", "radical equations")
def undo_powers_of_roots(line: Node, unknown: Node) -> Rewrite | None:
    """x = (1 + √x)² → x = 1 + 2√x + x"""
    sides = [descending(expand(side), unknown) for side in line.children()]
    if all(_without_whole_roots(term) == written([term]) for side in sides for term in side):
        return None
    result = line.with_children(tree.add(*map(_without_whole_roots, side)) for side in sides)
    return Rewrite(result, "Multiply out. A root raised to its own index is what was under it.")


def _without_whole_roots(term: Term) -> Node:
    kept, freed = [], []
    for base, power in term.factors:
        radical = as_radical(base.inner) if isinstance(base, tree.Held) else None
        if radical and power >= (index := radical[1].denominator):
            freed.append(raised(radical[0], radical[1].numerator * (power // index)))
            power %= index
        if power:
            kept.append((base, power))
    if not freed:
        return written([term])
    outside = written([Term(abs(term.coefficient), tuple(kept), term.decimal)])
    size = tree.multiply(*(() if outside == tree.ONE else tree.factors_of(outside)), *freed)
    return tree.Negative(size) if term.coefficient < 0 else size


@rule("Which power undoes this one?", "rational exponents")
def reciprocal_power(line: Node) -> Rewrite | None:
    """x^(2/3) = 4 → x = ±4^(3/2)"""
    left, right = line.children()
    if not (radical := as_radical(left)) or radical[1].numerator == 1:
        return None
    base, power = radical
    if right == tree.ZERO:
        line = tree.Relation(base, right) if power > 0 else tree.NO_SOLUTION
        return Rewrite(line, "A power is zero only if its base is, and its exponent is positive.")
    value, text = (
        raised(right, 1 / power),
        f"Raise both sides to the power {inline(rational(1 / power))}",
    )
    if power.numerator % 2:
        return Rewrite(tree.Relation(base, value), f"{text}.")
    result = tree.AnyOf((tree.Relation(base, tree.Negative(value)), tree.Relation(base, value)))
    return Rewrite(result, f"{text}. That takes an even root, so there are two signs.")


@rule("What undoes the power? Does the sign matter?", "roots")
def root_both_sides(line: Node, index: int) -> Rewrite:
    """x⁴ = 16 → x = ±2"""
    (base, _), right = line.children()[0].children(), line.children()[1]
    name = f"{_ROOT_NAMES[index]} root" if index in _ROOT_NAMES else f"root of index {index}"
    if right == tree.ZERO:
        return Rewrite(tree.Relation(base, right), "Only zero has a power that is zero.")
    if index % 2 == 0 and sign(right) == -1:
        return Rewrite(tree.NO_REAL_SOLUTION, "No real number has a negative even power.")
    root = tree.Root(right, index) if tree.symbols(right) else tidied(tree.Root(right, index))
    if index % 2:
        return Rewrite(tree.Relation(base, root), f"Take the real {name} of both sides.")
    text = f"Take the {name} of both sides, with both signs."
    return Rewrite(tree.Relation(base, tree.PlusMinus(root)), text)


@rule("Which two numbers have this absolute value?", "absolute value equations")
def split_absolute_value(line: Node) -> Rewrite:
    """|2x - 1| = 5 → 2x - 1 = 5 or 2x - 1 = -5"""
    left, right = line.children()
    (inside,) = left.children()
    if right == tree.ZERO:
        return Rewrite(tree.Relation(inside, right), "Only zero has an absolute value of zero.")
    text = "What is inside the bars is either the other side or its opposite."
    if isinstance(right, tree.Absolute):
        right, text = right.operand, "Numbers with the same absolute value are equal or opposite."
    cases = tree.Relation(inside, right), tree.Relation(inside, tree.negate(right))
    return Rewrite(tree.AnyOf(cases), text)


@rule("An absolute value is either what is inside it, or its opposite.", "absolute value equations")
def both_signs_of_absolute_value(line: Node, unknown: Node) -> Rewrite:
    """x|x| = 4 → x · x = 4 or x(-x) = 4"""
    bars = next(p for p in tree.walk(line) if isinstance(p, tree.Absolute) and has(p, unknown))
    inside, opposite = bars.operand, tree.negate(bars.operand)
    cases = tuple(tree.substitute(line, bars, part) for part in (inside, opposite))
    text = f"{inline(bars)} is either {inline(inside)} or {inline(opposite)}. Try each in turn."
    return Rewrite(tree.AnyOf(cases), text)


@rule("What is the square root of a square, when the number may be negative?", "absolute value")
def root_of_square(line: Node, unknown: Node) -> Rewrite | None:
    """√(t²) + t = 0 → |t| + t = 0"""

    def with_bars(part: Node) -> Node:
        match part:
            case tree.Root(tree.Power(base, tree.TWO), 2) if unknown in tree.walk(base):
                return tree.Absolute(base)
        return part

    result = tree.transform(line, with_bars)
    text = "The square root of a square is an absolute value."
    return None if result == line else Rewrite(result, text)
