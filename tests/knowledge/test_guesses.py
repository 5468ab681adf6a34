"""The solver's guess at a question never overrules a teacher."""

import pytest

from solver import Verdict, solve
from tests.knowledge.shelf import asked, listed, stock

AMBIGUOUS = "solve x^1/2 = 3"  # the root of x, or half of it


@pytest.fixture
def other_reading():
    guess = solve(AMBIGUOUS)
    assert guess.verdict is Verdict.PARTLY_CHECKED
    return {6: "x = 9", 9: "x = 6"}[guess.answer.value]


def test_an_imported_key_is_served_although_a_guess_disagrees(north, other_reading):
    stock(north, ("1", AMBIGUOUS, other_reading))
    answer = asked(north, AMBIGUOUS)
    assert (answer["verdict"], answer["answer"]["latex"]) == ("unverified", other_reading)
    assert not answer["reading"]
    assert not listed(north, solver="disagrees")


def test_a_wrong_key_is_still_caught_beside_a_part_that_was_guessed(north):
    stock(north, ("1", f"(a) solve 2x = 8 (b) {AMBIGUOUS}", "(a) x = 5 (b) x = 1"))
    assert listed(north, solver="disagrees").keys() == {"1"}


def test_a_guess_raises_no_objection_to_a_correction(north, other_reading):
    question = north.student.ask(AMBIGUOUS)
    (card,) = north.open_cards()
    assert north.teacher.decide("correct", card, answer=other_reading).status_code == 302
    reply = north.student.reply(question)
    assert (reply.verdict, reply.answer.latex) == (Verdict.TEACHER_APPROVED, other_reading)
    assert (reply.checks, reply.reading) == ((), None)


def test_students_see_no_failed_check_under_a_teachers_last_word(north):
    question = north.student.ask("2x = 4")
    north.student.rate(question, "wrong")
    north.teacher.decide("correct", north.open_cards()[0], answer="x = 3", overrule="on")
    assert north.student.reply(question).answer.latex == "x = 3"
    assert "and it failed" not in north.student.page()


def test_a_wrong_key_is_withheld_where_the_solver_can_check_but_not_solve(north):
    question = "solve x^x = 27"
    assert solve(question).status == "unanswered"
    stock(north, ("1", question, "x = 2"))
    assert listed(north, solver="disagrees").keys() == {"1"}
    assert asked(north, question)["answer"] is None
