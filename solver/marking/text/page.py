"""A student's working, read line by line, and what can be found of a line."""

import re
from dataclasses import dataclass, replace
from enum import Enum, auto

from solver.audit.amounts import Amount
from solver.audit.lines import Reader, Statement
from solver.marking.text.typed import read_typed
from solver.notation import tree
from solver.notation.recurring import read_recurring
from solver.notation.tree import Node

_CONTINUES = re.compile(r"\s*&?(?:=|≈|\\approx)")
# With one of these anywhere, 5 + 4 = 11 or 7 × 7 = 9 may be true.
_TRAILING_OFF = re.compile(r"([0-9]\.[0-9]{4,20}) ?(?:\.{3}|…|\\l?dots)")
_OTHER_ARITHMETIC = re.compile(
    r"\bbases?[ -]\$?(?:[0-9]+\b(?! ?(?:[cm]?m|in|f[et]|unit))|[bn]\b"
    r"|two|three|four|five|six|seven|eight|nine|twelve)"
    r"|binary|ternary|octal|hexadecimal|[0-9]_\{?[0-9]|[0-9][₀-₉]|mod(?:ulo|ular)?\b|≡|\\equiv"
    r"|(?:units?|ones|tens|last|final)'?(?: two| three)? (?:digit|place|column)"
    r"|remainder (?:when|of [$0-9])"
    r"|clock\b|[0-9] ?[ap]\.?m\b|(?:operation|operator)\b.*\bdefined|\bdefine",
    re.IGNORECASE,
)
_NOT_THE_WHOLE_SUM = re.compile(
    r"remainder|left over|[0-9] ?r ?[0-9]|\bcarr(?:y|ied|ying)\b|borrow|so far|running|cumulative"
    r"|round(?:ed|ing|s)? (?:up|down)|floor|ceil|\b(?:whole|full|complete)\b",
    re.IGNORECASE,
)
_SIGNS = {"°": tree.Degrees(tree.ONE), "%": tree.Percent(tree.ONE)}


class Standing(Enum):
    """From the worst to the best."""

    WRONG = auto()  # whatever the final answer
    DOUBTFUL = auto()  # to blame if the final answer is wrong, and otherwise perhaps a side note
    UNKNOWN = auto()
    TRUE = auto()  # in itself, though it may not be what the problem needs
    RIGHT = auto()


@dataclass(frozen=True)
class Finding:
    line: int
    standing: Standing
    mistake: str | None = None
    in_part: bool = False  # some of the line could not be checked


@dataclass(frozen=True)
class Line:
    number: int
    clauses: tuple[str, ...]
    claims: tuple[list[Statement], ...]  # each is alternatives, of which one must hold
    in_prose: bool
    denies: bool
    is_plain: bool  # its equals signs are those of ordinary arithmetic

    @property
    def statements(self) -> list[Statement]:
        return [each for claim in self.claims for each in claim]


class Page:
    def __init__(self, working: str, measures: bool, question: str = "") -> None:
        self.reader, self.measures = Reader(), measures
        self.is_plain = not _OTHER_ARITHMETIC.search(f"{question}\n{working}")
        read = (self._line(*each) for each in enumerate(working.splitlines(), 1))
        self.lines = [line for line in read if line.clauses]
        # Words between the lines are notes, but a last line with a number in it is a claim.
        *earlier, last = working.rstrip().splitlines() or [""]
        is_read = self.lines and self.lines[-1].number > len(earlier)
        self.unread_ending = [len(earlier) + 1] if re.search("[0-9]", last) and not is_read else []

    @property
    def units(self) -> dict[Node, Amount]:
        return {symbol: Amount.of_unit(unit) for symbol, unit in self.reader.units.items()}

    def _line(self, number: int, text: str) -> Line:
        typed = read_typed(_TRAILING_OFF.sub(_unless_recurring, text), self.measures)
        claims = tuple(
            [Statement(tuple(map(self._side, each.sides)), each.text) for each in claim]
            for clause in typed.clauses
            for claim in self.reader.line(clause)
        )
        is_plain = self.is_plain and not _NOT_THE_WHOLE_SUM.search(text)
        return Line(number, typed.clauses, claims, typed.in_prose, typed.denies, is_plain)

    def _side(self, side: Node | None) -> Node | None:
        return side if self.measures or side is None else without_units(side, self.reader)


def without_units(node: Node, reader: Reader) -> Node:
    """For pure maths, where ° and % are signs and any other unit is a remark."""

    def plain(part: Node) -> Node:
        if isinstance(part, tree.Product) and len(part.factors) == 2:
            number, last = part.factors
            if last == tree.ONE:
                return number
            if last in _SIGNS.values():
                return last.with_children([number])
        elif isinstance(part, tree.Product) and part.factors[-1] == tree.ONE:  # 2 × 10⁵ Pa
            return tree.Product(part.factors[:-1])
        if isinstance(part, tree.Symbol) and part in reader.units:
            return _SIGNS.get(str(reader.units[part]), tree.ONE)
        return part

    return tree.transform(node, plain) if tree.symbols(node) & reader.units.keys() else node


def continues(statement: Statement) -> bool:
    """It starts with an equals sign."""
    return bool(_CONTINUES.match(statement.text))


def worst(findings: list[Finding], line: int) -> Finding:
    """What a line comes to. A part that could not be judged is noted, and the rest stands."""
    judged = [each for each in findings if each.standing is not Standing.UNKNOWN]
    faults = [each for each in judged if each.standing.value < Standing.UNKNOWN.value]
    if faults:
        return min(faults, key=lambda each: each.standing.value)
    best = max(judged, key=lambda e: e.standing.value, default=Finding(line, Standing.UNKNOWN))
    return replace(best, in_part=len(judged) < len(findings) or any(f.in_part for f in judged))


def _unless_recurring(decimal: re.Match[str]) -> str:
    """The 22 of 2.3922… is likelier to be chance, so the number was only cut short."""
    read = read_recurring(decimal[0])
    return decimal[1] if read and not read[1] else decimal[0]
