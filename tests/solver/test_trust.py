"""Faults that cross topics: an instruction passed over, or a number or a curve misread."""

import pytest

from solver import engine
from solver.errors import Unsolved


@pytest.mark.parametrize(
    ("question", "value"),
    [
        (
            "12.5 kg accelerates at 3.33 m/s^2. Find the force, round to the nearest hundredth",
            41.63,
        ),
        ("12.5 kg accelerates at 3.33 m/s^2. Find the force to the nearest ten", 40),
        ("12.5 kg accelerates at 3.33 m/s^2. Find the force to two sig figs", 42),
        ("moles in 25 g of NaCl, to the nearest tenth", 0.4),
        ("solve 3x = 700 to the nearest ten", 230),
        ("12.5 kg accelerates at 3.33 m/s^2. Find the force", 41.625),
        ("the numbers were 4,9,15,12, and 8; find the mean", 9.6),
        ("Sam scored 4,9,15,12, and 8 points. Find the mean", 9.6),
    ],
)
def test_the_value_is_rounded_as_asked_and_otherwise_not_at_all(question, value):
    answer = engine.draft(question).answer
    assert answer.value == pytest.approx(value)
    assert {check.passed for check in engine.check(question, answer.latex)} == {True}


@pytest.mark.parametrize(
    "question",
    [
        "a mass of 5 Suns accelerates at 2 m/s^2, find the force",
        "12.5 kg accelerates at 3.33 m/s^2. Find the force to the nearest dozen",
        "12.5 kg accelerates at 3.33 m/s^2. Find the force to 1 dp and to 2 sf",
        "A 2000 W kettle loses a fifth of its power. How long does it need to give 320000 J?",
        "Five lamps, 60 W, are on for 100 s. Find the energy",
        "area between y = 2x and y = 2x from 1 to 2",
        "find the first solution of sin x = 0.5",
        "If p = 6, find the value of 5p - q",
        "If 4m + n = 9, what is the value of m?",
        "A 14 year old girl swims 50 m. What is her speed?",
    ],
)
def test_what_is_not_understood_is_not_answered(question):
    with pytest.raises(Unsolved):
        engine.draft(question)


@pytest.mark.parametrize("question", ["solve x^1/2 = 3", "simplify sqrt16x^2"])
def test_a_missing_bracket_is_a_guess(question):
    assert engine.draft(question).guessed


def test_a_root_is_not_left_over_a_negative_fraction():
    answer = engine.draft("solve dy/dx = x y^3, y(0) = 1").answer
    assert answer.latex == r"y = \frac{1}{\sqrt{1 - x^{2}}}"


def test_a_resultant_has_a_part_for_its_size_and_one_for_its_direction():
    question = "Forces of 3 N east and 4 N north. Find the magnitude and direction of the resultant"
    values = [part.answer.value for part in engine.draft(question).parts]
    assert values == pytest.approx([5, 53.13], abs=0.01)
