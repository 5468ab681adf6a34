"""Which quantities a number or a unit could belong to, and which names stand next to a number."""

from functools import lru_cache

from solver.stories.physics.catalogue import Name, catalogue
from solver.stories.physics.parsing.text import Text
from solver.stories.physics.phrases import Mention
from solver.stories.science.units import Unit

QUESTION_WORDS = {"how", "what", "where", "when"}
LINKS = {"of", "is", "=", ":", "was", "are", "be", "at", "equals", "about", "only", "(", "being"}


@lru_cache(maxsize=512)
def measured_in(unit: Unit) -> tuple[str, ...]:
    """Dimensions do not tell an angle, a percentage and a level in decibels from a plain number."""
    book = catalogue()
    return tuple(
        key
        for key in book.by_dimension.get(unit.dimension, ())
        if _sort(own := book.variables[key].quantity.unit) == _sort(unit)
        or (not unit and str(own) == "%")
    )


@lru_cache(maxsize=512)
def suggested_by(unit: Unit) -> tuple[str, ...]:
    """N m suggests a torque and J an energy, though they have the same dimensions."""
    variables = catalogue().variables
    keys = measured_in(unit)
    return tuple(k for k in keys if _names(variables[k].quantity.unit) == _names(unit)) or keys


def _sort(unit: Unit) -> tuple[bool, str]:
    return unit.is_angular, str(unit) if str(unit) in ("%", "dB") else ""


def _names(unit: Unit) -> list[str]:
    return [part.name for part in unit.parts]


def fits(name: Mention[Name], unit: Unit) -> bool:
    return any(meaning.quantity in measured_in(unit) for meaning in name.meanings)


def number_after(text: Text, end: int) -> int | None:
    """The place of the number in "... of 5 kg" or "... = 5 kg", if that is what follows."""
    for place in range(end, end + 3):
        if place in text.numbers:
            return place
        if text.word(place) not in LINKS:
            break
    return None


def tied_names(text: Text, names: list[Mention[Name]]) -> dict[int, Mention[Name]]:
    """For the place of a number, the name right beside it: "a mass of 5 kg", "2 m in radius"."""
    tied: dict[int, Mention[Name]] = {}
    asking = bool(text.mentions("asks"))
    names = [
        name
        for name in names
        if text.word(name.start) not in QUESTION_WORDS and (asking or text.word(name.end) != "?")
    ]
    for name in names:
        place = number_after(text, name.end)
        if place is None or (name.start - 1 in text.numbers and name.start - 1 not in tied):
            before = text.numbers.get(name.start - 1)
            if before and fits(name, before.unit):
                tied.setdefault(name.start - 1, name)
                continue
        if place is not None and _may_name(text, name, place):
            tied[place] = name
    for name in names:
        place = name.start - 1 - (text.word(name.start - 1) in ("of", "in"))
        if place in text.numbers and name not in tied.values():  # noqa: SIM102
            if fits(name, text.numbers[place].unit):
                tied.setdefault(place, name)
    return tied


def _may_name(text: Text, name: Mention[Name], place: int) -> bool:
    unit = text.numbers[place].unit
    counts_something = catalogue().words_after.longest(text.stems[place + 1 : place + 2])
    return fits(name, unit) or not (unit or counts_something)
