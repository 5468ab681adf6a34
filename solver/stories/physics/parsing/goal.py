"""What a question asks for, and in which unit."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Literal

from solver.errors import Unsolved
from solver.stories.physics.catalogue import Name, catalogue
from solver.stories.physics.parsing.asking import LONGEST_GAP, name_asked_for
from solver.stories.physics.parsing.naming import QUESTION_WORDS, measured_in, suggested_by
from solver.stories.physics.parsing.text import Text
from solver.stories.physics.phrases import VOCABULARY, Mention, listed_as, stem
from solver.stories.science.calculation import Impossible
from solver.stories.science.unit_grammar import read_unit
from solver.stories.science.units import Unit

_CHANGES = {"change", "increase", "decrease", "drop", "rise", "difference", "loss"}
_RATHER_THE_START = 2.0
_BORROWED_WITH = {
    tuple(map(stem, name.split())): quantities
    for name, quantities in VOCABULARY["borrowed_with"].items()
}

Stage = Literal["start", "end", "change"] | None


@dataclass(frozen=True)
class Goal:
    """`costs` has each quantity that may be meant. The likeliest costs least."""

    costs: Mapping[str, float]
    start: int
    end: int
    unit: Unit | None = None
    stage: Stage = None
    size_only: bool = False
    places: frozenset[int] = field(default_factory=frozenset)  # all the words that say so


def find_goal(text: Text, free: list[Mention[Name]]) -> Goal | None:
    """`free` are the names that have no number beside them."""
    unit, unit_places = _wanted_unit(text)
    name = name_asked_for(text, free)
    if name is None and unit is None:
        return None
    name = name or Mention[Name](min(unit_places), max(unit_places) + 1, ())
    if _is_followed_by_a_change(text, name):
        raise Unsolved("I can't find a change in that quantity.", understood=0.4)
    stage = _stage(text, name)
    cousins = set() if unit else _cousins(text, name)
    costs = _costs(name, unit)
    costs = _staged({key: costs[key] for key in costs if key not in cousins}, stage)
    if text.quote(name.start, name.end).lower() == "how long" and _asks_for_a_length(text, name):
        costs = {key: cost for key, cost in costs.items() if key != "time"}
    size_only = "magnitude" in text.words[max(name.start - 5, 0) : name.start]
    return Goal(costs, name.start, name.end, unit, stage, size_only, unit_places | {*name.places})


def whole_of_the_givens(text: Text) -> Goal | None:
    """Such as the resistance of "2 Ω and 3 Ω in parallel"."""
    units = [measure.unit for measure in text.numbers.values()]
    usual = [k for k in suggested_by(units[0]) if catalogue().wordings[k].unnamed == "often"]
    combining = text.mentions("combining")
    asks_for_more = text.mentions("asks") and combining and combining[-1].end < len(text.words) - 1
    if not combining or not usual or asks_for_more or len({u.dimension for u in units}) > 1:
        return None
    return Goal({usual[0]: 0.0}, combining[0].start, combining[0].end)


def _is_followed_by_a_change(text: Text, name: Mention[Name]) -> bool:
    """As in "the pressure drop", which is not the pressure."""
    is_a_change = any(meaning.quantity in catalogue().changes.values() for meaning in name.meanings)
    is_a_noun = text.word(name.start) not in QUESTION_WORDS
    return text.word(name.end) in _CHANGES and is_a_noun and not is_a_change


def _asks_for_a_length(text: Text, how_long: Mention[Name]) -> bool:
    """As in "how long is the wire", and "how long must the runway be"."""
    rest = text.words[how_long.end : how_long.end + LONGEST_GAP]
    after_be = [text.word(how_long.end + n + 1) for n, word in enumerate(rest) if word == "be"]
    is_a_length = rest[:1] == ["is"] or any(
        w in ("", "?", ".", "to", "if", "for") for w in after_be
    )
    return is_a_length and not {"air", "take", "it", "that", "flight"}.intersection(rest)


def _cousins(text: Text, name: Mention[Name]) -> set[str]:
    """The quantities that go by this name elsewhere, but that it does not name in this question.

    Those under `borrowed_with` need one of their words. Any other of another kind than the name's
    own, as an angular speed is to a speed, needs a given of its kind.
    """
    book = catalogue()
    if text.quote(name.start, name.end) in book.symbols:
        return set()  # The f of "f = ma" is no more a frequency than a force.
    exact = [book.variables[m.quantity].quantity.unit for m in name.meanings if not m.loose]
    given = [measure.unit for measure in text.numbers.values()]
    borrowed = _BORROWED_WITH.get(tuple(text.stems[name.start : name.end]), {})

    def is_meant(key: str) -> bool:
        own = book.variables[key].quantity.unit
        if any(stem(word) in text.stems for word in borrowed.get(key, "").split()):
            return True
        if alike := [unit for unit in exact or [own] if unit.dimension == own.dimension]:
            return key not in borrowed and any(u.is_angular == own.is_angular for u in alike)
        return any(key in measured_in(u) or (u.is_angular and own.is_angular) for u in given)

    return {meaning.quantity for meaning in name.meanings if not is_meant(meaning.quantity)}


def _costs(name: Mention[Name], unit: Unit | None) -> dict[str, float]:
    book = catalogue()
    costs = {m.quantity: float(m.loose) for m in sorted(name.meanings, key=lambda m: -m.loose)}
    if unit is None:
        return costs
    if fitting := {key: cost for key, cost in costs.items() if key in measured_in(unit)}:
        return fitting
    if exact := [key for key, cost in costs.items() if not cost]:
        raise Impossible(
            f"The {book.variables[exact[0]].words} cannot be measured in ${unit.latex}$."
        )
    unnamed = {key: book.wordings[key].unnamed for key in suggested_by(unit)}
    return {key: float(usually != "often") for key, usually in unnamed.items()}


def _stage(text: Text, name: Mention[Name]) -> Stage:
    """Whether a value at the start is wanted, as in "how fast was it thrown", or a change."""
    before = text.stems[max(name.start - 2, 0) : name.start]
    places = range(name.end, min(name.end + LONGEST_GAP + 1, len(text.words)))
    rest = [text.stems[place] for place in places if text.together(place, name.start)]
    if listed_as("at_the_end").longest([*before, text.stems[name.start]]):
        return "end"
    if listed_as("asks_about_a_change").longest([*before, *takewhile(lambda s: s != "#", rest)]):
        return "change"
    has_a_start = any(meaning.quantity in catalogue().asked_starts for meaning in name.meanings)
    late = listed_as("asks_about_the_start").longest(rest) if has_a_start else []
    if listed_as("at_the_very_start").longest(rest):
        return "start"
    if listed_as("at_the_start").longest(before) or (late and "#" not in rest[late[0].end :][:3]):
        return "start"
    return "start" if text.words[-1] == "before" else None


def _staged(costs: dict[str, float], stage: Stage) -> dict[str, float]:
    book = catalogue()
    starts = {book.starts[key]: cost for key, cost in costs.items() if key in book.starts}
    if stage == "change":
        return {book.changes.get(key, key): cost for key, cost in costs.items()}
    if stage == "start":
        return {book.asked_starts.get(key, key): cost for key, cost in costs.items()}
    if stage == "end":
        return costs
    return costs | {key: cost + _RATHER_THE_START for key, cost in starts.items()}


def _wanted_unit(text: Text) -> tuple[Unit | None, frozenset[int]]:
    for place, token in enumerate(text.tokens):
        found = read_unit(text.plain, token.start) if _may_be_a_unit(text, place) else None
        if found and (measured_in(found[0]) or len(found[0].parts) > 1):
            unit, end = found
            inside = (p for p, other in enumerate(text.tokens) if token.start <= other.start < end)
            return unit, frozenset(inside)
    return None, frozenset()


def _may_be_a_unit(text: Text, place: int) -> bool:
    """As in "in joules", "how many volts", "kWh used by …" and "…, watts?"."""
    closes = len(text.words[place]) > 3 and text.words[place + 1 :] in ([], ["?"])
    return place not in text.numbers and (
        text.word(place - 1) in ("in", "many")
        or text.word(place - 2) == "units"
        or (place == 0 and text.word(1) in ("used", "needed", "to", "in", "of"))
        or (closes and not text.word(place - 1).isalpha())
    )
