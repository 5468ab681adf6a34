"""Whether a length is the one that a law needs. The size of a thing is seldom how far it goes."""

from collections.abc import Iterator

from solver.stories.grammar.things import Thing
from solver.stories.physics.belonging.owned import NOUNS, Value, Values, given_values, not_the
from solver.stories.physics.candidates import Reading
from solver.stories.physics.catalogue import catalogue

# The words before a place whose whole length is gone, or whose whole height is risen or fallen.
_ALONG = {"down", "up", "along", "across", "through", "over"}
_WAYS = {"distance": _ALONG, "height": {"down", "up", "from", "off", "on", "onto", "to", "into"}}
_SIZES = {"long", "tall", "wide"}
_PIVOTS = {"pivot", "hinge", "hinges", "fulcrum", "axis", "axle"}
_AT = {"at", "on", "through", "to", "towards", "toward"}
_GONE = {"distance", "first_leg", "second_leg"}


def sizes(reading: Reading, values: Values) -> Iterator[str]:
    for value in given_values(reading, values):
        if _is_a_size(reading, value) and not all(
            _serves(reading, values, value, thing) for thing in value.owners
        ):
            name = catalogue().variables[value.key].words
            yield f"{value.label} is the size of {value.whose}, and may not be the {name} needed."
    height = values.get("height")
    if height and "height" in reading.cast and not _is_risen_or_fallen(reading, height):
        yield not_the(height)
    asked = values[reading.unknown.key]
    is_of_a_thing = asked.key in _WAYS and asked.owners and asked.verb in ("", "be")
    if is_of_a_thing and not all(_may_be_measured(reading, asked, t) for t in asked.owners):
        yield f"Nothing in the story gives that measurement of {asked.whose}."


def _is_risen_or_fallen(reading: Reading, height: Value) -> bool:
    """Whether a height is the one that counts: not a boy's own, nor where a lift starts."""
    text, holds, after = reading.text, reading.holds, height.after
    before = text.words[max(height.place - 4, 0) : height.place]
    is_had = height.verb == "have" and before[-2:] == ["height", "of"] and "at" not in before
    is_bare = after in ("", ".") or (after == "high" and holds("lifting"))
    is_said = is_had or (height.verb == "be" and height.before == "is" and is_bare)
    is_its_own = is_said and any(not thing.is_place for thing in height.owners)
    is_the_first = text.numbers.keys().isdisjoint(range(height.place - 3, height.place))
    starts_there = {"from", "floor", "ground"} & {*before} == {"from"} and is_the_first
    is_along_a_slope = after in ("up", "down", "along") and holds("slope")
    is_lost = height.before in ("falls", "fell") and not holds("height_lost")
    is_only_lost = is_lost and reading.unknown.key == "potential_energy"
    return not (
        is_its_own or (starts_there and holds("lifting")) or is_along_a_slope or is_only_lost
    )


def _is_a_size(reading: Reading, value: Value) -> bool:
    """As in "a 12 m bus" and "the bus is 12 m long", but not "the bus is 12 m above the sea"."""
    if value.key not in _WAYS or value.is_of_a_place:
        return value.is_described
    is_a_modifier = any(reading.text.words[value.place] in t.modifiers for t in value.owners)
    is_its_length = any(reading.text.stems[p] == "length" for p in reading.roles[value.key].places)
    return (is_its_length and value.is_described) or is_a_modifier or value.after in _SIZES


def _serves(reading: Reading, values: Values, value: Value, thing: Thing) -> bool:
    grammar = reading.grammar
    if value.key in _WAYS:
        ways = grammar.prepositions(thing)
        is_its_top = all(part.noun == "top" for whole, part in grammar.parts if whole is thing)
        allowed = {*_WAYS[value.key], *[""] * thing.is_place, *["of"] * is_its_top}
        falls = "gravity" in reading.quantities and "angle" not in reading.cast
        is_across = (value.key == "height" or falls) and value.after in ("long", "wide")
        return ways <= allowed and (thing.is_place or bool(ways)) and not is_across
    if value.key == "depth":
        return not (thing.is_place and any(t.is_subject and not t.is_place for t in grammar.things))
    if value.key == "area":
        is_the_ground = thing.noun in NOUNS["ground"] - {"surface"}
        return not (is_the_ground and "pressure" in reading.quantities)
    if value.key in ("radius", "diameter"):
        goes_round = "speed" in values and thing in values["speed"].owners
        return not (goes_round and any(other.is_place for other in grammar.things))
    return True


def _may_be_measured(reading: Reading, asked: Value, thing: Thing) -> bool:
    """A fall measures a cliff and an echo a valley, but a drive does not measure the car."""
    if asked.key == "height" or reading.quantities & {"wave_speed", "light_speed"}:
        return not (thing.is_place and reading.holds("thrown_up")) or thing.heads[0] < asked.place
    is_a_length = reading.text.stems[asked.place] == "length" or asked.after == "long"
    was_crossed = bool(reading.grammar.prepositions(thing) & _ALONG)
    return was_crossed or not (is_a_length or thing.is_place)


def lever_arms(reading: Reading, values: Values) -> Iterator[str]:
    """A force through the pivot has no lever arm, however long the beam is."""
    text, arm, force = reading.text, values.get("lever_arm"), values.get("force")
    if not arm or not force or arm.after in ("from", "away"):
        return
    for place in range(force.place, len(text.words)):
        before = [word for word in text.words[:place] if word not in ("the", "a", "its")][-1:]
        is_at_the_pivot = text.words[place] in _PIVOTS and not _AT.isdisjoint(before)
        if is_at_the_pivot and text.together(place, force.place):
            yield f"The force acts at the {text.words[place]}, so {arm.label} is not its lever arm."


def bare_lengths(reading: Reading, values: Values) -> Iterator[str]:
    """With no word to say what it is, a length is a distance only if something goes that far."""
    for value in given_values(reading, values):
        is_from = value.after == "from" and reading.text.word(value.place + 2) in ("a", "an", "the")
        is_a_gap = value.key == "distance" and is_from and "wave_speed" not in reading.quantities
        is_gone = value.key in _GONE and value.clause.kind in ("moves", "pushes", "gives")
        is_a_side = bool({"by", "x", "×"} & {value.before, value.after})
        is_a_size = value.is_described and value.key != "depth"
        is_placed = is_gone or is_a_side or is_a_size or not value.verb
        is_a_lap = value.key == "radius" and value.is_of_a_place
        if is_a_gap or (reading.roles[value.key].is_a_bare_length and (is_a_lap or not is_placed)):
            yield not_the(value)
