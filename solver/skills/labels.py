"""Judges what a student writes after a value: its substance, its direction or what it counts."""

import re
import unicodedata

from solver.marking.text.tidying import tidied
from solver.marking.text.typed import with_units, words_in
from solver.skills.records import PracticeQuestion
from solver.stories.science.prose import read_answer
from solver.stories.science.unit_grammar import unit


def without_label(question: PracticeQuestion, given: str) -> str:
    """Words are in any letter case, but CO is not Co."""
    for label in question.labels:
        ending = re.escape(_on_the_line(label))
        ending = f"(?i:{ending}s?)" if label.islower() else ending
        if found := re.fullmatch(
            rf"(.*?[0-9].*?),?(?: of| to the)? {ending}\.?", _on_the_line(given)
        ):
            return found[1]
    return given


def has_another_label(question: PracticeQuestion, given: str) -> bool:
    """As "8 protons" has, where the neutrons were asked for."""
    value = re.sub(r"^[^0-9]*", "", tidied(given).rpartition("=")[2])
    return bool(question.labels and words_in(with_units(value)))


def has_a_needless_unit(question: PracticeQuestion, given: str) -> bool:
    """A count or a pH has none. A formula mass is often given as the mass of a mole."""
    if question.is_exact or question.unit or question.in_symbols:
        return False
    found = read_answer(tidied(given))
    return bool(found and found.unit.dimension and found.unit != unit("g/mol"))


def _on_the_line(text: str) -> str:
    return re.sub("[₀-₉]", lambda digit: unicodedata.normalize("NFKC", digit[0]), text)
