import pytest

from solver import engine
from solver.answer import Verdict
from solver.errors import Unsolved
from solver.topics.equations.topic import EQUATIONS
from solver.topics.problem import Context
from tests.solver.page import verdict

# A question, its answer, and a mistake that a student might make.
CASES = [
    ("can someone help me w/ 5(x-2) = 3x + 14 thx", "x = 12", "x = 8"),
    ("x/(x-4) = 4/(x-4) + 3", r"\text{no solution}", "x = 4"),
    ("sqrt(x + 12) = x", "x = 4", "x = 4 or x = -3"),
    ("|2x - 1| = 7", "x = 4 or x = -3", "x = 4"),
    ("x^4 - 5x^2 - 36 = 0, real solutions", r"x = \pm 3", "x = 3"),
    ("4^(x+1) = 8^x", "x = 2", "x = 1"),
    ("solve 3^x = 20 to 2 dp", r"x \approx 2.73", r"x \approx 2.72"),
    (r"$\log_{4} 8 = x$", r"x = \frac{3}{2}", "x = 2"),
    ("use the one-to-one property to solve ln(x^2) = ln(x + 20)", "x = -4 or x = 5", "x = 5"),
    ("2sinx = 1 for 0<=x<=360", r"x = 30^{\circ} or x = 150^{\circ}", r"x = 30^{\circ}"),
    ("2x+y=10 x-y=2", "(x, y) = (4, 2)", "(2, 4)"),
    ("where do y = 2x+1 and y = 7-x intersect", "(x, y) = (2, 5)", "(2, 3)"),
    ("x + y = 2, 2x + 2y = 5", r"\text{no solution}", "(1, 1)"),
    ("4 - 3x >= 19", r"x \le -5", r"x \ge -5"),
    ("(x-1)/(x+2) <= 0 in interval notation", "(-2, 1]", "[-2, 1]"),
    ("make a the subject of v = u + at", r"a = \frac{v - u}{t}", "a = v/t - u"),
    ("rearrange 1/f = 1/u + 1/v for v", r"v = \frac{fu}{u - f}", "v = f - u"),
    ("does the point (2,5) lie on the line y = 3x - 1", r"\text{yes}", "no"),
    ("discriminant of x^2 + 3x + 5 = 0", "-11", "29"),
    ("if 4x - 1 = 19, what is 3x + 2", "17", "5"),
    ("3x + y = 11 and x - y = 1, find x + y", "5", "3"),
    ("if x^2 = 9 find the value of x + 1", "-2 or 4", "4"),
    ("if x^2 = 9 and x < 0 find 2x", "-6", "6"),
    ("find the sum of the roots of x^2 - 7x + 10 = 0", "7", "10"),
    ("find the smaller root of x^2 = 9", "x = -3", "x = 3"),
    ("find k if x = 2 is a solution of 3x + k = 11", "k = 5", "k = 2"),
    ("solve for y 2y/3 - 4 = 10", "y = 21", "y = 9"),
    ("x squared minus 9 equals 16", r"x = \pm 5", "x = 5"),
]


@pytest.mark.parametrize(("question", "answer", "mistake"), CASES)
def test_the_answer_is_verified_and_a_mistake_is_not(question, answer, mistake):
    draft = engine.draft(question)
    assert draft.answer.latex.replace(r"\text{ or }", "or") == answer
    assert draft.steps
    assert verdict(question, draft.answer.latex) is Verdict.VERIFIED
    assert verdict(question, mistake) is Verdict.FAILED


@pytest.mark.parametrize(
    ("equation", "kind"),
    [("2(x+1) = 2x+2", "an identity"), ("x = x + 1", "a contradiction"), ("2x = 6", "conditional")],
)
def test_an_equation_is_classified_by_its_solutions(equation, kind):
    assert kind in engine.draft(f"Classify and solve {equation}").steps[-1].text


@pytest.mark.parametrize(
    "question",
    [
        "find the sum of the roots of x^2 - 4x + 4 = 0",
        "if x + y = 3 what is 2x",
        "solve 2x = 6, 3x + 1",
        "solve ax + b = c",
        "solve x sin 30 = 5",
        "solve ax < 3 for x",
    ],
)
def test_a_question_that_cannot_be_read_for_certain_is_declined(question):
    def solve():
        problem = EQUATIONS.read(question, Context())
        EQUATIONS.kinds[type(problem)].solve(problem)

    with pytest.raises(Unsolved):
        solve()
