"""What the words of a question establish: which conditions hold, and which values are implied."""

from collections.abc import Collection, Iterator, Set
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import TypeVar

from solver.answer import Conventions
from solver.stories.physics.catalogue import catalogue
from solver.stories.physics.parsing.text import Text
from solver.stories.physics.phrases import Mention
from solver.stories.science.laws import Law
from solver.stories.science.measures import Measure
from solver.stories.science.search import Known

_SKIPPED_BY_A_DENIAL = {"any", "the", "all", "effect", "effects", "of", "and", "or", "due", "to"}

T = TypeVar("T")


@dataclass(frozen=True)
class Implied:
    """A value that is not given. `places` are those of the words that imply it, if any do."""

    known: Known
    places: frozenset[int] = frozenset()
    guesses: tuple[str, ...] = ()


def denied_places(text: Text) -> set[int]:
    """The places of "no friction", "ignore friction and drag" and "friction is negligible"."""
    conditions = catalogue().conditions
    phrases = [
        phrase
        for phrase in catalogue().condition_words.longest(text.stems)
        if any(conditions[key].negligible for key in phrase.meanings)
    ]
    starting, ending = {p.start: p for p in phrases}, {p.end: p for p in phrases}
    denied: set[int] = set()
    for denial in text.mentions("denials_before"):
        place, joined = denial.end, True
        while joined:
            while text.word(place) in _SKIPPED_BY_A_DENIAL and place not in starting:
                place += 1
            if place not in starting:
                break
            place = starting[place].end
            denied |= {*range(denial.start, place)}
            joined = text.word(place) in ("and", "or")
        sentence = [p for p in range(len(text.words)) if text.together(p, denial.start)]
        asks = any(text.together(ask.start, denial.start) for ask in text.mentions("asks"))
        if text.word(sentence[0]) in ("ignore", "neglect") and not asks:
            denied |= {*takewhile(lambda place: place not in text.numbers, sentence)}
    for denial in text.mentions("denials_after"):
        if phrase := ending.get(denial.start):
            denied |= {*range(phrase.start, denial.end)}
    return denied


class Situation:
    """`quantities` are those that are surely given or asked for."""

    def __init__(self, text: Text, denied: set[int], quantities: Collection[str]) -> None:
        self._text, self._denied_places, self._quantities = text, denied, quantities
        self._conditions = catalogue().conditions
        self._said: dict[str, list[Mention[str]]] = {}
        self._denied: set[str] = set()
        self._holds: dict[str, bool] = {}
        for mention in catalogue().condition_words.everywhere(text.stems):
            for key in mention.meanings:
                if self._is_denied(mention):
                    self._denied.add(key)
                else:
                    self._said.setdefault(key, []).append(mention)

    @cached_property
    def _explainable(self) -> list[Mention[str]]:
        return [*catalogue().explained_words.everywhere(self._text.stems)]

    @cached_property
    def _hints(self) -> list[Mention[str]]:
        return [*catalogue().hinting_words.everywhere(self._text.stems)]

    def holds(self, key: str) -> bool:
        """Whether the question establishes the condition."""
        if key not in self._holds:
            condition = self._conditions[key]
            shown = (
                key in self._said
                or any(quantity in self._quantities for quantity in condition.shown_by)
                or any(map(self.holds, condition.implied_by))
                or condition.is_only_a_denial
                or bool(condition.assumed and self._denied.intersection(condition.unless))
            )
            self._holds[key] = shown and self._fits(condition.only_with, condition.unless)
        return self._holds[key]

    @cached_property
    def laws(self) -> list[Law]:
        """Those whose conditions hold, or may be taken to."""
        allowed = set(filter(self._allows, self._conditions))
        return [law for law in catalogue().laws if allowed.issuperset(law.holds_when)]

    def _allows(self, key: str) -> bool:
        condition = self._conditions[key]
        by_default = bool(condition.usual or condition.assumed)
        return self.holds(key) or (by_default and self._fits((), condition.unless))

    def assumptions(self, conditions: Collection[str]) -> list[str]:
        return [a for k in conditions if (a := self._conditions[k].assumed) and not self.holds(k)]

    def notes(self, conditions: Collection[str]) -> list[str]:
        return [note for key in conditions if (note := self._conditions[key].note)]

    def readings(self) -> dict[str, str]:
        """Quantities that mean another here, as an acceleration does when something brakes."""
        return {
            old: new
            for key, condition in self._conditions.items()
            if condition.reads and self.holds(key)
            for old, new in condition.reads.items()
        }

    def explained(self, conditions: Collection[str], quantities: Collection[str]) -> set[str]:
        """The conditions that a solution with these takes into account."""
        shown = [k for k, c in self._conditions.items() if any(q in quantities for q in c.shown_by)]
        found: set[str] = set()
        pending = [*conditions, *shown]
        while pending:
            if (key := pending.pop()) not in found:
                found.add(key)
                condition = self._conditions[key]
                causes = (*condition.implied_by, *condition.only_with)
                pending += [k for k in causes if self.holds(k) or self._conditions[k].usual]
        return found

    def places(self, conditions: Set[str]) -> set[int]:
        """Those of the words that belong with these conditions."""
        return {
            p for m in self._explainable if not conditions.isdisjoint(m.meanings) for p in m.places
        }

    def establishing(self, conditions: Set[str]) -> set[int]:
        """The places of the words that say outright that these conditions hold."""
        return {
            p for key in conditions for mention in self._said.get(key, ()) for p in mention.places
        }

    def hints(self, quantities: Set[str]) -> set[int]:
        """The places of the words that go with these quantities, as "tall" goes with a height."""
        return {p for m in self._hints if not quantities.isdisjoint(m.meanings) for p in m.places}

    def neglected(self, explained: Collection[str]) -> Mention[str] | None:
        """A phrase that changes the physics, and that a solution has not taken into account."""
        for key, condition in self._conditions.items():
            if condition.matters and key not in explained and self.holds(key):
                for cause in (key, *condition.implied_by):
                    if cause in self._said:
                        return self._said[cause][0]
        return None

    def implied(self, conventions: Conventions) -> Iterator[Implied]:
        book = catalogue()
        said: dict[str, Mention[str]] = {}
        for mention in book.value_words.longest(self._text.stems):
            if not self._is_denied(mention):
                said = dict.fromkeys(mention.meanings, mention) | said
        for key, entry in book.values.items():
            if (entry.words and key not in said) or not self._fits(entry.only_with, entry.unless):
                continue
            phrase = said.get(key)
            places = frozenset(phrase.places if phrase else ())
            note = f"from “{self._text.quote(phrase.start, phrase.end).lower()}”" if phrase else ""
            for quantity, measure in book.measures[key].items():
                variable = book.variables[quantity]
                if key.startswith("earth_gravity"):
                    measure = Measure(conventions.gravity, measure.unit)
                guess = f"I assumed that the {variable.words} is ${measure.latex}$."
                known = Known(variable, measure, looked_up=True, note=note)
                yield Implied(known, places, (guess,) if entry.typical else ())

    def _is_denied(self, mention: Mention[T]) -> bool:
        """A phrase such as "without sliding" holds its own denial."""
        denied = self._denied_places
        return mention.start in denied and (mention.start - 1 in denied or mention.end in denied)

    def _fits(self, only_with: Collection[str], unless: Collection[str]) -> bool:
        return (not only_with or any(map(self.holds, only_with))) and not any(
            map(self.holds, unless)
        )
