import re

import pytest

from solver import Verdict, engine
from solver.answer import Quantity, Relation, Situation
from solver.errors import Unsolved
from solver.situations import work
from solver.skills.catalogue import skills
from solver.stories.systems.checks import check_system
from solver.stories.systems.posing import pose
from solver.topics.school.labels import labels_of, relabelled
from solver.topics.school.method import methods


def situation(equations, goals, **quantities):
    """Each quantity is its value and unit, then perhaps its meaning."""
    named = (
        Quantity(name=name, **dict(zip(("value", "unit", "meaning"), given, strict=False)))
        for name, given in quantities.items()
    )
    relations = (Relation(equation=each) for each in equations.split(";"))
    return Situation(
        quantities=tuple(named), relations=tuple(relations), goals=tuple(goals.split())
    )


def answer(question, read):
    worked = work(question, read)
    assert worked.draft.verdict(worked.checks) is Verdict.PARTLY_CHECKED
    assert worked.draft.steps[-1].latex == worked.draft.answer.latex
    return worked.draft.answer.latex


PULLEY = "Masses of 3 kg and 2000 g hang over a pulley."
ON_A_PULLEY = situation(
    "M g - T = M a; T - m g = m a",
    "a T",
    M=(3, "kg"),
    m=(2000, "g"),
    g=(9.81, "m/s^2"),
    a=(None, "m/s^2"),
    T=(None, "N"),
)


def test_relations_that_need_each_other_are_solved_together():
    assert (
        answer(PULLEY, ON_A_PULLEY) == r"a = 1.962\ \text{m}/\text{s}^{2},\quad T = 23.5\ \text{N}"
    )
    rules = [step.rule for step in work(PULLEY, ON_A_PULLEY).draft.steps]
    assert rules[:4] == ["convert_units", "write_equation", "write_equation", "substitute"]
    assert "eliminate" in rules


@pytest.mark.parametrize(
    ("question", "read", "latex"),
    [
        (
            "3 teas and 2 coffees are £7.40. 1 tea and 4 coffees are £8.80.",
            situation("3*t + 2*c = 7.4; t*1 + 4*c = 8.8", "t c", t=(None, "£"), c=(None, "£")),
            r"t = \text{£}1.20,\quad c = \text{£}1.90",
        ),
        ("3 of 8, 2 of 7", situation("p = 3/8 * 2/7", "p"), r"p = \frac{3}{28} \approx 0.107"),
        ("8 and 60°", situation("h = 8*sin(60)", "h"), r"h = 4\sqrt{3} \approx 6.93"),
        ("3, 5", situation("cos(A) = 3/5", "A", A=(None, "°")), r"A = 53.1^{\circ}"),
        ("Its square is 9.", situation("x^2 = 9", "x"), r"x = -3 \text{ or } x = 3"),
        ("40, 3", situation("w*(w + 3) = 40", "w", w=(None, "cm", "width")), r"w = 5\ \text{cm}"),
        (
            "2 kg, 10 m and 4 s, to 2 decimal places",
            situation(
                "v = d/t; E = m v^2/2", "E", m=(2, "kg"), d=(10, "m"), t=(4, "s"), E=(None, "J")
            ),
            r"E = 6.25\ \text{J}",
        ),
    ],
)
def test_a_situation_is_worked(question, read, latex):
    assert answer(question, read) == latex


def test_a_root_that_is_left_out_is_said_to_be():
    read = situation("w*(w + 3) = 40", "w", w=(None, "cm", "width"))
    assert "width cannot be negative" in work("40, 3", read).draft.reading


@pytest.mark.parametrize(
    ("question", "read", "cause"),
    [
        ("5 m", situation("x = 2 d", "x", d=(7, "m"), x=(None, "m")), "does not give 7 m"),
        ("5 cm", situation("x = 2 d", "x", d=(5, "m"), x=(None, "m")), "does not give 5 m"),
        ("5 s", situation("x = 2 d", "x", d=(5, "m"), x=(None, "m")), "does not give 5 m"),
        ("5 m", situation("x = 2 d", "x", d=(5, "m"), x=(None, "s")), "do not match"),
        ("7, 5", situation("p = 7/5", "p", p=(None, "", "probability")), "more than"),
        ("7, 2", situation("2 n = 7", "n", n=(None, "", "number of cats")), "whole number"),
        ("7, 9", situation("x = 7 - 9", "x", x=(None, "m", "length")), "negative"),
        ("7", situation("x + y = 7", "x"), "can't find"),
        ("7, 9", situation("x = 7; x = 9", "x"), "contradict"),
        ("7, 14", situation("x + y = 7; 2x + 2y = 14", "x"), "Infinitely many"),
        ("3, 5", Situation(method="chance_from_counts", givens={"counts": [3]}), "needs"),
    ],
)
def test_what_cannot_be_right_is_refused(question, read, cause):
    with pytest.raises(Unsolved, match=cause):
        work(question, read)


def test_a_school_method_comes_by_the_same_door():
    read = Situation(method="chance_from_counts", givens={"counts": [13, 15], "wanted": [0]})
    assert work("13 red and 15 blue", read).draft.answer.latex == r"\frac{13}{28}"


def test_each_value_has_its_place_and_can_be_mended():
    read = work(PULLEY, ON_A_PULLEY).draft.situation
    assert [PULLEY[q.place.start : q.place.end] for q in read.quantities[:2]] == ["3 kg", "2000 g"]
    assert answer(PULLEY, read.mended("M", 4)).startswith("a = 3.27")


@pytest.mark.parametrize(
    ("given", "passed"),
    [
        ("a = 1.96 m/s^2, T = 23.5 N", True),
        ("T = 23.5 N, a = 1.96 m/s^2", True),
        ("23.5 N and 1.96 m/s^2", True),
        ("a = 1.96 m/s^2, T = 29.4 N", False),
        ("a = 1.96 m/s, T = 23.5 N", False),
    ],
)
def test_anyones_answer_is_checked(given, passed):
    assert {check.passed for check in check_system(pose(ON_A_PULLEY), given)} == {passed}


@pytest.mark.parametrize(
    ("question", "words", "value", "mended"),
    [
        ("A 4 kg ball moves at 3 m/s. Find its kinetic energy.", "4 kg", 6, 27),
        ("How many moles are in 36 g of H₂O?", "36 g", 90, 4.996),
        ("A coat costs £80. It is reduced by 15%. What is the sale price?", "15%", 25, 60),
    ],
)
def test_a_readers_own_situation_can_be_mended(question, words, value, mended):
    read = engine.draft(question).situation
    (name,) = (each.name for each in read.quantities if each.words == words)
    worked = work(question, read.mended(name, value))
    assert worked.draft.verdict(worked.checks) is Verdict.PARTLY_CHECKED
    assert worked.draft.answer.value == pytest.approx(mended, rel=1e-3)


@pytest.mark.parametrize(
    ("question", "name", "givens"),
    [
        ("A rug is 2 m by 80 cm.", "area_of_a_rectangle", {"w": 2, "h": 80, "unit": "m"}),
        ("A rug is 3 m by 2 m. Use cm.", "area_of_a_rectangle", {"w": 3, "h": 2, "unit": "cm"}),
        ("I have £4 and 35p.", "column_addition", {"a": 4, "b": 35, "unit": ""}),
        ("Compare 300 g with 2 kg.", "part_as_a_percentage", {"part": 300, "whole": 2}),
        (
            "It starts at 800 Bq, and halves in 30 minutes. Wait 2 hours.",
            "activity_after_half_lives",
            {"half": 30, "t": 2, "start": 800},
        ),
    ],
)
def test_a_method_that_converts_nothing_refuses_mixed_units(question, name, givens):
    with pytest.raises(Unsolved, match="different units"):
        work(question, Situation(method=name, givens=givens))


@pytest.mark.parametrize("wrapped", ["{} [3]", "7. {} (4 marks)", "Q12 {} (3)"])
def test_marks_and_the_questions_number_are_none_of_its_values(wrapped):
    question = wrapped.format("A rug is 5 m by 2 m. Find its area.")
    reading = Situation(method="area_of_a_rectangle", givens={"w": 5, "h": 2, "unit": "m"})
    worked = work(question, reading)
    assert (worked.draft.answer.value, "not use" in worked.draft.reading) == (10, False)
    assert all(check.passed for check in worked.checks)


def test_a_students_labels_are_of_real_givens_and_leave_no_code_unexplained():
    assert all(set(own) <= set(methods()[name].givens) for name, own in relabelled().items())
    asked = {each.method for skill in skills().values() for each in skill.questions if each.method}
    for name in asked - {"chance_without_replacement"}:  # no form can hold its pairs
        for label in labels_of(name).values():
            assert label.options or not re.search(r"^whether|from 0|\(0 ", label.say), name
