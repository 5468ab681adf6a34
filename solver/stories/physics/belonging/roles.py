"""Whether each value stands to its body as the law needs: a force on it, a time that it moves."""

import re
from collections.abc import Callable, Iterator

from solver.stories.grammar.lexicon import VERBS
from solver.stories.physics.belonging.lengths import bare_lengths, lever_arms, sizes
from solver.stories.physics.belonging.owned import (
    AFTER_THE_WORD,
    FAMILIES,
    NOUNS,
    WITH_THE_VERB,
    Conflict,
    Values,
    given_values,
    not_the,
)
from solver.stories.physics.belonging.signs import lost_signs
from solver.stories.physics.belonging.stages import (
    assumed_rest,
    loops,
    stages,
    stops_on_the_way,
    temperatures,
    times,
    top_speeds,
)
from solver.stories.physics.candidates import Reading
from solver.stories.physics.catalogue import catalogue
from solver.stories.science.unit_grammar import unit

_FORCES = {"force", "net_force", "first_force", "second_force"}
_DRIVING = {"engine", "driving"}
_CHANGES = {"extension", "expansion", "temperature_rise", "change_in_speed", "volume_change"}
_DIRECTIONS = ("east", "west", "north", "south", "left", "right")
_TRAVELLING_WAVES = {"wave_travel", "echo", "echo_depth", "light_travel", "radar"}
_TO_A_HEIGHT = ["to", "a", "height", "of"]
_PART = re.compile(r"(?:first|second|third|fourth).*_(?:resistance|capacitance)")
_ENERGY = unit("J").dimension


def misplaced(reading: Reading, values: Values) -> Iterator[Conflict]:
    yield from (Conflict(reason) for reason in lost_signs(reading))
    for check in _CHECKS:
        yield from (Conflict(reason) for reason in check(reading, values))
    yield from (Conflict(reason, is_plain=False) for reason in bare_lengths(reading, values))


def _prepositions(reading: Reading, values: Values) -> Iterator[str]:
    """ "By 5 m/s" is not a speed, and "5 m below" is not a height."""
    text = reading.text
    falls = reading.holds("falling")
    for value in given_values(reading, values):
        before, after = value.before, value.after
        allowed = AFTER_THE_WORD.get(before)
        is_height, is_of_a_ray = value.key == "height", value.key in ("incidence", "refraction")
        if is_height and text.words[max(value.place - 4, 0) : value.place] == _TO_A_HEIGHT:
            before = "to"
        if (
            (allowed and value.key not in allowed and not value.is_described)
            or (before == "to" and (value.key in _CHANGES or (is_height and falls)))
            or (is_height and not falls and after in ("below", "under", "beneath"))
            or (value.key == "distance" and before == "at")
            or (value.key == "speed" and before == "to" and "steady" in reading.conditions)
            or (value.key == "depth" and after == "above")
            or (is_of_a_ray and after in ("to", "with") and "normal" not in text.words)
        ):
            yield not_the(value)


def _own_values(reading: Reading, values: Values) -> Iterator[str]:
    """A body's own weight is no push on it, and its own density is not the fluid's."""
    given = given_values(reading, values)
    pushed = {
        t for c in reading.grammar.clauses if c.kind == "pushes" and c.is_passive for t in c.themes
    }
    for force in (value for value in given if value.key == "force" and value.owners & pushed):
        if any(reading.text.words[force.place] in thing.modifiers for thing in force.owners):
            yield f"{force.label} is the weight of {force.whose}, not the force that moves it."
    fluid, volume = values.get("fluid_density"), values.get("volume")
    floats = volume and "buoyant_force" in reading.quantities and volume.owners
    if fluid and floats and fluid.owners & floats and any(t.has_article for t in fluid.owners):
        yield f"{fluid.label} is the density of {fluid.whose}, not of the fluid around it."
    is_of_two = any(key.startswith("second_") for key in reading.quantities)
    for value in (v for v in given if v.key in ("mass", "power", "resistance") and not is_of_two):
        if value.is_described and any(thing.is_plural for thing in value.owners):
            yield f"I can't tell whether {value.label} is for each of them, or for all."


def _what_is_moved(reading: Reading, values: Values) -> Iterator[str]:
    """The mass must be that of what is moved, and a force must be on it."""
    given, work = given_values(reading, values), values.get("work")
    agents = {thing for value in given for thing in value.clause.agents}
    is_on = work and work.is_beside_its_owner and "on" in reading.text.words[work.place :][:4]
    if work and is_on and work.owners & agents:
        yield f"The force does work on what it moves, and the question asks about {work.whose}."
    told = (value.clause for value in values.values() if value.key in _FORCES)
    exerting = {
        t for c in told if c.kind in ("pushes", "gives") and not c.is_passive for t in c.subjects
    }
    for mass in (value for value in given if value.key in ("mass", "weight")):
        if mass.owners & exerting and "acceleration" in reading.quantities:
            yield f"The force is one that {mass.whose} exerts, not one that acts on it."
        if "loaded" in reading.conditions and mass.is_of({"spring"}) and mass.is_beside_its_owner:
            yield f"{mass.label} is the mass of the spring, not of a load on it."
        if "spring" in reading.conditions or all(value.owners == mass.owners for value in given):
            continue
        for clause in reading.grammar.clauses:
            if clause.kind == "pushes" and mass.owners & {*clause.agents} and clause.themes:
                moved = clause.themes[0].name
                yield f"{mass.label} belongs to {mass.whose}, but it is {moved} that is moved."


def _other_forces(reading: Reading, values: Values) -> Iterator[str]:
    """One force is not the resultant, and what slows a car is not its engine."""
    goal, words = reading.story.goal, reading.text.words
    is_alone = reading.cast.keys() - {"mass"} == {"force"} and not reading.implied
    is_balanced = reading.holds("unchanging_speed")
    if reading.unknown.key == "net_force" and is_alone and not is_balanced:
        yield "I need the other forces, or to know that there are none."
    drives = not _DRIVING.isdisjoint(words[max(goal.start - 1, 0) : goal.end])
    if drives and reading.unknown.key in _FORCES and reading.holds("slowing"):
        yield "I can find the force that slows it, but not the one that drives it."


def _directions(reading: Reading, values: Values) -> Iterator[str]:
    """Two moving bodies that collide need their directions, in words or as signs."""
    words = reading.text.words
    speeds = [reading.cast.get(key) for key in ("first_velocity", "second_velocity")]
    moving = [given for given in speeds if given and given.measure.value]
    if len(moving) < 2 or "same_way" not in reading.conditions:
        return
    is_signed = any(words[g.place - 1] == "=" or words[g.place][0] in "+-" for g in moving)
    is_one_way = any(words.count(way) > 1 for way in _DIRECTIONS)
    if not (is_signed or is_one_way or reading.holds("same_way")):
        yield "Do they move the same way, or towards each other? The answer depends on it."


def _parts_of_a_circuit(reading: Reading, values: Values) -> Iterator[str]:
    """A value of the whole circuit is not that of one of its parts."""
    parts = [value for key, value in values.items() if _PART.fullmatch(key)]
    things = {thing for part in parts for thing in part.owners}
    shared = "current" if "series" in reading.conditions else "voltage"
    for key in {"voltage", "current", "power", "resistance", "capacitance", "charge"} - {shared}:
        value = values.get(key)
        if not parts or not value or not (value.is_asked or value.is_described):
            continue
        is_of_a_pair = "both_ways" in reading.conditions and value.is_of({"pair"})
        is_of_some = (value.is_beside_its_owner or value.is_asked) and set() < value.owners < things
        is_of_one = any(t.noun in NOUNS["components"] and not t.is_plural for t in value.owners)
        if is_of_a_pair or is_of_some or (is_of_one and value.is_asked and parts[1:]):
            yield f"I can find the {key} of the whole circuit, but not that of {value.whose} alone."


def _verbs(reading: Reading, values: Values) -> Iterator[str]:
    """A verb can make it another quantity: energy that is used is not energy that is stored."""
    words, asked = reading.text.words, values[reading.unknown.key]
    for value in values.values():
        allowed = WITH_THE_VERB.get(value.verb)
        is_of_the_verb = value.is_asked or not value.is_described
        is_an_energy = catalogue().variables[value.key].quantity.unit.dimension == _ENERGY
        if is_of_the_verb and is_an_energy and allowed and value.key not in allowed:
            yield not_the(value)
        is_an_object = value.before in VERBS
        is_carried = is_an_object and not value.is_described and value.verb not in ("", "weigh")
        is_a_load = words[value.place - 2] == "load" and value.verb == "have"
        is_a_cargo = value.key in ("mass", "weight") and (is_carried or is_a_load) and value.owners
        is_a_change = value.key == "speed" and value.verb in ("gain", "lose") and is_an_object
        if (is_a_cargo and not value.is_asked) or is_a_change:
            yield f"I can't tell that {value.label} is the body's own {value.key}."
        is_only_possible = any(words[place] in ("can", "could") for place in value.clause.places)
        is_steady = value.key in FAMILIES["motion"] and "initial_speed" not in reading.quantities
        is_told = is_of_the_verb and value.clause.sentence != asked.clause.sentence
        if is_only_possible and is_steady and is_told:
            yield f"The story says what is possible, not that {value.label} is what happens."
    if asked.key == "mass" and words[asked.place] == "weight" and not reading.story.goal.unit:
        yield "A weight is a force, and I can't find it there."
    if "remaining" in reading.conditions and asked.verb not in (
        "",
        "be",
        "have",
        "remain",
        "leave",
    ):
        yield "I can find how much is left, but this asks for something else."


def _energy_that_counts(reading: Reading, values: Values) -> Iterator[str]:
    """Not all that a machine takes in is useful, or becomes heat."""
    for key in ("useful_power", "useful_energy"):
        if key in reading.cast and not reading.roles[key].places and "efficiency" not in values:
            yield f"I can't tell how much of {values[key].label} is useful."
    power, resistance, current = map(values.get, ("power", "resistance", "current"))
    if power and reading.unknown.key == "heat" and not power.is_only_of(NOUNS["heaters"]):
        yield f"I can't tell how much of {power.label} becomes heat."
    needs_it = reading.unknown.key.startswith("peak_") and "alternating" in reading.conditions
    is_said = reading.story.situation.establishing({"alternating"}) or "frequency" in values
    if needs_it and not is_said:
        yield "A peak needs an alternating supply, and the question does not mention one."
    if resistance and resistance.is_of({"battery", "cell"}) and resistance.verb == "have":
        yield f"{resistance.label} is inside {resistance.whose}, not in the rest of the circuit."
    if current and "current" in reading.cast and current.is_of({"socket", "fuse", "plug"}):
        yield f"{current.label} is the most that {current.whose} can carry, not what flows."


def _waves(reading: Reading, values: Values) -> Iterator[str]:
    """It is the wave that must do the travelling, and an echo travels twice the distance."""
    story, asked = reading.story, values[reading.unknown.key]
    if not reading.uses(_TRAVELLING_WAVES):
        return
    named = story.situation.establishing(reading.explained)
    for value in values.values():
        heads = {head for thing in value.owners for head in thing.heads}
        if value.clause.kind == "moves" and value.owners and not named & heads:
            yield f"{value.label} is about {value.whose}, which is not a wave."
    near = range(asked.place, len(story.text.words))[:8]
    travels = any(story.text.stems[p] == "travel" and story.text.together(p, near[0]) for p in near)
    if travels and "echo" in reading.conditions:
        yield "I can find how far away the echo comes from, but this asks for something else."


_CHECKS: tuple[Callable[[Reading, Values], Iterator[str]], ...] = (
    _prepositions,
    _own_values,
    _what_is_moved,
    _other_forces,
    sizes,
    lever_arms,
    stages,
    stops_on_the_way,
    top_speeds,
    assumed_rest,
    loops,
    times,
    temperatures,
    _directions,
    _parts_of_a_circuit,
    _verbs,
    _energy_that_counts,
    _waves,
)
