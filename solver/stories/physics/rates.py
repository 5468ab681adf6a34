"""Converts between a rate of turning and a frequency, which differ by more than their units."""

from solver.stories.physics.catalogue import catalogue
from solver.stories.physics.parsing.text import Text
from solver.stories.science.problem import LawProblem, pose
from solver.stories.science.search import Known
from solver.stories.science.unit_grammar import read_unit, unit

_ASKING = {"convert", "change", "express", "write", "what", "whats", "what's", "is", "please"}


def conversion(text: Text) -> LawProblem | None:
    """For "convert 420 rpm to Hz" and its reverse, and None for any other question."""
    if len(text.numbers) != 1:
        return None
    ((place, measure),) = text.numbers.items()
    if not _ASKING.issuperset(text.words[:place]) or not text.word(place + 2):
        return None
    found = read_unit(text.plain, text.tokens[place + 2].start)
    if not found or text.word(place + 1) not in ("to", "into", "in", "as"):
        return None
    wanted, end = found
    are_rates = wanted.dimension == measure.unit.dimension == unit("Hz").dimension
    if (
        not are_rates
        or wanted.is_angular == measure.unit.is_angular
        or text.plain[end:].strip(" .?")
    ):
        return None
    book = catalogue()
    frequency, angular_speed = book.variables["frequency"], book.variables["angular_speed"]
    given, unknown = (frequency, angular_speed) if wanted.is_angular else (angular_speed, frequency)
    laws = [law for law in book.laws if law.key == "angular_frequency"]
    return pose(laws, [Known(given, measure)], unknown, unit=wanted, rounding=text.rounding)
