"""A question as words and whole pieces of maths, among which a lexicon's phrases are found.

A phrase's slot may be a number, a value (maths with no letters), a letter, letters, maths, an
equation, an inequality, a point, a list, an ordinal, a time of day or a span of time.
"""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, lru_cache
from pathlib import Path

from solver.english.numbers import ORDINALS, SCALES, read_number
from solver.english.stems import stem
from solver.formulaic.reading import Lexicon, Reading, declined
from solver.formulaic.tokens import Token
from solver.maths.terms import as_rational, rational
from solver.notation import tree
from solver.notation.parser import parse
from solver.notation.tree import Node
from solver.papers.definitions import function_names
from solver.reading.pasting import refuse_pasting_slips
from solver.reading.pieces import Piece, split

SECONDS = {"w": 604800, "d": 86400, "h": 3600, "m": 60, "s": 1}
_PERIOD = (
    r"([0-9]+(?:\.[0-9]+| [0-9]/[0-9]|/[0-9]|[½¼¾])?) ?(?:of an? )?"
    r"(weeks?|days?|h(?:(?:ou)?rs?)?|min(?:ute)?s?|sec(?:ond)?s?)(?![a-z])"
)
_SPECIAL = re.compile(
    rf"""(?P<time>\b[0-9]{{1,2}}(?:[:.][0-5][0-9])?\ ?[ap]\.?m\b(?:\.(?=\ [a-z]|,))?
            | \b[012]?[0-9]:[0-5][0-9]\b | (?<=\bat\ )[012][0-9]\ [0-5][0-9]\b
            | \b(?:12\ )?(?:noon|midday|midnight)\b)
      | (?P<span>(?<![\w./])(?-x:{_PERIOD}(?:,? (?:and )?{_PERIOD}){{0,2}})(?<![0-9]h))
      | (?P<ordinal>\b[0-9]+(?:st|nd|rd|th)\b)
      | (?P<number>\b[0-9]{{1,2}}(?:,[0-9]{{2}})+,[0-9]{{3}}\b(?!,[0-9])
            | \b[0-9]+(?:\.[0-9]+)?\ (?:thousand|million|billion)\b)
      | (?P<word>≡)""",
    re.VERBOSE,
)
# Before these, "a" is a letter. Before any other word it is an article.
_AFTER_A_LETTER = re.compile(
    r" (?:and|is|are|or|in|for|when|if|such|so|given|the|that|which|where|does|will|to|as)\b"
)
_SHORT_WORDS = {"an", "as", "at", "be", "by", "do", "if", "in", "is", "it", "of", "on", "or", "to"}
_SAME = {"?": ".", "!": ".", "\n": ".", ";": ",", "&": "and", "≡": "identical"}


@dataclass(frozen=True)
class Maths(Token):
    tree: Node = tree.ZERO

    @property
    def node(self) -> Node:
        return self.tree


@cache
def lexicon(path: Path) -> Lexicon:
    return Lexicon.model_validate(tomllib.loads(path.read_text("utf-8")))


class Sheet(Reading):
    def __init__(self, question: str, words: Path) -> None:
        super().__init__("", lexicon(words))
        self.text, self.tokens = question, _tokens(question)

    def rest(self, *kinds: str) -> list[Token]:
        """Takes the tokens of these kinds that no phrase has used."""
        places = [
            at
            for at, token in enumerate(self.tokens)
            if token.kind in kinds and at not in self.used
        ]
        self.use(places)
        return [self.tokens[at] for at in places]


def whole(token: Token, most: int = 10**12) -> int:
    if token.value is None or token.value % 1 or abs(token.value) > most:
        raise declined()
    return int(token.value)


def nodes(token: Token) -> tuple[Node, ...]:
    """The items of a list or of a run of letters, or else the token alone."""
    return tuple(item.node for item in token.items or (token,))


@lru_cache(maxsize=8)
def _tokens(text: str) -> tuple[Token, ...]:
    refuse_pasting_slips(text)
    text = re.sub(r"\b([0-9])-(?=digit)", r"\1 ", text)
    tokens = [*map(_special, _SPECIAL.finditer(text))]
    rest = _SPECIAL.sub(lambda found: '"' * len(found[0]), text)
    pieces = [piece for piece in split(rest) if piece.text not in '"“”' and piece.text != "-"]
    letters = {c for piece in pieces if piece.kind != "word" for c in piece.text if c.isalpha()}
    end = 0
    for piece in pieces:
        if piece.start >= end:
            tokens.append(_token(piece, rest, letters))
            end = tokens[-1].end
    tokens.sort(key=lambda token: token.start)
    tokens = list(_grouped(tokens, "letters", ("letter",), fewest=2))
    return tuple(_grouped(tokens, "list", ("number", "value"), fewest=3))


def _special(found: re.Match[str]) -> Token:
    kind, text = found.lastgroup or "", found[0]
    token = Token(kind, text, *found.span(), stem=_SAME.get(text, ""))
    match kind:
        case "ordinal":
            return replace(token, value=int(text[:-2]))
        case "number":
            digits, _, scale = text.replace(",", "").partition(" ")
            return _number(token, Fraction(digits) * SCALES.get(scale, 1))
        case "span":
            periods = (
                Token("number", size, 0, 0, value=as_rational(parse(size).node), unit=unit[0])
                for size, unit in re.findall(_PERIOD, text)
            )
            return replace(token, items=tuple(periods))
    return token


def _number(token: Token, value: Fraction) -> Token:
    node = rational(value, decimal=True)
    return Maths("number", token.text, token.start, token.end, str(value), value, tree=node)


def _token(piece: Piece, text: str, letters: set[str]) -> Token:
    word = Token("word", piece.text, piece.start, piece.end, stem(piece.text.replace("'t", "t")))
    if piece.kind == "punctuation" or piece.text in _SAME or piece.text in "()=":
        return replace(word, kind="sign", stem=_SAME.get(piece.text, piece.text))
    is_letter = piece.text in "aAuI" and _AFTER_A_LETTER.match(text, piece.end)
    is_product = len(piece.text) == 2 and set(piece.text) <= letters
    if (
        piece.kind == "word"
        and not is_letter
        and not (is_product and word.stem not in _SHORT_WORDS)
    ):
        if piece.text.lower() in ORDINALS:
            return replace(word, kind="ordinal", value=ORDINALS[piece.text.lower()])
        is_count = piece.text.lower() not in ("a", "an", "zero")
        spelt = read_number(text, piece.start, fractions=False) if is_count else None
        return _number(replace(word, end=spelt.end), spelt.value) if spelt else word
    parsed = parse(piece.text.rstrip("=,. "), functions=function_names(text))
    if parsed.guesses:
        raise declined(f"I can read {piece.text} in two ways.")
    node = parsed.node
    size = node.operand if isinstance(node, tree.Negative) else node
    value = as_rational(node) if isinstance(size, tree.Number) else None
    kind = "number" if value is not None else _kind(node)
    return Maths(kind, piece.text, piece.start, piece.end, word.stem, value, tree=node)


def _kind(node: Node) -> str:
    match node:
        case tree.Symbol():
            return "letter"
        case tree.Relation(sign="="):
            return "equation"
        case tree.Relation() | tree.Chain():
            return "inequality"
        case tree.Tuple((_, _)):
            return "point"
        case (
            tree.Listing() | tree.AllOf() | tree.AnyOf() | tree.Tuple() | tree.Set() | tree.Ratio()
        ):
            return "other"
    is_named = any(isinstance(part, tree.Symbol | tree.Call) for part in tree.walk(node))
    return "maths" if is_named else "value"


def _grouped(tokens: list[Token], kind: str, of: tuple[str, ...], fewest: int) -> Iterator[Token]:
    """Runs such as "a, b and c" as one token."""
    marks = {",": ",", "and": "&", "or": "&"}
    line = "".join("x" if t.kind in of else marks.get(t.stem, " ") for t in tokens)
    at = 0
    for run in re.finditer(r"x(?:,x)*(?:,?&x)?", line):
        items = tuple(token for token in tokens[slice(*run.span())] if token.kind in of)
        if len(items) >= fewest:
            yield from tokens[at : run.start()]
            text = ", ".join(item.text for item in items)
            yield Token(kind, text, items[0].start, items[-1].end, items=items)
            at = run.end()
    yield from tokens[at:]
