"""Sorts the words and the maths of a question by the part that each plays."""

import re
from dataclasses import dataclass, field, replace
from fractions import Fraction
from pathlib import Path
from typing import TypeVar

from solver.errors import Unsolved
from solver.maths.numeric import real_value
from solver.maths.rounding import PRECISION, rounding_asked, with_unit_of_rounding
from solver.notation import tree
from solver.notation.tree import Node
from solver.reading.pieces import split
from solver.reading.request import Request
from solver.reading.vocabulary import LINKING, Vocabulary
from solver.reading.wording import not_understood, read_wording
from solver.topics.equations.problems import Method, NumberSet
from solver.topics.equations.relations import is_inequality

T = TypeVar("T")
_VOCABULARY = Vocabulary(LINKING, Path(__file__).with_name("vocabulary.toml"))
_SIZE_OF_SYSTEM = re.compile(
    r"\$?([2-4]) ?(?:×|x|by|\\times) ?\1\$?(?= (?:linear )?(?:system|matrix))"
)
_BETWEEN_EQUALS_SIGNS = re.compile(r"(?<==)[^=,;:$\n\\]+(?==)")
_GAP_BETWEEN_OPERANDS = re.compile(r"(?<=[\w)]) +(?=[\w(]|-\w)")
_NAMES_THE_LETTER = re.compile("value|solution|root|zero|range|interval", re.IGNORECASE)
_WORD = re.compile(r"[A-Za-z]{2}")
_RELATION_SIGN = re.compile(r"[=<>≤≥≠⩽⩾＝＜＞]|\\[lgn][et]")
_NAMES_AN_EQUATION = re.compile("root|zero|discriminant", re.IGNORECASE)
_SPELLING = re.compile(r"(?<=[a-z]{4})\(s\)|(?:(?<=\b[a-z])|(?<=[a-z]\$))-(?=values?\b)|(?<= )w/ ")
_HYPHEN = re.compile(r"[a-z]{2}-[a-z]{2}")
# Where a, I or u is a letter and not a word.
_AFTER_A_NAMED_LETTER = re.compile(
    r"(?i:(?<=make [aiu]) (?=the subject)|(?<=for [aiu]) (?=(?:in|if|when|where|given|from) ))"
    r"|(?:(?<=for [a-z])|(?<=find [a-z])) (?=[0-9.]+[a-z(])"
)
_SIGNS = {"plus": "+", "minus": "-", "equals": "=", "squared": "^2", "cubed": "^3"}
_SPOKEN_SIGN = re.compile(
    r"(?:(?<=[0-9)])|(?<=[^A-Za-z][a-z])|(?<=^[a-z])|(?<=squared)|(?<=cubed))"
    r" (plus|minus|equals)(?= -?(?:[0-9(]|[b-z]\b))"
    r"|(?:(?<=\))|(?<=[^A-Za-z][b-z])|(?<=^[b-z])) (squared|cubed)\b"
)
_OPENING_DOES = re.compile(r"^does (.+)\b(?:lie on|satisfy)\b", re.IGNORECASE)
_IS_BEFORE_MATHS = re.compile(r"(?i:(?:(?<=values of .)|(?<=value of .)) (?:is|does)\b)")
_HOW_MANY = re.compile(r"(how many (?:real )?(?:solutions|roots)) does(.+) have\b", re.IGNORECASE)
_OPENING_IS = re.compile(r"^is (.+)\ba solution\b", re.IGNORECASE)
_MEMBER_OF = re.compile(r"∈|\\in(?![a-z])")
_ASIDE = re.compile(r"(?<=\s)\(([A-Za-z][A-Za-z -]+)\)")


@dataclass
class EquationRequest(Request):
    equations: list[tree.Relation] = field(default_factory=list)
    inequalities: list[Node] = field(default_factory=list)
    intervals: list[tree.Interval] = field(default_factory=list)
    exclusions: list[tree.Relation] = field(default_factory=list)  # as in x ≠ 1
    expressions: list[Node] = field(default_factory=list)
    unknowns: list[Node] = field(default_factory=list)  # as in "for x"
    constants: list[Node] = field(default_factory=list)  # as in "in terms of y"
    over_reals: bool = False  # as in x ∈ ℝ

    @property
    def method(self) -> Method | None:
        named = [Method[name] for name in self.choices("method")]
        if {Method.SUBSTITUTION, Method.RATIONAL_ROOTS} & set(named):  # these go on to factor
            named = [method for method in named if method is not Method.FACTORING]
        return self.only(named)

    @property
    def numbers(self) -> NumberSet | None:
        kinds = [NumberSet[name] for name in self.choices("numbers")]
        kinds += [NumberSet.REAL] * self.over_reals
        return NumberSet.COMPLEX if self.says("both_kinds") else self.only(kinds)

    def only(self, choices: list[T]) -> T | None:
        if len(choices := list(dict.fromkeys(choices))) > 1:
            raise self.refusal(
                f"I can't solve this both {choices[0]} and {choices[1]}. Choose one."
            )
        return choices[0] if choices else None

    def refusal(self, reason: str) -> Unsolved:
        return self.wording.refusal(reason)

    def add(self, node: Node, start: int) -> None:
        match node:
            case tree.AllOf(parts) | tree.Listing(parts):
                for part in parts:
                    self.add(part, start)
            case tree.Symbol() | tree.E | tree.IMAGINARY:
                self._refuse_function_of_letter(start)
                (self.constants if self.follows("in_terms_of", start) else self.unknowns).append(
                    node
                )
            case tree.Tuple(parts) if all(isinstance(part, tree.Symbol) for part in parts):
                self.unknowns += parts
            case tree.Relation(tree.Ratio((a, b)), tree.Ratio((c, d)), "="):
                self.equations.append(tree.Relation(tree.Quotient(a, b), tree.Quotient(c, d)))
            case tree.Relation(tree.Symbol() as letter, value, "≠"):
                self.exclusions += [tree.Relation(letter, v, "≠") for v in tree.each_sign(value)]
            case tree.ALL_NUMBERS:
                self.over_reals = True
            case _ if self.exclusions and real_value(node) is not None:  # the 2 of x ≠ 1, 2
                self.exclusions.append(replace(self.exclusions[-1], right=node))
            case tree.Relation(_, _, "="):
                self.equations.append(node)
            case _ if is_inequality(node):
                self.inequalities.append(node)
            case _ if interval := tree.as_interval(node):
                self.intervals.append(interval)
            case _:
                self.expressions.append(node)

    def _refuse_function_of_letter(self, start: int) -> None:
        """ "The exponential of x" is not x, though "the values of x" are."""
        before = [said.words for said in self.wording.instructions if said.words.start < start]
        match before[-2:]:
            case [noun, link] if link.text.lower() == "of" and start - link.end <= 2:
                if not _NAMES_THE_LETTER.search(noun.text):
                    raise not_understood(noun)

    def follows(self, meaning: str, start: int) -> bool:
        """Whether that is the last thing said before this place, chatter apart."""
        before = [s.meaning for s in self.wording.instructions if s.words.start < start]
        return [said for said in before if said != "chatter"][-1:] == [meaning]


def read_request(question: str) -> EquationRequest:
    question = _SPOKEN_SIGN.sub(lambda said: _SIGNS[said[0][1:]].ljust(len(said[0])), question)
    if not _RELATION_SIGN.search(question) and not _NAMES_AN_EQUATION.search(question):
        raise Unsolved("That is not an equation.")
    request = EquationRequest(read_wording(_plainer(with_unit_of_rounding(question)), _VOCABULARY))
    request.rounding = rounding_asked(question)
    if request.says("approximate") and not request.rounding:
        raise request.refusal("To how many decimal places should I round?")
    if request.rounding and request.says("exact"):
        request.rounding = replace(request.rounding, with_exact=True)
    in_fractions = request.says("in_fractions")
    for maths in request.wording.maths:
        node = tree.transform(maths.node, _as_fraction) if in_fractions else maths.node
        request.add(node, maths.piece.start)
    return request


def _as_fraction(node: Node) -> Node:
    """An equation in decimals is solved in decimals, which will not do if fractions are wanted."""
    if not (isinstance(node, tree.Number) and node.places):
        return node
    top, bottom = (tree.Number(Fraction(part)) for part in node.value.as_integer_ratio())
    return top if bottom == tree.ONE else tree.Quotient(top, bottom)


def _plainer(question: str) -> str:
    """Without the marks that would be misread as maths, and of the same length."""
    for pattern in (PRECISION, _SIZE_OF_SYSTEM, _SPELLING, _IS_BEFORE_MATHS):
        question = pattern.sub(lambda found: " " * len(found[0]), question)
    question = _HOW_MANY.sub(r"\1     \2     ", question)
    question = _OPENING_IS.sub(r"\1is a solution", question)
    question = _OPENING_DOES.sub(lambda found: f"{found[1]}lies on".ljust(len(found[0])), question)
    question = _AFTER_A_NAMED_LETTER.sub(",", question)
    for piece in split(question) if _HYPHEN.search(question) else ():
        if (piece.kind, piece.text) == ("punctuation", "-"):
            question = f"{question[: piece.start]} {question[piece.end :]}"
    question = _MEMBER_OF.sub(lambda found: ";".ljust(len(found[0])), question)
    return _BETWEEN_EQUALS_SIGNS.sub(_parted, _ASIDE.sub(_unbracketed, question))


def _unbracketed(aside: re.Match[str]) -> str:
    pieces = split(aside[1])
    is_prose = len(aside[1]) > 3 and all(piece.kind != "maths" for piece in pieces)
    return f",{aside[1]}," if is_prose else aside[0]


def _parted(stretch: re.Match[str]) -> str:
    """Part `x + y = 5 x - y = 1` at the only space where one equation can end."""
    gaps = list(_GAP_BETWEEN_OPERANDS.finditer(text := stretch[0]))
    if len(gaps) != 1 or _WORD.search(text):
        return text
    return f"{text[: gaps[0].start()]};{text[gaps[0].start() + 1 :]}"
