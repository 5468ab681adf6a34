"""Holds a reading to every word of its question. What it has no use for is a doubt, or ends it."""

from collections.abc import Iterator

from solver.stories.grammar.lexicon import class_at
from solver.stories.physics import declining
from solver.stories.physics.belonging.bystanders import idle_things
from solver.stories.physics.belonging.moments import Moments
from solver.stories.physics.belonging.ownership import Ownership
from solver.stories.physics.belonging.roles import misplaced
from solver.stories.physics.belonging.stages import needs_a_straight_path
from solver.stories.physics.candidates import Reading
from solver.stories.physics.catalogue import Qualifier, catalogue
from solver.stories.physics.parsing.story import PhysicsStory
from solver.stories.science.problem import listed

_MOST_WORDS_QUOTED = 6
_NEAR = 3  # words between a qualifier and the name that it qualifies
_CHANGE_THE_MEANING = {"time", "negation", "quantifier"}
_CONTRASTS = {"but", "while", "although", "however"}
_OPERATORS = {"/", "^", "*", "×", "+", "-", "√"}
_SHORTEST_PROSE = 22  # words
_SEVERAL = 2  # words left over, in the shortest prose; a longer text needs fewer


def audit(reading: Reading, is_part: bool) -> Iterator[str]:
    """What had to be guessed about bodies and words. Raises `Unsolved` if a guess will not do."""
    story, ownership = reading.story, Ownership(reading)
    places = unaccounted(reading, ownership)
    prose = is_prose(story, places)
    for conflict in [*ownership.conflicts(), *misplaced(reading, ownership.values)]:
        if conflict.is_plain or not prose:
            raise declining.mismatch(story, conflict.reason)
        yield "I took all the values to be about the same thing."
    if needs_a_straight_path(reading):
        yield "I took the path to be a straight line."
    for place in decisive(reading, places, has_background=prose or is_part):
        raise declining.could_matter(story, place, place + 1)
    words = [*dict.fromkeys(f"“{story.text.words[place]}”" for place in places)]
    if len(words) > _MOST_WORDS_QUOTED:
        yield "I took the rest of the wording to be background."
    elif words:
        yield f"I took {listed(words)} to make no difference."


def unaccounted(reading: Reading, ownership: Ownership) -> list[int]:
    """The places of the words that neither the grammar nor the reading has a use for."""
    grammar = reading.grammar
    idle = {thing.heads[-1] for thing in idle_things(reading, ownership.values)}
    places = {*reading.passed_over, *idle} - {*_qualifying(reading)} - reading.story.idioms
    timing = {place for place in reading.story.telling if grammar.classes[place] == "time"}
    moments = Moments(reading, ownership.values.values())
    places = (places - timing) | {place for place in timing if not moments.allow(place)}
    return sorted(places | grammar.unclear)


def decisive(reading: Reading, places: list[int], *, has_background: bool) -> list[int]:
    """Those of the words left over that are too likely to matter for a guess to be worth showing.

    A short story has no scenery: what it says of its values, it says for a reason. Longer prose
    describes much that has no bearing, so only its words of time, number and denial are decisive.
    """
    story = reading.story
    grammar = story.grammar
    working = {grammar.clause(p) for p in (story.goal.start, *(g.place for g in story.givens))}
    if has_background:
        near = [place for place in places if grammar.clause(place) in working]
        told = {story.text.sentences[given.place] for given in story.givens}
        turns = [place for place, word in enumerate(story.text.words) if word in _CONTRASTS]
        turns = [place for place in turns if story.text.sentences[place] in told]
        return turns + [place for place in near if grammar.classes[place] in _CHANGE_THE_MEANING]
    return [place for place in places if not _is_scenery(story, place)]


def is_prose(story: PhysicsStory, places: list[int]) -> bool:
    """Whether the question is beyond the grammar: long, and with several words left over."""
    length = sum(word.isalpha() for word in story.text.words)
    return length >= _SHORTEST_PROSE and len(places) * length >= _SHORTEST_PROSE * _SEVERAL


def _is_scenery(story: PhysicsStory, place: int) -> bool:
    """Such as the "pocket" of "a pocket calculator", or a measure that is only mentioned."""
    grammar, word = story.grammar, story.text.words[place]
    kind, clause = grammar.classes[place], grammar.clause(place)
    if word in _OPERATORS and story.goal.start <= place <= story.goal.end:
        return False  # "find E/m"
    if kind == "term" or not word.isalpha():
        return word != "constant"
    if kind not in ("noun", "unknown") or place in grammar.unclear or place + 1 == story.goal.start:
        return False
    thing = next((thing for thing in grammar.things if place in thing.heads), None)
    if thing is None:
        return not (word.endswith(("ed", "en", "ing", "less")) or class_at([word], 0))
    has_a_value = any(
        story.text.together(p, place) for p in (story.goal.start, *story.text.numbers)
    )
    is_a_whole = ("of", thing) in clause.objects and not thing.is_place
    return not has_a_value or is_a_whole or ("for", thing) in clause.objects


def _qualifying(reading: Reading) -> Iterator[int]:
    book = catalogue()
    for mention in book.qualifier_words.everywhere(reading.text.stems):
        if any(_applies(book.qualifiers[key], reading, mention.end) for key in mention.meanings):
            yield from mention.places


def _applies(qualifier: Qualifier, reading: Reading, end: int) -> bool:
    if reading.uses(qualifier.laws):
        return True
    name = next((name for name in reading.story.names if end <= name.start < end + _NEAR), None)
    qualified = {meaning.quantity for meaning in name.meanings} if name else set()
    qualified |= {key for key, given in reading.cast.items() if given.place == end}
    return bool(
        reading.quantities & {*qualifier.using}
        or reading.quantities & qualified & {*qualifier.of}
        or reading.unknown.key in qualifier.asked
    )
