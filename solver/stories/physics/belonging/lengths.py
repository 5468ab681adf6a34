"""Whether a length is the one that a law needs. The size of a thing is seldom how far it goes."""

from collections.abc import Iterator

from solver.stories.grammar.things import Thing
from solver.stories.physics.belonging.owned import NOUNS, Value, Values, given_values, not_the
from solver.stories.physics.candidates import Reading
from solver.stories.physics.catalogue import catalogue

# The words before a place whose whole length is gone, or whose whole height is risen or fallen.
_ALONG = {"down", "up", "along", "across", "through", "over"}
_WAYS = {"distance": _ALONG, "height": {"down", "up", "from", "off", "on", "onto", "to", "into"}}
_SIZES = {"long", "tall", "wide", "deep"}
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
    text, holds = reading.story.text, reading.story.situation.holds
    before, after = text.words[max(height.place - 4, 0) : height.place], text.word(height.place + 1)
    is_a_body = any(not thing.is_place for thing in height.owners)
    is_its_own = is_a_body and (
        (height.verb == "have" and before[-2:] == ["height", "of"] and "at" not in before)
        or (
            height.verb == "be"
            and before[-1:] == ["is"]
            and (after in ("", ".") or (after == "high" and holds("lifting")))
        )
    )
    starts_there = (
        "from" in before[-4:]
        and holds("lifting")
        and not any(p in text.numbers for p in range(height.place - 3, height.place))
        and "floor" not in before
        and "ground" not in before
    )
    is_along_a_slope = after in ("up", "down", "along") and holds("slope")
    is_only_lost = (
        reading.unknown.key == "potential_energy"
        and before[-1:] in (["falls"], ["fell"])
        and not holds("height_lost")
    )
    return not (is_its_own or starts_there or is_along_a_slope or is_only_lost)


def _is_a_size(reading: Reading, value: Value) -> bool:
    """As in "a 12 m bus" and "the bus is 12 m long", but not "the bus is 12 m above the sea"."""
    story = reading.story
    if value.key in _WAYS and not any(thing.is_place for thing in value.owners):
        is_a_modifier = any(story.text.words[value.place] in t.modifiers for t in value.owners)
        is_its_length = any(
            story.text.stems[p] == "length" for p in reading.roles[value.key].places
        )
        if is_its_length and value.is_described:
            return True
        return is_a_modifier or story.text.word(value.place + 1) in _SIZES - {"deep"}
    return value.is_described


def _serves(reading: Reading, values: Values, value: Value, thing: Thing) -> bool:
    grammar = reading.story.grammar
    if value.key in _WAYS:
        ways = {word for clause in grammar.clauses for word, t in clause.objects if t is thing}
        is_its_top = all(part.noun == "top" for whole, part in grammar.parts if whole is thing)
        allowed = (
            _WAYS[value.key]
            | ({""} if thing.is_place else set())
            | ({"of"} if is_its_top else set())
        )
        is_across = (
            value.key == "height"
            or ("gravity" in reading.quantities and "angle" not in reading.cast)
        ) and reading.story.text.word(value.place + 1) in ("long", "wide")
        return ways <= allowed and (thing.is_place or bool(ways)) and not is_across
    if value.key == "depth":
        return not (thing.is_place and any(t.is_subject and not t.is_place for t in grammar.things))
    if value.key == "area":
        return "pressure" not in reading.quantities or thing.noun not in NOUNS["ground"] - {
            "surface"
        }
    if value.key in ("radius", "diameter"):
        goes_round = "speed" in values and thing in values["speed"].owners
        return not (goes_round and any(other.is_place for other in grammar.things))
    return True


def _may_be_measured(reading: Reading, asked: Value, thing: Thing) -> bool:
    """A fall measures a cliff and an echo a valley, but a drive does not measure the car."""
    story = reading.story
    if asked.key == "height" or reading.quantities & {"wave_speed", "light_speed"}:
        return (
            not thing.is_place
            or not story.situation.holds("thrown_up")
            or thing.heads[0] < asked.place
        )
    is_a_length = (
        story.text.stems[asked.place] == "length" or story.text.word(asked.place + 1) == "long"
    )
    was_crossed = any(
        t is thing and word in _ALONG for c in story.grammar.clauses for word, t in c.objects
    )
    return was_crossed or not (is_a_length or thing.is_place)


def lever_arms(reading: Reading, values: Values) -> Iterator[str]:
    """A force through the pivot has no lever arm, however long the beam is."""
    text, arm, force = reading.story.text, values.get("lever_arm"), values.get("force")
    if not arm or not force or text.word(arm.place + 1) in ("from", "away"):
        return
    for place in range(force.place, len(text.words)):
        before = [word for word in text.words[:place] if word not in ("the", "a", "its")][-1:]
        is_at_the_pivot = text.words[place] in _PIVOTS and not _AT.isdisjoint(before)
        if is_at_the_pivot and text.together(place, force.place):
            yield f"The force acts at the {text.words[place]}, so {arm.label} is not its lever arm."


def bare_lengths(reading: Reading, values: Values) -> Iterator[str]:
    """With no word to say what it is, a length is a distance only if something goes that far."""
    text = reading.story.text
    for value in given_values(reading, values):
        neighbours = text.word(value.place - 1), text.word(value.place + 1)
        is_a_gap = (
            value.key == "distance"
            and neighbours[1] == "from"
            and text.word(value.place + 2) in ("a", "an", "the")
        )
        is_gone = value.key in _GONE and value.clause.kind in ("moves", "pushes", "gives")
        is_a_side = bool({"by", "x", "×"}.intersection(neighbours))
        is_placed = (
            is_gone or is_a_side or not value.verb or (value.is_described and value.key != "depth")
        )
        is_a_lap = value.key == "radius" and any(thing.is_place for thing in value.owners)
        is_bare = reading.roles[value.key].is_a_bare_length
        if (is_a_gap and "wave_speed" not in reading.quantities) or (
            is_bare and (is_a_lap or not is_placed)
        ):
            yield not_the(value)
