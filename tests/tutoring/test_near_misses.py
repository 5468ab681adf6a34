"""An answer that has some of the right figures gets no tick in the chat."""

import pytest


def mark_of(north, question, answer):
    north.set_course(help_policy="guided")
    north.student.ask(question)
    return north.student.say(answer).result


@pytest.mark.parametrize("answer", ["x = 4 or 9", "x = 4 or -5", "x = 4 and 1/2", "x = 4 or 14/2"])
def test_a_right_root_does_not_cover_a_wrong_one(north, answer):
    assert mark_of(north, "solve x^2 - 9x + 20 = 0", answer) == "incorrect"


@pytest.mark.parametrize(
    ("question", "answer", "mark"),
    [
        ("60 increased by 10%", "66%", "unsure"),
        ("60 increased by 10%", "66", "correct"),
        ("what is 30% of £40", "12%", "unsure"),
        ("9 is what percent of 45", "20%", "correct"),
    ],
)
def test_a_percentage_is_not_an_amount(north, question, answer, mark):
    assert mark_of(north, question, answer) == mark
