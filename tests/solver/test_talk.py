"""Model-written questions amid a student's remarks, with their slips of spelling."""

import pytest

from solver import engine
from solver.answer import Verdict
from solver.errors import Unsolved
from solver.reading.chatter.spelling import meant


def amber(question):
    draft = engine.draft(question)
    assert draft.verdict(engine.check(question, draft.answer.latex)) is Verdict.PARTLY_CHECKED
    return draft


@pytest.mark.parametrize(
    ("question", "value", "set_aside"),
    [
        ("6x - 1 = 2x + 19 i got 3 but the book says otherwise", 5, "i got 3 but the book says"),
        ("4x + 1 = 13 i got x = 2", 3, "“i got x = 2”"),
        ("i got 20 for 2 + 3 × 4 and it's wrong", 14, "“and it's wrong”"),
        ("8 + 2 × 5 my dad says 50", 18, "“my dad says 50”"),
        ("i tried 3(x + 1) = 12 and got x = 4", 3, "“and got x = 4”"),
        ("5x + 2 = 17 do i take 2 away first", 3, "“do i take 2 away first”"),
        ("0.3 × 0.3 why isnt it 0.9", 0.09, "“why isnt it 0.9”"),
        ("1/2 + 1/4 i keep getting decimals", 0.75, "“i keep getting decimals”"),
        ("decimals homework: 0.2 + 0.45", 0.65, "“decimals homework”"),
        ("5 × -3 is it positive or negative", -15, "“is it positive or negative”"),
        ("equations with x on both sides are hard 5x = 2x + 9", 3, "“equations with x on both"),
        ("page 12 q4 7x = 21", 3, "“page 12 q4”"),
        ("3x = 21 my head hurts and i dont get what x is", 7, "my head hurts"),
        ("work out 12/4+2, sorry i mean 12/(4+2)", 2, "12/4+2, sorry i mean"),
    ],
)
def test_a_remark_is_set_aside_with_its_numbers_and_its_words(question, value, set_aside):
    draft = amber(question)
    assert draft.answer.value == pytest.approx(value)
    assert set_aside in draft.reading


@pytest.mark.parametrize(
    ("question", "answer", "read_as"),
    [
        ("factroise x^2 - 9", "(x - 3)(x + 3)", "factorise x^2 - 9"),
        ("the avrage of 2, 4, 9", "5", "the average of 2, 4, 9"),
        ("lcm of 4 n 10", "20", "lcm of 4 and 10"),
        ("two fifths of 30", "12", "2/5 of 30"),
        ("g(x) = 3x + 1, what would g(2) be", "7", "what is g(2)"),
    ],
)
def test_a_rewording_is_shown(question, answer, read_as):
    draft = amber(question)
    assert draft.answer.latex.endswith(answer)
    assert f"{read_as}”" in draft.reading


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("factorising is so hard 2x + 4x + 6", "6(x + 1)"),
        ("solve x^2 = 16 but it says x > 0", "x = 4"),
        ("2x + 3 = 9 i dont know what 4x is", "12"),
    ],
)
def test_what_the_talk_asks_for_is_kept(question, answer):
    assert amber(question).answer.latex == answer


@pytest.mark.parametrize(
    "question",
    [
        "6 + 7, i need it in roman numerals",
        "5 + 6 but we are in base eight",
        "solve 3x = 9 and negate it for me",
        "pls invert 3/4 + 1/2",
        "3 + 5 and my friend doubles it",
        "2^5 - 1 is it prime",
        "mean of 4, 6, 8 and i got 10 today",
        "solve 2x = 8 but my friend has 3x = 9",
        "solve 2x = 12 sorry i got the sign wrong its minus",
        "the derivative is 2x + 3",
        "i bought 3 x 4 eggs and i dropped 2",
        "what resistor do i put in parallel with 20 ohms to get 15 ohms total",
    ],
)
def test_a_remark_that_changes_the_task_is_not_set_aside(question):
    with pytest.raises(Unsolved):
        engine.draft(question)


@pytest.mark.parametrize(
    "word", ["friction", "integrand", "quartic", "interval", "made", "factors"]
)
def test_another_word_is_no_misspelling(word):
    assert meant(word) == word
