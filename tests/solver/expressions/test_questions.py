from pathlib import Path

import pytest

from solver import engine
from solver.answer import Conventions, Verdict
from solver.errors import Unsolved
from solver.topics.expressions.reader import read
from solver.topics.problem import Context

LINES = Path(__file__).with_name("answers.txt").read_text("utf-8").splitlines()[1:]
ANSWERS = dict(line.split(" => ") for line in LINES)


@pytest.mark.parametrize("question", ANSWERS)
def test_answers_are_worked_and_verified(question):
    draft = engine.draft(question)
    assert draft.answer.latex == ANSWERS[question]
    assert draft.steps
    assert draft.verdict(engine.check(question, draft.answer.latex)) is Verdict.VERIFIED


@pytest.mark.parametrize("question", ANSWERS)
def test_the_reading_reads_back_as_the_same_problem(question):
    statement = engine.read(question).statement()
    assert engine.read(statement).statement() == statement


@pytest.mark.parametrize(
    "question",
    [
        "sin 30",
        "next term of 1, 2, 4",
        "√(-9)",
        "8 x 10^6 ÷ 2 x 10^3",
        "simplify ln(3x)",
        "simplify (x^2)^(1/2)",
        "simplify sqrt(8x^2) + sqrt(2x^2)",
        "variance of 1, 2, 6",
        "interquartile range of 1, 2, 6, 9, 11",
    ],
)
def test_a_reading_that_could_go_another_way_is_a_guess(question):
    assert engine.draft(question).guessed


def test_a_course_settles_the_unit_of_a_bare_angle():
    draft = engine.draft("sin 30", Context(Conventions(angles="degrees")))
    assert (draft.answer.latex, draft.guessed) == (r"\frac{1}{2}", False)


@pytest.mark.parametrize(
    "question",
    [
        "what is the denominator of 6/8",
        "Evaluate the logarithm of 100/10",
        "the like terms in 2x + 3x",
        "sum of the factors of 12",
        "add 20% to 50",
        "multiply 3 by 4 plus 2",
        "lcm of 1 to 10",
        "mean of 1,5 2,5",
        "expand and factor (x + 1)(x + 2)",
        "round 2.345",
        "1 + 2 + 4 + ...",
        "1 + 2 + 5 + ... + 50",
        "2x + 3",
        "-3 squared",
        "2/3 squared",
        "evaluate h(2)",
        "mean of the differences: 3, 5, 9",
        "average of (1, 2) and (3, 4)",
        "round to the nearest ten, then add 47 + 34",
        "solve by factoring x^2 - 5x + 6",
        "value of the denominator: 6/8",
        "solve 2(x + 3)",
        "evaluate 2x when y = 3",
    ],
)
def test_a_question_that_asks_something_else_is_not_read(question):
    with pytest.raises(Unsolved):
        read(question, Context())


@pytest.mark.parametrize(
    ("question", "mistake"),
    [
        ("simplify 12:18", "4 : 6"),
        ("simplify 12:18", "3 : 2"),
        ("nth term of 5, 8, 11", "3n + 5"),
        ("10th term of 5, 8, 11", "35"),
    ],
)
def test_a_wrong_ratio_or_term_fails(question, mistake):
    assert not all(check.passed for check in engine.check(question, mistake))
