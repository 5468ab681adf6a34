"""Rules that write a number in another way."""

import math
from fractions import Fraction

from sympy import divisors, factorint

from solver.errors import TooLarge
from solver.limits import MAX_FACTORED, limit_terms
from solver.maths import numeric
from solver.maths.rounding import Rounding, rounded
from solver.maths.rule import Rewrite, rule
from solver.maths.terms import as_rational, decimal_places, rational
from solver.notation import tree
from solver.notation.printer import inline, latex
from solver.notation.tree import Node
from solver.topics.expressions.rules.arithmetic import worked_out
from solver.topics.expressions.rules.exponents import chained, raised, split_factors
from solver.topics.expressions.rules.fractions import over
from solver.topics.expressions.rules.trigonometry import angle_of, degrees_in

TEN = tree.integer(10)
_LONGEST_REPEAT = 30
_HALF_TURN = angle_of(180, tree.Degrees(tree.ONE))


def _signed(node: Node, value: Fraction) -> Node:
    return tree.Negative(node) if value < 0 else node


def decimal_of(value: Fraction) -> Node | None:
    """By long division, until it ends or a remainder comes round again."""
    if decimal_places(value) is not None:
        return rational(value, decimal=True)
    whole, remainder = divmod(abs(value.numerator), value.denominator)
    digits, seen = "", dict[int, int]()
    while remainder not in seen:
        if len(digits) > _LONGEST_REPEAT:
            return None
        seen[remainder] = len(digits)
        digit, remainder = divmod(remainder * 10, value.denominator)
        digits += str(digit)
    start = seen[remainder]
    return _signed(tree.Recurring(f"{whole}.{digits[:start]}", digits[start:]), value)


@rule("A fraction is a division.", "decimals")
def fraction_to_decimal(node: Node) -> Rewrite | None:
    """3/8 → 0.375"""
    value = as_rational(node)
    if value is None or not (result := decimal_of(value)) or result == node:
        return None
    return worked_out("Divide the numerator by the denominator", node, result)


@rule("What is the place value of the last digit?", "decimals")
def over_a_power_of_ten(node: Node) -> Rewrite | None:
    """0.35 → 35/100"""
    if not isinstance(node, tree.Number) or not node.places:
        return None
    result = over(int(node.value * 10**node.places), 10**node.places)
    return worked_out("Write the digits over the place value of the last one", node, result)


@rule("Shift the decimal until the repeating parts line up, and subtract.", "recurring decimals")
def recurring_to_fraction(node: Node) -> Rewrite | None:
    """0.1666… → 15/90"""
    if not isinstance(node, tree.Recurring):
        return None
    near = 10 ** len(node.start.partition(".")[2])
    far = near * 10 ** len(node.repeat)
    gap = int(numeric.recurring_value(node) * (far - near))
    text = (
        f"Let $x = {latex(node)}$. The repeating digits cancel in "
        f"${far}x - {near if near > 1 else ''}x$, so ${far - near}x = {gap}$."
    )
    return Rewrite(over(gap, far - near), text)


@rule("How many whole times does the denominator go into the numerator?", "fractions")
def to_mixed_number(node: Node) -> Rewrite | None:
    """7/2 → 3½"""
    value = as_rational(node)
    if value is None or abs(value) < 1 or value.denominator == 1:
        return None
    top, bottom = abs(value).as_integer_ratio()
    whole, left = divmod(top, bottom)
    text = f"{bottom} goes into {top} with a quotient of {whole} and a remainder of {left}."
    return Rewrite(_signed(tree.Mixed(whole, left, bottom), value), text)


@rule("Per cent means out of a hundred.", "percentages")
def to_percentage(node: Node) -> Rewrite | None:
    """0.35 → 35%"""
    if (value := as_rational(node)) is None:
        return None
    size = rational(abs(value) * 100, decimal=True)
    if isinstance(size, tree.Quotient) and (mixed := to_mixed_number.rewrite(size)):
        size = mixed.node
    return worked_out(r"Multiply by $100\%$", node, _signed(tree.Percent(size), value))


def scientific_parts(node: Node) -> tuple[Fraction, int] | None:
    """The number and the power of ten in 45 × 10³."""
    number, factors = split_factors(node)
    match factors:
        case []:
            return number.coefficient, 0
        case [tree.Power(base, exponent)] if base == TEN:
            power = tree.as_integer(exponent)
            return None if power is None else (number.coefficient, power)
    return None


def times_ten_to(number: Node, power: int) -> Node:
    size = number.operand if isinstance(number, tree.Negative) else number
    product = tree.Product((size, tree.Power(TEN, tree.integer(power))))
    return product if size is number else tree.Negative(product)


def magnitude(value: Fraction) -> int:
    power = len(str(abs(value.numerator))) - len(str(value.denominator))
    return power if abs(value) >= Fraction(10) ** power else power - 1


def _moved(places: int) -> str:
    count = f"{abs(places)} place{'' if abs(places) == 1 else 's'}"
    return f"Move the decimal point {count} to the {'right' if places > 0 else 'left'}"


@rule("Where must the point go to leave a number from 1 to 10?", "scientific notation")
def to_scientific_notation(node: Node, figures: int = 1) -> Rewrite | None:
    """45000 → 4.5 × 10⁴"""
    if not (parts := scientific_parts(node)) or not parts[0] or decimal_places(parts[0]) is None:
        return None
    shift = magnitude(parts[0])
    value = parts[0] / Fraction(10) ** shift
    digits = tree.Number(abs(value), max(decimal_places(value) or 0, figures - 1))
    if (result := times_ten_to(_signed(digits, value), parts[1] + shift)) == node:
        return None
    verb = f"{_moved(-shift)}, and make up for it with the power of ten"
    return worked_out(verb if shift else "The number is from 1 to 10 already", node, result)


@rule("The exponent says how far the point moves.", "scientific notation")
def from_scientific_notation(node: Node) -> Rewrite | None:
    """4.5 × 10⁻³ → 0.0045"""
    parts, value = scientific_parts(node), exact_value(node)
    if not parts or not parts[1] or value is None or decimal_places(value) is None:
        return None
    return worked_out(_moved(parts[1]), node, rational(value, decimal=True))


def exact_value(node: Node) -> Fraction | None:
    try:
        return numeric.exact(node, {})
    except numeric.NoValue:
        return None


@rule("Deal with the numbers and the powers of ten separately.", "scientific notation")
def divide_scientific(node: Node) -> Rewrite | None:
    """(8 × 10⁵)/(2 × 10²) → 4 × 10³"""
    parts = list(map(scientific_parts, node.children()))
    match parts:
        case (a, m), (b, n) if b and (m or n):
            numbers = tree.Quotient(rational(a, decimal=True), rational(b, decimal=True))
            tens = tree.Power(TEN, tree.Sum((tree.integer(m), tree.Negative(tree.integer(n)))))
            result = times_ten_to(rational(a / b, decimal=True), m - n)
            verb = "Divide the numbers, and subtract the exponents"
            return chained(verb, node, tree.Product((numbers, tens)), result)
    return None


@rule("Write each number with the same power of ten.", "scientific notation")
def add_scientific(node: Node) -> Rewrite | None:
    """3 × 10⁴ + 5 × 10³ → 3.5 × 10⁴"""
    parts = [found for term in tree.terms_of(node) if (found := scientific_parts(term))]
    if len(parts) < len(tree.terms_of(node)) or not all(power for _, power in parts):
        return None
    if exact_value(node) is None:
        return None
    top = max(power for _, power in parts)
    numbers = [number * Fraction(10) ** (power - top) for number, power in parts]
    middle = tree.add(*(times_ten_to(rational(n, decimal=True), top) for n in numbers))
    result = times_ten_to(rational(sum(numbers, Fraction(0)), decimal=True), top)
    return chained("Use one power of ten, and combine the numbers", node, middle, result)


def prime_powers(number: int) -> dict[int, int]:
    if number > MAX_FACTORED:
        raise TooLarge(f"That number is too large to factor: the limit is {MAX_FACTORED:,}.")
    return {int(prime): int(power) for prime, power in sorted(factorint(number).items())}


def product_of_primes(number: int) -> Node:
    powers = prime_powers(number).items()
    return tree.multiply(*(raised(tree.integer(p), tree.integer(n)) for p, n in powers))


@rule("Divide by the smallest prime that goes in, and repeat.", "prime factorisation")
def prime_factorisation(node: Node) -> Rewrite | None:
    """60 → 2² · 3 · 5"""
    if (number := tree.as_integer(node) or 0) < 2:
        return None
    if (result := product_of_primes(number)) == node:
        return Rewrite(node, f"No prime up to its square root divides {number}, so it is prime.")
    divisions, left = [], number
    for prime, power in prime_powers(number).items():
        for _ in range(power):
            divisions.append(rf"${left} \div {prime} = {left // prime}$")
            left //= prime
    return Rewrite(result, f"Divide by primes until 1 is left: {', '.join(divisions)}.")


@rule("Factors come in pairs.", "factors")
def factor_pairs(node: Node) -> Rewrite | None:
    """12 → 1, 2, 3, 4, 6, 12"""
    if (number := tree.as_integer(node) or 0) < 1:
        return None
    limit_terms(math.prod(power + 1 for power in prime_powers(number).values()))
    found = list(map(int, divisors(number)))
    pairs = (rf"${n} \cdot {number // n}$" for n in found if n <= math.isqrt(number))
    text = f"Find each pair whose product is {number}: {', '.join(pairs)}."
    return Rewrite(tree.Listing(tuple(map(tree.integer, found))), text)


@rule("How many degrees make π radians?", "radians")
def to_degrees(node: Node) -> Rewrite | None:
    """π/3 → 60°"""
    if (size := degrees_in(node)) is None or (result := angle_of(size, _HALF_TURN)) == node:
        return None
    scale = tree.Product((node, tree.Quotient(_HALF_TURN, tree.PI)))
    return chained(r"$\pi$ radians is $180^{\circ}$", scale, result)


@rule("How many degrees make π radians?", "radians")
def to_radians(node: Node) -> Rewrite | None:
    """60° → π/3"""
    if (size := degrees_in(node)) is None or (result := angle_of(size)) == node:
        return None
    scale = tree.Product((node, tree.Quotient(tree.PI, _HALF_TURN)))
    return chained(r"$180^{\circ}$ is $\pi$ radians", scale, result)


@rule("Look at the digit after the last one that you keep.", "rounding")
def round_off(node: Node, rounding: Rounding, degrees: bool = False) -> Rewrite | None:
    """3.146 → 3.15"""
    if numeric.real_value(node) is None:
        return None
    value = numeric.evaluate(node).real * (180 / numeric.mp.pi if degrees else 1)
    result = rounded(value, rounding, degrees)
    if as_rational(node) is not None and not degrees:
        return Rewrite(result, f"Round {inline(node)} {rounding}. From 5 upwards, round up.")
    return Rewrite(result, f"Use a calculator, and round {rounding}.")
