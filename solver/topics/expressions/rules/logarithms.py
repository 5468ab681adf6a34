"""The values and the laws of logarithms."""

from fractions import Fraction

from solver.maths import numeric
from solver.maths.rule import Rewrite, rule
from solver.maths.terms import Term, as_term, rational
from solver.notation import tree
from solver.notation.printer import latex
from solver.notation.tree import Node
from solver.topics.expressions.polynomials import UNIT
from solver.topics.expressions.rules.arithmetic import worked_out
from solver.topics.expressions.rules.exponents import raised, scaled, split_factors

_LAWS = "laws of logarithms"


def as_log(node: Node) -> tuple[Node, Node] | None:
    """The base and the argument."""
    match node:
        case tree.Log(argument, base):
            return base or tree.integer(10), argument
        case tree.Function("ln", argument):
            return tree.E, argument
    return None


def _log_of(log: Node, argument: Node) -> Node:
    return log.with_children([argument, *log.children()[1:]])


def rational_value(node: Node) -> Fraction | None:
    """The simple fraction that a number equals, however it is written."""
    try:
        value = numeric.evaluate(node)
    except numeric.NoValue:
        return None
    if value.imag or abs(value) > 10**9:
        return None
    near = Fraction(float(value.real)).limit_denominator(10_000)
    return near if numeric.close(value * near.denominator, near.numerator) else None


@rule("To what power must the base be raised?", "logarithms")
def evaluate_logarithm(node: Node) -> Rewrite | None:
    """log₂ 8 → 3"""
    if not (parts := as_log(node)):
        return None
    base, argument = parts
    size = numeric.real_value(argument)
    if size is not None and numeric.evaluate(argument).real <= 0:
        return Rewrite(tree.UNDEFINED, "Only a positive number has a logarithm.")
    known = {tree.ONE: Fraction(0), base: Fraction(1)} if tree.symbols(base) else {}
    if (power := known.get(argument, rational_value(node))) is None:
        return None
    exponent = rational(power)
    fact = latex(tree.Relation(tree.Power(base, exponent), argument))
    return Rewrite(exponent, f"Since ${fact}$, ${latex(node)} = {latex(exponent)}$.")


@rule("A logarithm and a power of the same base undo each other.", "logarithms")
def inverse_of_logarithm(node: Node) -> Rewrite | None:
    """ln(eˣ) → x, and e^(ln x) → x"""
    verb = "A logarithm and a power of the same base undo each other"
    match as_log(node):
        case base, tree.Power(same, exponent) if base == same:
            return worked_out(verb, node, exponent)
    if isinstance(node, tree.Power):
        number, factors = split_factors(node.exponent)
        if len(factors) == 1 and (parts := as_log(factors[0])) and parts[0] == node.base:
            return worked_out(verb, node, raised(parts[1], number.node()))
    return None


@rule("The logarithm of a product is a sum.", _LAWS)
def log_of_a_product(node: Node) -> Rewrite | None:
    """log(xy) → log x + log y"""
    match as_log(node):
        case _, tree.Product(factors):
            result = tree.add(*(_log_of(node, factor) for factor in factors))
            return worked_out("The logarithm of a product is a sum", node, result)
    return None


@rule("The logarithm of a quotient is a difference.", _LAWS)
def log_of_a_quotient(node: Node) -> Rewrite | None:
    """log(x/y) → log x - log y"""
    match as_log(node):
        case _, tree.Quotient(top, bottom):
            result = tree.Sum((_log_of(node, top), tree.Negative(_log_of(node, bottom))))
            return worked_out("The logarithm of a quotient is a difference", node, result)
    return None


@rule("An exponent can come to the front of a logarithm.", _LAWS)
def log_of_a_power(node: Node) -> Rewrite | None:
    """log(x³) → 3 log x, and log √x → ½ log x"""
    match as_log(node):
        case _, tree.Power(base, exponent):
            verb = "Bring the exponent to the front"
        case _, tree.Root(base, index):
            exponent = rational(Fraction(1, index))
            verb = "A root is a fractional exponent, so bring it to the front"
        case _:
            return None
    number, factors = split_factors(exponent)
    return worked_out(verb, node, scaled(number, [*factors, _log_of(node, base)]))


def _multiple_of_log(node: Node) -> tuple[Term, Node] | None:
    match node:
        case tree.Negative(operand) if found := _multiple_of_log(operand):
            return -found[0], found[1]
        case tree.Quotient(top, tree.Number(size)) if size and (found := _multiple_of_log(top)):
            return found[0] * Term(1 / size), found[1]
    number, factors = split_factors(node)
    return (number, factors[0]) if len(factors) == 1 and as_log(factors[0]) else None


@rule("A number in front of a logarithm can become an exponent.", _LAWS)
def coefficient_to_exponent(node: Node) -> Rewrite | None:
    """3 log x → log(x³)"""
    number, factors = split_factors(node)
    logs = [factor for factor in factors if as_log(factor)]
    if len(logs) == 1 < len(factors) and as_term(
        rest := scaled(number, [f for f in factors if f not in logs])
    ):
        result = _log_of(logs[0], tree.Power(logs[0].children()[0], rest))
        return worked_out("Write what is in front as an exponent", node, result)
    if not (found := _multiple_of_log(node)) or abs(found[0].coefficient) in (0, 1):
        return None
    number, log = found
    power = abs(number.coefficient)
    inside = raised(log.children()[0], tree.integer(power.numerator))
    if power.denominator > 1:
        inside = tree.Root(inside, power.denominator)
    result = scaled(UNIT if number.coefficient > 0 else -UNIT, [_log_of(log, inside)])
    return worked_out("Write the number in front as an exponent", node, result)


@rule("Added logarithms multiply their arguments, and subtracted ones divide.", _LAWS)
def combine_logarithms(node: Node) -> Rewrite | None:
    """log x + log y - log z → log(xy/z)"""
    terms = tree.terms_of(node)
    logs = {i: found for i, term in enumerate(terms) if (found := _multiple_of_log(term))}
    kinds = [_log_of(log, tree.ONE) for _, log in logs.values()]
    if (
        len(logs) < 2
        or len(set(kinds)) > 1
        or any(n not in (UNIT, -UNIT) for n, _ in logs.values())
    ):
        return None
    above, below = (
        tree.multiply(*(log.children()[0] for number, log in logs.values() if number == sign))
        for sign in (UNIT, -UNIT)
    )
    single = _log_of(kinds[0], above if below == tree.ONE else tree.Quotient(above, below))
    rest = [term for index, term in enumerate(terms) if index not in logs]
    verb = "Multiply the arguments of added logarithms"
    verb += "" if below == tree.ONE else ", and divide by those of subtracted ones"
    return worked_out(verb, node, tree.add(single, *rest))


@rule("A quotient of logarithms is a change of base.", _LAWS)
def change_of_base(node: Node) -> Rewrite | None:
    """ln 8/ln 2 → log₂ 8"""
    match list(map(as_log, node.children())):
        case (base, top), (same, bottom) if base == same and as_term(bottom):
            if rational_value(result := tree.Log(top, bottom)) is not None:
                return worked_out("Use the change of base formula", node, result)
    return None


@rule("A minus sign in front of a logarithm is an exponent too.", _LAWS)
def minus_to_reciprocal(node: Node) -> Rewrite | None:
    """-log x → log(1/x)"""
    if not isinstance(node, tree.Negative) or not (parts := as_log(node.operand)):
        return None
    result = _log_of(node.operand, tree.Quotient(tree.ONE, parts[1]))
    return worked_out("Write the minus sign as an exponent of $-1$", node, result)


@rule("A calculator has only two kinds of logarithm.", _LAWS)
def to_natural_logarithms(node: Node) -> Rewrite | None:
    """log₂ 5 → ln 5/ln 2"""
    if not isinstance(node, tree.Log) or node.base in (None, tree.integer(10)):
        return None
    top, bottom = (tree.Function("ln", part) for part in node.children())
    return worked_out("Use the change of base formula", node, tree.Quotient(top, bottom))
