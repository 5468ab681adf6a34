"""Answers and working as they are typed on a phone."""

import pytest

from solver.answer import Step
from solver.skills.marking import mark_practice
from solver.skills.records import PracticeQuestion


def question(text, expected, *lines, **more):
    steps = tuple(Step(rule="a", text="Next.", latex=line) for line in lines)
    return PracticeQuestion(
        id="a", skill="a", level=1, question=text, expected=expected, answer="", steps=steps, **more
    )


BRACKET = question("Expand $4(2a - 8)$.", "8a - 32", in_symbols="Expand 4(2a - 8)")
SQUARE = question("Expand $n(n + 4)$.", "n^2 + 4n", in_symbols="Expand n(n + 4)")
ROUND = question("Round 8827 to the nearest 100.", "8800")
PRIMES = question("Express 27 as a product of primes.", "3^3")
POINT = question("What are the coordinates of F?", "(2, 7)")
THIRDS = question("Work out $1/3 + 1/3$. Give a fraction in its simplest form.", "2/3")
EQUATION = question(
    "Solve $5x + 4 = 64$.", "x = 12", "5x = 60", "x = 12", in_symbols="Solve 5x + 4 = 64"
)
ANGLE = question("Find $x$.", "260°", r"x = 360^\circ - 100^\circ = 260^\circ", unit="°")
SHARE = question("Share £30 among 10.", "£3", r"\text{£}30 \div 10 = \text{£}3")


def test_a_capital_is_the_small_letter_unless_the_question_has_capitals():
    assert mark_practice(BRACKET, "8A - 32", "").result == "correct"
    assert mark_practice(BRACKET, "8A - 8", "").result == "incorrect"
    radii = question("Simplify $R + 2r - R$.", "2r")
    assert mark_practice(radii, "2R", "").result != "correct"


@pytest.mark.parametrize(
    ("asked", "right", "wrong", "advice"),
    [
        (BRACKET, "8x - 32", "8x - 8", "uses the letter $a$"),
        (ROUND, "88OO", "89oo", "the letter O"),
        (PRIMES, "3,3,3", "3, 9", "as a product"),
        (SQUARE, "n2 + 4n", "n2 + 4", "type n^2"),
        (SQUARE, "n^2 + 4n +", "n^2 +", "stops at +"),
        (POINT, "(2, 7", "(7, 2", "bracket is missing"),
        (POINT, "2 7", "7 2", "with a comma"),
    ],
)
def test_a_typo_is_named_and_does_not_tell_whether_the_value_is_right(asked, right, wrong, advice):
    mark = mark_practice(asked, right, "")
    assert (mark.result, advice in mark.feedback) == ("unsure", True)
    assert mark_practice(asked, wrong, "") == mark


def test_a_fraction_that_is_nearly_right_is_told_what_it_lacks():
    mark = mark_practice(THIRDS, "4/6", "")
    assert mark.nearly
    assert "can be simplified" in mark.feedback


def test_one_value_is_a_wrong_answer_to_an_inequality():
    asked = question("Solve $2x < 8$.", "x < 4", in_symbols="Solve 2x < 8")
    mark = mark_practice(asked, "x = 4", "")
    assert (mark.result, "range of values" in mark.feedback) == ("incorrect", True)


@pytest.mark.parametrize(
    ("asked", "line", "mark"),
    [
        (EQUATION, "60/5", "correct"),
        (EQUATION, "64 - 4", "correct"),
        (EQUATION, "64 + 4", "unsure"),
        (EQUATION, "3 × 4", "unsure"),
        (ANGLE, "360 - 100", "correct"),
        (ANGLE, "360 - 99", "unsure"),
        (ANGLE, "360 - 99 = 261", "unsure"),
        (SHARE, "30/10", "correct"),
        (SHARE, "30 - 10", "unsure"),
    ],
)
def test_a_bare_sum_is_ticked_if_the_solution_finds_its_value(asked, line, mark):
    assert mark_practice(asked, "", line).lines == (mark,)
