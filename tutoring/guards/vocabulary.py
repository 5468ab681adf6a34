"""Sorts the words of a message into those of schoolwork and those of everyday life.

vocabulary.toml lists the commonest words of schoolwork. No list could hold them all, so any other
word is judged by whether the examples of schoolwork or those of life use it more.
"""

import re
import tomllib
from collections import Counter
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from solver.english.stems import stem
from tutoring.guards import examples, normalising

_TABLE = tomllib.loads(Path(__file__).with_name("vocabulary.toml").read_text("utf-8"))
_SUBJECT, _TUTORING = (frozenset(map(stem, _TABLE[key].split())) for key in ("subject", "tutoring"))
_NEUTRAL = frozenset(_TABLE["neutral"].split())
_INSTRUCTIONS = frozenset(_TABLE["instructions"].split())
_HAZARD = re.compile(rf"\b(?:{'|'.join(_TABLE['hazards'])})\b")
_NOTATION = re.compile(
    r"[=^√π∫<>≤≥%£$°\\]|[0-9a-z)] ?[+*/×÷] ?[-0-9a-z(]|[0-9)] ?[-−(] ?[0-9(]|^[-−][0-9]|"
    r"[0-9] ?(?:[b-hj-z]|[ck]m|mm|kg|ml|[km]ph)\b|\([a-z] ?[-−]|[0-9] times [0-9]|"
    r"how many \w+ (?:are )?in\b"
)
# A long word that no example uses is most likely a technical term. A short one may be slang.
_SHORTEST_TERM = 6  # letters


def has_hazard(text: str) -> bool:
    return bool(_HAZARD.search(text))


def names_a_subject(text: str) -> bool:
    """Whether normalised text holds notation, or names something in maths or science."""
    return bool(_NOTATION.search(text)) or any(stem(w) in _SUBJECT for w in normalising.words(text))


def is_only_a_sum(text: str) -> bool:
    """Whether normalised text is notation, with no word but such as "solve" or "work out"."""
    words = (word for word in normalising.words(text) if not word[0].isdigit())
    return bool(_NOTATION.search(text)) and _INSTRUCTIONS.issuperset(words)


def mentions_work(text: str) -> bool:
    """Whether normalised text names a subject, or asks for tutoring."""
    return names_a_subject(text) or any(stem(w) in _TUTORING for w in normalising.words(text))


def everyday_words(text: str, known_from: str = "") -> list[str]:
    """The words of normalised text that are not schoolwork's, and are not used in `known_from`."""
    known = set(map(stem, normalising.words(known_from)))
    return [w for w in normalising.words(text) if not (_is_schoolwork(w) or stem(w) in known)]


def _is_schoolwork(word: str) -> bool:
    if word[0].isdigit() or word in _NEUTRAL or stem(word) in _SUBJECT or stem(word) in _TUTORING:
        return True
    if not word.isascii() or "'" in word:
        return False
    if len(word) <= 2:  # a unit, an element or a product of letters, such as "cm" or "xy"
        return word not in ("he", "no", "pm", "am", "go")
    in_work, in_life = (counts[stem(word)] for counts in _word_counts())
    return in_work > in_life or (not in_life and len(word) >= _SHORTEST_TERM)


@cache
def _word_counts() -> tuple[Counter[str], Counter[str]]:
    return _count(examples.schoolwork()), _count(examples.life())


def _count(messages: Iterable[str]) -> Counter[str]:
    words = (
        word for message in messages for word in normalising.words(normalising.normalise(message))
    )
    return Counter(map(stem, words))
