"""Builds statements, lists and whatever is in brackets."""

from lark import Token, Tree

from solver.notation import tree
from solver.notation.scopes import fault
from solver.notation.tree import Node

_RELATIONS = {
    **dict.fromkeys(("<=", "⩽", "\\le", "\\leq", "\\leqslant"), "≤"),
    **dict.fromkeys((">=", "⩾", "\\ge", "\\geq", "\\geqslant"), "≥"),
    "\\ne": "≠", "\\neq": "≠", "\\lt": "<", "\\gt": ">", "\\approx": "≈",
}  # fmt: skip
_STATEMENTS = (tree.Relation, tree.Chain)


class Guessing:
    """Has a method for each rule of the grammar, which is given that rule's parts."""

    def __init__(self) -> None:
        self.guesses: list[Node] = []
        self.unbracketed: list[Node] = []  # arguments, as in sin 2x

    def built(self, matched: Tree[Token]) -> Node:
        """From the leaves up, left to right. Lark's transformers take twice as long."""
        pending, rules = [matched], []
        while pending:
            rules.append(rule := pending.pop())
            pending += [part for part in rule.children if isinstance(part, Tree)]
        done: dict[int, Node] = {}
        for rule in reversed(rules):
            parts = [done[id(part)] if isinstance(part, Tree) else part for part in rule.children]
            done[id(rule)] = getattr(self, rule.data)(*parts)
        return done[id(matched)]

    def _guess(self, meaning: Node) -> Node:
        self.guesses.append(meaning)
        return meaning


class Structures(Guessing):
    def phrase(self, token: Token) -> Node:
        words = token.lower().removeprefix("\\text{").removesuffix("}")
        return tree.Phrase(words.replace("solutions", "solution"))

    def joined(self, *parts: Token | Node) -> Node:
        separators, items = _apart(parts)
        either = [token for token in separators if "or" in token]
        both = [token for token in separators if "and" in token or token == "\\\\"]
        if either and both:
            raise fault("I can't tell how “and” and “or” are grouped", either[0])
        if either or _are_values_of_one_letter(items):
            return tree.AnyOf(items)
        if not all(isinstance(item, _STATEMENTS) for item in items):
            return tree.Listing(items)
        system = tree.AllOf(items)
        inequalities = all(isinstance(i, tree.Chain) or _sign(i) in "<>≤≥" for i in items)
        unsure = inequalities and not both and len(tree.symbols(system)) == 1  # x < 1, x > 3
        return self._guess(system) if unsure else system

    def relation(self, *parts: Token | Node) -> Node:
        tokens, sides = _apart(parts)
        signs = tuple(_RELATIONS.get(token.value, token.value) for token in tokens)
        if len(signs) == 1:
            return tree.Relation(sides[0], sides[1], signs[0])
        return tree.Chain(sides, signs)

    def union(self, *parts: Node) -> Node:
        sets = (tree.Set((p.inner,)) if isinstance(p, tree.Brackets) else p for p in parts)
        return tree.Union(tuple(tree.as_interval(part) or part for part in sets))

    def proportion(self, *parts: Node) -> Node:
        return tree.Ratio(parts)

    def group(self, opener: Token, *rest: Token | Node) -> Node:
        tokens, items = _apart(rest)
        closer = tokens[-1]
        if "{" in opener and len(items) != 1 and (items or opener != "{"):
            return tree.Set(items)
        ends = (opener == "[", closer == "]")
        if len(items) == 2 and (any(ends) or any(map(_is_infinite, items))):
            return tree.Interval(items[0], items[1], *ends)
        if ends[0] != ends[1]:
            raise fault(f"this “{closer}” does not match the “{opener}” before it", closer)
        if not items:
            raise fault("there is nothing in these brackets", closer)
        group = tree.Brackets(items[0]) if len(items) == 1 else tree.Tuple(items)
        if not opener:
            self.unbracketed.append(group)
        is_decimal = isinstance(items[0], tree.Number) and items[0].places
        if opener == "[" and not items[1:] and (is_decimal or isinstance(items[0], tree.Symbol)):
            return self._guess(group)  # some books write [2.7] for the whole part of 2.7
        return group


def _apart(parts: tuple[Token | Node, ...]) -> tuple[list[Token], tuple[Node, ...]]:
    tokens = [part for part in parts if isinstance(part, Token)]
    return tokens, tuple(part for part in parts if isinstance(part, Node))


def _sign(node: Node) -> str:
    return node.sign if isinstance(node, tree.Relation) else "?"


def _is_infinite(node: Node) -> bool:
    return node in (tree.INFINITY, tree.Negative(tree.INFINITY))


def _are_values_of_one_letter(items: tuple[Node, ...]) -> bool:
    """`x = 1, x = 2` lists solutions, while `y = x, y = 2x - 1` is a system."""
    values = [
        item
        for item in items
        if isinstance(item, tree.Relation) and item.sign in "=≈" and not tree.symbols(item.right)
    ]
    letters = {value.left for value in values}
    one_letter = len(letters) == 1 and isinstance(values[0].left, tree.Symbol)
    return one_letter and len(values) == len(items)
