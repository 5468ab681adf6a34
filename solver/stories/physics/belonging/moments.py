"""Whether the words of time in a question agree with the moments that a reading's laws join.

A law such as p = mv holds at one moment. One such as v = u + at joins a start to an end. None
covers more, so each "before", "after" and "then" must mark that start or that end.
"""

from collections.abc import Collection

from solver.stories.physics.belonging.owned import Value
from solver.stories.physics.candidates import Reading
from solver.stories.physics.catalogue import catalogue

_SPANS = {
    "time",
    "time_to_the_top",
    "distance",
    "height",
    "range",
    "greatest_height",
    "angle_turned",
}
_BEFORE_A_MEETING = {"first_velocity", "second_velocity", "first_temperature", "second_temperature"}
_LASTING = {"mass", "first_mass", "second_mass", "gravity", "specific_heat", "half_life"}
_FALLS = {"horizontal_fall", "horizontal_range"}
_IN_TURN = {"first_leg", "recoil_speed", "shared_velocity"}


class Moments:
    def __init__(self, reading: Reading, values: Collection[Value]) -> None:
        self._reading, self._grammar = reading, reading.grammar
        self._given = [value for value in values if not value.is_asked]
        book = catalogue()
        self._starts = {*book.asked_starts.values(), *_BEFORE_A_MEETING}
        self._has_a_change = bool(reading.quantities & (self._starts | _IN_TURN))
        self._has_a_change |= reading.uses(_FALLS)
        self._asks_for_the_start = reading.unknown.key in self._starts

    def allow(self, place: int) -> bool:
        """Whether the reading has a use for the word of time at this place."""
        word = self._reading.text.words[place]
        if word == "once":
            return "period" in self._reading.cast
        if word == "after" and self._is_a_span(place + 1):
            return not self._asks_for_the_start or not self._is_in_the_question(place)
        if word == "later" and self._is_a_span(place - 1):
            return True
        if word in ("until", "till", "before", "beforehand"):
            return self._looks_ahead(place, word)
        if word in ("after", "afterwards"):
            return self._looks_back(place)
        if word in ("then", "now"):
            return self._moves_on(place)
        return word == "during" and self._is_in_the_question(place) and not self._keys_in(place)

    def _is_a_span(self, place: int) -> bool:
        return any(
            given.place == place and key in _SPANS for key, given in self._reading.cast.items()
        )

    def _is_in_the_question(self, place: int) -> bool:
        story = self._reading.story
        return story.goal.start < place and story.text.together(place, story.goal.start)

    def _keys_in(self, place: int) -> set[str]:
        return {value.key for value in self._given if place in value.clause.places} - _LASTING

    def _looks_ahead(self, place: int, word: str) -> bool:
        """As in "how long until it lands", or "how fast was it going before it braked"."""
        if self._asks_for_the_start and word.startswith("before"):
            return True
        if self._reading.uses({"angle_of_repose"}):
            return True
        clause = self._grammar.clause(place)
        verbs = [c.verb for c in self._grammar.clauses if c.moment == clause.moment and c.verb]
        ends = (bool(verbs) and verbs[0].base not in ("start", "begin")) or len(verbs) > 1
        is_a_span = self._reading.unknown.key in _SPANS or not self._is_in_the_question(place)
        is_only_an_end = self._keys_in(place) <= {"speed", "angular_speed", "temperature"}
        return self._has_a_change and ends and is_a_span and is_only_an_end

    def _looks_back(self, place: int) -> bool:
        """As in "its speed after falling 5 m". What comes after is not the start."""
        clauses = self._grammar.clauses
        at = clauses.index(self._grammar.clause(place))
        main = clauses[at - 1] if at and clauses[at - 1].sentence == clauses[at].sentence else None
        later = {value.key for value in self._given if value.clause is main}
        is_over = clauses[at].kind == "meets" or clauses[at].base == "stop"
        if is_over and "first_velocity" not in self._reading.quantities:
            return False
        if self._is_in_the_question(place) or "shared_velocity" in self._reading.quantities:
            return self._has_a_change and not self._asks_for_the_start
        return self._has_a_change and bool(clauses[at].verb) and not later & self._starts

    def _moves_on(self, place: int) -> bool:
        """Only the start may come before "then"."""
        story = self._reading.story
        if story.text.words[place] == "then" and self._grammar.classes.get(place + 1) == "asking":
            return True
        if not self._has_a_change or self._asks_for_the_start:
            return False
        if self._is_in_the_question(place) or self._reading.quantities & _IN_TURN:
            return True
        moment = self._grammar.clause(place).moment
        earlier = {value.key for value in self._given if value.clause.moment < moment}
        later = {value.key for value in self._given if value.clause.moment >= moment}
        return earlier <= self._starts | _LASTING and not later & self._starts
