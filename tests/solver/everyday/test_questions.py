"""Each line of questions.txt is a question, "=>", and its values, or "none" if it is declined."""

import re
from pathlib import Path

import pytest

from solver import engine
from solver.answer import Conventions, Verdict
from solver.errors import Unsolved
from solver.stories.everyday.checks.answers import read_results
from solver.stories.everyday.question import Form
from solver.stories.everyday.topic import EVERYDAY
from solver.topics.problem import Context

LINES = Path(__file__).with_name("questions.txt").read_text("utf-8").splitlines()
CASES = [line.split(" => ") for line in LINES if line and not line.startswith("#")]
ANSWERED = [(question, values) for question, values in CASES if values != "none"]
MISLEADING = Path(__file__).with_name("misleading.txt").read_text("utf-8").splitlines()[1:]
LAST_NUMBER = re.compile(r"(?<![\^_]\{)(?<![0-9.])[0-9]+(?:\.[0-9]+)?")


def solved(question):
    problem = EVERYDAY.read(question, Context())
    kind = EVERYDAY.kinds[type(problem)]
    return kind.solve(problem), lambda answer: [c.passed for c in kind.check(problem, answer)]


@pytest.mark.parametrize(("question", "values"), ANSWERED)
def test_the_answer_is_right_and_only_it_passes_the_checks(question, values):
    worked, check = solved(question)
    answer = worked.answer
    found = [answer.value]
    if answer.value is None:
        found = [ways[-1].value for ways in read_results(answer.latex, Form())]
    assert found == pytest.approx([float(value) for value in values.split()], abs=0.0051)
    assert worked.steps
    assert set(check(answer.latex)) == {True}

    *_, last = LAST_NUMBER.finditer(answer.latex)
    for wrong in (float(last[0]) * 1.05 + 0.1, float(last[0]) + 1):
        mutated = f"{answer.latex[: last.start()]}{wrong:.2f}{answer.latex[last.end() :]}"
        assert False in check(mutated)


@pytest.mark.parametrize("question", [question for question, values in CASES if values == "none"])
def test_a_question_that_is_not_wholly_understood_is_declined(question):
    with pytest.raises(Unsolved):
        solved(question)


@pytest.mark.parametrize("question", MISLEADING)
def test_a_misleading_story_is_declined_and_not_guessed_at(question):
    with pytest.raises(Unsolved):
        solved(question)


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        (
            "A table costs £200. Chairs are increased by 15%. What does the table cost now?",
            "about the table and part is about the chairs",
        ),
        (
            "A dog runs 100 m in 20 s. What is the speed of the cat?",
            "about the dog, and you ask about the cat",
        ),
        (
            "A bike costs $300. The price will rise by 10%. What does it cost now?",
            "a time before the change",
        ),
    ],
)
def test_a_refusal_says_what_does_not_fit(question, reason):
    with pytest.raises(Unsolved) as refusal:
        solved(question)
    assert reason in refusal.value.answer.reason


@pytest.mark.parametrize("question", [question for question, _ in ANSWERED if "$" in question])
def test_a_dollar_sign_is_escaped_and_stands_inside_the_maths(question):
    draft = engine.draft(question)
    for text in (draft.reading, *(step.text for step in draft.steps)):
        pieces = re.split(r"(?<!\\)\$", text)
        assert len(pieces) % 2 == 1
        assert "$" not in "".join(pieces[::2])
    for maths in (draft.answer.latex, *(step.latex for step in draft.steps)):
        assert "$" not in maths.replace(r"\$", "")


@pytest.mark.parametrize(
    ("question", "ending"),
    [
        ("a snail goes 2 m in 7 hours, speed?", "0.286"),
        ("a snail goes 2 m in 7 hours, speed to 2 sf?", "0.29"),
    ],
)
def test_the_last_step_is_the_answer_whatever_figures_the_course_sets(question, ending):
    draft = engine.draft(question, Context(Conventions(significant_figures=2)))
    assert draft.steps[-1].latex == draft.answer.latex
    assert rf"\approx {ending}\ " in draft.answer.latex


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("Amy drives 200 miles in 4 hours. What is her speed?", Verdict.VERIFIED),
        ("Amy drives 200 miles from Hull to Bath in 4 hours. Her speed?", Verdict.PARTLY_CHECKED),
        ("Find the simple interest on $500 at 4% for 2 years", Verdict.VERIFIED),
        ("Find the interest on $500 at 4% for 2 years", Verdict.PARTLY_CHECKED),
        ("convert 3 gallons to litres", Verdict.PARTLY_CHECKED),
        ("convert 3 gallons to quarts", Verdict.VERIFIED),
        (
            "Jo reads 20 pages in 2 hours. How many pages does she read in 3 hours?",
            Verdict.PARTLY_CHECKED,
        ),
    ],
)
def test_a_guess_keeps_an_answer_from_being_verified(question, verdict):
    draft = engine.draft(question)
    assert draft.verdict(engine.check(question, draft.answer.latex)) == verdict
