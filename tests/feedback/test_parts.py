"""Correcting an answer that has parts."""

import pytest

from knowledge.bank import writing
from solver import client as solver
from tests.pages import form_with
from tutoring.chat.models import Progress
from tutoring.chat.progress.standings import Standing

TWO_PARTS = "(a) Solve 2x = 4 (b) Solve 3y + 1 = 10"


@pytest.fixture
def half_done(north):
    north.set_course(help_policy="guided")
    question, attempt = north.student.ask(TWO_PARTS), north.student.ask("x = 2")
    north.student.rate(question, "wrong")
    (card,) = north.open_cards()
    return question, attempt, card, form_with(north.teacher.get("feedback:card", card.pk), "steps")


def test_rewording_a_step_leaves_marks_and_standings_alone(north, half_done):
    question, attempt, card, fields = half_done
    steps = fields["steps"][0].replace("Divide both sides by 3.", "Share it into three.")
    assert north.teacher.post("feedback:correct", card.pk, **fields | {"steps": steps}).url
    assert north.student.turn(attempt).remark.result == "correct"
    assert north.student.turn(question).standing is Standing.IN_PROGRESS
    assert north.student.say("y = 3").result == "correct"
    assert north.student.turn(question).standing is Standing.ALONE


def test_one_part_is_not_the_whole_of_an_answer_that_has_lost_its_parts(north, half_done):
    _, attempt, card, _ = half_done
    north.teacher.decide("correct", card, answer="Two and three", overrule="on")
    assert north.student.turn(attempt).remark.result == "unsure"
    with north.scope():
        assert not Progress.objects.filter(solved=True).exists()
    north.teacher.post("feedback:undo", card=card.pk)
    assert north.student.turn(attempt).remark.result == "correct"
    with north.scope():
        assert Progress.objects.get(solved=True).part == "a"


@pytest.mark.parametrize(
    "answer", ["(a) x = 2 (b) y = 4", r"$\text{(a) } x = 2 \quad \text{(b) } y = 4$"]
)
@pytest.mark.parametrize("reworded", ["(b) Take away 1.", "Take away 1."])
def test_steps_and_answers_go_to_their_own_parts(answer, reworded):
    before = solver.draft(TWO_PARTS)
    first, _, last = writing.step_lines(before)
    a, b = writing.read_draft([first, reworded, last], answer, [], before).parts
    assert a == before.parts[0]
    assert (b.answer.value, b.steps[0].text) == (4, "Take away 1.")
    assert b.steps[1:] == before.parts[1].steps[1:]
