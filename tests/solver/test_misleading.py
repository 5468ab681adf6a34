"""Symbolic questions that look like an easier one. Each gets the right tick, or none."""

import pytest

from solver import engine
from solver.answer import Verdict
from solver.errors import NoAnswer
from tests.solver.page import verdict

VECTORS = "If a = 3i + j − 2k and b = i − 4j + 5k,"


def judged(question):
    draft = engine.draft(question)
    return draft.answer.latex, draft.verdict(engine.check(question, draft.answer.latex))


@pytest.mark.parametrize(
    ("decimal", "top", "bottom"),
    [
        ("0.7 recurring", 7, 9),
        ("0.7 Repeating", 7, 9),
        ("0.7 (recurring)", 7, 9),
        ("0.777...", 7, 9),
        ("0.777 ...", 7, 9),
        ("0.77..", 7, 9),
        ("0.(7)", 7, 9),
        ("0.7\u0307", 7, 9),
        ("0.1666…", 1, 6),
        ("0.166 recurring", 1, 6),
        (r"0.1\dot{6}", 1, 6),
        (r"$0.1666\dots$", 1, 6),
        ("0.4\u03055\u0305", 5, 11),
        ("the recurring decimal 0.4545...", 5, 11),
        ("0.1\u030742857\u0307", 1, 7),
        (r"$0.\dot{1}2\dot{3}$", 41, 333),
    ],
)
def test_a_recurring_decimal_is_read_in_each_spelling(decimal, top, bottom):
    fraction = rf"\frac{{{top}}}{{{bottom}}}"
    assert judged(f"Write {decimal} as a fraction") == (fraction, Verdict.VERIFIED)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("solve x + 0.3 recurring = 1", r"x = \frac{2}{3}"),
        ("write 1/3 as a recurring decimal", r"0.\overline{3}"),
        ("write 1/3 as a percentage", r"33\frac{1}{3}\%"),
        ("Expand 5(2e+3)", "10e + 15"),
        ("Simplify 7e+2-3e+5", "4e + 7"),
        ("expand 3(4e-5)", "12e - 15"),
        ("solve 2e+3=7", "e = 2"),
        ("3e-4 + 2e-4", r"5 \times 10^{-4}"),
        ("simplify 6.02e+23 * 2", r"1.204 \times 10^{24}"),
        (f"{VECTORS} evaluate a · b", "-11"),
        (f"{VECTORS} evaluate a ⋅ b", "-11"),
        (f"{VECTORS} find a × b", "-3i - 17j - 13k"),
        ("find the scalar product of 2i + j and i - 3j", "-1"),
        ("if a = 2i and b = 3k find a × b", "-6j"),
        ("|3i + 4j + 12k|", "13"),
        ("(2 + i)(3 - i)", "7 + i"),
        (
            "Simplify (tan(x/2) + tan(x/8)) / (1 − tan(x/8) tan(x/2))",
            r"\tan\left(\frac{5x}{8}\right)",
        ),
        ("simplify (tan a - tan b)/(1 + tan a tan b)", r"\tan(a - b)"),
        ("Solve 3p + q = 12 + q", "p = 4"),
        ("Solve sqrt(x^2) = x", r"x \ge 0"),
        ("\u202aSolve 2x - 1 = 9\u202c", "x = 5"),
        (r"$\int 3t^2 \,\mathrm{d}t$", "t^{3} + C"),
        ("What is 48 000 / 6?", "8000"),
        ("48 000/6", "8000"),
        ("mean of 36 000, 40 000, 50 000", "42000"),
        ("hcf of 120 180 and 240", "60"),
        ("log2 128", "7"),
        ("round 0.456% to 1 dp", r"0.5\%"),
        ("round 45.67° to 1 dp", r"45.7^{\circ}"),
        ("arcsin 0.3 to the nearest degree", r"17^{\circ}"),
        ("ln 1/e", "-1"),
        ("arcsin √3/2", r"\frac{\pi}{3}"),
        ("differentiate A cos t", r"-A\sin t"),
        ("expand a (b + c)", "a b + a c"),
        ("solve sqrt(x + 2) = x. Check for extraneous solutions.", "x = 2"),
        ("factor the difference of cubes: x^3 - 8", r"(x - 2)\left(x^{2} + 2x + 4\right)"),
    ],
)
def test_a_trap_of_notation_gets_the_right_answer(question, answer):
    def bare(latex):
        return latex.replace(r"\left", "").replace(r"\right", "").replace(" ", "")

    latex, found = judged(question)
    assert (bare(latex), found) == (bare(answer), Verdict.VERIFIED)


@pytest.mark.parametrize(
    ("question", "wrong"),
    [(f"{VECTORS} find a · b", "11"), (f"{VECTORS} find a × b", "3i + 17j + 13k")],
)
def test_a_wrong_product_of_vectors_fails_its_check(question, wrong):
    assert verdict(question, wrong) is Verdict.FAILED


@pytest.mark.parametrize(
    "question",
    [
        "0.16 recurring as a fraction",
        "2e+3 + 1",
        "2·5 × 4",
        "1/2% as a decimal",
        "find all the roots of x^3 = 8",
        "[3.5] + [2.5]",
        "differentiate x^-1/2",
        "differentiate y = x^2 with respect to t",
        "simplify log_2(x) * log_x(8)",
        "simplify 9^x * 3",
        "simplify sqrt(3 + 2sqrt(2))",
        "calculate the sum of cubes 2 + 3",
        "integrate the odd part of x^2 + x",
        "find the area of the semicircle x^2 + y^2 = 4",
        "find the rational zeros of f(x) = x^2 - 2",
    ],
)
def test_a_reading_with_a_doubt_has_no_tick(question):
    assert judged(question)[1] is Verdict.PARTLY_CHECKED


@pytest.mark.parametrize(
    ("question", "look_alike"),
    [
        ("write the repeating decimal 0.36 as a fraction", "write the decimal 0.36 as a fraction"),
        ("0.1(6) as a fraction", "0.16 as a fraction"),
        ("0.101001000... as a fraction", "0.101001 as a fraction"),
        ("1/2 + 1/4 + 1/8 …", "1/2 + 1/4 + 1/8"),
        ("calculate the infinite sum 1 + 1/2 + 1/4", "calculate the sum 1 + 1/2 + 1/4"),
        ("round 47 down to the nearest ten", "round 47 to the nearest ten"),
        ("work out 19.8 × 4.6 by rounding to 1 sf", "work out 19.8 × 4.6 to 1 sf"),
        ("the pairs of factors of 12", "the factors of 12"),
        ("mean of 1, 2, 3, ..., 10", "mean of 1, 2, 3, 10"),
        ("mean of 1:30, 2:30", "mean of 1, 30, 2, 30"),
        ("range of 1 500 2 500", "range of 1, 500, 2, 500"),
        ("mean of the median of 1, 2, 9", "mean and the median of 1, 2, 9"),
        ("the reciprocal of the reciprocal of 4", "the reciprocal of 4"),
        ("factor x^2 - 3 using real numbers", "factor x^2 - 3"),
        ("0.583 (3 repeating) as a fraction", "0.58333... as a fraction"),
        ("2½²", "(2½)²"),
        ("work out 17 ÷ 5 in whole numbers", "work out 17 ÷ 5"),
        ("the mean of the prime factors of 12, 18", "the mean of 12, 18"),
        ("solve 2x + 1 = 7 [3]", "solve 2x + 1 = 7"),
        ("differentiate x^2 + 3x (2)", "differentiate x^2 + 3x(2)"),
        ("question 3 - 5 + 2", "this question 3 - 5 + 2"),
        ("expand (x + 3)2", "expand (x + 3)^2"),
        ("x + 3 = 18 x?", "x + 3 = 18, x?"),
        ("7x + 3 = 2x + 18 x", "7x + 3 = 2x + 18x"),
        ("write 3.2 x 10-4 as a decimal", "write 3.2 x 10^-4 as a decimal"),
        ("differentiate sin-1 x", "differentiate sin^-1 x"),
        ("simplify sin2 x + cos2 x", "simplify sin^2 x + cos^2 x"),
        ("simplify a^2 x a^3", "simplify a^2 * a^3"),
        ("find the exponential of x if 2x = 4", "find the values of x if 2x = 4"),
        ("find the derivative of one over x", "find the derivative of 1/x"),
        ("find the derivative of e to the x", "find the derivative of e^x"),
        ("solve the root of x + 1 = 3", "find the root of x + 1 = 3"),
        ("simplify the root x^2 x", "simplify x^2 x"),
        ("differentiate 3 by x", "differentiate 3/x"),
        ("log 2 8", "log_2 8"),
        ("(1,2)·(3,4)", "(1.2)·(3.4)"),
        ("(i + j)(i - j)", "(i + j) · (i - j)"),
        ("find the extraneous solution of sqrt(x+2) = x", "find the solution of sqrt(x+2) = x"),
        ("find the excluded values of 1/(x-1) = 2", "find the solutions of 1/(x-1) = 2"),
        ("find the inverse of the inverse of f(x) = 2x", "find the inverse of f(x) = 2x"),
        ("find the derivative of the slope of y = x^3", "find the derivative of y = x^3"),
        ("find the time of the maximum of h = 4t - t^2", "find the maximum of h = 4t - t^2"),
        ("find the logarithmic derivative of x^2", "find the derivative of x^2"),
        ("differentiate 3x2", "differentiate 3x^2"),
    ],
)
def test_a_word_or_a_mark_that_changes_the_question_is_not_dropped(question, look_alike):
    assert judged(look_alike)[1] is Verdict.VERIFIED
    with pytest.raises(NoAnswer):
        engine.draft(question)
