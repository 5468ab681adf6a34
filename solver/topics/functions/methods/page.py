"""Writing the steps that this topic's methods share."""

import sympy

from solver.maths.cas import to_sympy
from solver.maths.numeric import NoValue
from solver.maths.textbook import from_sympy
from solver.maths.working import Working
from solver.notation import tree
from solver.notation.tree import Node
from solver.topics.expressions.methods.simplify import changes


def new_page(line: Node, concept: str) -> Working:
    page = Working(line)
    page.concepts.append(concept)
    return page


def write(page: Working, rule: str, text: str, hint: str, line: Node, *cases: Working) -> None:
    page.summarise(rule, text, hint, line, cases)


def simplify(page: Working, name: Node | None = None) -> Node:
    """Simplifies the line, or the right side of `name = …`, and returns what it comes to."""
    concepts = list(page.concepts)
    page.fold("simplify", "Simplify.", changes(page.line))
    page.concepts = concepts
    if page.line == tree.UNDEFINED or name is None:
        return page.line
    value = page.line.children()[1]
    shortest = _shortest(value)
    if shortest != value:
        line = shortest if shortest == tree.UNDEFINED else tree.Relation(name, shortest)
        write(page, "simplify", "Simplify.", "Can this be written more simply?", line)
    return shortest


def _shortest(node: Node) -> Node:
    """For what the rules leave, such as a fraction within a fraction or the logarithm of 1."""
    try:
        value = to_sympy(node)
    except NoValue:
        return tree.UNDEFINED
    if value.is_number and not value.is_real:
        return tree.UNDEFINED
    try:
        ways = [node, from_sympy(value), from_sympy(sympy.cancel(value))]
        if value.is_number and value.has(sympy.log):
            ways.append(from_sympy(sympy.expand_log(value, force=True, factor=True)))
    except NoValue:
        return node
    return min(ways, key=untidiness)


def untidiness(node: Node) -> tuple[bool, int]:
    """A fraction within a fraction is worse than any length."""
    fractions = [part for part in tree.walk(node) if isinstance(part, tree.Quotient)]
    nested = any(sum(p in fractions for p in tree.walk(one)) > 1 for one in fractions)
    return nested, sum(1 for _ in tree.walk(node))


def minus(first: Node, second: Node) -> Node:
    return tree.add(first, tree.Negative(second))


def times(coefficient: sympy.Expr, part: Node) -> Node:
    """Written as ½x, not as x/2."""
    if coefficient.could_extract_minus_sign():
        return tree.Negative(times(-coefficient, part))
    return part if coefficient == 1 else tree.multiply(from_sympy(coefficient), part)


def combined(*terms: tuple[sympy.Expr, Node | None]) -> Node:
    """A sum of multiples, in the order given and without its zeros. None is a constant's part."""
    written = [
        term
        for coefficient, part in terms
        if coefficient != 0
        for term in ([times(coefficient, part)] if part else tree.terms_of(from_sympy(coefficient)))
    ]
    return tree.add(*written)


def shifted(letter: Node, by: sympy.Expr) -> Node:
    return combined((sympy.S.One, letter), (-by, None))
