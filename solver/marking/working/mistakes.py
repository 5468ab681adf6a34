"""Names the slip between a sound line and a wrong one, by making each common slip in turn.

To add one: yield its result from `_slips`, and give it a name and a hint in mistakes.toml.
"""

import tomllib
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from solver.marking.sameness import difference, identical, proportional
from solver.notation import tree
from solver.notation.tree import (
    Derivative,
    Integral,
    Negative,
    Node,
    Power,
    Product,
    Quotient,
    Relation,
    Sum,
)

_TABLE = tomllib.loads(Path(__file__).with_name("mistakes.toml").read_text("utf-8"))
_MOST_TRIED = 60
Slips = Iterator[tuple[str, Node]]


def name(mistake: str | None) -> str | None:
    return str(_TABLE[mistake]["name"]) if mistake else None


def hint(mistake: str | None) -> str:
    return str(_TABLE[mistake]["hint"]) if mistake else ""


def between(sound: Node, wrong: Node) -> str | None:
    if isinstance(sound, Relation) != isinstance(wrong, Relation):
        return None
    for mistake, result in islice(_everywhere(tree.transform(sound, _term_by_term)), _MOST_TRIED):
        if same_statement(result, wrong):
            sizes = [[len(tree.terms_of(s)) for s in n.children()] for n in (sound, wrong)]
            moved = mistake == "sign" and isinstance(sound, Relation)
            moved &= sizes[0] != sizes[1]
            return "moved_term" if moved else mistake
    return None if tree.symbols(sound) or tree.symbols(wrong) else "arithmetic"


def same_statement(first: Node, second: Node) -> bool:
    if isinstance(first, Relation) and isinstance(second, Relation):
        return proportional(*(difference(each.left, each.right) for each in (first, second)))
    return bool(identical(first, second))


def _term_by_term(node: Node) -> Node:
    if isinstance(node, Derivative | Integral) and isinstance(inner := node.children()[0], Sum):
        return Sum(tuple(node.with_children([t, *node.children()[1:]]) for t in inner.terms))
    return node


def _everywhere(node: Node) -> Slips:
    yield from _slips(node)
    children = node.children()
    for at, child in enumerate(children):
        for mistake, changed in _everywhere(child):
            yield mistake, node.with_children([*children[:at], changed, *children[at + 1 :]])
    if isinstance(node, Sum):
        for at, term in enumerate(children):
            yield "sign", Sum((*children[:at], tree.negate(term), *children[at + 1 :]))
        if all(isinstance(term, Integral | Derivative) for term in children):
            yield from _in_every_term(children)
    if isinstance(node, Relation):
        yield "sign", Relation(node.left, Negative(node.right))


def _in_every_term(terms: list[Node]) -> Slips:
    slips = [dict(_slips(term)) for term in terms]
    for mistake in dict.fromkeys(each for of_term in slips for each in of_term):
        yield mistake, Sum(tuple(s.get(mistake, t) for s, t in zip(slips, terms, strict=True)))


def _slips(node: Node) -> Slips:
    match node:
        case Negative(Sum((first, *rest))):
            yield "minus_bracket", Sum((Negative(first), *rest))
        case Negative(Product((factor, Sum((first, *rest))))):
            kept = (Product((factor, term)) for term in rest)
            yield "minus_bracket", Sum((Negative(Product((factor, first))), *kept))
            yield "distributing", Sum((Negative(Product((factor, first))), *rest))
        case Product((Sum((a, b)), Sum((c, d)))):
            yield "cross_terms", Sum((Product((a, c)), Product((b, d))))
        case Product((factor, Sum((first, *rest)))):
            yield "distributing", Sum((Product((factor, first)), *rest))
            if isinstance(factor, Negative):
                yield "minus_bracket", Product((factor, Sum((first, *map(Negative, rest)))))
        case Product((Power(base, first), Power(other, second))) if base == other:
            yield "index_laws", Power(base, Product((first, second)))
        case Power(Sum((a, b)), power):
            yield "square_of_sum", Sum((Power(a, power), Power(b, power)))
            yield "square_of_sum", difference(Power(a, power), Power(b, power))
        case Power(Power(base, first), second):
            yield "index_laws", Power(base, Sum((first, second)))
        case Power(Product((first, *rest)), power):
            yield "power_of_product", Product((first, Power(tree.multiply(*rest), power)))
        case Power(Negative(base), power):
            yield "sign", Negative(Power(base, power))
        case Power(base, power):
            yield "power_as_product", Product((base, power))
            yield "power_dropped", base
        case tree.Root(Sum(terms), index):
            yield "root_of_sum", Sum(tuple(tree.Root(term, index) for term in terms))
        case Quotient(Sum((a, b)), Sum((c, d))):
            yield from (("cancelling", Quotient(top, low)) for top, low in ((a, c), (b, d)))
            yield "cancelling", Sum((Quotient(a, c), Quotient(b, d)))
        case Quotient(Sum((a, b)), bottom):
            yield "cancelling", Sum((Quotient(a, bottom), b))
            yield "cancelling", Sum((a, Quotient(b, bottom)))
        case Quotient(Quotient() as top, Quotient() as bottom):
            yield "dividing_fractions", Product((top, bottom))
        case Sum((Quotient(a, b), Quotient(c, d))):
            yield "adding_fractions", Quotient(Sum((a, c)), Sum((b, d)))
        case Sum((first, Product((second, *rest)))) if not tree.symbols(node):
            yield "order", Product((Sum((first, second)), *rest))
        case Sum((tree.Log(a, base), tree.Log(b))):
            yield "logarithm_laws", tree.Log(Sum((a, b)), base)
        case Relation(Product((tree.Number() as factor, *rest)), right):
            yield "inverse", Relation(tree.multiply(*rest), Product((right, factor)))
            yield "inverse", Relation(tree.multiply(*rest), difference(right, factor))
            yield "upside_down", Relation(tree.multiply(*rest), Quotient(factor, right))
        case Relation(Quotient(top, bottom), right):
            yield "inverse", Relation(top, Quotient(right, bottom))
        case tree.Degrees(operand):
            yield "radians", operand
        case tree.Evaluated(operand, lower, upper) if len(letters := tree.symbols(operand)) == 1:
            (letter,) = letters
            high, low = (tree.substitute(operand, letter, at) for at in (upper, lower))
            yield from (
                ("bounds", each) for each in (Sum((high, low)), difference(low, high), high)
            )
        case Derivative(operand, x, 1):
            yield from _of_derivative(operand, x)
        case Integral(integrand, x, None):
            yield from _of_integral(node, integrand, x)


def _inner_functions(node: Node, x: tree.Symbol) -> list[Node]:
    outers = (p for p in tree.walk(node) if isinstance(p, tree.Function | Power | tree.Root))
    return [c for outer in outers for c in outer.children() if c != x and x in tree.symbols(c)]


def _of_derivative(operand: Node, x: tree.Symbol) -> Slips:
    for inner in _inner_functions(operand, x)[:2]:
        yield "chain_rule", Quotient(Derivative(operand, x), Derivative(inner, x))
    if isinstance(operand, Product | Quotient):
        parts = [Derivative(p, x) if x in tree.symbols(p) else p for p in operand.children()]
        if sum(isinstance(part, Derivative) for part in parts) > 1:
            rule = "product_rule" if isinstance(operand, Product) else "quotient_rule"
            yield rule, operand.with_children(parts)
    yield (
        "quotient_rule" if isinstance(operand, Quotient) else "sign",
        Negative(Derivative(operand, x)),
    )


def _of_integral(integral: Node, integrand: Node, x: tree.Symbol) -> Slips:
    for inner in _inner_functions(integrand, x)[:1]:
        for times in (tree.ONE, tree.TWO):
            rate = Power(Derivative(inner, x), times)
            yield "inner_derivative", Integral(Product((integrand, rate)), x)
    raised = Derivative(Product((integrand, x)), x)
    yield "new_power", Integral(raised, x)
    yield "differentiated", Integral(Derivative(integrand, x, 2), x)
    yield "sign", Negative(integral)
