"""The things of a story that play no part in a reading: a trailer, a second lamp, Titan."""

from solver.stories.grammar.things import Thing
from solver.stories.physics.belonging.owned import NOUNS, Values
from solver.stories.physics.candidates import Reading

_SUPPORTED = {"on", "along", "across", "over", "in", "from", "above", "off", "of"}
_LANDINGS = {"ground", "floor", "bottom", "water", "sea", "air", "hand"}
_LEAVING_ONE = ("accelerating", "launched_level")
_ON_THE_GROUND = {"pressure", "normal_force", "friction", "friction_coefficient", "weight"}


def idle_things(reading: Reading, values: Values) -> list[Thing]:
    """Those that own no value, act on none that does, and are not where the story happens."""
    grammar = reading.grammar
    playing = {thing for value in values.values() for thing in value.owners}
    playing |= {thing for given in reading.spare for thing in grammar.owners(given.place)}
    for clause in grammar.clauses:
        if playing & {*clause.themes} or any(value.clause is clause for value in values.values()):
            is_joined = clause.base in ("connect", "attach")
            playing |= set() if is_joined and clause.is_passive else {*clause.agents}
    bodies = [thing for thing in grammar.things if thing.heads and not thing.is_place]
    for value in values.values():  # What is struck takes the force.
        if value.key in ("force", "impulse") and value.clause.kind == "meets":
            playing |= {*value.clause.after("")}
    if len(bodies) == 1 and bodies[0].has_article and playing.isdisjoint(bodies):
        playing |= {*bodies}
    return [
        thing
        for thing in grammar.things
        if thing.heads and thing not in playing and not _is_the_setting(reading, thing)
    ]


def _is_the_setting(reading: Reading, thing: Thing) -> bool:
    story = reading.story
    if thing.noun in NOUNS["supplies"] and "voltage" in reading.quantities:
        return True
    grounds = {t.noun for t in story.grammar.things} & NOUNS["ground"] - {"line", "air", "earth"}
    if len(grounds) > 1 and thing.noun in grounds and not reading.holds(*_LEAVING_ONE):
        return False  # What happens on a road and what happens on a track are two stories.
    if _says_where_to_look(reading, thing):
        named = story.situation.establishing(reading.explained) | story.understood
        falls = "gravity" in reading.quantities and reading.unknown.key != "potential_energy"
        lands = falls and thing.noun in _LANDINGS
        is_pressed = thing.noun in NOUNS["ground"] and reading.unknown.key in _ON_THE_GROUND
        hinted = story.situation.hints({reading.unknown.key})
        return thing.heads[-1] in named | hinted or lands or is_pressed
    words = story.grammar.prepositions(thing)
    stops_the_fall = "onto" in words and thing.noun not in _LANDINGS
    if reading.accounted_for.issuperset(thing.heads) and not stops_the_fall:
        return True
    harmless = _SUPPORTED | ({"to"} if "angle" in reading.cast else set())
    harmless |= {""} if "gravity" in reading.quantities else set()  # "It hits the ground".
    return thing.noun in NOUNS["ground"] and words <= harmless


def _says_where_to_look(reading: Reading, thing: Thing) -> bool:
    """As the window does in "how fast is it going at the window?", after the story is told."""
    story = reading.story
    place = thing.heads[0]
    return thing.is_place and max(story.text.numbers) < story.goal.start < place
