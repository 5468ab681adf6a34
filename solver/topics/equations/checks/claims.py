"""What the checks of every kind share: reading a claimed answer, and trying other letters."""

import random
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction

from solver.answer import Check
from solver.maths import numeric
from solver.maths.numeric import Value, Values
from solver.maths.rounding import Rounding
from solver.notation import tree
from solver.notation.printer import latex
from solver.notation.tree import Node
from solver.topics.equations.values import holds

NOTHING = (tree.NO_SOLUTION, tree.NO_REAL_SOLUTION, tree.Set(()))


def substitution(
    equation: Node, point: dict[tree.Symbol, Node], values: Values | None = None
) -> Check:
    """Put the point into the equation, written as a student would: 2(3) for 2x."""

    def filled(node: Node) -> Node:
        if isinstance(node, tree.Symbol):
            return point.get(node, node)
        parts = [filled(child) for child in node.children()]
        if isinstance(node, tree.Product):
            pairs = zip(node.factors, parts, strict=True)
            parts = [tree.Brackets(new) if old in point else new for old, new in pairs]
        return node.with_children(parts) if parts else node

    left, right = (line := filled(equation)).children()
    passed = holds(line, values)
    detail = latex(tree.Relation(left, right, "=" if passed else "≠"))
    return Check(name="substitution", passed=passed, detail=f"${detail}$")


def is_rounded(claim: Value, rounding: Rounding) -> bool:
    """Whether it has no more digits than were asked for."""
    units = claim / _unit(claim, rounding)
    return bool(abs(units - numeric.mp.nint(units)) < 1e-20)


def rounds_to(value: Value, claim: Value, rounding: Rounding) -> bool:
    return bool(abs(value - claim) <= _unit(value, rounding) * (0.5 + 1e-9))


def _unit(value: Value, rounding: Rounding) -> Value:
    mp = numeric.mp
    leading = mp.floor(mp.log10(abs(value)) + 1e-30) + 1 if rounding.significant and value else 0
    return mp.mpf(10) ** (leading - rounding.digits)


def samples(letters: Sequence[tree.Symbol], count: int) -> Iterator[Callable[[Node], Node]]:
    """Ways to put numbers for the letters: of mixed sizes, and after the first few, mixed signs."""
    chance = random.Random(0)
    for index in range(count):
        numbers: dict[Node, Node] = {}
        for letter in sorted(letters, key=lambda letter: letter.name):
            scale = chance.choice((100, 100, 10, 1000) if index > 1 else (100,))
            size = tree.Number(Fraction(chance.randint(103, 597), scale), 3)
            numbers[letter] = tree.Negative(size) if index % 2 and chance.random() < 0.6 else size
        yield _filling(numbers)


def _filling(numbers: dict[Node, Node]) -> Callable[[Node], Node]:
    return lambda node: tree.transform(
        node, lambda part: numbers.get(part, part) if isinstance(part, tree.Symbol) else part
    )


def counted(number: int, noun: str) -> str:
    return f"{number or 'no'} {noun}{'' if number < 2 else 's'}"
