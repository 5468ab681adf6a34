"""Finds the kinds of word that words.toml lists, by which questions are routed."""

import re
import tomllib
from functools import cache
from pathlib import Path

from solver.english.numbers import CARDINALS

_SHORT_QUESTION = 8  # words: a longer one names what its pronouns stand for
_BEFORE_A_COMMAND = re.compile(
    r"^\s*|[.?!:;,)\n]\s*|\b(?:and|then|hence|also|now|please|(?:can|could) you|do I|how to"
    r"|(?:me|make|show|see|want|need|with) (?:an?|the))\s+",
    re.IGNORECASE,
)


def has(kind: str, text: str) -> bool:
    return bool(_patterns()[kind].search(text.replace("’", "'")))


def commands(kind: str, text: str) -> bool:
    """Whether a word of that kind is the thing asked: "Draw it", but not "the graph of y = x"."""
    starts = (found.end() for found in _BEFORE_A_COMMAND.finditer(text))
    return any(_patterns()[kind].match(text, start) for start in starts)


def refers_back(question: str) -> bool:
    """Whether it cannot be understood without the conversation before it."""
    is_short = len(question.split()) <= _SHORT_QUESTION and not re.search("[0-9]", question)
    return has("conversation", question) or (is_short and has("pronouns", question))


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    lists = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    # "One" and "zero" are too common in questions about ideas.
    lists["numbers"] += [word for word, value in CARDINALS.items() if value > 1]
    return {kind: _any_of(phrases) for kind, phrases in lists.items()}


def _any_of(phrases: list[str]) -> re.Pattern[str]:
    options = (re.escape(each).replace(r"\*", r"\w*").replace(r"\ ", r"\s+") for each in phrases)
    return re.compile(rf"(?<!\w)(?:{'|'.join(options)})(?!\w)", re.IGNORECASE)
