from datetime import timedelta

import pytest

from feedback import queue
from knowledge.bank.models import Listing
from solver import Status, Verdict

DECISIONS = [
    ("approve", {}),
    ("correct", {"answer": "x = 5", "overrule": "on"}),
    ("reject", {"note": "Not this one"}),
]


def decide_and_undo(cast, action, **fields):
    (card,) = cast.open_cards()
    assert cast.teacher.decide(action, card, **fields).status_code == 302
    assert cast.teacher.post("feedback:undo", card=card.pk).status_code == 302
    assert cast.open_cards() == [card]
    return cast.open_cards()[0]


@pytest.mark.parametrize(("action", "fields"), DECISIONS)
def test_undo_puts_back_the_answer_the_wait_and_the_bank(north, action, fields):
    question = north.student.ask("2x = 4")
    north.student.rate(question, "wrong")
    card = decide_and_undo(north, action, **fields)
    turn = north.student.turn(question)
    assert (turn.reply.verdict, turn.reply.answer.value) == (Verdict.VERIFIED, 2)
    assert (turn.question.referral, turn.question.teacher_note) == ("waiting", "")
    assert north.classmate.reply(north.classmate.ask("2x=4")).source.kind == "solver"
    with north.scope():
        assert (card.exercise.in_bank, Listing.objects.count()) == (False, 0)


@pytest.mark.parametrize(("action", "fields"), DECISIONS)
def test_an_answer_is_held_again_and_can_then_be_released(north, action, fields):
    north.set_course(review_policy="hold_all")
    question = north.student.ask("2x = 4")
    card = decide_and_undo(north, action, **fields)
    assert north.student.reply(question).status is Status.HELD
    north.teacher.decide("approve", card)
    assert north.student.reply(question).answer.value == 2


def test_a_written_answer_is_taken_from_those_who_asked_since(north):
    sent = north.student.ask("Why is the sky blue?")
    north.student.send(sent)
    (card,) = north.open_cards()
    north.teacher.decide("correct", card, answer="It reflects the sea")
    later = north.classmate.ask("Why is the sky blue?")
    north.teacher.post("feedback:undo", card=card.pk)
    for person in (north.student, north.classmate):
        assert "reflects the sea" not in person.page()
    north.teacher.decide("correct", card, answer="Scattering")
    assert north.classmate.reply(later).answer.text == "Scattering"


def test_an_attempt_is_marked_again_after_an_undo(north):
    north.set_course(help_policy="guided")
    north.student.rate(north.student.ask("2x + 1 = 5"), "wrong")
    attempt = north.student.ask("x = 2")
    decide_and_undo(north, "reject")
    assert north.student.turn(attempt).remark.result == "correct"


@pytest.mark.parametrize("since", ["an edit", "a dispute", "too long"])
def test_undo_never_overwrites_what_came_after(north, monkeypatch, since):
    question = north.student.ask("1/2x = 4")
    (card,) = north.open_cards()
    north.teacher.decide("approve", card)
    if since == "an edit":
        north.student.rate(question, "wrong")
        north.teacher.decide("correct", north.open_cards()[0], steps="Double it.", answer="x = 8")
    elif since == "a dispute":
        north.student.rate(question, "wrong")
    else:
        monkeypatch.setattr(queue, "UNDO_WITHIN", timedelta(0))
    north.teacher.post("feedback:undo", card=card.pk)
    assert card not in north.open_cards()
    assert north.student.reply(question).verdict is Verdict.TEACHER_APPROVED


def test_undo_brings_back_the_note_of_an_earlier_rejection(north):
    question = north.student.ask("1/2x = 4")
    north.teacher.decide("reject", north.open_cards()[0], note="Use brackets")
    north.classmate.send(north.classmate.ask("1/2x = 4"))
    decide_and_undo(north, "correct", answer="x = 8")
    assert north.student.turn(question).question.teacher_note == "Use brackets"
