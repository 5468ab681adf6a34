import re
from pathlib import Path

import pytest

import solver
from solver.english.numbers import as_digits
from solver.marking import marker
from solver.marking.working import mistakes

IN_PARTS = (
    "A 5 kg box accelerates from rest to 12 m/s in 3 s. "
    "(a) Find its acceleration. (b) Find the net force on it."
)


def cases(name):
    lines = Path(__file__).with_name(name).read_text("utf-8").splitlines()
    return [line.split(" | ") for line in lines[1:]]


def mark(given, expected="", question="", working=""):
    return marker.mark(given, expected, question, working.replace(" ¶ ", "\n"))


@pytest.mark.parametrize(("expected", "given", "same"), cases("answers.txt"))
def test_an_answer_is_compared_with_its_key(expected, given, same):
    assert mark(given, expected).result == ("correct" if same == "y" else "incorrect")


@pytest.mark.parametrize("case", cases("kinds.txt"), ids=" | ".join)
def test_each_kind_of_answer_gets_its_mark(case):
    expected, given, label, *question = case
    result = {"y": "correct", "n": "incorrect", "u": "unsure"}[label]
    assert mark(given, expected, *question).result == result


@pytest.mark.parametrize("given", ["x = 8", "x = 1/8", "x = 3"])
def test_a_guessed_reading_gives_no_mark(given):
    marked = mark(given, question="Solve 1/2x = 4")
    assert (marked.result, marked.feedback) == ("unsure", marker.GUESSED)


def test_a_key_judges_alone_where_the_reading_is_a_guess():
    assert mark("x = 1/8", "x = 1/8", "Solve 1/2x = 4", "8x = 1 ¶ x = 1/8").result == "correct"
    assert mark("x = 8", "x = 1/8", "Solve 1/2x = 4").result == "incorrect"


def test_a_right_answer_says_which_lines_were_not_checked():
    marked = mark("4", question="Solve 2x + 1 = 9", working="2x = 8 ¶ q + z = 1 ¶ x = 4")
    assert marked.result == "correct"
    assert "I checked lines 1 and 3, but could not check line 2" in marked.feedback


@pytest.mark.parametrize(
    ("question", "working"),
    [
        ("Add the digits, in base 8.", "We have 5 + 4 = 11."),
        ("What is the units digit of the product?", "So 7 × 7 = 9."),
        ("How many has Ann in the end?", "She has 2 × 5 = 10. ¶ Adding 3 × 4 = 22."),
        ("How many cars do they need?", "17 / 5 = 4 cars"),
        ("What is left?", "17 / 5 = 2 is the remainder"),
    ],
)
def test_a_line_that_is_not_plainly_a_sum_is_not_blamed(question, working):
    assert mark("", question=question, working=working).result == "unsure"


@pytest.mark.parametrize(("question", "working", "given", "line"), cases("working.txt"))
def test_the_first_wrong_line_is_found(question, working, given, line):
    marked = mark(given, question=question, working=working)
    expected = ("incorrect", int(line)) if int(line) else ("correct", None)
    assert (marked.result, marked.first_wrong_line) == expected


@pytest.mark.parametrize(
    ("question", "working", "mistake"),
    [
        ("Solve 4x + 7 = 31", "4x = 31 + 7 ¶ x = 9.5", "moved_term"),
        ("Solve 6(x + 1) = 19", "6x + 1 = 19 ¶ x = 3", "distributing"),
        ("Expand (y + 5)^2", "y^2 + 25", "square_of_sum"),
        ("Simplify (4x + 8)/4", "x + 8", "cancelling"),
        ("Solve x^2 = 81", "x = 9", "lost_root"),
        ("Solve -5x < 10", "x < -2", "not_flipped"),
        ("Differentiate cos(4x)", "-sin(4x)", "chain_rule"),
        ("Find the weight of a 500 g mass.", "W = 500 × 9.81 = 4905 N", "conversion"),
        ("Work out 8 cos 60°", "= 8 × -0.952 ¶ = -7.62", "radians"),
    ],
)
def test_the_likely_mistake_is_named(question, working, mistake):
    assert mark("", question=question, working=working).mistake == mistakes.name(mistake)


def test_no_hint_has_a_number_in_it():
    hints = " ".join(map(mistakes.hint, mistakes._TABLE))
    assert not re.search("[0-9]", as_digits(hints))


def test_the_form_that_is_asked_for_counts():
    assert mark("x^2 - 4", question="Factorise x^2 - 4").result == "incorrect"
    assert mark("(x + 2)(x - 2)", question="Factorise x^2 - 4").result == "correct"


def test_a_false_line_spoils_a_right_answer():
    marked = mark("4", question="Solve 2x + 1 = 9", working="2x = 10 ¶ x = 4")
    assert (marked.result, marked.first_wrong_line) == ("incorrect", 1)


def test_sound_arithmetic_does_not_prove_a_set_up():
    question = "Ann's hens lay on most days, and her neighbour's lay more. How many eggs in all?"
    assert mark("21", question=question, working="Ann has 3 * 7 = 21 eggs.").result == "unsure"
    assert mark("22", question=question, working="Ann has 3 * 7 = 22 eggs.").first_wrong_line == 1


def test_a_teachers_key_wins_over_the_solver():
    assert mark("x = 3", "x = 3", "Solve x^2 = 9", "x^2 = 9 ¶ x = 3").result == "correct"


@pytest.mark.parametrize(("force", "follows"), [("25 N", True), ("24 N", False)])
def test_a_later_part_is_marked_on_the_students_own_figure(force, follows):
    marked = mark(f"(a) 5 m/s^2 (b) {force}", question=IN_PARTS)
    assert marked.result == "incorrect"
    assert (marker.CARRIED in marked.feedback) == follows


def test_a_slip_is_carried_through_the_working_when_only_a_key_is_known():
    marked = mark("(a) 5 (b) 15", "(a) 4 (b) 12", working="(a) 20/4 = 5 ¶ (b) 5 × 3 = 15")
    assert (marked.result, marked.first_wrong_line) == ("incorrect", 1)
    assert marker.CARRIED in marked.feedback


def test_working_past_the_limit_is_refused():
    marked = solver.mark("1", "1", working="1 = 1\n" * 6000)
    assert (marked.result, "30,000" in marked.feedback) == ("unsure", True)


@pytest.mark.parametrize("question", ["solve x^2 = 2, x > 0", "solve 3x^2 = 6, x > 0"])
def test_a_right_decimal_does_not_cover_a_wrong_exact_value(question):
    assert mark("x = √3 ≈ 1.41", "", question, "").result == "incorrect"
    assert mark("x = √2 ≈ 1.41", "", question, "").result == "correct"


def test_a_unit_of_another_kind_than_the_one_asked_for_gets_no_tick():
    marks = [mark(given, "7.5", "How long is it, in cm?", "") for given in ("7.5 cm", "7.5 kg")]
    assert [each.result for each in marks] == ["correct", "unsure"]


@pytest.mark.parametrize(("given", "result"), [("85.6", "correct"), ("85.9", "incorrect")])
def test_other_tables_excuse_nothing_when_every_value_is_given(given, result):
    question = (
        "A sample of rubidium is 71% rubidium-85 and 29% rubidium-87. "
        "Calculate its relative atomic mass, to 1 decimal place."
    )
    assert mark(given, "85.6", question, "").result == result
