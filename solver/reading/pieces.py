"""Splits a question into words, punctuation and stretches of maths."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from solver.answer import Place
from solver.notation.parser import plain_characters

Kind = Literal["word", "punctuation", "maths", "latex"]

_TOKENS = re.compile(
    r"""
      \$\$(?P<display>.+?)\$\$
    | \$(?P<dollars>[^$]+)\$(?![0-9])       # "$5 and $3" is money
    | \\\((?P<round>.+?)\\\)
    | \\\[(?P<square>.+?)\\\]
    | (?P<letters>[A-Za-z]+(?:'[a-z]+)?)
    | (?P<maths>(?:[0-9]+|(?<![A-Za-z.]))\.[0-9]+                       # a recurring decimal
            (?: (?:\ ?(?:\.(?:\ ?\.)+|…))? \ *(?i:recurring|repeating)\b | \ ?(?:\.(?:\ ?\.)+|…) )
        | [0-9]+\.(?=\([0-9]+\)|\\(?:dot|overline|bar))
        | [0-9]+(?:[.,][0-9]+)* (?:\.\.\. | … | \ (?:\.\.\.|…)(?=[\s?]*$))?
        | (?<![A-Za-z.])\.[0-9]+
        | \\[A-Za-z]+ | \\.
        | [+-]\ ?(?:\.\.\.|…))
    | (?P<punctuation>[,.:;?"“”…\n] | (?<=[A-Za-z]{2})!+ | (?<=[a-z]{3}\ )&
        | (?<=[A-Za-z]{2})-(?=[A-Za-z]{2}))
    | (?P<sign>\S)
    """,
    re.VERBOSE | re.DOTALL,
)
_EXERCISE_NUMBER = re.compile(
    r"\s*(?:(?:[Qq]\s?)?[0-9]{1,3}[.)]|[Qq][0-9]{1,3}:?|\(?[a-h]\)|\([0-9]{1,2}\)(?= +[0-9]))\s+"
)
_JOINING_WORDS = re.compile(r"\b(?:or|and)\b")
_LETTER_AFTER_NUMBER = re.compile(r"[0-9] +[A-Za-z]")
_MATHS_WORD = (
    "sqrt|cbrt|abs|pi|theta|alpha|beta|ln|log|exp|(?:arc|a)?(?:sin|cosec|cos|tan|sec|csc|cot)h?"
)
_MATHS_WORDS = re.compile(f"(?:[xyte]?(?:{_MATHS_WORD})[xyθ]?)+|Sin|Cos|Tan|Log|Ln|SIN|COS|TAN")
_LETTER_RUN = re.compile(
    r"(?!(?i:or|if|is|of|to|in|on|so|do|by|me|my|it|as|be|no|hi|ok|pls|plz|thx|why|try)$|p[HOK])"
    r"(?:[A-Za-z]{2}|[^aeiouAEOU]{3})"
)
_ONE_LETTER_WORDS = {"a", "A", "i", "I", "u"}
_SHORT_WORDS = {
    "am", "an", "as", "at", "be", "by", "do", "eq", "ex", "go", "hi", "hw", "if", "in", "is", "it",
    "my", "no", "or", "ty", "act", "add", "all", "amp", "any", "art", "cry", "dry", "fly",
}  # fmt: skip
_LONGEST_PRODUCT = 3  # letters, as in nRT
_OPERATORS = set("+-*/^=<>×÷·±²³")


@dataclass(frozen=True)
class Piece:
    kind: Kind
    text: str
    start: int
    end: int

    @property
    def place(self) -> Place:
        return Place(start=self.start, end=self.end)


def split(question: str) -> list[Piece]:
    return list(_split(question))


@lru_cache(maxsize=8)  # each topic reads the same question in turn
def _split(question: str) -> list[Piece]:
    text = plain_characters(question)
    label = _EXERCISE_NUMBER.match(text)
    if label and text[label.end() : label.end() + 1] in _OPERATORS - {"-"}:
        label = None  # "(a) + 2"
    matches = list(_TOKENS.finditer(text, label.end() if label else 0))
    pieces: list[Piece] = []
    for index, match in enumerate(matches):
        kind = _kind(matches, index)
        start, end = match.span(match.lastgroup or 0)
        if match[0] == "," and pieces and pieces[-1].kind == "maths" and _is_open(pieces[-1].text):
            kind = "maths"
        if kind == "maths" and pieces and pieces[-1].kind == "maths":
            start = pieces.pop().start
        pieces.append(Piece(kind, text[start:end], start, end))
    return pieces


def _is_open(maths: str) -> bool:
    return sum(map(maths.count, "([{")) > sum(map(maths.count, ")]}"))


def has_words(text: str) -> bool:
    """Whether there is more here than maths: "yes", or the unit in "5 m/s"."""
    text = _JOINING_WORDS.sub(",", text)
    return bool(_LETTER_AFTER_NUMBER.search(text)) or any(p.kind == "word" for p in split(text))


def _kind(matches: list[re.Match[str]], index: int) -> Kind:
    match matches[index].lastgroup:
        case "letters":
            return "maths" if _letters_are_maths(matches, index) else "word"
        case "maths" | "sign":
            return "maths"
        case "punctuation":
            return "punctuation"
    return "latex"


def _letters_are_maths(matches: list[re.Match[str]], index: int) -> bool:
    match = matches[index]
    letters = match[0]
    if len(letters) > _LONGEST_PRODUCT:
        return bool(_MATHS_WORDS.fullmatch(letters))
    before = matches[index - 1] if index else None
    after = matches[index + 1] if index + 1 < len(matches) else None
    beside = [other for other in (before, after) if other and other.lastgroup in ("maths", "sign")]
    touching = any(match.start() == other.end() or match.end() == other.start() for other in beside)
    if _MATHS_WORDS.fullmatch(letters):
        return True
    if letters == "of":
        return before in beside and after is not None and _starts_maths(after)
    if letters in _ONE_LETTER_WORDS:
        ends_clause = after is None or after.lastgroup == "punctuation"
        is_operand = any(other[0] in _OPERATORS for other in beside)
        return touching or ends_clause or is_operand or _is_a_factor(matches, index)
    if _is_product_of_letters(letters, before, after):
        return True
    follows_number = before is not None and before.lastgroup == "maths"  # the cm of 3 cm + 4 cm
    if not follows_number and letters not in _SHORT_WORDS and letters == "".join(sorted(letters)):
        touching |= any(other[0] in _OPERATORS for other in beside)  # 2x + xy
    if len(letters) == 3 and letters.islower() and touching:  # 2xyz, but not 2and
        return not set(letters[1:]) & set("aeiou") and letters == "".join(sorted(letters))
    return len(letters) == 1 or (len(letters) == 2 and touching and letters.islower())


def _is_a_factor(matches: list[re.Match[str]], index: int) -> bool:
    """The a of `tan a` and of `a sin x`, but not that of "a sin function" or "a y value"."""
    if index and _MATHS_WORDS.fullmatch(matches[index - 1][0]):
        return True
    letter, following = matches[index][0], matches[index + 1 : index + 4]
    if not following or letter == "i" or (letter == "A" and not index):
        return False
    is_prose = [m.lastgroup == "letters" and not _starts_maths(m) for m in following]
    is_hyphenated = [m[0] for m in following[1:2]] == ["-"] and is_prose[-1]
    starts_a_factor = following[0].lastgroup == "letters" or following[0][0] in "(√"
    return starts_a_factor and not any(is_prose[:2]) and not is_hyphenated


def _is_product_of_letters(
    letters: str, before: re.Match[str] | None, after: re.Match[str] | None
) -> bool:
    """The mx of y = mx + b and the nRT of PV = nRT, but not the unit in 2 km + 300 m."""
    if not _LETTER_RUN.fullmatch(letters) or (before and before.lastgroup == "maths"):
        return False
    return bool((before and before[0] in "=+-*/") or (after and after[0] in "=+*/^²³"))


def _starts_maths(match: re.Match[str]) -> bool:
    is_word = len(match[0]) > 1 and not _MATHS_WORDS.fullmatch(match[0])
    return match.lastgroup in ("maths", "sign") or not is_word
