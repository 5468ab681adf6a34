"""The quantities, laws, conditions and values of physics, as in docs/solver/laws.md."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Literal, TypeVar

from solver.stories.physics.phrases import Phrasebook
from solver.stories.science.law_files import (
    Entry,
    FaultyFile,
    LawEntry,
    QuantityEntry,
    read_entries,
    require_known,
)
from solver.stories.science.laws import Law, Variable
from solver.stories.science.measures import Measure
from solver.stories.science.prose import read_answer
from solver.stories.science.units import Dimension

E = TypeVar("E", bound=Entry)


class Wording(QuantityEntry):
    """A quantity, and the ways in which a question speaks of it."""

    names: tuple[str, ...] = ()
    loose_names: tuple[str, ...] = ()  # that other quantities go by too
    before: tuple[str, ...] = ()  # words that come shortly before its number
    after: tuple[str, ...] = ()
    typed_as: tuple[str, ...] = ()
    unnamed: Literal["often", "sometimes", "never"] = "never"  # known by its unit alone
    start_of: str = ""  # the quantity whose value before a change this is
    only_asked: bool = False  # a start that is meant only when the question says so
    change_of: str = ""
    follows: tuple[str, ...] = ()  # the quantities that a question usually gives before it
    beside: str = ""  # the quantity of the same body
    never_asked: tuple[str, ...] = ()  # words after its name that ask for something else
    size_only: bool = False  # a minus sign says only which kind it is


class PhysicsLaw(LawEntry):
    unaffected_by: tuple[str, ...] = ()


class Condition(Entry):
    words: tuple[str, ...] = ()
    also: tuple[str, ...] = ()  # words that it explains, but that do not establish it
    shown_by: tuple[str, ...] = ()  # quantities
    implied_by: tuple[str, ...] = ()
    only_with: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    excludes: tuple[str, ...] = ()  # quantities
    below: Mapping[str, float] = {}
    above: Mapping[str, float] = {}
    reads: Mapping[str, str] = {}
    usual: bool = False
    note: str = ""
    assumed: str = ""
    matters: bool = False
    negligible: bool = False  # a question may say that there is none

    @property
    def is_only_a_denial(self) -> bool:
        return self.model_fields_set == {"unless"}


class Values(Entry):
    """What is known of something without being given. With no `words`, it is always at hand."""

    words: tuple[str, ...] = ()
    values: Mapping[str, str]
    only_with: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    typical: bool = False  # so that to use it is a guess


class Qualifier(Entry):
    """Words such as "average", and the readings that have a use for them."""

    words: tuple[str, ...]
    of: tuple[str, ...] = ()  # the quantities whose names they may stand before
    using: tuple[str, ...] = ()  # quantities anywhere in the laws
    asked: tuple[str, ...] = ()
    laws: tuple[str, ...] = ()


@dataclass(frozen=True)
class Name:
    quantity: str
    loose: bool


class Catalogue:
    """Raises `FaultyFile` at the first mistake in the files of `folder`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._files: dict[tuple[str, str], Path] = {}
        self.wordings = dict(self._entries("quantities", Wording))
        self.conditions = dict(self._entries("conditions", Condition))
        self.values = dict(self._entries("values", Values))
        self.law_entries = dict(self._entries("laws", PhysicsLaw))
        self.qualifiers = dict(self._entries("qualifiers", Qualifier))
        quantities = {
            key: wording.quantity(self._files["quantities", key], key)
            for key, wording in self.wordings.items()
        }
        self.variables = {key: Variable(quantity) for key, quantity in quantities.items()}
        self.laws: list[Law] = [
            entry.law(self._files["laws", key], key, quantities)
            for key, entry in self.law_entries.items()
        ]
        self._check_references()
        self.measures = {
            key: {quantity: self._measure(key, text) for quantity, text in entry.values.items()}
            for key, entry in self.values.items()
        }
        self.asked_starts = {w.start_of: key for key, w in self.wordings.items() if w.start_of}
        self.starts = {
            end: start
            for end, start in self.asked_starts.items()
            if not self.wordings[start].only_asked
        }
        self.changes = {w.change_of: key for key, w in self.wordings.items() if w.change_of}
        always = (entry for entry in self.values.values() if not entry.words and not entry.typical)
        self.constants = {quantity for entry in always for quantity in entry.values}

    @cached_property
    def names(self) -> Phrasebook[Name]:
        return Phrasebook(
            (phrase, Name(key, loose))
            for key, wording in self.wordings.items()
            for loose, phrases in ((False, wording.names), (True, wording.loose_names))
            for phrase in phrases
        )

    @cached_property
    def words_before(self) -> Phrasebook[str]:
        return Phrasebook((p, key) for key, w in self.wordings.items() for p in w.before)

    @cached_property
    def words_after(self) -> Phrasebook[str]:
        return Phrasebook((p, key) for key, w in self.wordings.items() for p in w.after)

    @cached_property
    def never_asked(self) -> Phrasebook[str]:
        return Phrasebook((p, key) for key, w in self.wordings.items() for p in w.never_asked)

    @cached_property
    def condition_words(self) -> Phrasebook[str]:
        return Phrasebook((p, key) for key, c in self.conditions.items() for p in c.words)

    @cached_property
    def explained_words(self) -> Phrasebook[str]:
        return Phrasebook((p, key) for key, c in self.conditions.items() for p in c.words + c.also)

    @cached_property
    def hinting_words(self) -> Phrasebook[str]:
        return Phrasebook((p, key) for key, w in self.wordings.items() for p in w.before + w.after)

    @cached_property
    def qualifier_words(self) -> Phrasebook[str]:
        return Phrasebook((p, key) for key, q in self.qualifiers.items() for p in q.words)

    @cached_property
    def value_words(self) -> Phrasebook[str]:
        return Phrasebook((p, key) for key, v in self.values.items() for p in v.words)

    @cached_property
    def symbols(self) -> dict[str, list[Name]]:
        """A symbol is loose unless it is the usual one of a common quantity."""
        symbols: dict[str, list[Name]] = {}
        for key, wording in self.wordings.items():
            common = self.wordings[wording.start_of or key].unnamed == "often"
            for symbol in wording.typed_as:
                usual = common and symbol == wording.typed_as[0]
                symbols.setdefault(symbol, []).append(Name(key, loose=not usual))
        return symbols

    @cached_property
    def by_dimension(self) -> dict[Dimension, list[str]]:
        keys: dict[Dimension, list[str]] = {}
        for key, variable in self.variables.items():
            keys.setdefault(variable.quantity.unit.dimension, []).append(key)
        return keys

    def _entries(self, kind: str, model: type[E]) -> Iterator[tuple[str, E]]:
        for file in sorted((self._folder / kind).glob("*.toml")):
            for key, entry in read_entries(file, model).items():
                if other := self._files.get((kind, key)):
                    raise FaultyFile(file, key, f"{other.name} already has an entry of this name")
                self._files[kind, key] = file
                yield key, entry

    def _check_references(self) -> None:
        for key, w in self.wordings.items():
            related = [*filter(None, (w.start_of, w.change_of, w.beside, *w.follows))]
            self._require("quantities", key, related, [])
        for key, law in self.law_entries.items():
            self._require("laws", key, [*law.unaffected_by], [*law.holds_when])
        for key, v in self.values.items():
            self._require("values", key, [*v.values], [*v.only_with, *v.unless])
        for key, q in self.qualifiers.items():
            self._require("qualifiers", key, [*q.of, *q.using, *q.asked], [])
            require_known(self._files["qualifiers", key], key, "law", q.laws, self.law_entries)
        for key, c in self.conditions.items():
            quantities = [*c.shown_by, *c.excludes, *c.below, *c.above, *c.reads, *c.reads.values()]
            self._require("conditions", key, quantities, [*c.implied_by, *c.only_with, *c.unless])

    def _require(self, kind: str, key: str, quantities: list[str], conditions: list[str]) -> None:
        require_known(self._files[kind, key], key, "quantity", quantities, self.wordings)
        require_known(self._files[kind, key], key, "condition", conditions, self.conditions)

    def _measure(self, key: str, text: str) -> Measure:
        if (measure := read_answer(text)) is None:
            raise FaultyFile(self._files["values", key], key, f"I can't read the value “{text}”")
        return measure


@cache
def catalogue() -> Catalogue:
    return Catalogue(Path(__file__).parent)
