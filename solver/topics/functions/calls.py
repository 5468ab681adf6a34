"""What the names of functions stand for."""

from collections.abc import Sequence

from solver.notation import tree
from solver.notation.tree import Node
from solver.topics.functions.problems import Definition


def calls(node: Node) -> list[tree.Call]:
    return [part for part in tree.walk(node) if isinstance(part, tree.Call)]


def named(functions: Sequence[Definition], name: str) -> Definition:
    return next(function for function in functions if function.name == name)


def spelt_out(node: Node) -> Node:
    """(f + g)(x) as f(x) + g(x), and (f ∘ g)(x) as f(g(x))."""

    def spell(part: Node) -> Node:
        if not isinstance(part, tree.Combination) or part.argument is None:
            return part
        first, second = (tree.Call(name, (part.argument,)) for name in (part.first, part.second))
        return {
            "+": tree.add(first, second),
            "-": tree.add(first, tree.Negative(second)),
            "·": tree.multiply(first, second),
            "/": tree.Quotient(first, second),
            "∘": tree.Call(part.first, (second,)),
        }[part.operator]

    return tree.transform(node, spell)


def written_out(node: Node, functions: Sequence[Definition]) -> Node:
    """With each function's formula in its place, and nothing simplified."""

    def fill(part: Node) -> Node:
        if isinstance(part, tree.Call) and not part.inverse:
            return named(functions, part.name).at(part.arguments[0])
        return part

    return tree.transform(spelt_out(node), fill)
