"""Every way in which the laws lead from a story's numbers to its goal, with how likely each is."""

import math
from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain

from solver.stories.grammar.story import PlainStory
from solver.stories.physics.catalogue import catalogue
from solver.stories.physics.parsing.givens import Given, Role
from solver.stories.physics.parsing.situation import Implied
from solver.stories.physics.parsing.story import PhysicsStory
from solver.stories.physics.parsing.text import Text
from solver.stories.physics.phrases import Mention
from solver.stories.science.calculation import Impossible, calculate, cancelling
from solver.stories.science.laws import Variable
from solver.stories.science.search import Known, Route, find_routes, usable

MOST_LAWS = 5
NEAR_GOAL = 4  # words after the unknown's name

# What each doubtful thing adds to the cost of a reading. A law costs one.
_ASSUMPTION = 1.0
_WORD_PASSED_OVER = 0.5
_OUT_OF_ORDER = 1.5
_OTHER_BODY = 2.5
_SPARE_NUMBER = 4.0
_SPARE_MASS = 0.5
_UNLIKELY_ROLE = 4.0
_SAFE_STRETCH = 6
_MOST_STRETCH = 12


@dataclass(frozen=True)
class Reading:
    story: PhysicsStory = field(repr=False)
    route: Route

    @property
    def unknown(self) -> Variable:
        return self.route.links[-1].finds

    @property
    def text(self) -> Text:
        return self.story.text

    @property
    def grammar(self) -> PlainStory:
        return self.story.grammar

    def holds(self, *conditions: str) -> bool:
        """Whether the question establishes any of these."""
        return any(map(self.story.situation.holds, conditions))

    def uses(self, laws: Container[str]) -> bool:
        return any(link.law.key in laws for link in self.route.links)

    @cached_property
    def cast(self) -> Mapping[str, Given]:
        """The given that plays each quantity."""
        knowns = self.route.knowns
        return {k.variable.key: self.story.givens[k.source] for k in knowns if k.source is not None}

    @cached_property
    def roles(self) -> Mapping[str, Role]:
        return {key: given.roles[key] for key, given in self.cast.items()}

    @cached_property
    def spare(self) -> list[Given]:
        used = {known.source for known in self.route.knowns}
        return [
            given
            for source, given in enumerate(self.story.givens)
            if source not in used and not given.likeliest & catalogue().constants - self.quantities
        ]

    def is_a_twin(self, given: Given) -> bool:
        """The current in each of two like resistors is found from one of them."""
        return given.place == self.story.singled_out and given in self.cast.values()

    @cached_property
    def unexplained(self) -> list[Given]:
        """The spare numbers that no law says make no difference."""
        entries = catalogue().law_entries
        idle = {key for link in self.route.links for key in entries[link.law.key].unaffected_by}
        idle -= self.quantities
        return [given for given in self.spare if not given.likely & idle]

    @cached_property
    def quantities(self) -> set[str]:
        return {v.key for link in self.route.links for v in link.law.variables.values()}

    @cached_property
    def conditions(self) -> list[str]:
        return [*dict.fromkeys(key for link in self.route.links for key in link.law.holds_when)]

    @cached_property
    def implied(self) -> list[Implied]:
        return [value for value in self.story.implied if value.known in self.route.knowns]

    @cached_property
    def outcome(self) -> Mapping[Variable, float] | Impossible:
        try:
            return calculate(self.route)
        except Impossible as impossible:
            return impossible

    @cached_property
    def explained(self) -> set[str]:
        return self.story.situation.explained(
            self.conditions, self.quantities.union(*(g.likeliest for g in self.spare))
        )

    @cached_property
    def accounted_for(self) -> set[int]:
        """The places of the words that this reading has a use for."""
        story = self.story
        unused = [given for given in story.givens if given not in self.cast.values()]
        quantities = self.quantities.union(*(given.likeliest for given in unused))
        quantities |= {catalogue().wordings[key].start_of for key in self.quantities}
        named = (n for n in story.names if any(m.quantity in quantities for m in n.meanings))
        hints = story.situation.hints(self.quantities)
        # A word such as "peak" or "below" says something only of the number that it stands by.
        loose = {p for p in hints if story.grammar.classes[p] not in ("quantifier", "position")}
        return story.situation.places(self.explained).union(
            loose,
            story.understood,
            *(name.places for name in named),
            *(role.places for role in self.roles.values()),
            *(given.roles[key].places for given in unused for key in given.likeliest),
            *(value.places for value in self.implied),
        )

    @cached_property
    def passed_over(self) -> list[int]:
        return [place for place in self.story.telling if place not in self.accounted_for]

    @cached_property
    def obstacle(self) -> Mention[str] | None:
        """A phrase that changes the problem, and that this reading has no use for."""
        beyond = (m for m in self.story.beyond if not self.accounted_for.issuperset(m.places))
        neglected = self.story.situation.neglected(self.explained)
        return neglected or next(chain(beyond, self._elsewhere(), self._unknown_units()), None)

    def _elsewhere(self) -> Iterator[Mention[str]]:
        """The laws find the kinetic energy after a fall, which is not that "at the top"."""
        text, goal = self.story.text, self.story.goal
        for mention in catalogue().never_asked.everywhere(text.stems):
            if self.unknown.key in mention.meanings and 0 <= mention.start - goal.end < NEAR_GOAL:
                yield mention

    def _unknown_units(self) -> Iterator[Mention[str]]:
        """ "A mass of 5 Suns" has a unit, and it is not the kilogram."""
        words = self.story.text.words
        for key, given in self.cast.items():
            after = given.place + 1
            is_open = after in self.passed_over or self.story.grammar.classes.get(after) == "noun"
            if self.roles[key].guess and is_open and words[after].isalpha():
                yield Mention(after, after + 1, ("unit",))

    @cached_property
    def cost(self) -> float:
        return (
            len(self.route.links)
            + self.story.goal.costs[self.unknown.key]
            + sum(role.cost for role in self.roles.values())
            + _ASSUMPTION * len(self._assumptions)
            + _WORD_PASSED_OVER * len(self.passed_over)
            + _OUT_OF_ORDER * self._out_of_order()
            + _OTHER_BODY * len(self._of_another_body)
            + sum(_SPARE_MASS if self.is_idle_mass(g) else _SPARE_NUMBER for g in self.spare)
        )

    @property
    def is_far_fetched(self) -> bool:
        if self.passed_over and any(r.cost >= _UNLIKELY_ROLE for r in self.roles.values()):
            return True
        if self._assumptions and self._stretch > _SAFE_STRETCH:
            return True
        return self._stretch + len(self._assumptions) * len(self.route.links) > _MOST_STRETCH

    @cached_property
    def _stretch(self) -> float:
        """With enough laws and unlikely roles, some route joins any numbers to any unknown."""
        roles = sum(min(role.cost, 2) for role in self.roles.values())
        return (self.story.goal.costs[self.unknown.key] + roles) * len(self.route.links)

    def is_idle_mass(self, given: Given) -> bool:
        """Questions often give the mass of a body whose motion does not depend on it."""
        return "mass" in given.likeliest and given not in self.unexplained

    def guesses(self) -> list[str]:
        variables = catalogue().variables
        least = _UNLIKELY_ROLE if self._stretch <= _SAFE_STRETCH else 1
        doubtful = [
            k for k, role in self.roles.items() if role.cost >= least or role.is_a_bare_length
        ]
        is_unclear = self.story.goal.costs[self.unknown.key] > 1
        return [
            *self._assumptions,
            *([f"I took the question to ask for the {self.unknown.words}."] if is_unclear else []),
            *(role.guess for role in self.roles.values() if role.guess),
            *(
                f"I took ${self.roles[key].measure.latex}$ to be the {variables[key].words}."
                for key in dict.fromkeys(doubtful + self._of_another_body)
                if key in self.roles
            ),
        ]

    def is_consistent(self) -> bool:
        """No law is ruled out, and none replaces what is known or finds the wrong thing."""
        conditions = [catalogue().conditions[key] for key in self.conditions]
        settled = {value.known.variable for value in self.story.implied if not value.guesses}
        return not (
            any(self.quantities.intersection(condition.excludes) for condition in conditions)
            or any(link.finds in settled for link in self.route.links[:-1])
            or (self.story.goal.stage == "start" and self._ends_a_change)
            or self.unknown.key in self._of_another_body
            or (catalogue().wordings[self.unknown.key].only_asked and self.route.links[1:])
            or self._contradicted
            or self._is_adrift
        )

    @property
    def _is_adrift(self) -> bool:
        """Whether a law, other than a mere conversion, touches nothing that the question says."""
        anchors = {self.unknown.key, *self.cast, *(v.known.variable.key for v in self.implied)}
        laws = ([v.key for v in link.law.variables.values()] for link in self.route.links)
        return any(len(keys) > 2 and anchors.isdisjoint(keys) for keys in laws)

    def depends_on_its_givens(self) -> bool:
        """A number that cancels out, unless it is a mass, has only been made to seem used."""
        if isinstance(self.outcome, Impossible) or not self.outcome[self.unknown]:
            return True
        return all(known.variable.key == "mass" for known in cancelling(self.route))

    def is_a_detour_of(self, other: "Reading") -> bool:
        """More laws that lead to the same result have not dealt with what stood in the way."""
        if len(self.route.links) <= len(other.route.links) or self.cast != other.cast:
            return False
        mine, theirs = self.outcome, other.outcome
        if isinstance(mine, Impossible) or isinstance(theirs, Impossible):
            return False
        return math.isclose(mine[self.unknown], theirs[other.unknown])

    def is_in_range(self) -> bool:
        """Such as slow enough for Newton's laws, unless the question says to use them."""
        if isinstance(self.outcome, Impossible):
            return True
        values = {variable.key: value for variable, value in self.outcome.items()}
        limits = [catalogue().conditions[name] for name in self.conditions if not self.holds(name)]
        return all(
            each.above.get(key, value) <= value <= each.below.get(key, value)
            for each in limits
            for key, value in values.items()
        )

    @cached_property
    def _assumptions(self) -> list[str]:
        assumed = [guess for value in self.implied for guess in value.guesses]
        return self.story.situation.assumptions(self.conditions) + assumed

    @cached_property
    def _contradicted(self) -> list[Implied]:
        """As when a car starts "from rest", and this reading gives it an initial speed."""
        used = {place for value in self.implied for place in value.places}
        return [
            value
            for value in self.story.implied
            if value.places - used
            and not value.known.measure.value
            and value.known.variable.key in self.cast
            and self.cast[value.known.variable.key].measure.value
        ]

    @property
    def _ends_a_change(self) -> bool:
        starts = catalogue().asked_starts.values()
        return self.unknown.key not in starts and not self.quantities.isdisjoint(starts)

    def _out_of_order(self) -> int:
        wordings, cast = catalogue().wordings, self.cast
        if wordings[self.unknown.key].beside:
            return 0  # which body is meant must be said, not taken from the order
        pairs = ((cast[key], cast.get(first)) for key in cast for first in wordings[key].follows)
        turn = self.story.turn
        return sum(turn(given.place) < turn(first.place) for given, first in pairs if first)

    @cached_property
    def _of_another_body(self) -> list[str]:
        """Quantities whose number stands beside one body, though they are cast as another's."""
        wordings, story = catalogue().wordings, self.story
        places = {key: given.place for key, given in self.cast.items()}
        places |= {v.known.variable.key: max(v.places) for v in self.implied if v.places}
        astray = [
            key
            for key, place in places.items()
            if (body := self.cast.get(wordings[key].beside))
            and story.nearest(place, like=body).place != body.place
        ]
        body = self.cast.get(wordings[self.unknown.key].beside)
        if story.singled_out is not None and (not body or body.place != story.singled_out):
            astray.append(self.unknown.key)
        return astray


def knowns_of(story: PhysicsStory) -> list[Known]:
    variables = catalogue().variables
    return [
        Known(variables[key], role.measure, source=source)
        for source, given in enumerate(story.givens)
        for key, role in given.roles.items()
    ] + [value.known for value in story.implied]


def find_readings(story: PhysicsStory) -> Iterator[Reading]:
    knowns = knowns_of(story)
    laws = usable(story.situation.laws, knowns, MOST_LAWS)
    reached = {variable.key for law in laws for variable in law.variables.values()}
    for key in story.goal.costs:
        if key in reached:
            for route in find_routes(laws, knowns, catalogue().variables[key], MOST_LAWS):
                if (reading := Reading(story, route)).cast and reading.is_consistent():
                    yield reading
