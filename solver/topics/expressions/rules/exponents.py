"""The laws of exponents, for any base and any exponent."""

import math
from fractions import Fraction

from solver.maths.rule import Rewrite, rule
from solver.maths.terms import Term, as_rational, as_term, rational
from solver.notation import tree
from solver.notation.printer import latex
from solver.notation.tree import Node
from solver.topics.expressions.methods.simplify import simplified
from solver.topics.expressions.polynomials import UNIT
from solver.topics.expressions.rules.arithmetic import worked_out

Powers = dict[Node, list[Node]]  # each base, with every exponent that it is written with
_LAWS = "laws of exponents"


def split_factors(node: Node) -> tuple[Term, list[Node]]:
    """The number in a product, and its other factors, whatever brackets they are in."""
    match node:
        case tree.Negative(operand):
            number, rest = split_factors(operand)
            return -number, rest
        case tree.Product(factors):
            parts = list(map(split_factors, factors))
            number = math.prod((part[0] for part in parts), start=UNIT)
            return number, [factor for _, rest in parts for factor in rest]
        case tree.Number() | tree.Quotient(tree.Number(), tree.Number()) if term := as_term(node):
            return term, []
    return UNIT, [node]


def scaled(number: Term, factors: list[Node]) -> Node:
    size = -number if number.coefficient < 0 else number
    product = tree.multiply(*([] if size == UNIT else [size.node()]), *factors)
    return tree.Negative(product) if number.coefficient < 0 else product


def raised(base: Node, exponent: Node) -> Node:
    return base if exponent == tree.ONE else tree.Power(base, exponent)


def chained(verb: str, *lines: Node) -> Rewrite:
    """A step that shows its middle line, as in x² · x³ = x²⁺³ = x⁵."""
    return Rewrite(lines[-1], f"{verb}: ${' = '.join(dict.fromkeys(map(latex, lines)))}$.")


def _powers(factors: list[Node]) -> Powers:
    found: Powers = {}
    for factor in factors:
        base, exponent = factor.children() if isinstance(factor, tree.Power) else (factor, tree.ONE)
        found.setdefault(base, []).append(exponent)
    return found


def _worth_merging(base: Node, exponents: list[Node]) -> bool:
    """x · x is plain multiplying, (x + 1)²(x + 1) is for expanding, and 0³/0² has no value."""
    if len(exponents) < 2 or set(exponents) == {tree.ONE}:
        return False
    if isinstance(base, tree.Sum):
        return bool(tree.symbols(base)) and any((tree.as_integer(e) or 0) < 1 for e in exponents)
    return bool(tree.symbols(base) or as_rational(base) or base in (tree.E, tree.PI))


def _has_brackets(powers: Powers) -> bool:
    """Whether a power of a bracket, such as (x²)³, has still to be dealt with."""
    kinds = tree.Power | tree.Product | tree.Quotient
    return any(
        isinstance(base, kinds) and tree.has_letters(base) and exponents != [tree.ONE]
        for base, exponents in powers.items()
    )


def _exponents_done(factors: list[Node]) -> list[Node]:
    """With each exponent worked out. A factor whose exponent comes to zero is 1, and goes."""
    pairs = ((base, simplified(e)) for base, each in _powers(factors).items() for e in each)
    return [raised(base, exponent) for base, exponent in pairs if exponent != tree.ZERO]


@rule("The bases are the same. What happens to the exponents?", _LAWS)
def product_of_powers(node: Node) -> Rewrite | None:
    """x² · x³ → x⁵"""
    number, factors = split_factors(node)
    powers = _powers(factors)
    if not any(_worth_merging(*pair) for pair in powers.items()) or _has_brackets(powers):
        return None
    merged = [raised(base, tree.add(*exponents)) for base, exponents in powers.items()]
    verb = "To multiply powers of the same base, add the exponents"
    return chained(verb, node, scaled(number, merged), scaled(number, _exponents_done(merged)))


@rule("The bases are the same. What happens to the exponents?", _LAWS)
def quotient_of_powers(node: Node) -> Rewrite | None:
    """x⁵/x² → x³, and x²/x⁵ → 1/x³"""
    if not isinstance(node, tree.Quotient):
        return None
    (top, upper), (bottom, lower) = map(split_factors, node.children())
    above, below = _powers(upper), _powers(lower)
    shared = [base for base in above if base in below]
    if len(above) + len(below) < len(upper) + len(lower) or not bottom.coefficient:
        return None
    if not any(_worth_merging(base, above[base] + below[base]) for base in shared):
        return None
    if _has_brackets(above | below) or all(
        any(isinstance(factor, tree.Sum) for factor in side) for side in (upper, lower)
    ):
        return None
    for base in shared:
        (m,), (n,) = above[base], below[base]
        lower_is_larger = _gap(m, n) < 0
        if lower_is_larger and tree.symbols(base):
            below[base] = [tree.Sum((n, tree.Negative(m)))]
            del above[base]
        else:
            above[base] = [tree.Sum((m, tree.Negative(n)))]
            del below[base]
    upper, lower = ([raised(b, e) for b, (e,) in side.items()] for side in (above, below))
    middle = _fraction(top, upper, bottom, lower)
    ratio = top * bottom**-1
    above_line, below_line = map(Fraction, ratio.coefficient.as_integer_ratio())
    top, bottom = (ratio, UNIT) if ratio.decimal else (Term(above_line), Term(below_line))
    result = _fraction(top, _exponents_done(upper), bottom, _exponents_done(lower))
    return chained(
        "To divide powers of the same base, subtract the exponents", node, middle, result
    )


def _gap(first: Node, second: Node) -> Fraction:
    m, n = as_rational(first), as_rational(second)
    return Fraction(0) if m is None or n is None else m - n


def _fraction(top: Term, upper: list[Node], bottom: Term, lower: list[Node]) -> Node:
    if all(isinstance(base, tree.Symbol) for base in _powers(upper + lower)):
        upper, lower = sorted(upper, key=latex), sorted(lower, key=latex)
    if bottom == UNIT and not lower:
        return scaled(top, upper)
    if top.coefficient < 0 < bottom.coefficient:
        return tree.Negative(_fraction(-top, upper, bottom, lower))
    return tree.Quotient(scaled(top, upper), scaled(bottom, lower))


@rule("A power of a power: what happens to the exponents?", _LAWS)
def power_of_a_power(node: Node) -> Rewrite | None:
    """(x²)³ → x⁶"""
    match node:
        case tree.Power(tree.Power(base, inner), outer):
            whole = tree.as_integer(outer) is not None
            is_letter = isinstance(base, tree.Symbol) or base == tree.E
            if is_letter or (as_rational(base) or 0) > 0 or (whole and tree.symbols(base)):
                product = tree.Product((inner, outer))
                verb = "To raise a power to a power, multiply the exponents"
                return chained(
                    verb, node, tree.Power(base, product), raised(base, simplified(product))
                )
    return None


@rule("The exponent applies to every factor in the bracket.", _LAWS)
def power_of_a_product(node: Node) -> Rewrite | None:
    """(2x)³ → 2³x³"""
    match node:
        case tree.Power(tree.Product() | tree.Negative() as base, exponent):
            number, factors = split_factors(base)
            power = as_rational(exponent)
            keeps_sign = number.coefficient > 0 or (power and power.denominator % 2)
            if power and keeps_sign and (tree.symbols(base) or _has_power(factors)):
                each = factors if number == UNIT else [number.node(), *factors]
                result = tree.multiply(*(tree.Power(factor, exponent) for factor in each))
                return worked_out("Raise each factor to the power", node, result)
    return None


def _has_power(factors: list[Node]) -> bool:
    return any(isinstance(factor, tree.Power) for factor in factors)


@rule("The exponent applies to the top and to the bottom.", _LAWS)
def power_of_a_quotient(node: Node) -> Rewrite | None:
    """(x/2)³ → x³/2³"""
    match node:
        case tree.Power(tree.Quotient(top, bottom), exponent) if as_rational(exponent) and (
            tree.symbols(node)
        ):
            above = top if top == tree.ONE else tree.Power(top, exponent)
            result = tree.Quotient(above, tree.Power(bottom, exponent))
            return worked_out("Raise the top and the bottom to the power", node, result)
    return None


@rule("A negative exponent turns a fraction over.", "negative exponents")
def invert_the_base(node: Node) -> Rewrite | None:
    """(2/3)⁻² → (3/2)²"""
    match node:
        case tree.Power(tree.Quotient(top, bottom), tree.Negative(size)):
            turned = bottom if top == tree.ONE else tree.Quotient(bottom, top)
            verb = "Turn the fraction over, and change the sign of the exponent"
            return worked_out(verb, node, raised(turned, size))
    return None


@rule("What does an exponent of 0 or 1 do?", _LAWS)
def exponent_zero_or_one(node: Node) -> Rewrite | None:
    """x⁰ → 1"""
    match node:
        case tree.Power(base, tree.ZERO) if tree.symbols(base):
            return worked_out("Anything but zero to the power 0 is 1", node, tree.ONE)
        case tree.Power(base, tree.ONE):
            return worked_out("An exponent of 1 changes nothing", node, base)
    return None


@rule("A factor with a negative exponent belongs across the fraction bar.", "negative exponents")
def positive_exponents(node: Node) -> Rewrite | None:
    """3x⁻²/y⁻¹ → 3y/x²"""
    parts = node.children() if isinstance(node, tree.Quotient) else [node, tree.ONE]
    numbers, written = zip(*map(split_factors, parts), strict=True)
    sides: tuple[list[Node], list[Node]] = ([], [])
    for side, factors in enumerate(written):
        for factor in factors:
            match factor:
                case tree.Power(base, tree.Negative(size)) if tree.symbols(base) and as_rational(
                    size
                ):
                    sides[1 - side].append(raised(base, size))
                case _:
                    sides[side].append(factor)
    if sides == written:
        return None
    result = _fraction(numbers[0], sides[0], numbers[1], sides[1])
    return worked_out("Write it with positive exponents", node, result)


@rule("Which fractional exponent means this root?", "fractional exponents")
def root_as_power(node: Node) -> Rewrite | None:
    """∛(x²) → x^(2/3)"""
    match node:
        case tree.Root(tree.Power(base, top), index) if isinstance(base, tree.Symbol | tree.Number):
            result = tree.Power(base, tree.Quotient(top, tree.integer(index)))
        case tree.Root(base, index):
            result = tree.Power(base, tree.Quotient(tree.ONE, tree.integer(index)))
        case _:
            return None
    return worked_out("Write the root as a power", node, result)


@rule("Which base is in every term, and what is its lowest exponent?", "common factors")
def take_out_lowest_power(node: Node) -> Rewrite | None:
    """x^(3/2) + 2x^(1/2) → x^(1/2)(x + 2)"""
    terms = [(number, _powers(rest)) for number, rest in map(split_factors, tree.terms_of(node))]
    for base in terms[0][1] if len(terms) > 1 else ():
        written = [as_rational(tree.add(*found[base])) for _, found in terms if base in found]
        sizes = [size for size in written if size is not None]
        if len(sizes) < len(terms) or all(size > 0 and not size % 1 for size in sizes):
            continue
        left = []
        for (number, found), size in zip(terms, sizes, strict=True):
            own = found | {base: [rational(size - min(sizes))]}
            kept = [raised(b, e) for b, each in own.items() for e in each if e != tree.ZERO]
            left.append(scaled(number, kept))
        common = tree.Power(base, rational(min(sizes)))
        result = tree.Product((common, tree.add(*left)))
        return worked_out(f"Take out the lowest power, ${latex(common)}$", node, result)
    return None
