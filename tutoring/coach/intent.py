"""Tells a new problem from a follow-up, or from an attempt at the problem in hand."""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum, auto
from pathlib import Path

from solver.english.numbers import CARDINALS, ORDINALS

_TABLE = tomllib.loads(Path(__file__).with_name("intents.toml").read_text("utf-8"))
_WORDS = _TABLE["words"]
_MAX_PHRASE_WORDS = 16  # words, which also bounds the time that the patterns can take
LAST_STEP = -1


class Kind(StrEnum):
    PROBLEM = auto()
    LINES = auto()  # maths with no instruction: working, unless it is about another problem
    THANKS = auto()
    GREETING = auto()
    PRACTICE = auto()
    EXAMPLE = auto()
    SOLUTION = auto()
    STEP = auto()
    HINT = auto()
    WHY = auto()
    ABOUT = auto()  # a question, in the student's own words, about the problem in hand
    TEACHER = auto()
    CHANGE = auto()
    CHECK = auto()
    GUESS = auto()
    WORKED = auto()  # working that comes with its own problem


@dataclass(frozen=True)
class Intent:
    kind: Kind
    text: str = ""  # the problem, the working or the change
    step: int | None = None  # counting from 1
    part: str | None = None
    goes_on: bool = False  # to later parts, which are not in `text`
    problem: str = ""


def _either(patterns: Iterable[str]) -> str:
    return f"(?:{'|'.join(patterns)})"


_FILLER = _either(_TABLE["filler"])
_STEP = (
    rf"(?:(?:step|line) ?(?:[0-9]{{1,3}}|{_either(CARDINALS)})"
    rf"|(?:last|[0-9](?:st|nd|rd|th)|{_either(ORDINALS)}) (?:step|line))"
)
_WHOLE = {
    Kind(kind): re.compile(
        rf"(?:{_FILLER} )*{_either(patterns).replace('{step}', _STEP)}(?: {_FILLER})*"
    )
    for kind, patterns in _TABLE["whole"].items()
}
_OPENING = {
    Kind(kind): re.compile(_either(patterns), re.IGNORECASE)
    for kind, patterns in _TABLE["opening"].items()
}
_ABOUT = re.compile(_either(_TABLE["about"]))
_CLOSING_QUERY = re.compile(
    r"(?<![\s,.])[\s,.]*(?:is (?:this|that|it) )?(?:right|correct|ok)\s*\?+\s*$", re.IGNORECASE
)
_PART = re.compile(
    r"(?:\b(?:for|on|with|in) )?\bpart \(?([a-h])\b\)?[:,]?"
    r"|^\(?([a-h])\)|^for ([a-h])\b[:,]?(?= i )",
    re.IGNORECASE,
)
_LATER_PART = re.compile(r"\s\(?[b-h]\)\s")
_REPORTED = re.compile(r"\n|(?<=[.?]) +(?:i (?:got|get)|my answer is)\b:?", re.IGNORECASE)
_SAID_EQUAL = re.compile(r"(?<=\b[a-z]) (?:is|equals) (?=-?[0-9])")
_ANOTHER_ROOT = re.compile(r"(?<=[0-9]) and (?=-?[0-9./]+$)")
_ONE_MORE = re.compile(
    r"^(?:(?:and|or|also|the other(?: one| root| solution)? is)[ ,]+)+(?=(?:[a-z] ?= ?)?-?[0-9])",
    re.IGNORECASE,
)
_PLEA = re.compile(
    rf"\b{_either(_WORDS['pleading_verbs'])}\b.*"
    rf"\b{_either(_WORDS['pleading_nouns'])}\b(?! (?:to|of))"
)


def intent_of(message: str) -> Intent:
    """Class a message by its words alone. The chat calls this once for each message."""
    text, part = message.strip().replace("’", "'"), None
    if (named := _PART.search(text)) and not (_LATER_PART.search(text) and _asks(text)):
        part = next(filter(None, named.groups())).lower()
        text = f"{text[: named.start()]} {text[named.end() :]}".strip()
    words = _words(text)
    phrase = " ".join(words)
    if not words:
        return Intent(Kind.HINT, part=part)
    for kind, pattern in _WHOLE.items():
        if len(words) <= _MAX_PHRASE_WORDS and pattern.fullmatch(phrase):
            return Intent(kind, step=_step_named(phrase) if kind is Kind.WHY else None, part=part)
    for kind, pattern in _OPENING.items():
        if opening := pattern.match(text):
            rest = text[opening.end() :].strip()
            if kind is Kind.PROBLEM:  # which may come with working, as in "check my work: …"
                inner = intent_of(rest) if _OPENING[Kind.CHECK].match(rest) else None
                return (inner and with_problem(inner.text)) or Intent(kind, rest)
            if kind is Kind.GUESS and _asks(rest):
                break  # "I got a question: how far…"
            return _attempt(kind, rest.rstrip("?! "), part)
    if closing := _CLOSING_QUERY.search(text):
        return _attempt(Kind.CHECK, text[: closing.start()], part)
    if _PLEA.search(phrase) and not re.search("[0-9=]", phrase):
        return Intent(Kind.SOLUTION, part=part)
    if len(words) <= 2 * _MAX_PHRASE_WORDS and _ABOUT.search(phrase):
        return Intent(Kind.ABOUT, message, part=part)
    if _asks(text):
        return Intent(Kind.PROBLEM, message)
    return _attempt(Kind.LINES, text.rstrip("?"), part)


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s.,!?;:]+", text.lower().replace("'", ""))


def _asks(text: str) -> bool:
    return not set(_words(text)).isdisjoint(_WORDS["asking"])


def _attempt(kind: Kind, text: str, part: str | None) -> Intent:
    own = with_problem(text) if kind is Kind.CHECK else None
    if own and _asks(own.problem) and re.search("[0-9]", own.problem):
        return own
    first, *later = _LATER_PART.split(text, 1) if part else [text]
    working = _ANOTHER_ROOT.sub(", ", _ONE_MORE.sub("", _SAID_EQUAL.sub(" = ", first)))
    return Intent(kind, text if kind is Kind.CHANGE else working, part=part, goes_on=bool(later))


def with_problem(text: str) -> Intent | None:
    """Takes the first line, or what comes before "I got", for the problem."""
    problem, *working = (each.strip() for each in _REPORTED.split(text.strip(), 1))
    return Intent(Kind.WORKED, working[0], problem=problem) if any(working) else None


def _step_named(phrase: str) -> int | None:
    if not (named := re.search(rf"{_STEP}\b", phrase)):
        return None
    if digits := re.search("[0-9]+", named[0]):
        return int(digits[0])
    word = re.sub("step|line| ", "", named[0])
    return (ORDINALS | CARDINALS).get(word, LAST_STEP)
