"""Reads and compares final answers, whoever wrote them."""

import re
from dataclasses import replace

from solver.answer import Answer, FinalAnswer
from solver.audit.amounts import Amount, amount
from solver.audit.lines import Reader
from solver.english.numbers import find_numbers
from solver.maths import numeric
from solver.notation import tree
from solver.notation.tree import Node
from solver.reading.pieces import split
from solver.stories.science.prose import plain, read_answer, tokenise

_NEARLY = 0.01  # a hint that gives the answer to two figures gives it


def read_result(latex: str) -> FinalAnswer:
    """With its value and unit, if it is one number."""
    measure = read_answer(latex)
    values = _Sides(latex).amounts()
    if len(values) != 1:
        return FinalAnswer(latex=latex)
    value = values[0].written
    unit = measure.unit.pint() if measure else None
    return FinalAnswer(latex=latex, value=int(value) if value.is_integer() else value, unit=unit)


def agree(first: str, second: str) -> bool | None:
    """Whether two answers are the same, allowing for units and rounding. None if we can't tell."""
    ones, others = _Sides(first), _Sides(second)
    if (mine := ones.amounts()) and (theirs := others.amounts()):
        return all(any(a.equals(b) for b in theirs) for a in mine) and all(
            any(b.equals(a) for a in mine) for b in theirs
        )
    match ones.formulas(), others.formulas():
        case [one], [other] if tree.symbols(one) == tree.symbols(other):
            return numeric.equivalent(one, other, positive=True)
    return None


def tells(text: str, question: str, solution: Answer) -> bool:
    """Whether the text has the final answer in any form: 22/2 or "eleven" for 11, 2x for x + x.

    It errs towards yes, since a hint that is held back costs little.
    """
    assert solution.answer
    final = _Sides(solution.answer.latex)
    given = {
        node
        for piece in _maths(f"{question} {solution.reading}")
        for node in _Sides(piece, whole=True).nodes
    }
    said = [_Sides(piece, whole=True) for piece in _maths(text)]
    for each in said:
        each.nodes = [node for node in each.nodes if node not in given or not tree.symbols(node)]
    amounts = [value for each in said for value in each.amounts()]
    prose = " ".join(piece.text for piece in split(text) if piece.kind != "latex")
    amounts += [Amount.of_measure(t.measure) for t in tokenise(plain(prose)) if t.measure]
    # "Two thirds" gives away 2 as well as 2/3, and a sign in words is not read.
    spelt = {float(n.value) for n in (*find_numbers(text), *find_numbers(text, fractions=False))}
    amounts += [Amount(value, value, None) for size in spelt for value in (size, -size)]
    for secret in final.amounts():
        if any(replace(secret, slack=_NEARLY).equals(replace(a, slack=0)) for a in amounts):
            return True
    return any(
        numeric.equivalent(secret, formula, positive=True)
        for secret in map(_without_constant, final.formulas())
        for each in said
        for formula in map(_without_constant, each.formulas())
    )


class _Sides:
    """The last side of each statement or, for the `whole` of it, every side."""

    def __init__(self, latex: str, whole: bool = False) -> None:
        self._reader = Reader()
        # Read as equations, since it is the bounds that give an inequality away.
        latex = re.sub(r"[<>]=?|[≤≥]|\\(?:[lg]eq?|lt|gt)(?![a-z])", "=", latex)
        statements = [each for claim in self._reader.line(latex) for each in claim]
        sides = (
            s
            for each in statements
            for s in (
                each.sides
                if whole or (len(each.sides) == 3 and isinstance(each.sides[1], tree.Symbol))
                else each.sides[-1:]
            )
        )
        self.nodes = [part for side in sides if side for part in _items(side)]

    def amounts(self) -> list[Amount]:
        units: dict[Node, Amount] = {s: Amount.of_unit(u) for s, u in self._reader.units.items()}
        constants = (node for node in self.nodes if not self._reader.letters(node))
        return [value for node in constants if (value := amount(node, units))]

    def formulas(self) -> list[Node]:
        return [n for n in self.nodes if self._reader.letters(n) and not isinstance(n, tree.Symbol)]


def _items(node: Node) -> list[Node]:
    grouped = isinstance(node, tree.Tuple | tree.Set | tree.Interval | tree.Union | tree.Listing)
    return [item for child in node.children() for item in _items(child)] if grouped else [node]


def _without_constant(formula: Node) -> Node:
    return tree.substitute(formula, tree.Symbol("C"), tree.ZERO)


def _maths(text: str) -> list[str]:
    return [piece.text for piece in split(text) if piece.kind in ("maths", "latex")]
