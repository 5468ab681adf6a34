"""What one reader's refusal means for the readers that come after it."""

import pytest

from solver import engine
from solver.errors import Mismatch, Unsolved
from solver.stories.physics.topic import PHYSICS
from solver.topics.problem import Context


@pytest.mark.parametrize(
    "question",
    [
        "How much heat is needed to warm 200 g of ice from -5 °C to 15 °C?",
        "A liquid occupies 3 L at 1 atm. What is its volume at 6 atm at constant temperature?",
        "3 L of oxygen is at 1 atm. 6 L of oxygen is at the same temperature. Find its pressure.",
        "A 900 kg van is passed by a car moving at 20 m/s. What is the momentum of the van?",
    ],
)
def test_no_reader_guesses_at_a_story_shown_not_to_fit(question):
    with pytest.raises(Mismatch):
        engine.read(question)


def test_a_law_is_not_refused_as_a_conversion_of_units():
    answer = engine.draft("a tuning fork vibrates at 250Hz whats the period in ms").answer
    assert (answer.value, answer.unit) == (pytest.approx(4), "millisecond")


@pytest.mark.parametrize(
    "question",
    [
        "P, Q and R lie on a circle. Angle PQR = 38° and angle QRS = 71°. Find angle QSP.",
        "Kim paints a fence in 2 hours and Lee in 5 hours. How long would three of them take?",
        "The mean mass of 9 rowers is 80 kg. One leaves. Work out the weight of the 3 oars.",
    ],
)
def test_physics_asks_nothing_of_a_question_that_is_not_physics(question):
    with pytest.raises(Unsolved, match="I can't solve this one") as failure:
        PHYSICS.read(question, Context())
    assert failure.value.answer.reading is None


@pytest.mark.parametrize(
    "question",
    [
        "Nia buys 3 figs at 45p each and a melon for £1.10. She pays with a £5 note. "
        "How much change dose she get?",
        "Ivy pays £48 for boots after the stall knocks 20% off. Her mate wants the old price. "
        "What was it?",
        "At a college, 12 of the 40 cooks and 9 of the 30 waiters own a moped. Who is luckier?",
    ],
)
def test_a_story_that_cannot_be_read_blames_no_name_or_noun(question):
    with pytest.raises(Unsolved, match="couldn't follow the whole question") as failure:
        engine.draft(question)
    assert failure.value.answer.place is None


def test_the_one_word_that_is_in_the_way_is_pointed_at():
    with pytest.raises(Unsolved, match="“backwards”") as failure:
        engine.draft("solve 2x + 1 = 7 backwards")
    assert failure.value.answer.place


def test_a_value_that_is_only_stated_has_no_check_of_its_own():
    question = "Sam invests £500 at 3% compound interest per year. How much after 4 years?"
    checks = engine.check(question, engine.draft(question).answer.latex)
    assert checks
    assert not any("$n = 1$" in check.detail for check in checks)
