"""Reads a line of someone's working into statements, whose sides may carry units."""

import re
from dataclasses import dataclass, field

from solver.errors import NoAnswer
from solver.notation import tree
from solver.notation.parser import parse
from solver.notation.tree import Node
from solver.stories.science.prose import plain
from solver.stories.science.unit_grammar import read_unit
from solver.stories.science.units import Unit

_OR = re.compile(r"\\text\{\s*or\s*\}|\bor\b")
_BETWEEN_STATEMENTS = re.compile(
    r"\\text\{\s*(?:and|so|then|where|with)\s*\}|\\\\|\\q?quad|\\(?:begin|end)\{\w+\}|;(?<!\\;)"
    r"|\\(?:Rightarrow|implies|therefore)|,(?<!\\,)(?=[^=,()]*=)(?![0-9]{3}|\})"
)
_EQUALS = re.compile(r"&?(?:(?<![<>!])=|≈|\\approx)")
_INEQUALITY = re.compile(r"[<>≤≥≠]|\\(?:[lg]eq?|neq?|lt|gt)(?![a-z])")
_SUBSCRIPTED = re.compile(
    r"(?P<change>\\Delta ?)?(?P<letter>\\[a-z]{2,7}(?=_)|(?<![\\A-Za-z])[A-Za-z](?![a-z]{2}))"
    r"(?P<below>_(?:\{(?:[^{}]|\{[^{}]*\})*\}|\\text\{[^{}]*\}|\w))?"
)
_NOT_LETTERS = ("\\log", "\\int", "\\sum", "\\lim")
_WORD = (
    r"(?:\\(?:text|mathrm)\{(?:[^{}]|\{[^{}]*\})*\}"
    r"|\\Omega|\\mu|\\?%|°|(?:\{\})?\^\{?\\circ\}?[CF]?)"
)
_GAP = r"(?:\s|\\[ ,;!]|~)*"
_POWER = r"(?:\^\{?-?[0-9]\}?)?"
_FACTOR = rf"{_GAP}(?:/|\\cdot)?{_GAP}{_WORD}{_POWER}"
_BRACKETED_DIVISOR = rf"{_GAP}/{_GAP}\({_WORD}{_POWER}(?:{_FACTOR})*\)"  # of J/(kg·K)
_MEASURE = re.compile(
    r"(?P<number>(?<![\^_0-9.])[0-9][0-9.]*(?:\{?,\}?[0-9]{3}[0-9.]*)*"
    r"(?: ?\\times ?10\^(?:\{-?[0-9]+\}|[0-9]))?)?"
    rf"{_GAP}(?P<unit>{_WORD}{_POWER}(?:{_FACTOR})*(?:{_BRACKETED_DIVISOR})?)"
)
_BARE_MEASURE = re.compile(r"\s*(-?[0-9][0-9.]*)(?:\s|\\[ ,;])+([A-Za-z][A-Za-z/^0-9 ]*)")
_BOUND = r"\{(?:[^{}]|\{[^{}]*\})*\}|-?[0-9.]+|\\?[a-z]+|π"
_BETWEEN_BOUNDS = re.compile(
    rf"(?:\\left)?\[([^\[\]]+?)(?:\\right)?\] ?_({_BOUND}) ?\^({_BOUND})"  # [x^2]_1^3
)
_FIRST_UNIT = 900  # units stand in the tree as U_900, U_901…, and other stand-ins as Q_900…


@dataclass(frozen=True)
class Statement:
    """Sides that are said to be equal. One that could not be read is None."""

    sides: tuple[Node | None, ...]
    text: str


@dataclass
class Reader:
    """For one piece of working, so that a name means the same on each of its lines."""

    units: dict[tree.Symbol, Unit | None] = field(default_factory=dict)  # None: "apples"
    _stand_ins: dict[Node, Node] = field(default_factory=dict)  # for what the grammar lacks

    def line(self, latex: str) -> list[list[Statement]]:
        """Each claim that the line makes, as the alternatives of which one must hold."""
        claims = [each for each in _BETWEEN_STATEMENTS.split(latex) if each.strip()]
        if _OR.search(latex):
            claims = [_BETWEEN_STATEMENTS.sub(" ", latex)]
        return [
            [each for option in _OR.split(claim) for each in self._statements(option)]
            for claim in claims
            if not _INEQUALITY.search(claim)
        ]

    def _statements(self, text: str) -> list[Statement]:
        *first, last = _EQUALS.split(text.strip().rstrip(",."))
        if (bare := _BARE_MEASURE.fullmatch(last)) and (not first or self._is_name(first[0])):
            last = rf"{bare[1]} \text{{{bare[2]}}}"
        sides = [self.side(each) for each in (*first, last)]
        if isinstance(sides[-1], tree.Listing):  # x = 2, 3
            return [Statement((*sides[:-1], item), text.strip()) for item in sides[-1].items]
        signed = [tree.each_sign(side) if side else [None] for side in sides]
        both = (tuple(each[at] for each in signed) for at in (0, -1))
        return [Statement(each, text.strip()) for each in dict.fromkeys(both)]

    def _is_name(self, text: str) -> bool:
        return isinstance(self.side(text), tree.Symbol)

    def side(self, latex: str) -> Node | None:
        text = _BETWEEN_BOUNDS.sub(self._evaluated, latex.replace(r"\$", ""))
        text = _SUBSCRIPTED.sub(self._renamed, text)
        try:
            node = parse(_MEASURE.sub(self._with_unit, text)).node
        except NoAnswer:
            return None
        node = tree.transform(node, lambda part: self._stand_ins.get(part, part))
        return None if node in self.units else node

    def _stand_in(self, node: Node) -> str:
        number = _FIRST_UNIT + len(self._stand_ins)
        self._stand_ins[tree.Symbol(f"Q_{number}")] = node
        return f" Q_{{{number}}} "

    def _evaluated(self, found: re.Match[str]) -> str:
        operand, lower, upper = map(self.side, found.groups())
        if not (operand and lower and upper):
            return "?"
        return self._stand_in(tree.Evaluated(operand, lower, upper))

    def _renamed(self, found: re.Match[str]) -> str:
        """The grammar has short subscripts, and no ΔT."""
        if not (found["change"] or found["below"]) or found["letter"] in _NOT_LETTERS:
            return found[0]
        name = re.sub(r"\\text|\\mathrm|[\\{} ]", "", found[0])
        symbol = tree.Symbol(name)
        return self._stand_in(self._stand_ins.get(symbol, symbol))

    def _with_unit(self, found: re.Match[str]) -> str:
        text = plain(found["unit"])
        read = read_unit(text)
        unit = read[0] if read and read[1] == len(text) else None
        if not (unit or found["number"]):
            return found[0] + "?"  # a label, such as "total cost", which leaves its side unread
        symbol = tree.Symbol(f"U_{_FIRST_UNIT + len(self.units)}")
        self.units[symbol] = unit
        placed = f"U_{{{symbol.name[2:]}}}"
        return f"({found['number']} {placed})" if found["number"] else f" {placed}"

    def letters(self, side: Node) -> set[tree.Symbol]:
        return tree.symbols(side) - self.units.keys()
