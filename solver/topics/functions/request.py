"""Sorts a question into what it says and the maths that it gives. A reader must use all of both."""

import re
import tomllib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from pathlib import Path
from typing import TypeVar

from solver.errors import Unsolved
from solver.maths.rounding import rounding_asked, without_rounding
from solver.notation import tree
from solver.notation.parser import parse, plain_characters
from solver.notation.printer import inline
from solver.notation.tree import Node
from solver.reading.advice import passed_over, unread_advice
from solver.reading.pasting import refuse_pasting_slips
from solver.reading.pieces import Piece, split
from solver.reading.request import Request
from solver.reading.vocabulary import ASKS_NOTHING, CURVES, LINKING, Instruction, Vocabulary, owners
from solver.reading.wording import Wording, unknown_words

T = TypeVar("T")

_VOCABULARY = Vocabulary(LINKING, CURVES, Path(__file__).with_name("vocabulary.toml"))
_SPELLINGS = tomllib.loads(Path(__file__).with_name("spellings.toml").read_text("utf-8"))
_SIGN = re.compile(_SPELLINGS["sign"], re.IGNORECASE)
_RESPELLINGS = [(re.compile(old, re.IGNORECASE), new) for old, new in _SPELLINGS["respellings"]]
_DEFINED = re.compile(r"(?<![A-Za-z\\])([A-Za-z]) ?(?:\\left)?\( ?[a-z] ?(?:\\right)?\) ?=")
_BEFORE_A_PLACE = ("at", "when", "where")
_WORDS_IN_MATHS = re.compile(r"\\text\{([A-Za-z ,]*)\}")


@dataclass(frozen=True)
class Given:
    node: Node
    after: str  # the meaning of the phrase just before it, such as "task.SLOPE"
    is_a_place: bool = False  # It follows a word such as "at".


@dataclass
class FunctionRequest(Request):
    """Readers take from it, and `finish` refuses if anything is left."""

    givens: list[Given] = field(default_factory=list)
    guesses: list[str] = field(default_factory=list)
    asks_where: bool = False

    def says(self, meaning: str) -> bool:
        found = super().says(meaning)
        self.said = [other for other in self.said if other != meaning]
        return found

    def choice(self, table: str) -> str | None:
        first, *others = [*self.choices(table), None]
        if others[1:]:
            raise refusal("I can give the answer in only one form at a time.")
        return first

    def take_places(self) -> int | None:
        """The decimal places that were asked for. Any other rounding is left unused."""
        rounding = self.rounding
        if not rounding or rounding.significant or rounding.digits < 0:
            return None
        self.rounding = None
        return rounding.digits

    def take(self, read: Callable[[Node], T | None], after: str | None = None) -> list[T]:
        """All the maths that `read` makes something of."""
        taken = []
        for given in list(self.givens):
            if after in (None, given.after) and (found := read(given.node)) is not None:
                taken.append(found)
                self.givens.remove(given)
        return taken

    def finish(self) -> None:
        if self.givens:
            raise refusal(f"I can't see what part {inline(self.givens[0].node)} plays.")
        if self.said or self.rounding:
            raise refusal("I can't do all that this question asks.")


def refusal(reason: str) -> Unsolved:
    return Unsolved(reason, understood=0.7)


def read_request(question: str) -> FunctionRequest:
    if not _SIGN.search(question):
        raise Unsolved("That is not about a function or a graph.")
    text = plain_characters(question)
    for pattern, replacement in _RESPELLINGS:
        text = pattern.sub(replacement, text)
    names = "".join(_DEFINED.findall(text))
    rounding, text = rounding_asked(text), without_rounding(text)
    said: list[Instruction] = []
    maths, last, is_a_place = [], "", False
    pieces = [part for piece in split(text) for part in _apart(piece) if part.text != ","]
    pieces = [piece for piece in pieces if piece.text != "-" or piece.kind != "punctuation"]
    for kind, group in groupby(pieces, key=lambda piece: piece.kind):
        if kind == "word":
            instructions = list(_VOCABULARY.instructions(list(group)))
            _refuse_nested_tasks(instructions)
            said += instructions
            is_a_place = any(each.words.text.lower() in _BEFORE_A_PLACE for each in instructions)
            for instruction in filter(_must_be_used, instructions):
                last = instruction.meaning or ""
        elif kind != "punctuation":
            maths += [(piece, "" if at else last, is_a_place) for at, piece in enumerate(group)]
            last, is_a_place = "", False
    if unknown := [each.words for each in said if each.meaning is None]:
        reason = unknown_words(text, unknown, weight=0.7)
        raise Unsolved(str(reason), understood=reason.understood)
    request = FunctionRequest(Wording(tuple(filter(_must_be_used, said)), maths=()), rounding)
    request.guesses += map(passed_over, unread_advice(text, said))
    request.asks_where = any(each.meaning == "where" for each in said)
    refuse_pasting_slips(question)
    for piece, after, is_a_place in maths:
        try:
            parsed = parse(piece.text.rstrip("= "), functions=names)
        except Unsolved as fault:  # its place is in the respelt text, not in the student's
            raise refusal(f"I can't read “{piece.text.strip()}”.") from fault
        request.guesses += [f"I took it that you meant {inline(one)}." for one in parsed.guesses]
        listed = isinstance(parsed.node, tree.Listing | tree.AllOf)
        for index, node in enumerate(parsed.node.children() if listed else [parsed.node]):
            request.givens.append(Given(node, "" if index else after, is_a_place))
    return request


def _must_be_used(said: Instruction) -> bool:
    return said.meaning not in (*ASKS_NOTHING, "advice", "where")


def _refuse_nested_tasks(instructions: list[Instruction]) -> None:
    """ "The domain of the vertex" does not ask for both."""
    meanings = [said.meaning for said in instructions]
    is_nested = any(
        all((said.meaning or "").startswith("task.") for said in pair)
        for pair in owners(instructions)
    )
    tasks = [at for at, meaning in enumerate(meanings) if (meaning or "").startswith("task.")]
    for first, second in pairwise(tasks):  # "the distance from the midpoint"
        between = {said.words.text.lower() for said in instructions[first + 1 : second]}
        is_nested |= "and" not in between and bool(between & {"from", "to", "between"})
    if is_nested or meanings.count("perpendicular") > 1:
        raise refusal("I can do only one of those steps at a time.")


def _apart(piece: Piece) -> Iterator[Piece]:
    r"""Words in LaTeX, as in `f(x) = x \text{ and } g(x) = 2x`, are words like any others."""
    if piece.kind != "latex" or "\\begin" in piece.text:
        yield piece
        return
    for index, text in enumerate(_WORDS_IN_MATHS.split(piece.text)):
        if index % 2:
            yield from split(text)
        elif text := re.sub(r"^(?:[\s,;]|\\ )+|(?:\\[ ,;]|[\s,;.])+$", "", text):
            yield Piece("latex", text, piece.start, piece.end)
