"""Builds functions, and the operators of calculus."""

import re
import unicodedata
from dataclasses import dataclass, replace

from lark import Token

from solver.errors import Unsolved
from solver.notation import tree
from solver.notation.letters import symbol
from solver.notation.scopes import fault
from solver.notation.structures import Guessing
from solver.notation.tree import Node

_COMMANDS = re.compile(r"\\(operatorname|text|mathrm|[dt]?frac|left|right)|[\\{}^() ]")
_INVERSE_PREFIX = re.compile("^a(rc?)?")
_DIFFERENTIAL = re.compile("d(theta|[A-Za-zθ])([2-9]?)")
_COMBINED = {"": "·", "*": "·", "×": "·", "cdot": "·", "o": "∘", "circ": "∘"}
_OPEN_ENDED = (tree.Derivative, tree.Limit, tree.Summation)


@dataclass(frozen=True)
class _Script:
    node: Node
    raised: bool


class Operators(Guessing):
    def __init__(self) -> None:
        super().__init__()
        self._names: list[tuple[Node, Token]] = []  # how each function's name was typed
        self._prefixed: list[Node] = []  # written d/dx (…), not dy/dx

    def below(self, node: Node) -> _Script:
        return _Script(node, raised=False)

    def above(self, node: Node) -> _Script:
        return _Script(node, raised=True)

    def function(self, token: Token, *parts: _Script | Node) -> Node:
        scripts = {part.raised: part.node for part in parts if isinstance(part, _Script)}
        base, power = scripts.get(False), scripts.get(True)
        (argument,) = (part for part in parts if isinstance(part, Node))
        name = _INVERSE_PREFIX.sub("arc", _plain(token).lower()).replace("cosec", "csc")
        if name.startswith("log") and name != "log":
            name, base = "log", tree.integer(int(name[3:]))
        if base and name != "log":
            raise fault(f"“{token}” takes no base", token)
        if power == tree.integer(-1):
            if name not in tree.TRIGONOMETRIC + tree.HYPERBOLIC:
                raise fault(f"I don't know the inverse of “{token}” by that name", token)
            name, power = f"arc{name}", None
        node: Node = tree.Log(argument, base) if name == "log" else tree.Function(name, argument)
        if name == "exp":
            node = tree.Brackets(tree.Power(tree.E, argument))
        self._names.append((node, token))
        return tree.Power(node, power) if power else node

    def _is_open(self, function: tree.Function | tree.Log) -> bool:
        """Whether the argument was typed with nothing to show where it ends."""
        return any(function.argument is argument for argument in self.unbracketed)

    def _power_after_argument(self, function: tree.Function | tree.Log, power: Node) -> Node:
        """In print, ln(x + 1)² squares the bracket. On a keyboard, sin(x)^2 squares the sine."""
        name = next(token for node, token in self._names if node is function)
        single = not function.argument.children()[0].children()
        if name.startswith("\\") and not single:
            return self._guess(replace(function, argument=tree.Power(function.argument, power)))
        outside = tree.Power(function, power)
        return self._guess(outside) if "l" in name.lower() else outside

    def call(self, name: Token, *rest: Token | Node) -> Node:
        mark = rest[0] if isinstance(rest[0], Token) else ""
        (group,) = (part for part in rest if isinstance(part, Node))
        return tree.Call(symbol(name).name, tuple(group.children()), _primes(mark), mark == "-1")

    def primed(self, name: Token, mark: Token) -> Node:
        return tree.Call(symbol(name).name, (), _primes(mark))

    def combination(self, token: Token, argument: Node | None = None) -> Node:
        first, *middle, second = list(_plain(token))
        operator = "/" if "frac" in token else "".join(middle)
        return tree.Combination(first, _COMBINED.get(operator, operator), second, argument)

    def derivative(self, token: Token, operand: Node | None = None) -> Node:
        text = _plain(token.replace("}{", "/").replace("} {", "/"))
        partial = "∂" in text or "partial" in text
        top, bottom = text.replace("partial", "d").replace("∂", "d").split("/")
        steps = [(symbol(name), int(order or 1)) for name, order in _DIFFERENTIAL.findall(bottom)]
        if sum(order for _, order in steps) != int("".join(filter(str.isdigit, top)) or 1):
            raise fault("the orders above and below do not match", token)
        node = operand or symbol(top[1:].lstrip("23456789"))
        for variable, order in reversed(steps):
            node = tree.Derivative(node, variable, order, partial)
        if operand:
            self._prefixed.append(node)
        return node

    def limit(self, letter: Token, target: Node, *rest: Token | Node) -> Node:
        side = "" if len(rest) == 1 else "+" if set(str(rest[0])) & set("+⁺") else "-"
        (operand,) = (part for part in rest if isinstance(part, Node))
        self._prefixed.append(node := tree.Limit(operand, symbol(letter), target, side))
        return node

    def summation(self, below: _Script, above: _Script, term: Node) -> Node:
        match below.node:
            case tree.Relation(tree.Symbol(name) | tree.Constant(name) as letter, lower, "="):
                index = tree.Symbol(name)  # i counts here, and is not √-1
                term = tree.substitute(term, letter, index)
                self._prefixed.append(node := tree.Summation(term, index, lower, _bound(above)))
                return node
        raise Unsolved("A sum needs its first index below it, as in k = 1.")

    def integral(self, *parts: _Script | Token | Node) -> Node:
        bounds = [_bound(part) for part in parts if isinstance(part, _Script)]
        (integrand,) = (part for part in parts if isinstance(part, Node))
        return tree.Integral(integrand, symbol(str(parts[-1])), *bounds)

    def _widened(self, total: tree.Sum) -> Node | None:
        """In `d/dx x² + 3x` and `lim x² + 3x`, the operator applies to the whole sum."""
        first, *rest = total.terms
        if not any(first is node for node in self._prefixed):
            return None
        later = tree.add(*rest)
        if any(isinstance(part, _OPEN_ENDED) for part in tree.walk(later)):
            return None
        operand, variable, *others = first.children()
        mentioned = variable in tree.symbols(later)
        if isinstance(first, tree.Derivative) and isinstance(operand, tree.Brackets):
            return self._guess(total)
        if not isinstance(first, tree.Derivative) and not mentioned:
            return self._guess(total) if isinstance(first, tree.Summation) else None
        return first.with_children([tree.Sum((operand, *rest)), variable, *others])


def _plain(typed: str) -> str:
    return _COMMANDS.sub("", unicodedata.normalize("NFKC", typed))


def _primes(mark: str) -> int:
    if "(" in mark:
        return int(_plain(mark))
    return mark.count("'") + mark.count("′") + 2 * mark.count("″") + mark.count("prime")


def _bound(script: _Script) -> Node:
    """A bound may name its variable, as in y = 0."""
    return script.node.right if isinstance(script.node, tree.Relation) else script.node
