import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from axiom.accounts.models import Member
from axiom.courses.services import enrol
from solver import Status, Verdict

SKY = "Why is the sky blue?"


@pytest.fixture
def disputed(north):
    question = north.student.ask("2x + 3 = 7")
    north.student.rate(question, "wrong", "I got 5")
    return question


@pytest.fixture
def sent(north):
    question = north.student.ask(SKY)
    north.student.send(question, "From the worksheet")
    return question


def test_one_problem_is_one_card_and_the_most_asked_comes_first(north, disputed, sent):
    north.classmate.send(north.classmate.ask("why is the sky blue"))
    page = north.teacher.get("feedback:queue").context["page"]
    assert [(card.reasons, card.students) for card in page] == [
        (["Sent by a student"], 2),
        (["Disputed"], 1),
    ]
    assert "From the worksheet" in north.teacher.get("feedback:card", page[0].pk).text


def test_a_rating_reaches_the_teacher_only_with_a_comment(north):
    question = north.student.ask("1 + 1")
    north.student.rate(question, "helpful")
    assert north.open_cards() == []
    north.student.rate(question, "unhelpful", "Too fast")
    assert north.open_cards()[0].reasons == ["Commented on"]
    assert "You said: Not helpful" in north.student.page()


def test_a_comment_over_the_limit_is_turned_back(north):
    response = north.student.rate(north.student.ask("1 + 1"), "wrong", "a" * 2001)
    assert (response.status_code, north.open_cards()) == (422, [])
    assert "the limit is 2,000 characters" in response.text


def test_approving_keeps_the_answer_and_changes_its_verdict(north, disputed):
    north.teacher.decide("approve", north.open_cards()[0])
    turn = north.student.turn(disputed)
    assert (turn.reply.verdict, turn.reply.answer.value) == (Verdict.TEACHER_APPROVED, 2)
    assert (turn.was_corrected, turn.question.referral, north.open_cards()) == (False, "", [])


def test_a_correction_reaches_everyone_who_had_the_old_answer(north, disputed):
    silent = north.classmate.ask("2x+3=7")
    north.teacher.decide("correct", north.open_cards()[0], steps="2x = 4", answer="x = 2")
    for person, question in ((north.student, disputed), (north.classmate, silent)):
        turn = person.turn(question)
        assert ([step.latex for step in turn.reply.steps], turn.was_corrected) == (["2x = 4"], True)


def test_a_written_answer_serves_this_course_and_no_other_school(north, south, sent):
    north.teacher.decide("correct", north.open_cards()[0], answer="Rayleigh scattering")
    for reply in (north.student.reply(sent), north.classmate.reply(north.classmate.ask(SKY))):
        assert (reply.verdict, reply.answer.text) == (
            Verdict.TEACHER_APPROVED,
            "Rayleigh scattering",
        )
    assert south.student.reply(south.student.ask(SKY)).status is Status.UNANSWERED


def test_sending_what_has_since_been_answered_needs_no_teacher(north):
    question = north.student.ask(SKY)
    north.teacher.add_entry(SKY, "Scattering")
    north.student.send(question)
    assert (north.student.reply(question).answer.text, north.open_cards()) == ("Scattering", [])


def test_a_teachers_slip_is_caught_and_the_teacher_has_the_last_word(north, disputed):
    (card,) = north.open_cards()
    warned = north.teacher.decide("correct", card, steps="My working", answer="x = 5")
    assert "fails Axiom&#x27;s check" in warned.text
    assert "My working" in warned.text
    assert north.student.reply(disputed).answer.value == 2
    north.teacher.decide("correct", card, answer="x = 5", overrule="on")
    assert north.student.reply(disputed).answer.value == 5


def test_a_rejected_answer_is_withdrawn_and_never_given_again(north, disputed):
    north.teacher.decide("reject", north.open_cards()[0], note="We will do this on Monday")
    assert "We will do this on Monday" in north.student.page()
    for reply in (
        north.student.reply(disputed),
        north.classmate.reply(north.classmate.ask("2x+3=7")),
    ):
        assert (reply.status, reply.answer, reply.steps) == (Status.UNANSWERED, None, ())


def test_rejecting_a_sent_question_tells_the_student(north, sent):
    north.teacher.decide("reject", north.open_cards()[0])
    assert "has not given an answer" in north.student.page()


def test_there_is_nothing_to_approve_on_an_unanswered_question(north, sent):
    assert north.teacher.decide("approve", north.open_cards()[0]).status_code == 409


def test_a_second_teacher_is_told_and_keeps_their_text(north, sent):
    second = north.add("second", Member.Role.TEACHER)
    with north.scope():
        enrol(north.course, second.member, "teacher")
    (card,) = north.open_cards()
    north.teacher.decide("correct", card, answer="Scattering")
    late = second.decide("correct", card, answer="Reflection of the sea")
    assert late.status_code == 409
    assert "Reflection of the sea" in late.text
    assert "Undo" not in late.text
    second.post("feedback:undo", card=card.pk)
    assert north.student.reply(sent).answer.text == "Scattering"


def test_a_longer_queue_costs_no_more_queries(north, sent):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            north.teacher.get("feedback:queue")
        return len(captured)

    few = queries()
    for text in ("Why?", "How?", "When?"):
        north.classmate.send(north.classmate.ask(text))
    assert queries() == few


def test_a_private_reply_reaches_only_the_student_on_the_card(north):
    theirs, mine = north.classmate.ask("2x = 4"), north.student.ask("2x = 4")
    north.student.rate(mine, "wrong")
    north.teacher.decide("close", north.open_cards()[0], reply="See me at lunch")
    assert "See me at lunch" in north.student.page()
    assert "See me at lunch" not in north.classmate.page()
    assert north.classmate.reply(theirs).verdict is Verdict.VERIFIED
    assert (north.student.turn(mine).question.referral, north.open_cards()) == ("", [])


def test_a_dispute_can_be_taken_back(north):
    question = north.student.ask("2x = 4")
    north.student.rate(question, "wrong")
    north.student.rate(question, "helpful")
    assert (north.student.turn(question).question.referral, north.open_cards()) == ("", [])


def test_a_half_answered_question_can_be_sent_again_after_approval(north):
    question = north.student.ask("(a) 11x = 22 (b) Why is the sky blue?")
    north.student.send(question)
    (card,) = north.open_cards()
    assert "Withdrawn" not in north.teacher.get("feedback:card", card.pk).text
    north.teacher.decide("approve", card)
    north.student.send(question, "And (b)?")
    assert [concern.comment for concern in north.open_cards()[0].concerns.all()] == ["And (b)?"]
