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
        self._reading, self._grammar = reading, reading.grammar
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
                members = [v for key in keys if key in family for v in held.get(key, ())]
                members = [value for value in members if self._binds(value, name)]
                for first, second in combinations(members, 2):
                    if not self._are_of_one_thing(first, second):
                        yield different_things(first, second)
                if link.finds.key in family:
                    held[link.finds.key] = [*held.get(link.finds.key, ()), *members]

    def _binds(self, value: Value, family: str) -> bool:
        """Whether its owner must be the one that the rest of its family has."""
        if not value.owners or value.key not in FAMILIES[family]:
            return False
        if value.key == "time" and value.is_only_of(NOUNS["events"]):
            return False
        if family in ("power", "capacitor", "flow_of_charge"):
            return not value.is_only_of(NOUNS["supplies"])
        is_a_setting = all(thing.is_place or not thing.is_subject for thing in value.owners)
        is_its_size = value.key in QUANTITIES["of_a_place"] and value.is_described
        return not (family == "motion" and is_its_size and is_a_setting)

    def _are_of_one_thing(self, first: Value, second: Value) -> bool:
        if first.is_asked or second.is_asked:
            asked, given = (first, second) if first.is_asked else (second, first)
            if asked.owners > given.owners:
                return False  # "Their momentum" needs the mass of each.
        # The water that a body displaces has the body's volume.
        is_displaced = any(v.key == "volume" and v.verb == "displace" for v in (first, second))
        if first.owners & second.owners or is_displaced:
            return True
        return self._reaches(first, second) or self._reaches(second, first)

    def _reaches(self, value: Value, other: Value) -> bool:
        """Whether a value of one thing holds for another: it acts on it, carries it or makes it."""
        is_passed_on = value.key in {*QUANTITIES["from_an_agent"], *FAMILIES["wave"], "power"}
        for clause in self._grammar.clauses:
            if is_passed_on and value.owners & {*clause.agents} and other.owners & {*clause.themes}:
                return True
            carriers = {thing for thing in clause.after("in") if thing.noun in NOUNS["vehicles"]}
            rides = clause.kind in ("", "has", "rests") and other.owners & {*clause.subjects}
            if rides and value.owners & carriers and value.key in ("speed", "acceleration"):
                return True
        return value.key.endswith("force") and any(
            part in value.owners and whole in other.owners for whole, part in self._grammar.parts
        )

    def _mixed_partners(self) -> Iterator[Conflict]:
        """In a collision, each velocity goes with its own mass."""
        owned = {key: value for key, value in self.values.items() if value.owners}
        for key, value in owned.items():
            body = owned.get(catalogue().wordings[key].beside)
            if body and body.key.endswith("mass") and not value.owners & body.owners:
                yield different_things(body, value)
        first, second, shared = map(owned.get, ("first_mass", "second_mass", "shared_velocity"))
        if first and second and shared and not shared.owners & (first.owners | second.owners):
            yield different_things(first, shared)

    def _strangers(self) -> Iterator[Conflict]:
        owned = [value for value in self.values.values() if self._things_of(value)]
        for first, second in combinations(owned, 2):
            pairs = ((a, b) for a in self._things_of(first) for b in self._things_of(second))
            if not any(self._grammar.related(a, b) or self._are_partners(a, b) for a, b in pairs):
                yield different_things(first, second)

    def _are_partners(self, first: Thing, second: Thing) -> bool:
        """A law of two like things, such as a seesaw's, joins them."""
        keys, nouns = self._reading.quantities, {first.noun, second.noun}
        are_parts = keys & {"second_resistance", "second_capacitance"}
        are_alike = len(nouns) == 1 and (are_parts or keys & {"second_arm", "second_area"})
        clauses = self._grammar.clauses
        met = {next((c.sentence for c in clauses if t in c.parties), 0) for t in (first, second)}
        collide = "second_velocity" in keys and len(met) == 1
        is_one_circuit = (
            keys & {"inductance", "peak_current"} and "circuit" in self._reading.text.words
        )
        return bool(
            is_one_circuit or are_alike or (are_parts and nouns & NOUNS["supplies"]) or collide
        )

    def _things_of(self, value: Value) -> list[Thing]:
        """Without those that need no introduction, such as the air, or a lone battery."""
        return [
            thing
            for thing in value.owners
            if thing.noun not in NOUNS["surroundings"]
            and not (value.key == "time" and thing.noun in NOUNS["events"])
            and not self._goes_with_anything(thing, value)
        ]

    def _goes_with_anything(self, thing: Thing, value: Value) -> bool:
        grammar = self._grammar
        if any(other is not thing and grammar.related(thing, other) for other in grammar.things):
            return False
        if value.is_asked:
            return thing.is_place
        is_only_listed = not any(c.verb for c in grammar.clauses if thing in c.parties)
        return is_only_listed and (thing.is_place or thing.noun in NOUNS["supplies"])
