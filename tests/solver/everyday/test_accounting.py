"""No word earns a tick by being on a list. These questions are model-written."""

import pytest

from solver import engine
from solver.answer import Verdict
from solver.errors import NoAnswer


def judged(question):
    draft = engine.draft(question)
    return draft.verdict(engine.check(question, draft.answer.latex)), draft.reading


@pytest.mark.parametrize(
    ("wording", "plain", "loaded", "word"),
    [
        ("A circle has a radius of {}5 cm. Find its area.", "", "about ", "about"),
        ("A man walks 6 km in 2 hours. How fast {} he walk?", "does", "should", "should"),
        ("A price of $50 is increased by 10%{}. Find the new price.", "", " per week", "per"),
        ("A bill is $40. I tip 10%. How much {} pay?", "do I", "does the restaurant", "restaurant"),
        ("Jo and Al share $60 in the ratio 1:2. How much {}?", "does Al get", "can Al make", "can"),
        ("4 pens cost $8{}. How much do 6 pens cost?", "", " to make", "make"),
        ("A sphere has radius 3 cm. Find the volume {}of it.", "", "out ", "out"),
        ("Twice a number is {}8. Find the number.", "", "exactly ", "exactly"),
        ("Convert {}5 km to miles", "", "only ", "only"),
    ],
)
def test_a_word_with_no_role_loses_the_tick_and_is_named(wording, plain, loaded, word):
    assert judged(wording.format(plain))[0] is Verdict.VERIFIED
    verdict, reading = judged(wording.format(loaded))
    assert verdict is Verdict.PARTLY_CHECKED
    assert f"“{word}”" in reading


TRIANGLE = "In triangle ABC, angle B = 90°, AB = 9 cm and AC = 15 cm. Find {} C."


@pytest.mark.parametrize("function", ["sin", "tan", "sine", "cosec"])
def test_a_ratio_of_an_angle_is_not_answered_with_the_angle(function):
    assert judged(TRIANGLE.format("angle"))[0] is Verdict.VERIFIED
    with pytest.raises(NoAnswer):
        engine.draft(TRIANGLE.format(function))


@pytest.mark.parametrize("noun", ["cot", "log", "versin"])
def test_a_noun_that_only_the_ask_names_is_not_the_storys_thing(noun):
    verdict, reading = judged(TRIANGLE.format(noun))
    assert (verdict, f"“{noun}”" in reading) == (Verdict.PARTLY_CHECKED, True)


def test_an_exact_answer_is_ticked_only_when_it_is_given_exactly():
    circle = "A circle has radius 7 cm. Find its area in terms of π."
    assert judged(circle)[0] is Verdict.VERIFIED
    verdict, reading = judged("A semicircle has diameter 10 cm. Find its exact perimeter.")
    assert (verdict, "I gave a decimal" in reading) == (Verdict.PARTLY_CHECKED, True)
