"""A story as a row of marks: numbers, words with a meaning, grammar, and everything else."""

import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from solver.english.stems import stem
from solver.errors import Unsolved
from solver.stories.grammar.lexicon import VERBS, class_at
from solver.stories.science.measures import Measure, Rounding
from solver.stories.science.prose import plain, tokenise, without_rounding
from solver.stories.science.unit_grammar import read_unit, unit
from solver.verbatim.telling import NAMES

_MEANINGS = tomllib.loads(Path(__file__).with_name("meanings.toml").read_text("utf-8"))
_MOST_WORDS = 160
_GRAMMAR = {"determiner", "possessive", "pronoun", "preposition"}
_SMALL_WORDS = {"is", "are", "was", "were", "has", "have", "had", "do", "does", "did", "which"}
_SMALL_WORDS |= {"that", "there", "be"}
_MARKS = {".": "stop", "?": "stop", ";": "stop", ",": "and", "and": "and", "=": "grammar"}
_MARKS |= dict.fromkeys("()", "grammar")


@dataclass(frozen=True)
class Mark:
    """`kind` is a meaning, "number", "unit", "stop", "and", "grammar", "noun" or "other"."""

    kind: str
    text: str
    places: range
    measure: Measure | None = None

    def has(self, like: str) -> bool:
        """Whether it is a number with the dimensions of this unit."""
        return self.measure is not None and self.measure.unit.dimension == unit(like).dimension


@dataclass(frozen=True)
class Marked:
    words: tuple[str, ...]
    marks: tuple[Mark, ...]
    rounding: Rounding

    def says(self, *kinds: str) -> bool:
        return any(mark.kind in kinds for mark in self.marks)

    def halves(self, *asking: str) -> tuple[list[Mark], list[Mark]]:
        """The sentences that tell, and those that ask. `asking` are the kinds that "how" opens."""
        telling: list[Mark] = []
        asked: list[Mark] = []
        for sentence in runs(self.marks, "stop"):
            asks = any(
                m.kind == "ask" or (m.kind in asking and m.text.startswith("how")) for m in sentence
            )
            (asked if asks else telling).extend([*sentence, Mark("stop", ".", range(0))])
        if not (telling and asked):
            raise not_plain()
        return telling, asked


def kinds_of(marks: Sequence[Mark]) -> set[str]:
    return {mark.kind for mark in marks}


def not_plain() -> Unsolved:
    """Another reader may know the story, or have a better reason."""
    return Unsolved("I can't solve this one.")


def require(condition: object) -> None:
    if not condition:
        raise not_plain()


def runs(marks: Sequence[Mark], *dividers: str) -> list[list[Mark]]:
    found: list[list[Mark]] = [[]]
    for mark in marks:
        if mark.kind in dividers:
            found.append([])
        else:
            found[-1].append(mark)
    return [run for run in found if run]


def marked(question: str, subject: str, *needed: str) -> Marked:
    """Declines a story that says none of the `needed` meanings."""
    text, rounding = without_rounding(plain(question))
    tokens = [token for token in tokenise(text) if token.text != "-"]
    require(len(tokens) <= _MOST_WORDS and sum(bool(token.measure) for token in tokens) > 1)
    words = [token.text.lower() for token in tokens]
    stems, phrases = [*map(stem, words)], _phrases(subject)
    require(not _openings(subject, needed).isdisjoint(stems))

    def marks() -> Iterator[Mark]:
        start = 0
        while start < len(words):
            ends = range(min(start + _longest(subject).get(stems[start], 0), len(words)), start, -1)
            end = next((end for end in ends if tuple(stems[start:end]) in phrases), start + 1)
            measure = tokens[start].measure
            kind = phrases.get(tuple(stems[start:end])) or _class_of(words[start], words[start - 1])
            said = " ".join(words[start:end])
            is_a_letter = tokens[start].text == "A" and start and words[start - 1] not in ".?"
            if is_a_letter or (kind == "other" and tokens[start].text in NAMES):
                kind = "noun"  # the name of a body, or a Lily who is no adverb
            found = read_unit(text, tokens[start].start) if words[start - 1] == "in" else None
            if found and not measure and text[found[1] : found[1] + 1] in ".?,":
                kind, said, end = "unit", str(found[0]), sum(t.start < found[1] for t in tokens)
            yield Mark("number" if measure else kind, said, range(start, end), measure)
            start = end

    story = Marked(tuple(token.text for token in tokens), tuple(marks()), rounding)
    require(story.says(*needed))
    return story


def _class_of(word: str, before: str) -> str:
    listed = class_at([word], 0)
    if word in _MARKS:
        return _MARKS[word]
    if word in _SMALL_WORDS or (listed and listed[0].name in _GRAMMAR):
        return "grammar"
    if before in ("a", "an", "the", "another") and word.isalpha() and not listed:
        return "noun"
    if word in VERBS:
        return "grammar" if VERBS[word].base in ("provide", "produce", "exert", "act") else "other"
    is_a_noun = word[0].isalpha() and (not listed or listed[0].name == "adjective")
    return "noun" if is_a_noun and not word.endswith("ly") else "other"


@cache
def _openings(subject: str, kinds: tuple[str, ...]) -> set[str]:
    return {phrase[0] for phrase, kind in _phrases(subject).items() if kind in kinds}


@cache
def _longest(subject: str) -> dict[str, int]:
    """The length of the longest phrase that each stem opens."""
    return {phrase[0]: len(phrase) for phrase in sorted(_phrases(subject), key=len)}


@cache
def _phrases(subject: str) -> dict[tuple[str, ...], str]:
    return {
        tuple(map(stem, phrase.split())): kind
        for kind, phrases in (_MEANINGS["shared"] | _MEANINGS[subject]).items()
        for phrase in phrases.split(",")
    }
