"""Who counts as waiting, cards that share a wording, and those that lapse."""

from datetime import timedelta

import pytest
from django.utils import timezone

from feedback import tasks
from feedback.models import Card, Concern
from solver import Verdict
from tests.pages import form_with

UNREADABLE = "Why does method {} work on page 12?"


def queue_of(cast):
    return cast.teacher.get("feedback:queue").context


def test_nobody_waits_on_an_answer_that_a_looser_policy_released(north):
    north.set_course(review_policy="hold_all")
    north.student.ask("2x = 4")
    fields = form_with(north.teacher.get("courses:settings", "maths"), "name")
    north.teacher.post("courses:settings", "maths", **fields | {"review_policy": "afterwards"})
    (card,) = queue_of(north)["today"]
    assert (card.reasons, card.waiting) == (["Released unreviewed"], False)
    assert "Nobody sees" not in north.teacher.get("feedback:card", card.pk).text
    assert north.teacher.decide("close", card).status_code == 302


def test_an_archived_course_keeps_only_the_cards_that_students_wait_on(north):
    north.classmate.ask("1/2x = 4")
    north.set_course(review_policy="hold_all")
    held = north.student.ask("2x = 4")
    north.teacher.post("courses:archive", "maths")
    (card,) = queue_of(north)["today"]
    north.teacher.decide("approve", card)
    assert north.student.reply(held).answer.value == 2
    assert "Nobody sees" not in north.teacher.get("feedback:card", card.pk).text


@pytest.mark.parametrize("answer", ["x = 7", "7", "x = 7 or x = -7", "x = ±7", "is it x = 7?"])
def test_an_answer_to_a_held_problem_is_told_to_wait(north, answer):
    north.set_course(review_policy="hold_all")
    north.student.ask("x² = 49")
    assert "until your teacher has reviewed" in north.student.say(answer).text


def test_an_undo_keeps_what_was_typed_and_says_that_nothing_was_sent(north):
    north.student.ask("1/2x = 4")
    (card,) = north.open_cards()
    north.teacher.decide("correct", card, steps="My own way.", answer="x = 9", overrule="on")
    north.teacher.post("feedback:undo", card=card.pk)
    fields = form_with(north.teacher.get("feedback:card", card.pk), "steps")
    assert (fields["steps"], fields["answer"]) == (["My own way."], ["$x = 9$"])
    assert "Sent to your teacher" not in north.student.page()
    assert "taken back a change" in north.student.page()
    north.teacher.decide("reject", card, note="Use brackets")
    north.teacher.post("feedback:undo", card=card.pk)
    assert "Use brackets" in north.teacher.get("feedback:card", card.pk).text


def test_routine_cards_with_one_wording_are_approved_together(north):
    texts = ("1/2x = 4", "1/2y = 4", "1/3x = 5", "1/4x = 6")
    first, _, alike, disputed = (north.student.ask(f"New problem: {text}") for text in texts)
    north.student.rate(disputed, "wrong")
    assert "3 with this wording" in north.teacher.get("feedback:queue").text
    card = north.open_cards()[0]
    (other,) = north.teacher.get("feedback:card", card.pk).context["to_approve"]
    north.teacher.post("feedback:approve_all", **{str(c.pk): c.solution_id for c in (card, other)})
    assert {north.student.reply(q).verdict for q in (first, alike)} == {Verdict.TEACHER_APPROVED}


def test_one_reply_serves_a_wording_but_not_a_student_who_wrote_more(north):
    north.student.send(north.student.ask(UNREADABLE.format(1)))
    north.classmate.send(north.classmate.ask(UNREADABLE.format(2)))
    north.student.send(north.student.ask(f"New problem: {UNREADABLE.format(3)}"), "I was away")
    card, plain, written_on = north.open_cards()
    assert list(north.teacher.get("feedback:card", card.pk).context["to_reply"]) == [plain]
    north.teacher.decide("close", card, reply="See me", also=[plain.pk, written_on.pk])
    assert "See me" in north.classmate.page()
    assert north.open_cards() == [written_on]


def test_a_card_lapses_unless_someone_waits_has_written_or_asked_lately(north):
    texts = [f"New problem: 1/{n}x = 4" for n in range(2, 6)]
    _, disputed, commented, _ = map(north.student.ask, texts)
    north.student.rate(disputed, "wrong")
    north.student.rate(commented, "helpful", "But why?")
    forgotten, *kept = north.open_cards()
    with north.scope():
        Concern.objects.update(created_at=timezone.now() - timedelta(days=8))
    north.classmate.ask(texts[3])
    tasks.tidy_cards()
    assert north.open_cards() == kept
    assert north.teacher.get("feedback:insights", "maths").context["verdicts"] == []
    north.classmate.ask(texts[0])
    with north.scope():
        decisions = Card.objects.filter(exercise=forgotten.exercise).values_list("decision")
        assert sorted(decisions) == [("",), ("lapsed",)]
