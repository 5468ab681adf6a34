"""Whether the values of a reading belong to one body, or to bodies that its laws can join."""

from collections.abc import Iterator
from itertools import combinations

from solver.stories.grammar.things import Thing
from solver.stories.physics.belonging.owned import (
    FAMILIES,
    NOUNS,
    QUANTITIES,
    Conflict,
    Value,
    different_things,
    owned_values,
)
from solver.stories.physics.candidates import Reading
from solver.stories.physics.catalogue import catalogue


class Ownership:
    def __init__(self, reading: Reading) -> None:
        self._reading, self._grammar = reading, reading.story.grammar
        self.values = owned_values(reading)

    def conflicts(self) -> Iterator[Conflict]:
        yield from self._mixed_in_a_law()
        yield from self._mixed_partners()
        yield from self._strangers()

    def _mixed_in_a_law(self) -> Iterator[Conflict]:
        """What one law finds is the same body's in the next."""
        held = {key: [value] for key, value in self.values.items()}
        for link in self._reading.route.links:
            keys = [variable.key for variable in link.law.variables.values()]
            if any(catalogue().wordings[key].beside in keys for key in keys):
                continue  # A law of two partners.
            for name, family in FAMILIES.items():
                members = [
                    value
                    for key in keys
                    if key in family
                    for value in held.get(key, ())
                    if self._binds(value, name)
                ]
                for first, second in combinations(members, 2):
                    if not self._are_of_one_thing(first, second):
                        yield different_things(first, second)
                if link.finds.key in family:
                    held[link.finds.key] = [*held.get(link.finds.key, ()), *members]

    def _binds(self, value: Value, family: str) -> bool:
        """Whether its owner must be the one that the rest of its family has."""
        if not value.owners or value.key not in FAMILIES[family]:
            return False
        if value.key == "time" and all(thing.noun in NOUNS["events"] for thing in value.owners):
            return False
        if family in ("power", "capacitor", "flow_of_charge") and all(
            thing.noun in NOUNS["supplies"] for thing in value.owners
        ):
            return False
        is_a_setting = all(thing.is_place or not thing.is_subject for thing in value.owners)
        return not (
            family == "motion"
            and value.key in QUANTITIES["of_a_place"]
            and value.is_described
            and is_a_setting
        )

    def _are_of_one_thing(self, first: Value, second: Value) -> bool:
        if first.is_asked or second.is_asked:
            asked, given = (first, second) if first.is_asked else (second, first)
            if asked.owners > given.owners:
                return False  # "Their momentum" needs the mass of each.
        if first.owners & second.owners or self._is_displaced(first, second):
            return True
        return any(self._reaches(a, b) for a, b in ((first, second), (second, first)))

    def _is_displaced(self, first: Value, second: Value) -> bool:
        """The water that a body displaces has the body's volume."""
        return any(
            v.key == "volume" and v.clause.verb is not None and v.clause.verb.base == "displace"
            for v in (first, second)
        )

    def _reaches(self, value: Value, other: Value) -> bool:
        """Whether a value of one thing holds for another: it acts on it, carries it or makes it."""
        for clause in self._grammar.clauses:
            acts = value.owners & {*clause.agents} and other.owners & {*clause.themes}
            if acts and (
                value.key in QUANTITIES["from_an_agent"]
                or value.key in FAMILIES["wave"]
                or value.key == "power"
            ):
                return True
            carriers = {
                thing
                for word, thing in clause.objects
                if word == "in" and thing.noun in NOUNS["vehicles"]
            }
            rides = clause.kind in ("", "has", "rests") and other.owners & {*clause.subjects}
            if rides and value.owners & carriers and value.key in ("speed", "acceleration"):
                return True
        return value.key.endswith("force") and any(
            part in value.owners and whole in other.owners for whole, part in self._grammar.parts
        )

    def _mixed_partners(self) -> Iterator[Conflict]:
        """In a collision, each velocity goes with its own mass."""
        for key, value in self.values.items():
            body = self.values.get(catalogue().wordings[key].beside)
            if (
                body
                and body.key.endswith("mass")
                and value.owners
                and body.owners
                and not value.owners & body.owners
            ):
                yield different_things(body, value)
        shared, masses = (
            self.values.get("shared_velocity"),
            [self.values.get(f"{n}_mass") for n in ("first", "second")],
        )
        if (
            shared
            and shared.owners
            and all(m and m.owners and not m.owners & shared.owners for m in masses)
            and masses[0]
        ):
            yield different_things(masses[0], shared)

    def _strangers(self) -> Iterator[Conflict]:
        owned = [value for value in self.values.values() if self._things_of(value)]
        for first, second in combinations(owned, 2):
            pairs = ((a, b) for a in self._things_of(first) for b in self._things_of(second))
            if not any(self._grammar.related(a, b) or self._are_partners(a, b) for a, b in pairs):
                yield different_things(first, second)

    def _are_partners(self, first: Thing, second: Thing) -> bool:
        """A law of two like things, such as a seesaw's, joins them."""
        keys = self._reading.quantities
        pairs = {"second_arm", "second_area", "second_resistance", "second_capacitance"}
        is_supplied = keys & {"second_resistance", "second_capacitance"} and NOUNS["supplies"] & {
            first.noun,
            second.noun,
        }
        sentences = [
            {c.sentence for c in self._grammar.clauses if t in c.parties} for t in (first, second)
        ]
        collide = "second_velocity" in keys and min(sentences[0], default=0) == min(
            sentences[1], default=0
        )
        is_one_circuit = (
            keys & {"inductance", "peak_current"} and "circuit" in self._reading.story.text.words
        )
        return bool(
            is_one_circuit or (first.noun == second.noun and keys & pairs) or is_supplied or collide
        )

    def _things_of(self, value: Value) -> list[Thing]:
        """Without those that need no introduction, such as the air, or a lone battery."""
        return [
            thing
            for thing in value.owners
            if thing.noun not in NOUNS["surroundings"]
            and not (value.key == "time" and thing.noun in NOUNS["events"])
            and not (self._stands_alone(thing) and self._goes_with_anything(thing, value))
        ]

    def _stands_alone(self, thing: Thing) -> bool:
        things = self._grammar.things
        return not any(
            other is not thing and self._grammar.related(thing, other) for other in things
        )

    def _goes_with_anything(self, thing: Thing, value: Value) -> bool:
        is_only_listed = not any(
            clause.verb for clause in self._grammar.clauses if thing in clause.parties
        )
        is_listed = is_only_listed and not value.is_asked
        return (thing.is_place and (value.is_asked or is_listed)) or (
            thing.noun in NOUNS["supplies"] and is_listed
        )
