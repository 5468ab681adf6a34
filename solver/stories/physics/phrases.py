"""Finds the phrases of a list among the words of a question."""

import tomllib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Generic, TypeVar

from solver.english.stems import stem as usual_stem

VOCABULARY = tomllib.loads(Path(__file__).with_name("vocabulary.toml").read_text("utf-8"))
_MISSPELLINGS: dict[str, str] = VOCABULARY["misspellings"]
# Without its ending, each of these would be another word of physics.
_KEPT_WHOLE = {
    "times", "speed", "spring", "string", "slits", "lens", "charged", "heated", "heating", "rated",
    "forced", "powered", "timed", "note", "noted", "backs",
}  # fmt: skip

T = TypeVar("T")


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    """The usual stem, but for misspellings and for words that must stay as they are."""
    word = _MISSPELLINGS.get(word.lower(), word.lower())
    if word in _KEPT_WHOLE or word.endswith("'s"):  # "Earth's" is listed apart from "Earth".
        return word
    singular = word.removesuffix("s")
    return (
        stem(singular) if singular in _KEPT_WHOLE or singular in _MISSPELLINGS else usual_stem(word)
    )


@dataclass(frozen=True)
class Mention(Generic[T]):
    """A phrase at `words[start:end]`, with all that it may mean."""

    start: int
    end: int
    meanings: tuple[T, ...]

    @property
    def places(self) -> range:
        return range(self.start, self.end)


class Phrasebook(Generic[T]):
    def __init__(self, entries: Iterable[tuple[str, T]]) -> None:
        self._meanings: dict[tuple[str, ...], list[T]] = {}
        self._longest: dict[str, int] = {}
        for phrase, meaning in entries:
            stems = tuple(map(stem, phrase.split()))
            self._meanings.setdefault(stems, []).append(meaning)
            self._longest[stems[0]] = max(len(stems), self._longest.get(stems[0], 0))

    def everywhere(self, stems: Sequence[str]) -> Iterator[Mention[T]]:
        """Every phrase, overlapping or not. Of those that start together, the longest is first."""
        for start, first in enumerate(stems):
            if first not in self._longest:
                continue
            for end in range(min(start + self._longest[first], len(stems)), start, -1):
                if meanings := self._meanings.get(tuple(stems[start:end])):
                    yield Mention(start, end, tuple(meanings))

    def longest(self, stems: Sequence[str]) -> list[Mention[T]]:
        """The phrases that are not inside another."""
        found: list[Mention[T]] = []
        for mention in self.everywhere(stems):
            if not found or mention.end > found[-1].end:
                found.append(mention)
        return found


@cache
def listed_as(*names: str) -> Phrasebook[str]:
    """Lists of the vocabulary. A phrase means the name of its list."""
    return Phrasebook((phrase, name) for name in names for phrase in VOCABULARY[name].split(","))
