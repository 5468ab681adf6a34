"""The values of a reading, each with the things and the clause that the story gives it."""

import tomllib
from collections.abc import Container, Mapping
from dataclasses import dataclass
from pathlib import Path

from solver.stories.grammar.story import Clause
from solver.stories.grammar.things import Thing
from solver.stories.physics.candidates import Reading
from solver.stories.physics.catalogue import catalogue

_TABLES = tomllib.loads((Path(__file__).parents[1] / "owners.toml").read_text("utf-8"))
FAMILIES, QUANTITIES, NOUNS, AFTER_THE_WORD, WITH_THE_VERB = (
    {name: frozenset(words.split()) for name, words in _TABLES[table].items()}
    for table in ("families", "quantities", "nouns", "after_the_word", "with_the_verb")
)


@dataclass(frozen=True)
class Value:
    """A quantity that the question gives, implies or asks for. `label` is how to speak of it."""

    key: str
    place: int
    label: str
    owners: frozenset[Thing]
    clause: Clause
    is_described: bool  # it says what its owner is like, as in "a 20 m cliff", not what it does
    is_asked: bool
    is_beside_its_owner: bool  # in one phrase with it, as in "the mass of the spring"
    before: str  # the words on each side of it
    after: str

    def is_of(self, nouns: Container[str]) -> bool:
        return any(thing.noun in nouns for thing in self.owners)

    def is_only_of(self, nouns: Container[str]) -> bool:
        return all(thing.noun in nouns for thing in self.owners)

    @property
    def is_of_a_place(self) -> bool:
        return any(thing.is_place for thing in self.owners)

    @property
    def whose(self) -> str:
        return " and ".join(sorted(thing.name for thing in self.owners))

    @property
    def verb(self) -> str:
        return self.clause.base


Values = Mapping[str, Value]


@dataclass(frozen=True)
class Conflict:
    """One that is not plain may come from a sentence that the grammar took wrongly."""

    reason: str
    is_plain: bool = True


def owned_values(reading: Reading) -> dict[str, Value]:
    """By quantity. Constants belong to no one."""
    text = reading.text
    said = {key: (given.place, f"${given.measure.latex}$") for key, given in reading.cast.items()}
    for implied in reading.implied:
        if implied.places:
            last = max(implied.places)
            said[implied.known.variable.key] = (
                last,
                f"“{text.quote(min(implied.places), last + 1)}”",
            )
    said[reading.unknown.key] = reading.story.goal.start, "the question"
    constants = catalogue().constants - {reading.unknown.key}
    return {key: _value(reading, key, *said[key]) for key in said if key not in constants}


def _value(reading: Reading, key: str, place: int, label: str) -> Value:
    grammar, is_asked = reading.grammar, key == reading.unknown.key
    clause, owners = grammar.clause(place), grammar.owners(place)
    is_beside, is_a_state = place in grammar.described, clause.base in ("be", "have")
    if is_asked and not is_beside:
        if clause.base in ("need", "get", "have"):  # "What force do I need?" is not about me.
            owners = frozenset(thing for thing in owners if thing.heads)
        if key in FAMILIES["motion"] - QUANTITIES["of_a_place"]:
            described = clause.subjects if is_a_state else []
            owners = frozenset(t for t in owners if not t.is_place or t in described)
    owners = frozenset(thing for thing in owners if "following" not in thing.modifiers)
    sides = reading.text.word(place - 1), reading.text.word(place + 1)
    return Value(
        key, place, label, owners, clause, is_beside or is_a_state, is_asked, is_beside, *sides
    )


def different_things(first: Value, second: Value) -> Conflict:
    if first.is_asked:
        first, second = second, first
    verb = "asks about" if second.is_asked else "is about"
    other = "another one" if first.whose == second.whose else second.whose
    reason = f"{first.label} is about {first.whose}, but {second.label} {verb} {other}."
    things = first.owners | second.owners
    is_apart = first.clause.sentence != second.clause.sentence and not second.is_asked
    are_actors = (
        all(thing.is_actor for thing in things)
        or (is_apart and all(thing.is_subject and thing.has_article for thing in things))
        or (second.owners > first.owners and second.verb == "be" and len(second.owners) == 2)
    )
    return Conflict(f"{reason} I can't use one thing's value for another.", are_actors)


def given_values(reading: Reading, values: Values) -> list[Value]:
    return [value for value in values.values() if value.key in reading.cast]


def not_the(value: Value) -> str:
    name = catalogue().variables[value.key].words
    subject = "the question asks for" if value.is_asked else f"{value.label} is"
    return f"I can't tell that {subject} the {name}, so I won't guess."
