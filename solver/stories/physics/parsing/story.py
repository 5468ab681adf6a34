"""All that is read from a question before any law is chosen."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from solver.answer import Conventions
from solver.english.numbers import CARDINALS
from solver.errors import Unsolved
from solver.stories.grammar.lexicon import VERBS
from solver.stories.grammar.story import PlainStory
from solver.stories.physics.catalogue import Name, catalogue
from solver.stories.physics.parsing.circuits import grouped
from solver.stories.physics.parsing.givens import Casting, Given
from solver.stories.physics.parsing.goal import Goal, find_goal, whole_of_the_givens
from solver.stories.physics.parsing.grammar import parsed
from solver.stories.physics.parsing.naming import number_after, tied_names
from solver.stories.physics.parsing.situation import Implied, Situation, denied_places
from solver.stories.physics.parsing.text import Text
from solver.stories.physics.phrases import VOCABULARY, Mention, listed_as
from solver.stories.science.calculation import require_possible
from solver.stories.science.search import Known

MOST_NUMBERS = 10
_POINTING = {"of", "through", "across", "in", "on", "is", "does", "will", "the"}
_ABOUT_THE_GOAL = 5  # words after it, as in "the work done by gravity"
_AGENTS = {"by", "does", "do", "did", "against", "from", "on"}
_EXTREMES = {"lighter": min, "smaller": min, "heavier": max, "larger": max, "bigger": max}
_ORDINALS = {"first": 0, "second": 1, "third": 2}


@dataclass(frozen=True)
class PhysicsStory:
    text: Text
    names: list[Mention[Name]]
    goal: Goal
    givens: list[Given]
    implied: list[Implied]
    situation: Situation
    singled_out: int | None  # the place of the 6 Ω in "the current in the 6 Ω resistor"
    understood: frozenset[int]  # the places of words that are dealt with whatever the laws

    @cached_property
    def grammar(self) -> PlainStory:
        return parsed(self.text, self.names, self.goal, self.givens)

    @cached_property
    def telling(self) -> list[int]:
        """The places of the words that the grammar leaves for a reading to account for."""
        small = {"a", "the", "to", "of"}  # as in "to a stop", where "stop" is what tells
        return sorted(
            p for p in self.grammar.unread - self.idioms if self.text.words[p] not in small
        )

    @cached_property
    def idioms(self) -> set[int]:
        mentions = listed_as("idioms").everywhere(self.text.stems)
        return {place for mention in mentions for place in mention.places}

    @cached_property
    def beyond(self) -> list[Mention[str]]:
        """Some phrases count only in a sentence that gives a number or asks the question."""
        text = self.text
        working = {text.sentences[place] for place in (*text.numbers, self.goal.start)}
        exact = (name for name in self.names if not all(m.loose for m in name.meanings))
        asked_about = [
            Mention(name.start, name.end, ("name",))
            for name in exact
            if self.goal.start < name.start < self.goal.end + _ABOUT_THE_GOAL
            and text.word(name.start - 1 - (text.word(name.start - 1) == "the")) in _AGENTS
            and not any(self.goal.start < place < name.start for place in text.numbers)
        ]
        return asked_about + [
            mention
            for mention in text.mentions("beyond", "beyond_near_a_number", "idioms")
            if self.grammar.classes[mention.start] != "chatter"
            and "idioms" not in mention.meanings
            and ("beyond" in mention.meanings or text.sentences[mention.start] in working)
        ]

    def turn(self, place: int) -> tuple[bool, int]:
        """In "what is its volume at 2 atm, if it is 3 L at 1 atm", the 2 atm comes last."""
        asking = self.text.words[self.goal.start : place]
        ended = any(word in ("if", "given", "that", "which", ".", "?") for word in asking)
        return bool(asking) and not ended, place

    def nearest(self, place: int, like: Given) -> Given:
        """Of the numbers of one kind, the one that the words at `place` most likely go with."""
        alike = [g for g in self.givens if g.measure.unit.dimension == like.measure.unit.dimension]

        def remoteness(given: Given) -> tuple[bool, bool, int]:
            follows = given.place > place + 1
            return not self.text.together(given.place, place), follows, abs(given.place - place)

        return min(alike, key=remoteness)


def read_story(text: Text, conventions: Conventions) -> PhysicsStory:
    if not text.numbers:
        raise Unsolved("I can't solve this one.")
    if len(text.numbers) > MOST_NUMBERS:
        raise Unsolved("There are more numbers here than I can keep apart.", understood=0.1)
    denied = denied_places(text)
    names = [n for n in catalogue().names.longest(text.stems) if not denied.issuperset(n.places)]
    tied, goal = _tie_names(text, names)
    free = [n for n in names if n not in tied.values() and n.start not in goal.places]
    casting = Casting(text, tied, free, conventions)
    singled_out, repeats = _singled_out(text, goal)
    givens = [casting.given(place) for place in text.numbers if place not in repeats | goal.places]
    _require_fitting_units(text, free, givens)
    sure = {key for key, cost in goal.costs.items() if cost == min(goal.costs.values())}
    possible = Situation(text, denied, sure.union(*(given.likeliest for given in givens)))
    usable = {variable.key for law in possible.laws for variable in law.variables.values()}
    copies, counted = _copies(text, givens)
    givens = grouped(text, [given.among(usable) for given in givens + copies])
    situation = Situation(text, denied, sure.union(*(given.likeliest for given in givens)))
    readings = situation.readings()
    givens = [_possible(_reread(given, readings)) for given in givens]
    implied = [value for value in situation.implied(conventions) if _wanted(value, givens)]
    goal = _not_said_to_be_zero(goal, implied)
    understood = frozenset(denied | goal.places | counted | repeats)
    return PhysicsStory(text, names, goal, givens, implied, situation, singled_out, understood)


def _tie_names(text: Text, names: list[Mention[Name]]) -> tuple[dict[int, Mention[Name]], Goal]:
    """In "total resistance of 2 Ω and 3 Ω in series", the name by a number is the unknown."""
    tied = tied_names(text, names)
    first = min(text.numbers)
    attempts = [tied]
    is_of_parts = text.word(first - 1) == "of" or text.mentions("combining")
    if first in tied and tied[first].start < first and is_of_parts:
        attempts.append({place: name for place, name in tied.items() if place != first})
    for attempt in attempts:
        if goal := find_goal(text, [name for name in names if name not in attempt.values()]):
            return attempt, goal
    if goal := whole_of_the_givens(text):
        return tied, goal
    raise Unsolved("I can't tell what the question asks for.", understood=0.1)


def _not_said_to_be_zero(goal: Goal, implied: list[Implied]) -> Goal:
    """No one asks for the initial speed of something that was dropped."""
    zero = {v.known.variable.key for v in implied if v.places and not v.known.measure.value}
    return replace(goal, costs={key: cost for key, cost in goal.costs.items() if key not in zero})


def _reread(given: Given, readings: dict[str, str]) -> Given:
    if given.measure.value < 0:
        return given
    roles = sorted(given.roles.items(), key=lambda item: -item[1].cost)
    return replace(given, roles={readings.get(key, key): role for key, role in roles})


def _possible(given: Given) -> Given:
    """Without the roles that its value rules out. Raises `Impossible` if its likeliest all go."""
    variables = catalogue().variables
    roles = {
        key: role
        for key, role in given.roles.items()
        if not variables[key].quantity.fault(variables[key].to_si(role.measure))
    }
    if given.roles and not any(role.cost <= 1 for role in roles.values()):
        key = min(given.roles, key=lambda key: given.roles[key].cost)
        require_possible(Known(variables[key], given.roles[key].measure))
    return replace(given, roles=roles)


def _wanted(value: Implied, givens: list[Given]) -> bool:
    """A value in the question wins over one that would only be assumed."""
    key = value.known.variable.key
    said_to_be_zero = value.places and not value.known.measure.value
    return bool(said_to_be_zero) or all(given.likeliest != {key} for given in givens)


def _require_fitting_units(text: Text, free: list[Mention[Name]], givens: list[Given]) -> None:
    """Raises `Impossible` for "a length of 5 s"."""
    used = {place for given in givens for role in given.roles.values() for place in role.places}
    for name in free:
        place, word = number_after(text, name.end), text.quote(name.start, name.end).lower()
        exact = [meaning.quantity for meaning in name.meanings if not meaning.loose]
        if place is None or name.start in used or word not in exact or word == "weight":
            continue
        describes_a_thing = text.word(place + 1).isalpha() and text.word(place + 1) not in (
            "and", "moves", "is", "has", "at", "find", "what", "whats",
        )  # fmt: skip
        linked = text.word(place - 1) in ("of", "is", "=", word)
        if linked and not describes_a_thing and text.numbers[place].unit:
            require_possible(Known(catalogue().variables[word], text.numbers[place]))


def _singled_out(text: Text, goal: Goal) -> tuple[int | None, set[int]]:
    """The number by which the question picks out one of several bodies, and any repeat of one."""
    numbers = text.numbers
    first_of = {
        place: min(
            (p for p, other in numbers.items() if other == measure),
            key=lambda p: (text.word(p - 1) == "the", p),
        )
        for place, measure in numbers.items()
        if text.word(place - 1) == "the"
    }
    repeats = {place for place, first in first_of.items() if first != place}
    place = goal.end
    while text.word(place) in _POINTING or text.word(place).startswith("flow"):
        place += 1
    groups = [
        [p for p, m in numbers.items() if m.unit.dimension == dimension and p not in repeats]
        for dimension in dict.fromkeys(measure.unit.dimension for measure in numbers.values())
    ]
    book = catalogue()
    beside = filter(None, (book.wordings[key].beside for key in goal.costs))
    bodies = {book.variables[key].quantity.unit.dimension for key in beside}
    if text.word(place) in ("each", "either") and (count := next(_counts(text), None)):
        alike = [g[0] for g in groups if len(g) == 1 and numbers[g[0]].unit.dimension in bodies]
        return (alike[0], repeats | {place}) if alike and count[0] < alike[0] else (None, repeats)
    several = [g for g in groups if len(g) > 1 and numbers[g[0]].unit.dimension in bodies]
    if place in first_of and any(first_of[place] in group for group in several):
        return first_of[place], repeats
    if several and (index := _ORDINALS.get(text.word(place), MOST_NUMBERS)) < len(several[0]):
        return several[0][index], repeats | {place}
    if several and (extreme := _EXTREMES.get(text.word(place))):
        sizes = {p: numbers[p].si for p in several[0]}
        return extreme(sizes, key=sizes.__getitem__), repeats | {place}
    return None, repeats


def _copies(text: Text, givens: list[Given]) -> tuple[list[Given], set[int]]:
    """The second and third of "three 6 Ω resistors", and the places of the words that count."""
    copies: list[Given] = []
    counted: set[int] = set()
    for place, count in _counts(text):
        later = [given for given in givens if given.place > place and _comes_in_pairs(given)]
        alike = [g for g in givens if later and g.roles.keys() & later[0].roles.keys()]
        if {"series", "parallel"} <= {*text.words} and place + 1 in text.numbers and later:
            alike = later[:1]  # "two 10 Ω resistors in parallel, in series with 7 Ω"
        if len(alike) == count:
            counted.add(place)
        elif len(alike) == 1 and not copies and _is_next(text, place, alike[0]):
            copies = [alike[0]] * (count - 1)
            around = range(place, alike[0].place + 2)
            counted |= {place, *(p for p in around if text.word(p) in ("each", "identical"))}
    return copies, counted


def _is_next(text: Text, place: int, given: Given) -> bool:
    """Whether the count at `place` can be of this number, and not of one that comes between."""
    between = [m for p, m in text.numbers.items() if place < p < given.place]
    kinds = {VERBS[word].kind for word in text.words[place : given.place] if word in VERBS}
    acts = kinds & {"pushes", "meets"} or (kinds and "each" not in text.words)
    return text.together(place, given.place) and not acts and (not between or "each" in text.words)


def _counts(text: Text) -> Iterator[tuple[int, int]]:
    for place, word in enumerate(text.words):
        if 1 < (count := CARDINALS.get(word, 0)) < MOST_NUMBERS:
            yield place, count


def _comes_in_pairs(given: Given) -> bool:
    return any(key in VOCABULARY["come_in_pairs"] for key in given.roles)
