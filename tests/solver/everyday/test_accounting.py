"""No word earns a tick by being on a list. These questions are model-written."""

import pytest

from solver import engine
from solver.answer import Verdict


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
