"""Accounts for every word and every piece of maths in a question. Topics read the result."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from solver.answer import Place
from solver.errors import UNREAD_STORY, Unsolved
from solver.notation import tree
from solver.notation.parser import parse
from solver.notation.printer import latex
from solver.reading.advice import passed_over, unread_advice
from solver.reading.chatter.cores import is_story
from solver.reading.pasting import refuse_pasting_slips
from solver.reading.pieces import Piece, split
from solver.reading.vocabulary import Instruction, Vocabulary

_REWORDINGS = [
    (re.compile(pattern, re.IGNORECASE), plainer)
    for pattern, plainer in [
        (
            r"(^|\b(?:if|when|where|and|for) )([a-hj-z]) (?:is equal to|equal to|equals|is)"
            r" (-?[0-9.]*[0-9])(?=$|[,.?]| and | what| find )",
            r"\1\2=\3",
        ),
        (r"\bwhat (?:does|can|could|must|would) ([a-z]) (?:equal|be)\b", r"find \1,"),
        (r"\bfor what ([a-z]) is\b", r"find \1,"),
        (r"\b(?:plug|sub|put)(?: in)? ([a-z] ?= ?-?[0-9./]+) in(?:to)?\b", r"if \1,"),
    ]
]
_ALGEBRA = re.compile(
    r"expand|simplif|factor|collect|multiply out|distribute|like terms|\b(?:for|find) e\b|\be ?=",
    re.IGNORECASE,
)
ONE_COORDINATE = re.compile(r"\b([xy])\$?[- ]?(?:value|co-?ordinate)s? (?:at|of)\b", re.IGNORECASE)
_FEW_UNKNOWN = 6  # words. With more, a question is prose
_STOP = re.compile(r"(?<=[0-9A-Za-z)}\]])(?<!\\right)[,.]\s*$")


@dataclass(frozen=True)
class Maths:
    piece: Piece
    node: tree.Node
    guesses: tuple[str, ...]


@dataclass(frozen=True)
class Wording:
    instructions: tuple[Instruction, ...]
    maths: tuple[Maths, ...]
    unread: tuple[Instruction, ...] = ()  # advice that may be part of what is asked

    @property
    def guesses(self) -> tuple[str, ...]:
        of_maths = (guess for maths in self.maths for guess in maths.guesses)
        return (*of_maths, *map(passed_over, self.unread))

    @property
    def named(self) -> list[tree.Symbol]:
        """Letters that stand alone, as in "for x"."""
        return [maths.node for maths in self.maths if isinstance(maths.node, tree.Symbol)]

    def subject(self) -> tree.Node:
        """The one piece of maths that the question is about."""
        subjects = [maths for maths in self.maths if not isinstance(maths.node, tree.Symbol)]
        if not subjects:
            raise self.refusal("I can't find a calculation or an equation in that.")
        if len(subjects) > 1:
            raise self.refusal(
                "I can't solve this one: I can take only one calculation or equation at a time.",
                subjects[1].piece.place,
            )
        node = subjects[0].node
        if isinstance(node, tree.AnyOf | tree.AllOf | tree.Listing | tree.Phrase):
            raise self.refusal(
                "I can't solve this one: it looks like a list. "
                "For a decimal, use a point, as in 1.5."
            )
        if any(isinstance(part, tree.PlusMinus) for part in tree.walk(node)):
            raise self.refusal(
                "I can't solve a question with ± in it. Ask about each sign in turn."
            )
        if call := next((part for part in tree.walk(node) if isinstance(part, tree.Call)), None):
            raise Unsolved(f"I can't work with a function such as {call.name}(…) here.")
        if missing := [name for name in self.named if name not in tree.symbols(node)]:
            raise self.refusal(
                f"I can't solve this one: {missing[0].name} is not in the maths you gave."
            )
        return node

    def refusal(self, reason: str, place: Place | None = None) -> Unsolved:
        """Every word was known, so this is likely the student's topic."""
        return Unsolved(reason, place, understood=0.9)


@lru_cache(maxsize=16)
def instructions_in(question: str, vocabulary: Vocabulary) -> tuple[Instruction, ...]:
    pieces = (p for p in _pieces(question) if (p.kind, p.text) != ("punctuation", "-"))
    return tuple(
        instruction
        for kind, words in groupby(pieces, key=lambda piece: piece.kind)
        if kind == "word"
        for instruction in vocabulary.instructions(list(words))
    )


def read_wording(question: str, vocabulary: Vocabulary) -> Wording:
    """Raises `Unsolved` at the first word that the vocabulary lacks."""
    said = instructions_in(question, vocabulary)
    if unknown := [each.words for each in said if each.meaning in (None, "other_task")]:
        raise unknown_words(question, unknown, weight=0.8)
    refuse_pasting_slips(question)
    return Wording(said, _maths(question), tuple(unread_advice(question, said)))


def _share_known(question: str, unknown: Iterable[Piece]) -> float:
    """When no topic can read a question, the one that knew most of it gives the reason."""
    return 1 - sum(len(word.text) + 1 for word in unknown) / (len(question) + 1)


def unknown_words(question: str, unknown: list[Piece], weight: float) -> Unsolved:
    """A story's first unknown word is only a name or a noun, and changing it would not help."""
    understood = weight * _share_known(question, unknown)
    count = len({word.text.lower() for word in unknown})
    if count > (1 if is_story(question) else _FEW_UNKNOWN):
        return Unsolved(UNREAD_STORY, understood=understood)
    return not_understood(unknown[0], understood)


def not_understood(words: Piece, understood: float = 0.9) -> Unsolved:
    return Unsolved(
        f"I can't solve this one: I don't know what to do with “{words.text}” here, "
        "and I won't guess.",
        words.place,
        understood=understood,
    )


@lru_cache(maxsize=16)  # each topic reads the same question in turn
def _pieces(question: str) -> list[Piece]:
    """What is reworded keeps its length, so that every place is still one in the question."""
    for pattern, plainer in _REWORDINGS:
        for found in pattern.finditer(question):
            words = found.expand(plainer).ljust(len(found[0]))
            question = question[: found.start()] + words + question[found.end() :]
    return split(question)


@lru_cache(maxsize=16)
def _maths(question: str) -> tuple[Maths, ...]:
    pieces, found = _pieces(question), []
    for piece in pieces:
        if piece.kind in ("maths", "latex"):
            maths = _without_answer_blank(_without_stop(piece.text))
            try:
                parsed = parse(maths, piece.start, is_algebra=bool(_ALGEBRA.search(question)))
            except Unsolved as fault:
                fault.understood = 0.95
                raise
            guesses = [f"I took it that you meant ${latex(guess)}$." for guess in parsed.guesses]
            guesses += _punctuation_guesses(piece, pieces)
            found.append(Maths(piece, parsed.node, tuple(guesses)))
    return tuple(found)


def _without_stop(maths: str) -> str:
    """The comma or full stop of a sentence is often typeset with the maths before it."""
    return _STOP.sub("", maths)


def _without_answer_blank(maths: str) -> str:
    """Drop the sign from `2 + 3 =` and `x = ?`, but not from the unfinished `2x + 3 =`."""
    before = maths.rstrip("_ ").removesuffix("=").rstrip()
    if before and before != maths.rstrip("_ "):
        try:
            node = parse(before).node
        except Unsolved:
            return maths
        if isinstance(node, tree.Symbol) or not tree.symbols(node):
            return before
    return maths


def _punctuation_guesses(piece: Piece, pieces: list[Piece]) -> Iterable[str]:
    """In plain text, a dash or an exclamation mark may belong to the sentence instead."""
    if piece.kind != "maths":
        return
    index = pieces.index(piece)
    if piece.text.startswith("- ") and index and pieces[index - 1].kind == "word":
        yield "I took the dash at the start as a minus sign."
    if piece.text.endswith("!") and piece.text.count("!") == 1 and not piece.text[:-1].isdigit():
        yield "I took the “!” at the end as a factorial."
