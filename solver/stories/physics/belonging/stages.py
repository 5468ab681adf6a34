"""Whether values that one law joins come from one stage of a story, and in the order it tells."""

from collections.abc import Iterator
from itertools import combinations

from solver.stories.grammar.lexicon import VERBS
from solver.stories.physics.belonging.owned import (
    FAMILIES,
    NOUNS,
    QUANTITIES,
    Value,
    Values,
    given_values,
    not_the,
)
from solver.stories.physics.candidates import Reading
from solver.stories.physics.catalogue import catalogue
from solver.stories.science.calculation import Impossible

_WAYS_OF_GOING = {"run", "walk", "fly", "cycle", "ride", "swim", "drive", "jog", "sprint", "sail"}
_SETTING_OFF = {"drop", "release", "throw", "kick", "fire", "launch", "start", "begin"}
_GOING = _WAYS_OF_GOING | {"move", "travel", "go", "cruise", "coast", "spin", "rotate", "turn"}
_AT_THE_START = {"initial_speed", "initial_angular_speed"}
_STOPS = {"stop", "halt"}
_SPEEDS = {"speed", "initial_speed"}
_GREATEST = {"top", "maximum", "max"}
_AT_THE_LIMIT = {"full", "minimum", "shortest", "least", "reach", "reaches", "reached"}
_LONGEST_NAME = 7  # words, as in "top speed of the red bus is"
_OVER_A_PATH = {"steady_speed", "average_speed"}


def stages(reading: Reading, values: Values) -> Iterator[str]:
    """A body that runs and walks, or waits and moves, does so at different times."""
    text = reading.text
    motion = [value for value in values.values() if value.key in FAMILIES["motion"]]
    for first, second in combinations(motion, 2):
        if len({v.verb for v in (first, second) if not v.is_described} & _WAYS_OF_GOING) > 1:
            yield f"{first.label} and {second.label} are about different parts of the journey."
    if "change_in_speed" in reading.cast and any(value.guesses for value in reading.implied):
        yield "I know by how much the speed changes, but not what it was at the start."
    asked = values[reading.unknown.key]
    asking = [p for p in range(asked.place, len(text.words)) if text.together(p, asked.place)]
    if text.words[asked.place] in ("stopping", "braking") and not reading.holds("slowing"):
        yield "The story does not say how it stops."
    is_still = any(
        text.stems[p] in ("releas", "drop", "stationary")
        or text.words[p - 1 : p + 1] == ["at", "rest"]
        for p in asking
    )
    is_of_motion = asked.key in QUANTITIES["of_motion"] - {"distance"}
    if is_still and is_of_motion and text.numbers.keys().isdisjoint(asking):
        yield "That is about the moment when it is still, and I can find only a later one."
    if "time" in reading.cast and reading.quantities & {"speed", "average_speed", "initial_speed"}:
        yield from _time_on_the_move(reading, values, values["time"])
    if "speed" not in reading.quantities or "initial_speed" in reading.quantities:
        return
    for clause in reading.grammar.clauses:
        is_carried = any(thing.noun in NOUNS["vehicles"] for thing in clause.after("in"))
        for value in motion if clause.kind == "rests" and not is_carried else ():
            if value.key in QUANTITIES["of_motion"] and value.owners & {*clause.subjects}:
                yield f"The story has {value.whose} still at one moment, and moving at another."


def _time_on_the_move(reading: Reading, values: Values, time: Value) -> Iterator[str]:
    third, second = reading.text.word(time.place - 3), reading.text.word(time.place - 2)
    goes = time.clause.kind == "moves" and time.clause.verb and time.clause.verb.is_plain
    has_a_speed = "initial_speed" in reading.cast and values["initial_speed"].clause is time.clause
    if goes and has_a_speed and time.before == "for" and "acceleration" not in values:
        yield f"The speed is steady for {time.label}, so it does not change in that time."
    is_still = time.verb == "stop" or second in ("rest", "stationary", "still")
    waits = time.clause.kind == "rests" or (time.before == "for" and is_still and third != "from")
    if waits or (time.before == "after" and third in ("is", "was") and time.verb in _SETTING_OFF):
        yield f"{time.label} is not the time for which it is moving."


def stops_on_the_way(reading: Reading, values: Values) -> Iterator[str]:
    """A bus that stops, or comes to a stop, ends at rest. A trip with stops tells no speed."""
    story = reading.story
    for place in (place for implied in reading.implied for place in implied.places):
        word, before = story.text.words[place], story.text.words[max(place - 3, 0) : place]
        is_governed = story.grammar.classes.get(place - 1) in ("preposition", "verb")
        is_a_noun = story.grammar.classes[place] != "verb" or (is_governed and word not in _STOPS)
        is_the_end = word in _STOPS and not {"to", "emergency"}.isdisjoint(before)
        if word.removesuffix("s") in _STOPS and is_a_noun and not is_the_end:
            yield f"I can't tell how it moves from the word “{word}”."


def top_speeds(reading: Reading, values: Values) -> Iterator[str]:
    """The top speed that a body has is a limit, unless the story says that it goes so fast."""
    story = reading.story
    for value in given_values(reading, values):
        before = range(max(value.clause.places[0], value.place - _LONGEST_NAME), value.place)
        words = [story.text.words[place] for place in before]
        is_a_limit = value.key in _SPEEDS and not _GREATEST.isdisjoint(words)
        is_only_had = value.verb in ("have", "be") or "with" in words
        is_reached = "at" in words or any(
            word in _GREATEST | _AT_THE_LIMIT and place not in before
            for place, word in enumerate(story.text.words)
        )
        if is_a_limit and is_only_had and not (is_reached or story.situation.holds("oscillating")):
            yield f"{value.label} is the fastest that it can go, and it may be going slower."


def assumed_rest(reading: Reading, values: Values) -> Iterator[str]:
    """What is said to be moving, as "a moving train" is, cannot be assumed to start from rest."""
    if not any(v.guesses and v.known.variable.key in _AT_THE_START for v in reading.implied):
        return
    story = reading.story
    for place, word in enumerate(story.text.words):
        verb = VERBS.get(word)
        goes = verb is not None and verb.base in _GOING and word.endswith("ing")
        is_under_way = goes or word == "already"
        sets_off = story.text.stems[place - 1] in ("start", "begin")
        is_asked = place in story.grammar.clause(story.goal.start).places
        if is_under_way and not (sets_off or is_asked):
            yield "It is already moving, and I need to know how fast."


def needs_a_straight_path(reading: Reading) -> bool:
    """Whether a vector is found from a distance or a speed, with no word of its direction."""
    text, goal = reading.text, reading.story.goal
    vectors = [p for p, word in enumerate(text.words) if word in ("velocity", "displacement")]
    return (
        bool(vectors)
        and goal.places.issuperset(vectors)
        and reading.route.links[-1].law.key in _OVER_A_PATH
        and not text.mentions("one_direction")
    )


def loops(reading: Reading, values: Values) -> Iterator[str]:
    things = reading.grammar.things
    if needs_a_straight_path(reading) and any(thing.noun in NOUNS["loops"] for thing in things):
        yield "That depends on the direction, and the path may not be straight."


def times(reading: Reading, values: Values) -> Iterator[str]:
    """An age, a time to spare and the time of day are not how long a journey takes."""
    words, asked = reading.text.words, values[reading.unknown.key]
    if asked.key == "distance" and asked.verb == "take" and words[asked.place + 1] == "long":
        yield not_the(asked)
    has_a_start = catalogue().starts.get(asked.key) in reading.cast
    if has_a_start and asked.verb == "be" and "was" in (words[p] for p in asked.clause.places):
        yield "That may ask about the start, and I can find only the value at the end."
    time = values.get("time")
    if not time or "distance" not in values:
        return
    ending = [word for word in words[time.place :] if word.isalpha()][-2:]
    if time.after == "old" or (time.is_asked and ending == ["is", "it"]) or time.verb == "have":
        yield not_the(time)
    told = {value.clause for value in given_values(reading, values)}
    for clause in told if len(told) > 1 else ():
        is_owed = clause.link == "to" and words[clause.places[0] - 2] in ("has", "have")
        if clause is not asked.clause and (is_owed or "will" in (words[p] for p in clause.places)):
            yield "Part of the story has happened, and part is still to come."


def temperatures(reading: Reading, values: Values) -> Iterator[str]:
    """They must be those of what is heated, and must change the way that the story says."""
    story = reading.story
    for value in given_values(reading, values):
        if value.key.endswith("temperature") and value.before == "at":
            others = [t for t in story.grammar.things if value.place - 2 in t.heads]
            if value.key in FAMILIES["matter"] and others and others[0] not in value.owners:
                yield f"{value.label} is the temperature of {others[0].name}."
    mass, heat = values.get("mass"), values.get("heat")
    if heat and (heat.verb == "have" or (mass and mass.verb in ("add", "dissolve"))):
        yield "I can't tell what it is that gains or loses this heat."
    if isinstance(reading.outcome, Impossible):
        return
    found = {variable.key: value for variable, value in reading.outcome.items()}
    if "temperature" in found and "initial_temperature" in found:
        verbs = {clause.base for clause in story.grammar.clauses}
        rises = found["temperature"] > found["initial_temperature"]
        if verbs & ({"cool", "lose"} if rises else {"warm"}):
            yield "The temperatures change the other way from what the story says."
