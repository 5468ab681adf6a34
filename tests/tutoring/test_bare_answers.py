"""A value by itself is an answer to the problem before it, and gets no green tick as a sum."""

import pytest

from solver import Verdict
from tutoring.coach.attempts import is_bare_value


@pytest.mark.parametrize("text", ["7", "1/6", "-2 1/2", "$9.00", "x = 4", "12.5%", "5 m/s", "3:4"])
def test_one_value_is_bare(text):
    assert is_bare_value(text)


@pytest.mark.parametrize("text", ["2x", "2x = 4", "1/6 + 1/3", "3 squared", "5 km to m", "2^5"])
def test_something_to_work_out_is_not(text):
    assert not is_bare_value(text)


@pytest.mark.parametrize(
    "problem",
    [
        "Find the probability that 7 of my cousins like the same triangle.",
        "Find the probability that my cousins like the same triangle.",
    ],
)
def test_an_answer_to_a_declined_problem_is_not_marked(north, problem):
    student = north.student
    student.ask("2x = 6")
    declined = student.ask(problem)
    for answer in ("1/6", "x = 4"):
        turn = student.turn(student.ask(answer))
        assert (turn.reply.verdict, turn.question.about) == (None, declined)
        assert "can't mark" in turn.remark.text
        assert turn.remark.offers_teacher
    assert student.say("1/6 + 1/3").verdict is Verdict.VERIFIED


def test_an_amount_that_is_typed_again_is_marked_again(north):
    north.set_course(help_policy="guided")
    north.student.ask("What is 15% of $60?")
    assert [north.student.say("$9.00").result for _ in range(2)] == ["correct", "correct"]
    assert north.student.say("12/5").status == "withheld"  # a new problem
