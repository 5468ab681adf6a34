import pytest

from solver import engine
from solver.answer import Verdict
from tests.solver.page import verdict


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("1/2 + 1/4", "0.75"),
        ("√(3 + 2√2) - √2", "1"),
    ],
)
def test_a_right_answer_passes_in_any_form(question, answer):
    assert verdict(question, answer) is Verdict.VERIFIED


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("1/3", "0.3333333333333333"),
        ("10^80 + 1", "10^80"),
        ("10^80 + √2", "10^80 + √3"),
        ("√2", "1.41421356237309504880"),
        ("1/(1/0)", "0"),
        ("1 + 1", "undefined"),
    ],
)
def test_a_wrong_or_incomplete_answer_fails(question, answer):
    assert verdict(question, answer) is Verdict.FAILED


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("simplify 2x + 3x", "2x + 3x"),
        ("simplify 6/8", "6/8"),
        ("simplify √8", "√8"),
        ("simplify 1/√2", "1/√2"),
        ("simplify (x^2 - 1)/(x - 1)", "(x^2 - 1)/(x - 1)"),
        ("simplify x^3 x^-5", "x^-2"),
        ("expand 2(x + 1)^2", "2(x^2 + 2x + 1)"),
        ("expand ln(xy^2)", "ln(x) + ln(y^2)"),
        ("factor x^4 - 1", "(x^2 - 1)(x^2 + 1)"),
        ("factor 4x + 8", "2(2x + 4)"),
        ("divide x^2 + 1 by x - 1", "x + (x + 1)/(x - 1)"),
        ("write 4500 in scientific notation", "45 × 10^2"),
        ("prime factorisation of 12", "4 · 3"),
        ("sin 30°", "sin 30° ≈ 0.5"),
    ],
)
def test_the_right_value_in_the_wrong_form_fails(question, answer):
    assert [check.passed for check in engine.check(question, answer)] == [True, False]


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("simplify sqrt(x^2)", "x"),
        ("simplify 10^80 + 2x - x", "10^80 + 2x"),
        ("round 2.5 to the nearest whole number", "2"),
        ("sqrt(2) to 3 dp", "1.41"),
        ("gcd of 12 and 18", "3"),
        ("lcm of 4x and 6x^2", "24x^2"),
        ("factors of 12", "1, 2, 3, 4, 12"),
        ("median of 1, 2, 9", "4"),
        ("mode of 1, 1, 2, 2, 3", "1"),
        ("sample variance of 1, 3, 5", "8/3"),
        ("remainder when x^2 is divided by x - 2", "-4"),
    ],
)
def test_a_near_miss_fails(question, answer):
    assert verdict(question, answer) is Verdict.FAILED


@pytest.mark.parametrize(
    ("question", "right", "wrong"),
    [
        ("simplify cosh²x − sinh²x", "1", "0"),
        ("simplify cosh(2x)^2 - sinh(2x)^2", "1", "-1"),
        ("simplify (e^x + e^(-x))^2 - (e^x - e^(-x))^2", "4", "0"),
    ],
)
def test_huge_terms_that_cancel_do_not_fail_a_right_answer(question, right, wrong):
    assert verdict(question, right) is Verdict.VERIFIED
    assert verdict(question, wrong) is Verdict.FAILED
