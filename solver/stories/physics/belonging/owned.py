"""The values of a reading, each with the things and the clause that the story gives it."""

import tomllib
from collections.abc import Mapping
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
    is_asked: bool = False

    @property
    def whose(self) -> str:
        return " and ".join(sorted(thing.name for thing in self.owners))

    @property
    def verb(self) -> str:
        return self.clause.verb.base if self.clause.verb else ""


Values = Mapping[str, Value]


@dataclass(frozen=True)
class Conflict:
    """One that is not plain may come from a sentence that the grammar took wrongly."""

    reason: str
    is_plain: bool = True


def owned_values(reading: Reading) -> dict[str, Value]:
    """By quantity. Constants belong to no one."""
    text = reading.story.text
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
    grammar, is_asked = reading.story.grammar, key == reading.unknown.key
    clause, owners = grammar.clause(place), grammar.owners(place)
    verb = clause.verb.base if clause.verb else ""
    if is_asked and place not in grammar.described:
        if verb in ("need", "get", "have"):  # "What force do I need?" is not about the speaker.
            owners = frozenset(thing for thing in owners if thing.heads)
        if key in FAMILIES["motion"] - QUANTITIES["of_a_place"]:
            owners = frozenset(
                thing
                for thing in owners
                if not thing.is_place or (thing in clause.subjects and verb in ("have", "be"))
            )
    owners = frozenset(thing for thing in owners if "following" not in thing.modifiers)
    is_described = place in grammar.described or verb in ("be", "have")
    return Value(key, place, label, owners, clause, is_described, is_asked)


def different_things(first: Value, second: Value) -> Conflict:
    if first.is_asked:
        first, second = second, first
    verb = "asks about" if second.is_asked else "is about"
    other = "another one" if first.whose == second.whose else second.whose
    reason = f"{first.label} is about {first.whose}, but {second.label} {verb} {other}."
    things = first.owners | second.owners
    are_actors = (
        all(thing.is_actor for thing in things)
        or (
            first.clause.sentence != second.clause.sentence
            and all(t.is_subject and t.has_article for t in things)
            and not second.is_asked
        )
        or (second.owners > first.owners and second.verb == "be" and len(second.owners) == 2)
    )
    return Conflict(f"{reason} I can't use one thing's value for another.", are_actors)


def given_values(reading: Reading, values: Values) -> list[Value]:
    return [value for value in values.values() if value.key in reading.cast]


def not_the(value: Value) -> str:
    name = catalogue().variables[value.key].words
    subject = "the question asks for" if value.is_asked else f"{value.label} is"
    return f"I can't tell that {subject} the {name}, so I won't guess."
