"""Model-written questions inside what a paper or a student puts round them."""

import pytest

from solver import engine
from solver.answer import Verdict
from solver.errors import Unsolved
from solver.reading.wrapping import unwrapped
from tests.solver.page import verdict


def judged(question):
    draft = engine.draft(question)
    return draft, draft.verdict(engine.check(question, draft.answer.latex))


@pytest.mark.parametrize(
    ("question", "bare"),
    [
        ("Q7. Solve 2x = 8 (2 marks)", "Solve 2x = 8"),
        ("14 The mass is 3 kg. Find the weight. (3)", "The mass is 3 kg. Find the weight."),
        ("02.4 Find the pH. [1 mark]", "Find the pH."),
        ("Work out 7 × 8. You must show your working. [2]", "Work out 7 × 8."),
        ("Expand 2(x + 1) (Total for Question 3 is 1 mark)", "Expand 2(x + 1)"),
        ("Find ∠ABC. Diagram NOT accurately drawn", "Find angle ABC."),
        ("Write 5 cm3 in mm3", "Write 5 cm³ in mm³"),
        ("7b) 2x + y = 8", "2x + y = 8"),
        ("#12 3^2 + 1", "3^2 + 1"),
        ("(iii) 4x = 12", "4x = 12"),
        ("(1) 3x + y = 9\n(2) 2x + y = 7", "3x + y = 9\n2x + y = 7"),
        ("find dy/dx y = x^3", "find dy/dx if y = x^3"),
        ("Solve 2ˣ⁺¹ = 8", "Solve 2^(x+1) = 8"),
        ("Use 3.14 for pi. Find the area.", "Find the area. Take π = 3.14."),
    ],
)
def test_the_wrapping_comes_off(question, bare):
    assert unwrapped(question).text == bare


@pytest.mark.parametrize(
    "question",
    [
        "3 A flows through a lamp",
        "12 Apples cost £3",
        "20 students scored 5 marks",
        "x + y = 5 (2)",
        "Work out 3(4)",
        "(3 marks)",
    ],
)
def test_what_may_be_the_question_stays_on(question):
    assert unwrapped(question).text == question


def test_a_fault_is_placed_in_the_question_as_it_was_typed():
    question = "Question 12. Solve 2x + ) = 8 (2 marks)"
    with pytest.raises(Unsolved) as refusal:
        engine.draft(question)
    place = refusal.value.answer.place
    assert question[place.start : place.end] == ")"
    assert f"character {place.start + 1}:" in str(refusal.value)


@pytest.mark.parametrize(
    ("question", "value"),
    [
        ("Hence, or otherwise, determine 3² + 1. (1 mark)", 10),
        ("Find the distance between (0, 0) and (2, 3). Give your answer to 2 d.p.", 3.61),
        ("Solve 3x = 7. Give your answer as a mixed number.", 7 / 3),
        ("Calculate the mass of 2 mol of CO2. [Relative atomic masses: C, 12; O, 16]", 88),
        ("Find the area of a circle of radius 7 cm. (π = 22/7)", 154),
        ("hello, what is the molar mass of H2? thanks!!", 2.016),
    ],
)
def test_what_is_given_and_asked_for_is_used(question, value):
    draft, found = judged(question)
    assert (draft.answer.value, found) == (pytest.approx(value), Verdict.VERIFIED)


def test_an_answer_is_checked_to_the_accuracy_asked_for():
    question = "Find the distance between (0, 0) and (2, 3), correct to 3 significant figures."
    assert verdict(question, "3.61") is Verdict.VERIFIED
    assert verdict(question, "3.60") is Verdict.FAILED


@pytest.mark.parametrize(
    ("question", "value", "set_aside"),
    [
        ("my sheet says 4x - 1 = 11 and i cant do it", 3, "“my sheet says” and “and i cant do it”"),
        ("what is 2/5 of 45? my dad and i disagree", 18, "“my dad and i disagree”"),
        ("5(x + 1) = 30 (gcse revision)", 5, "“gcse revision”"),
        ("i never understood fractions. 1/2 + 1/4", 0.75, "“i never understood fractions”"),
        ("2, 9, 4 <- median of these", 4, "“median of 2, 9, 4”"),
    ],
)
def test_talk_is_set_aside_in_amber(question, value, set_aside):
    draft, found = judged(question)
    assert (draft.answer.value, found) == (value, Verdict.PARTLY_CHECKED)
    assert set_aside in draft.reading


@pytest.mark.parametrize(
    "question",
    [
        "my teacher wants the totient of 4 + 5",
        "solve 3x = 9 and then triple it for me",
        "i need 6 + 7 in hexadecimal",
        "i dont want to expand (x + 1)(x + 4)",
        "my book has 2x = 12 but i copied it wrong, its 14",
        "Mia and Ed share £30 in the ratio 1:2. How much does Ed owe me?",
        "In base eight, 5 + 6",
        "Solve 2x = 9. Give your answer in kg.",
        "Solve 2x = 9. Give your answer as a whole number.",
        "Find the mean of 1, 2, 6. Give your answer in words.",
    ],
)
def test_what_could_change_the_task_is_never_set_aside(question):
    with pytest.raises(Unsolved):
        engine.draft(question)
