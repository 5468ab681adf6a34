"""The phrases that a topic knows, each with the name of its meaning."""

import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

from solver.reading.pieces import Piece

_LINKS = ("of", "the", "a", "an", "its", "this")
_CHATTER = Path(__file__).with_name("vocabulary.toml")
# A topic lists these before its own file.
LINKING = Path(__file__).with_name("linking.toml")
CURVES = Path(__file__).with_name("curves.toml")
ASKS_NOTHING = ("chatter", "linking")


@dataclass(frozen=True)
class Instruction:
    words: Piece
    meaning: str | None  # its key in a vocabulary file, such as "method.FORMULA"; None if unknown


class Vocabulary:
    """The shared chatter and a topic's own files. A later file's meaning wins."""

    def __init__(self, *files: Path) -> None:
        self._phrases = {
            tuple(phrase.split()): meaning
            for file in (_CHATTER, *files)
            for meaning, phrase in _entries(tomllib.loads(file.read_text("utf-8")))
        }
        self._longest = {phrase[0]: len(phrase) for phrase in sorted(self._phrases, key=len)}

    def instructions(self, words: Sequence[Piece]) -> Iterator[Instruction]:
        """Split a run of words into phrases, longest first."""
        lowered = tuple(word.text.lower() for word in words)
        start = 0
        while start < len(words):
            longest = self._longest.get(lowered[start], 0)
            ends = range(min(len(words), start + longest), start, -1)
            end = next((end for end in ends if lowered[start:end] in self._phrases), start + 1)
            text = " ".join(word.text for word in words[start:end])
            phrase = Piece("word", text, words[start].start, words[end - 1].end)
            yield Instruction(phrase, self._phrases.get(lowered[start:end]))
            start = end


def _entries(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _entries(value, f"{prefix}{key}.")
        else:
            yield from ((prefix + key, phrase) for phrase in value)


def owners(instructions: Sequence[Instruction]) -> Iterator[tuple[Instruction, Instruction]]:
    """Each pair of phrases that is said as "the first of the second"."""
    owner, link = None, ""
    for before, said in pairwise(instructions):
        text = before.words.text.lower()
        if text not in _LINKS:
            owner, link = before, ""
        link += f" {text.split()[-1]}"
        if said.words.start - before.words.end > 1:  # maths or punctuation comes between
            owner = None
        if owner and "of" in link.split() and said.words.text.lower() not in _LINKS:
            yield owner, said
