import pytest

from feedback import checkpoints, review, tasks
from solver import Status, Verdict


def is_paused(card):
    with checkpoints.saver() as saver:
        graph = review.builder().compile(checkpointer=saver)
        return graph.get_state(review.thread(card.pk)).next == ("await_teacher",)


@pytest.fixture
def held(north):
    north.set_course(review_policy="hold_all")
    return north.student.ask("7x = 5439")


def test_one_graph_waits_for_the_teacher_however_many_students_do(north, held):
    second = north.classmate.ask("7x=5439")
    (card,) = north.open_cards()
    assert (north.student.reply(held).status, is_paused(card)) == (Status.HELD, True)
    assert "= 777" not in north.student.page()

    north.teacher.decide("approve", card)
    assert north.student.reply(held).answer.value == 777
    assert north.classmate.reply(second).verdict is Verdict.TEACHER_APPROVED
    assert not is_paused(card)


def test_an_approved_answer_is_not_held_again(north, held):
    north.teacher.decide("approve", north.open_cards()[0])
    assert north.classmate.reply(north.classmate.ask("7x = 5439")).status is Status.ANSWERED


def test_a_corrected_answer_is_the_only_one_that_the_student_gets(north, held):
    north.teacher.decide("correct", north.open_cards()[0], steps="Divide.", answer="x = 777")
    turn = north.student.turn(held)
    assert (turn.reply.steps[0].text, turn.was_corrected) == ("Divide.", False)


def test_a_rejected_answer_is_never_shown(north, held):
    north.teacher.decide("reject", north.open_cards()[0], note="Try it yourself first")
    page = north.student.page()
    assert "did not approve" in page
    assert "Try it yourself first" in page
    assert "= 777" not in page


def test_a_course_can_hold_only_what_is_not_verified(north):
    north.set_course(review_policy="hold_unverified")
    assert north.student.reply(north.student.ask("x/2 = 4")).status is Status.ANSWERED
    assert north.student.reply(north.student.ask("1/2x = 4")).status is Status.HELD


def test_an_entry_written_in_admin_releases_the_held_question(north, held):
    north.teacher.add_entry("7x = 5439", "x = 777")
    assert (north.student.reply(held).answer.value, north.open_cards()) == (777, [])


@pytest.mark.parametrize("checkpoint_survives", [True, False])
def test_a_decision_whose_job_was_lost_still_arrives(north, held, monkeypatch, checkpoint_survives):
    (card,) = north.open_cards()
    with monkeypatch.context() as crash:
        crash.setattr(tasks.advance_review, "delay", lambda *args: None)
        north.teacher.decide("approve", card)
    if not checkpoint_survives:
        with checkpoints.saver() as saver:
            saver.delete_thread(str(card.pk))
    assert north.student.reply(held).status is Status.HELD
    tasks.resume_decided_reviews()
    assert north.student.reply(held).status is Status.ANSWERED


def test_those_who_wait_are_answered_when_the_course_stops_holding(north):
    north.set_course(review_policy="hold_all")
    question = north.student.ask("4x = 16")
    fields = {"name": "Maths", "help_policy": "full", "review_policy": "afterwards", "gravity": 10}
    fields |= {"words": "british", "decimal_mark": "point"}
    north.teacher.post("courses:settings", "maths", **fields)
    assert north.student.reply(question).answer.value == 4


def test_nor_is_an_approved_answer_with_a_part_missing_held_again(north):
    north.set_course(review_policy="hold_all")
    text = "(a) Solve 2x = 8. (b) Explain why the sky is blue."
    assert north.student.reply(north.student.ask(text)).status is Status.HELD
    north.teacher.decide("approve", north.open_cards()[0])
    assert north.classmate.reply(north.classmate.ask(text)).parts[0].answer.value == 4
