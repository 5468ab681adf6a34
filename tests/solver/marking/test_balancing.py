import pytest

from solver import engine
from solver.answer import Answer, Source, Verdict
from solver.marking.attempts import mark_attempt
from solver.marking.marker import mark

QUESTION = "Balance H2 + O2 -> H2O"


@pytest.mark.parametrize(
    ("given", "result", "mistake"),
    [
        ("O2 + 2H2 → 2H2O", "correct", None),
        ("H2 + O2 -> 2H2O", "incorrect", "equation not balanced"),
        ("H2 + O2 -> H2O2", "incorrect", "changing a formula to balance an equation"),
        ("4H2 + 2O2 -> 4H2O", "incorrect", "coefficients not the smallest whole numbers"),
    ],
)
def test_an_equation_gets_the_same_mark_in_the_chat_as_by_itself(given, result, mistake):
    solution = Answer.of(engine.draft(QUESTION), (), Verdict.VERIFIED, Source(kind="solver"))
    attempt = mark_attempt(QUESTION, solution, given, {})
    assert attempt.final
    for marked in (attempt, mark(given, "", QUESTION, "")):
        assert (marked.result, marked.mistake) == (result, mistake)
