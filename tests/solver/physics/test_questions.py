"""A line of the text files is a question, "=>", and its answer. All are model-written.

In look_alikes.txt and misleading.txt the answer must be verified, unless it follows "guessed", or
the line says "declined". Such a line also gives the answer, if the question has one.
"""

from pathlib import Path

import pint
import pytest

from solver.errors import Unsolved
from solver.stories.physics.topic import PHYSICS
from solver.stories.science.kind import LAW_KIND
from solver.stories.science.measures import Measure
from solver.stories.science.prose import read_answer
from solver.topics.problem import Context

UNITS = pint.UnitRegistry()


def cases(name):
    lines = Path(__file__).with_name(name).read_text("utf-8").splitlines()
    return [line.split(" => ") for line in lines]


def agrees(answer, expected):
    number, _, unit = expected.partition(" ")
    found = UNITS.Quantity(answer.value, answer.unit or "").to(unit).magnitude
    return found == pytest.approx(float(number), rel=0.01, abs=0)


@pytest.mark.parametrize(("question", "expected"), cases("questions.txt"))
def test_the_answer_is_right_and_only_it_passes_the_checks(question, expected):
    problem = PHYSICS.read(question, Context())
    answer = LAW_KIND.solve(problem).answer
    assert agrees(answer, expected)
    assert {check.passed for check in LAW_KIND.check(problem, answer.latex)} == {True}

    right = read_answer(answer.latex)
    wrong = Measure(round(right.value * 1.2 + 0.1, 3), right.unit)
    assert not all(check.passed for check in LAW_KIND.check(problem, wrong.latex))


MISLEADING = cases("look_alikes.txt") + cases("misleading.txt")


@pytest.mark.parametrize("question", [q for q, outcome in MISLEADING if "declined" in outcome])
def test_a_misleading_question_that_cannot_be_worked_is_declined(question):
    with pytest.raises(Unsolved):
        LAW_KIND.solve(PHYSICS.read(question, Context()))


@pytest.mark.parametrize(
    ("question", "outcome"), [case for case in MISLEADING if "declined" not in case[1]]
)
def test_a_misleading_question_that_can_be_worked_gets_its_value_and_verdict(question, outcome):
    problem = PHYSICS.read(question, Context())
    assert agrees(LAW_KIND.solve(problem).answer, outcome.removeprefix("guessed "))
    assert bool(problem.guesses) == outcome.startswith("guessed")
