import pytest

from solver import engine
from solver.answer import Verdict
from solver.errors import Unsolved
from solver.topics.functions.topic import FUNCTIONS
from solver.topics.problem import Context
from tests.solver.page import verdict, working

# A question, its answer, and a mistake that a student might make.
CASES = [
    ("slope between (2,-3) and (6,5)", "m = 2", "m = 1/2"),
    ("slope of the line through (3,1) and (3,8)", r"\text{undefined}", "0"),
    ("what is the gradient of 3x + 4y = 24", r"m = -\frac{3}{4}", "3"),
    ("distance between (1,2) & (7,11)", r"d = 3\sqrt{13}", "117"),
    ("distance from (0,0) to (1,2) to 2 dp", r"d = \sqrt{5} \approx 2.24", "2.23"),
    ("midpoint of (-3,5) and (9,1)", "(3, 3)", "(6, -2)"),
    ("equation of line thru (1,5) and (3,11)", "y = 3x + 2", "y = 3x + 5"),
    ("line through (4,-1) perpendicular to x - 2y = 10", "y = -2x + 7", "y = 2x - 9"),
    ("line parallel to x = 5 through (3,-2)", "x = 3", "y = -2"),
    ("line through (1,3) and (7,6) in standard form", "x - 2y = -5", "x - 2y = 5"),
    ("find a linear function with f(1) = 4 and f(3) = 10", "y = 3x + 1", "y = 3x + 4"),
    ("perpendicular bisector of (0,0) and (4,4)", "y = -x + 4", "y = x"),
    ("are y = 2x+1 and x + 2y = 8 parallel or perpendicular", r"\text{perpendicular}", "parallel"),
    ("write 6x - 3y = 9 in y=mx+c form", "y = 2x - 3", "y = 2x + 3"),
    ("domain of sqrt(2x-6)", r"[3, \infty)", r"(3, \infty)"),
    ("domain of f(x) = sqrt(x+1)/(x-2)", r"[-1, 2) \cup (2, \infty)", r"[-1, \infty)"),
    ("domain of h(x) = ln(5-x)", r"(-\infty, 5)", r"(-\infty, 5]"),
    ("range of y = x^2 - 6x + 1", r"[-8, \infty)", r"[3, \infty)"),
    ("where is (x+4)/(x^2-9) undefined", r"x = \pm 3", "x = -4"),
    ("inverse of f(x) = 3x - 7", r"f^{-1}(x) = \frac{x + 7}{3}", "1/(3x - 7)"),
    ("inverse of f(x) = x^2 - 9, x <= 0", r"f^{-1}(x) = -\sqrt{x + 9}", "sqrt(x + 9)"),
    ("inverse of f(x) = x^2 + 2x, x >= -1", r"f^{-1}(x) = \sqrt{x + 1} - 1", "sqrt(x) - 1"),
    ("f(x) = 2x+3 and g(x) = x^2, find f(g(x))", "f(g(x)) = 2x^{2} + 3", "(2x + 3)^2"),
    ("f(x) = 3x^2 - 2x + 1, what is f(-2)?", "f(-2) = 17", "-7"),
    ("vertex of y = 2x^2 - 8x + 3", "(2, -5)", "(-2, 27)"),
    ("is f(x) = x^3 - x even or odd", r"\text{odd}", "even"),
    ("vertical asymptotes of f(x) = (x+1)/(x^2-1)", "x = 1", "x = 1, x = -1"),
    ("vertical asymptote of f(x) = ln(2x - 8)", "x = 4", "none"),
    ("horizontal asymptote of y = (6x+1)/(3x-2)", "y = 2", "y = 0"),
    ("radius of x^2+y^2-4x+6y-3=0", "r = 4", "16"),
]


@pytest.mark.parametrize(("question", "answer", "mistake"), CASES)
def test_the_answer_is_verified_and_a_mistake_is_not(question, answer, mistake):
    draft = engine.draft(question)
    assert draft.answer.latex == answer
    assert draft.steps
    assert verdict(question, answer) is Verdict.VERIFIED
    assert verdict(question, mistake) is Verdict.FAILED


def test_a_line_is_found_from_its_slope_and_a_point():
    assert working("line with slope 3 through (2, 1)") == [
        "y - 1 = 3(x - 2)",
        "y - 1 = 3x - 6",
        "y = 3x - 5",
    ]


def test_an_inverse_is_given_with_its_domain():
    assert r"[3, \infty)" in engine.draft("inverse of f(x) = sqrt(x) + 3").steps[-1].text


def test_a_function_that_is_not_one_to_one_has_no_inverse():
    with pytest.raises(Unsolved, match="not one-to-one"):
        engine.draft("inverse of f(x) = x^2")


@pytest.mark.parametrize(
    "question",
    [
        "half the distance between (1,2) and (7,10)",
        "slope between (1,2), (3,4) and (5,9)",
        "line not through (1,2) with slope 3",
        "slope of y = x^2",
        "domain of the inverse of f(x) = sqrt(x)",
        "find the equation of f if f(1) = 4 and f(3) = 10",
    ],
)
def test_a_question_that_is_not_wholly_understood_is_declined(question):
    with pytest.raises(Unsolved):
        FUNCTIONS.read(question, Context())


@pytest.mark.parametrize(
    "question",
    [
        "slope of the curve at x = 5",
        "gradient at the point where y = 4",
        "slope of the line perpendicular to the curve at x = 1",
    ],
)
def test_a_place_is_not_taken_for_a_line(question):
    with pytest.raises(Unsolved):
        engine.draft(question)
