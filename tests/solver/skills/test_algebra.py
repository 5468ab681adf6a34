"""Ordinary working and unfinished answers, as pupils type them for algebra and calculus."""

import pytest

from solver import engine
from solver.marking import marker
from solver.skills.marking import mark_practice
from solver.skills.records import PracticeQuestion
from solver.topics.school.functions import algebra

MARKS = {"✓": "correct", "✗": "incorrect"}


def asked(in_symbols, key):
    return PracticeQuestion(
        id="", skill="", level=1, question="", expected=key, answer=key, steps=(),
        in_symbols=in_symbols,
    )  # fmt: skip


def test_a_polynomial_is_written_without_its_ones_and_zeros():
    assert algebra.poly([-1, 0, 1, -3]).plain == "-x^3 + x - 3"
    assert algebra.poly_with([2, -1, 0], -3).plain == "2(-3)^2 - (-3)"


def test_polynomials_multiply_differentiate_and_integrate():
    assert algebra.poly_product([2, 3], [1, 0, -4]) == [2, 3, -8, -12]
    assert algebra.poly_derivative([2, 3, -8, -12]) == [6, 6, -8]
    assert algebra.poly_at(algebra.poly_integral([6, 6, -8]), 2) == 12


@pytest.mark.parametrize(
    ("in_symbols", "key", "unfinished"),
    [
        ("Factorise 6a^2 + 6a", "6a(a + 1)", "6(a^2 + a)"),
        ("Expand 5n(2n + 4)", "10n^2 + 20n", "5n(2n + 4)"),
        ("Integrate 4x - 1 from 3 to 4", "13", "28 - 15"),
        ("f(x) = 2x + 5, g(x) = x^2 - 9. Find g(f(x))", "4x^2 + 20x + 16", "(2x + 5)^2 - 9"),
        ("Differentiate y = 5x/(x + 6)", "30/(x + 6)^2", "(5(x + 6) - 5x)/(x + 6)^2"),
        ("Find the tangent to y = x^2 at x = 3", "y = 6x - 9", "y - 9 = 6(x - 3)"),
    ],
)
def test_an_unfinished_answer_is_only_nearly_right(in_symbols, key, unfinished):
    question = asked(in_symbols, key).but(question="Simplify your answer.")
    mark = mark_practice(question, unfinished, "")
    assert (mark.result, mark.nearly) == ("incorrect", True)
    assert mark_practice(question, key, "").result == "correct"


@pytest.mark.parametrize(
    ("in_symbols", "key", "working"),
    [
        ("Solve 19 - 4x ≤ 31", "x ≥ -3", ["✓ -4x <= 12", "✗ x <= -3"]),
        ("Solve x^2 = 3x + 18", "x = -3 or x = 6", ["✓ (x-6)(x+3) = 0", "✗ x = -6 or x = 3"]),
        ("Solve 5x^2 + 33x + 18 = 0", "x = -6 or x = -3/5", ["✓ (5x+3)(x+6) = 0"]),
        ("Solve 5x^2 + 33x + 18 = 0", "x = -6 or x = -3/5", ["✗ (5x-3)(x-6) = 0"]),
        (
            "Solve 5x^2 + x - 7 = 0 to 2 decimal places",
            "x = -1.29 or x = 1.09",
            ["✓ x = (-1 ± sqrt(1 + 140))/10", "✗ x = (-1 ± sqrt(139))/10"],
        ),
    ],
)
def test_each_line_gets_its_tick_or_cross(in_symbols, key, working):
    mark = mark_practice(asked(in_symbols, key), "", "\n".join(line[2:] for line in working))
    assert list(mark.lines) == [MARKS[line[0]] for line in working]


def test_a_root_at_zero_may_not_be_left_out():
    question = asked("Solve 4^(2x) - 5 * 4^x + 4 = 0", "x = 0 or x = 1")
    assert mark_practice(question, "x = 1", "").result == "incorrect"


def test_a_polynomial_in_n_is_not_in_newtons():
    assert marker.mark("20n + 10n²", "10n^2 + 20n", "", "").result == "correct"


def test_a_negative_number_multiplies_a_bracket_in_one_step():
    steps = engine.draft("Expand and simplify 6x - 2(x - 4)").steps
    assert [step.latex for step in steps] == ["6x - 2x + 8", "4x + 8"]


@pytest.mark.parametrize(
    ("wording", "in_symbols", "key", "right", "wrong"),
    [
        (
            "Write it in the form $a(x + b)^2 + c$.",
            "Complete the square 4x^2 - 16x + 6",
            "4(x - 2)^2 - 10",
            "a=4, b=-2, c=-10",
            "(2x-4)^2-10",
        ),
        (
            r"Write it in the form $a + b\sqrt{5}$.",
            "Rationalise 20/(5 - sqrt(5))",
            "5 + sqrt(5)",
            "a=5 and b=1",
            "a=1, b=5",
        ),
        (
            r"Express it in the form $\log_{5} n$.",
            "Write 3log_5(3) + log_5(12) as a single logarithm",
            "log_5(324)",
            "n = 324",
            "3.59",
        ),
        (r"Find the missing number: $\frac{3}{4} = \frac{\square}{16}$.", "", "12", "12/16", "3/4"),
        ("Find the remainder.", "", "-24", "remainder -24", "remainder 24"),
        ("Find its area.", "Integrate 3 - 3x^2 from -1 to 1", "4", "4 square units", "2 sq units"),
    ],
)
def test_an_answer_is_read_beside_its_wording(wording, in_symbols, key, right, wrong):
    question = asked(in_symbols, key).but(question=wording)
    assert mark_practice(question, right, "").result == "correct"
    assert mark_practice(question, wrong, "").result == "incorrect"


def test_a_power_without_its_brackets_gets_advice():
    mark = mark_practice(asked("Differentiate 4sqrt(x)", "2x^(-1/2)"), "2x^-1/2", "")
    assert mark.result == "unsure"
    assert "brackets" in mark.feedback


def test_the_hint_for_a_bracket_says_that_it_comes_first():
    first, *_, last = engine.draft("Work out 18 + 9 × (6 - 2)").steps
    assert "brackets first" in first.hint
    assert "left to right" in last.hint
