"""What a question says of its own maths is tested before it gets a tick."""

import pytest

from solver.answer import Verdict
from tests.solver.everyday.test_accounting import judged


@pytest.mark.parametrize(
    ("wording", "true", "false", "said"),
    [
        ("Solve the cubic equation {}", "x^3 - x = 0", "x^4 - 5x^2 + 4 = 0", "cubic equation"),
        ("Solve the linear equation {}", "(x+1)^2 = x^2 + 5", "x^2 = 9", "linear equation"),
        ("Solve the quadratic equation {}", "(t - 1)(t + 2) = 4", "3/t = 6", "quadratic equation"),
        ("Factorise the cubic {}", "x^3 - 1", "x^4 - 1", "cubic"),
        ("Factorise the trinomial {}", "x^2 + 5x + 6", "x^2 - 9", "trinomial"),
        ("Solve the linear system x + y = 5, {}", "x - y = 1", "xy = 6", "linear system"),
        ("Solve the nonlinear system x + y = 5, {}", "xy = 6", "x - y = 1", "nonlinear system"),
        ("Find the y-intercept of the line {}", "y = 2x + 3", "y = x^2 + 3", "the line"),
        ("Solve the exponential equation {}", "2^x = 8", "x^2 = 16", "exponential equation"),
        ("Solve the inequality 2x + 1 {} 7", "<", "=", "Solve the inequality"),
        (r"Evaluate the arithmetic series \sum_{{k=1}}^{{5}} {}", "3k", "k^2", "arithmetic series"),
        (r"Evaluate the geometric series \sum_{{k=1}}^{{5}} {}", "2^k", "2k", "geometric series"),
        ("Find both solutions of {}", "x^2 = 4", "x^3 - 4x = 0", "both solutions"),
        ("Find both solutions of {}", "x^2 - 2x - 1 = 0", "2x = 1", "both solutions"),
        (
            "Find the two stationary points of y = {}",
            "x^3 - 3x",
            "x^4 - 2x^2",
            "two stationary points",
        ),
    ],
)
def test_a_false_description_loses_the_tick_and_is_named(wording, true, false, said):
    assert judged(wording.format(true))[0] is Verdict.VERIFIED
    verdict, reading = judged(wording.format(false))
    assert verdict is Verdict.PARTLY_CHECKED
    assert f"The question says “{said}”" in reading


@pytest.mark.parametrize(
    "question",
    [
        "Use the quadratic formula to solve x^4 - 5x^2 + 4 = 0",
        "Solve the quadratic equation ax^2 + bx + c = 0 for x",
    ],
)
def test_a_method_or_a_constant_is_no_false_description(question):
    assert judged(question)[0] is Verdict.VERIFIED
