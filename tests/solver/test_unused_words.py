"""A word that changes what is asked is never passed over on the way to a tick."""

import pytest

from solver import engine
from solver.answer import Verdict
from solver.errors import Unsolved


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        ("solve 3x=1 in decimals", "how many decimal places"),
        ("solve x^2 = 2, giving your answers as decimals", "how many decimal places"),
        ("solve 3x < 1 using decimals", "how many decimal places"),
        ("solve x + y = 1, x - 2y = 0 in decimals", "how many decimal places"),
        ("3+4×2 without using order of operations", "without using"),
        ("work out 3+4×2 without using the order of operations", "without using"),
        ("evaluate 10 - 2 × 3 without the aid of BIDMAS", "without the aid of"),
        ("evaluate sin 30 without using degrees", "without using"),
        ("simplify 3/4 + 1/8 without using a decimal", "without using"),
        ("Find the particular solution of dy/dx = 2x", "needs a condition"),
        ("solve the initial value problem y' = y", "needs a condition"),
        ("Given x + y = 5 and 2x + 2y = 10, find the value of y", "no one value fits $y$"),
        ("If x + y = 10, what is x?", "no one value fits"),
        ("Find the y value at the turning point of y = x^2 - 4x + 1", "both of its coordinates"),
        ("a - b = 1 and 3a - 3b = 3, find a", "no one value fits $a$"),
    ],
)
def test_the_question_is_declined_with_its_reason(question, reason):
    with pytest.raises(Unsolved) as refusal:
        engine.draft(question)
    assert reason in str(refusal.value)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("solve 3x=1 as a decimal to 2 dp", r"x \approx 0.33"),
        ("solve 0.5x = 0.25 as a fraction", r"x = \frac{1}{2}"),
        ("work out 3+4×2 using the order of operations", "11"),
        ("work out 3+4×2 without using your calculator", "11"),
        ("expand (x + 1)^2 without using a formula", "x^{2} + 2x + 1"),
        ("Find the general solution of dy/dx = 2x", "y = x^{2} + C"),
        ("Find the particular solution of dy/dx = 2x, y(0) = 1", "y = x^{2} + 1"),
        ("Solve x + y = 5 and 2x + 2y = 10 for x and y", "(x, y) = (x, 5 - x)"),
        ("Given x + y = 5 and x - y = 1, find the value of y", "(x, y) = (3, 2)"),
    ],
)
def test_its_look_alike_is_still_verified(question, answer):
    draft = engine.draft(question)
    assert draft.answer.latex == answer
    assert draft.verdict(engine.check(question, answer)) is Verdict.VERIFIED
