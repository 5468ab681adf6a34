"""The classes of words in lexicon.toml, and the forms of its verbs."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

_LEXICON = tomllib.loads(Path(__file__).with_name("lexicon.toml").read_text("utf-8"))
_NUMBER = r"[£$€]?[0-9]+(?:[.,][0-9]+)*%?"


@dataclass(frozen=True)
class WordClass:
    name: str
    is_plain: bool


@dataclass(frozen=True)
class Verb:
    base: str
    kind: str
    is_plain: bool


def _forms(base: str) -> Iterator[str]:
    yield from (base, base + "s", *_LEXICON["irregular"].get(base, "").split())
    if base.endswith(("s", "sh", "ch", "o", "x")):
        yield base + "es"
    roots = [base.removesuffix("e"), base + base[-1]]
    yield from (root + ending for root in roots for ending in ("ed", "ing") if len(root) > 1)
    if base.endswith("y"):
        yield from (base[:-1] + "ies", base[:-1] + "ied")


_CLASSES = {
    tuple(phrase.split("_")): WordClass(name, group == "plain")
    for group in ("telling", "plain")
    for name, phrases in reversed(_LEXICON[group].items())
    for phrase in phrases.split()
}
_LONGEST = max(map(len, _CLASSES))
VERBS = {
    form: Verb(base, kind, group == "plain")
    for group, kinds in _LEXICON["verbs"].items()
    for kind, bases in kinds.items()
    for base in bases.split()
    for form in _forms(base)
}
PEOPLE, MALE, FEMALE, ANIMALS, PLACES, PORTIONS, GENERAL = (
    frozenset(_LEXICON["nouns"][name].split())
    for name in ("people", "male", "female", "animals", "places", "portions", "general")
)


def class_at(words: Sequence[str], start: int) -> tuple[WordClass, int] | None:
    """The class of the longest listed phrase that starts here, and where it ends."""
    for end in range(min(start + _LONGEST, len(words)), start, -1):
        if found := _CLASSES.get(tuple(words[start:end])):
            return found, end
    return None


def is_number(word: str) -> bool:
    return bool(re.match(r"[-+]?[£$€]?\.?[0-9]", word))


def singular(noun: str) -> str:
    if noun in PLACES or noun.endswith(("ss", "us", "gas", "lens", "mains")):
        return noun
    if noun.endswith("ies"):
        return noun[:-3] + "y"
    return re.sub(r"(?:(?<=x)|(?<=ch)|(?<=sh)|(?<=ss))es$|s$", "", noun)


def split(text: str, units: Sequence[str] = ()) -> list[str]:
    """The words and marks of a text. A number and any of these units after it are one word."""
    unit = "|".join(map(re.escape, sorted(units, key=len, reverse=True))) or "(?!)"
    return re.findall(rf"{_NUMBER}(?: ?(?:{unit})(?!\w))?|\w+(?:'\w+)?|\S", text)
