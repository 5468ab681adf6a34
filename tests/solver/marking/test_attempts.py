import pytest

from solver import engine
from solver.answer import Answer, FinalAnswer, Source, Status, Verdict
from solver.marking.attempts import mark_attempt

EQUATION = "3(x - 2) = 2x + 5"
LINE = "Write 3y + 6 = 21x in the form y = mx + c"
THROUGH = "Find the equation of the line through (0, 1) and (2, 5) in the form y = mx + c"
PUSH = "A net force of 20 N acts on a 5 kg box. Find its acceleration."


def attempt(question, working):
    solution = Answer.of(engine.draft(question), [], Verdict.VERIFIED, Source(kind="solver"))
    return mark_attempt(question, solution, working, {})


@pytest.mark.parametrize(
    ("question", "working", "result", "final"),
    [
        (EQUATION, "11", "correct", True),
        (LINE, "3y = 21x - 6", "correct", False),
        (LINE, "3y = 21x + 6", "incorrect", False),
        (LINE, "7x - 2", "correct", False),
        (LINE, "y = 21/3x - 2", "correct", False),
        (LINE, "y = 7x - 2", "correct", True),
        (LINE, "y = 7x + 2", "incorrect", False),
        ("Write 6200 in standard form", "6.2 x 10^3", "correct", True),
        ("Write 6200 in standard form", "6.2 x 10^2", "incorrect", True),
        ("Work out 3 x 4 + 2 x 5", "12 + 2 x 5", "correct", False),
        ("Round 7.2638 to 2 decimal places", "7.27", "incorrect", True),
        ("Work out 8.41 + 1.3", "9.72", "incorrect", True),
        (THROUGH, "y = 2x + 1", "correct", True),
        *[
            (EQUATION, said.format(value), result, True)
            for said in ("x={} i think", "maybe x = {}", "x = {} right?", "{} lol", "x={}??")
            for value, result in ((11, "correct"), (12, "incorrect"))
        ],
        ("What is 15% of $60?", "£9", "incorrect", True),
        ("What is 15% of $60?", "$9", "correct", True),
        ("Find the stationary points of y = x^2 - 6x", "x = -3\ny = 27", "incorrect", True),
        ("Find the stationary points of y = x^2 - 6x", "x = 3\ny = -9", "correct", True),
        (EQUATION, "9", "incorrect", True),
        (EQUATION, "x = 22/2", "correct", False),
        (EQUATION, "3x - 2 = 2x + 5", "incorrect", False),
        ("x^2 - 7x + 10 = 0", "x = 2", "incorrect", True),
        ("solve 3x^2-5x-2=0", "(3x+1)(x-2)", "correct", False),
        ("solve 0 = x^2 - 4x", "x(x - 4)", "correct", False),
        ("solve 3x^2-5x-2=0", "(3x+1)(x-2)\nx = -1/3 or x = 2", "correct", True),
        ("solve 3x^2-5x-2=0", "(3x-1)(x+2)", "incorrect", False),
        ("Round 2/3 to 2 decimal places", "2/3 ≈ 0.67", "correct", True),
        ("x + y = 7 and x - y = 3", "x = 5", "correct", False),
        ("Solve 1 - 2x > 9", "-2x > 8", "correct", False),
        ("Expand (x + 4)^2", "(x + 4)(x + 4)", "correct", False),
        ("Solve x^2 - 5x + 6 < 0", "x > 2 and x < 3", "correct", True),
        ("Solve x + y = 3 and xy = 2", "x = 1, y = 2 or x = 2, y = 1", "correct", True),
        ("Find the stationary points of y = x^2 - 6x", "dy/dx = 2x - 6", "correct", False),
        ("Find the stationary points of y = x^2 - 6x", "2x - 6 = 0\nx = -3", "unsure", False),
        ("Round 5.198 to 2 decimal places", "5.2", "incorrect", True),
        ("Integrate 2e^x from 0 to 1", "2e-2", "correct", True),
        ("Simplify m + m", "2", "incorrect", True),
        (PUSH, "a = 4 m/s^2", "correct", True),
        (PUSH, "4", "correct", False),
        (PUSH, "F = ma", "correct", False),
        (PUSH, "a = 5/20", "incorrect", False),
    ],
)
def test_working_may_stop_part_of_the_way(question, working, result, final):
    marked = attempt(question, working)
    assert (marked.result, marked.final) == (result, final)


@pytest.mark.parametrize(
    ("question", "message"),
    [
        (EQUATION, "7x + 40 = 25"),
        (EQUATION, "y^2 = 16"),
        (PUSH, "2x + 3 = 7"),
        ("Expand (x + 4)^2", "(y + 7)(y - 1)"),
    ],
)
def test_another_problem_has_no_lines(question, message):
    assert not attempt(question, message).lines


def test_an_answer_in_words_is_right_or_else_unsure():
    solution = Answer(status=Status.ANSWERED, answer=FinalAnswer(latex="", text="Water"))
    marks = [mark_attempt("Name H2O", solution, word, {}) for word in ("water", "steam")]
    assert [marked.result for marked in marks] == ["correct", "unsure"]


@pytest.mark.parametrize(
    ("question", "line", "is_ticked"),
    [
        ("Share £40 in the ratio 3:5", "3+5=8", True),
        ("Share £40 in the ratio 3:5", "3x5=15", True),
        ("Share £40 in the ratio 3:5", "3+5=9", False),
        ("Share £40 in the ratio 3:5", "40+3=43", False),
        ("Find the mean of 4, 8, 6, 10, 7", "4+8+6+10+7=35", True),
        ("What is 15% of 80?", "10% is 8", True),
        ("What is 15% of 80?", "10% is 9", False),
        (PUSH, "20+5=25", False),
    ],
)
def test_a_true_sum_is_right_so_far_if_the_solution_reaches_it(question, line, is_ticked):
    marked = attempt(question, line)
    assert (marked.result == "correct" and not marked.final) is is_ticked


def test_a_boundary_is_said_not_to_be_the_answer():
    marked = attempt("Solve 3x - 2 > 10", "x = 4")
    assert (marked.result, marked.final, marked.sound) == ("unsure", False, (False,))
    assert "not yet the answer" in marked.feedback
