import pytest

from solver import engine
from solver.outlines import outline

ENERGY = "Find the kinetic energy of a {} mass moving at 3 m/s"


def gives_away(asked, problem):
    theirs = outline(problem, [step.latex for step in engine.draft(problem).steps])
    return bool(outline(asked, []).problems & (theirs.problems | theirs.steps))


@pytest.mark.parametrize(
    ("problem", "asked"),
    [
        ("3x + 7 = 58", "3x + 7 + 0 = 58"),
        ("3x + 7 = 58", "3y + 7 = 58"),
        ("3x + 7 = 58", "58 = 7 + 3t"),
        ("3x + 7 = 58", "6x + 14 = 116"),
        ("3x + 7 = 58", "3x = 51"),
        ("3x + 7 = 58", "3x + 7 > 58"),
        ("3x + 7 = 58", "(a) Solve 3x + 7 = 58 (b) 1+1"),
        ("3x + 7 = 58", "If 3x + 7 = 58, what is x + 1?"),
        ("(2x + 1)/3 = 5", "2x = 14"),
        ("Solve x^2 - 5x + 6 = 0", "Solve 2t^2 + 12 = 10t"),
        ("Solve x^2 - 5x + 6 = 0", "Factorise x^2 - 5x + 6"),
        ("Expand (x + 2)(x + 3)", "Simplify (3 + a)(2 + a)"),
        ("Solve 2x + y = 7 and x - y = 2", "Solve b - a = 2 and a + 2b = 7"),
        ("3/4 + 5/8", "5/8 + 3/4 + 0"),
        ("Differentiate x^3 + 2x", "Differentiate 2t + t^3"),
        ("Integrate x^2 from 0 to 3", "Integrate t*t from 0 to 3"),
        (ENERGY.format("4 kg"), ENERGY.format("4.0 kg")),
        (ENERGY.format("4 kg"), ENERGY.format("4000 g")),
        (ENERGY.format("4 kg"), "0.5 * 4 * 3^2"),
        ("What is 15% of 80?", "Find 15% of 80.0"),
    ],
)
def test_a_problem_in_another_form_gives_it_away(problem, asked):
    assert gives_away(asked, problem)


@pytest.mark.parametrize(
    ("problem", "asked"),
    [
        ("3x + 7 = 58", "7x + 3 = 58"),
        ("3x + 7 = 58", "2x = 34"),
        ("3x + 7 = 58", "5x + 1 = 86"),
        ("2x = 8", "3x = 12"),
        ("Solve x^2 - 5x + 6 = 0", "Solve x^2 + 5x + 6 = 0"),
        ("3/4 + 5/8", "1 + 3/8"),
        ("Differentiate x^3 + 2x", "Integrate x^3 + 2x"),
        (ENERGY.format("4 kg"), ENERGY.format("5 kg")),
        (ENERGY.format("4 kg"), "Find the momentum of a 4 kg mass moving at 3 m/s"),
    ],
)
def test_another_problem_does_not_even_if_its_answer_is_the_same(problem, asked):
    assert not gives_away(asked, problem)


@pytest.mark.parametrize(
    ("problem", "may_be"),
    [("3x + 7 = 58", True), ("3/4 + 5/8", True), (ENERGY.format("4 kg"), False)],
)
def test_only_an_equation_or_an_expression_can_be_a_line_of_other_working(problem, may_be):
    assert outline(problem, []).may_be_a_step is may_be
