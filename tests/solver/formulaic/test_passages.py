"""Probability, statistics, geometry and proportion, as papers and students word them."""

from fractions import Fraction
from pathlib import Path

import pytest

from solver import engine
from solver.answer import Verdict
from solver.errors import NoAnswer, Unsolved
from solver.formulaic.deducing import Relations
from solver.formulaic.problems import Plan
from solver.topics.school import method

LINES = Path(__file__).with_name("stories.txt").read_text("utf-8").splitlines()
ROWS = [line.rsplit(" | ", 2) for line in LINES if line and not line.startswith("#")]
VERDICTS = {"green": Verdict.VERIFIED, "amber": Verdict.PARTLY_CHECKED}
BAG = "A tin has 2 red and 3 blue beads. Two are taken without replacement. Find P(both are blue)."


@pytest.mark.parametrize(("question", "key", "verdict"), [r for r in ROWS if r[1] != "none"])
def test_it_is_answered(question, key, verdict):
    draft = engine.draft(question)
    slack = 0.51 * 10 ** -len(key.partition(".")[2]) if "." in key else 1e-9
    assert draft.answer.value == pytest.approx(float(Fraction(key)), abs=slack)
    assert draft.verdict(engine.check(question, draft.answer.latex)) == VERDICTS[verdict]


@pytest.mark.parametrize("question", [row[0] for row in ROWS if row[1] == "none"])
def test_a_near_miss_is_declined(question):
    with pytest.raises(NoAnswer):
        engine.draft(question)


@pytest.mark.parametrize(
    ("question", "latex"),
    [
        ("p : q = 3 : 5 and q : r = 2 : 7. Find p : q : r.", "6 : 10 : 35"),
        ("w is inversely proportional to d². w = 5 when d = 2. Express w in terms of d.",
         r"w = \frac{20}{d^{2}}"),
        ("Find the three-figure bearing of north-east.", r"045^\circ"),
    ],
)  # fmt: skip
def test_an_answer_that_is_more_than_a_number(question, latex):
    draft = engine.draft(question)
    assert draft.answer.latex == latex
    assert draft.verdict(engine.check(question, latex)) == Verdict.VERIFIED


@pytest.mark.parametrize(("answer", "passed"), [("3/10", True), ("30%", True), ("9/25", False)])
def test_anyones_probability_is_checked(answer, passed):
    assert [check.passed for check in engine.check(BAG, answer)] == [passed]


def test_an_angle_is_chased_with_a_reason_for_each_step():
    question = "D and E are points on a circle, centre O. Angle ODE = 31°. Find angle DOE."
    assert [(step.text, step.latex) for step in engine.draft(question).steps] == [
        ("Radii are equal, so the base angles of triangle ODE are equal.", r"\angle OED = 31"),
        (
            "The angles of triangle DEO add up to 180°.",
            r"\angle DOE = 180 - \left(31 + 31\right) = 118^\circ",
        ),
    ]


def rectangle(**givens):
    relations = Relations()
    relations.add("Area", "A = l w")
    relations.add("Perimeter", "P = 2 l + 2 w")
    for name, value in givens.items():
        relations.give(name, value)
    return relations


def test_a_deduction_is_checked_by_putting_the_answer_back():
    plan = Plan()
    assert rectangle(P=20, l="w + 2").find("A", plan) == 24
    assert [method.check(plan.stages[0], answer) for answer in (24, 25)] == [True, False]


@pytest.mark.parametrize(
    "givens",
    [{"A": 24, "P": 20}, {"P": 10, "w": 6}, {"A": 24, "P": 21, "w": 4}, {"A": 24, "w": 4, "h": 1}],
    ids=["two solutions", "negative", "contradictory", "spare"],
)
def test_givens_that_fix_no_one_value_are_declined(givens):
    with pytest.raises(Unsolved):
        rectangle(**givens).find("l", Plan())
