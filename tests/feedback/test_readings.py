"""A teacher mends a reading on its card, and an approval teaches the school its wording."""

import pytest
from bs4 import BeautifulSoup
from django.contrib.messages import get_messages

from solver import Status, Verdict
from tests.assignments import homework
from tests.practice.doing import get_right
from tests.solver.stories.test_rereading import COAT, ELLA, PENCIL, STICKERS, TERMS
from tutoring.assignments import setting
from tutoring.practice import entries

STORY = "{} cycles {} km in {} hours on {} shiny bike. What is {} average speed?"
FIRST, SECOND = STORY.format("Tom", 30, 2, "his", "his"), STORY.format("Priya", 48, 3, "her", "her")


def reply_to(cast, text):
    return cast.classmate.reply(cast.classmate.ask(text))


@pytest.fixture
def card(north):
    assert north.student.reply(north.student.ask(FIRST)).verdict is Verdict.PARTLY_CHECKED
    return north.open_cards()[0]


def test_a_mended_value_is_worked_again_and_published_as_a_new_version(north, card):
    page = north.teacher.decide("mend", card, value_d=30, value_t=5)
    assert page.context["mended"].draft.answer.value == 6
    assert page.text.count("The question does not say") == 1  # 30 is there, and 5 is not
    assert "The question does not say 5 there" in page.text
    assert reply_to(north, FIRST).answer.value == 15
    assert north.teacher.decide("mend", card, value_d=30, value_t=5, publish=1).status_code == 302
    reply = reply_to(north, FIRST)
    assert (reply.verdict, reply.answer.value) == (Verdict.TEACHER_APPROVED, 6)
    with north.scope():
        assert card.exercise.solutions.count() == 2
    assert reply_to(north, SECOND).verdict is Verdict.PARTLY_CHECKED  # 5 is not in the story


def test_the_reason_that_a_value_is_refused_is_typeset(north, card):
    page = north.teacher.decide("mend", card, value_d=30, value_t=-5)
    error = BeautifulSoup(page.text, "html.parser").select_one("#reading .error")
    assert error.select(".maths")
    assert "$" not in error.text


def test_an_approval_teaches_its_own_school_alone(north, south, card):
    north.teacher.decide("approve", card)
    reply = reply_to(north, SECOND)
    assert (reply.verdict, reply.answer.value) == (Verdict.VERIFIED, 16)
    assert "Tom" not in reply.model_dump_json()
    assert north.classmate.say("16 km/h").result == "correct"
    assert reply_to(south, SECOND).verdict is Verdict.PARTLY_CHECKED


@pytest.mark.parametrize("then", [None, "reject", "correct"])
def test_taking_an_approval_back_unteaches_it(north, card, then):
    north.teacher.decide("approve", card)
    taught = north.classmate.ask(SECOND)
    attempt = north.classmate.ask("17 km/h")
    assert north.classmate.turn(attempt).remark.result == "incorrect"
    if then:
        north.student.rate(north.student.ask(FIRST), "wrong")
        (again,) = [each for each in north.open_cards() if each.exercise == card.exercise]
        assert north.teacher.decide(then, again, answer="14 km/h", overrule="on").status_code == 302
    else:
        north.teacher.post("feedback:undo", card=card.pk)
    reply = north.classmate.reply(taught)
    assert (reply.status, reply.answer) == (Status.UNANSWERED, None)
    assert north.classmate.turn(attempt).remark.result == "unsure"
    assert reply_to(north, SECOND).verdict is Verdict.PARTLY_CHECKED


def test_a_taught_story_can_be_set_with_other_numbers_until_it_is_untaught(north, card):
    def entry():
        return north.course.exercises.get(pk=card.exercise_id)

    north.teacher.decide("approve", card)
    with north.scope():
        assert entries.why_not_varied(entry(), north.course) == ""
        text, *others = entries.samples_of(entry(), north.course)
        body = entries.as_solved(text, entry(), north.course)
    distance, time = (int(word) for word in text.split() if word.isdigit())
    assert others
    assert FIRST not in (text, *others)
    assert entries.mark(body, f"{distance / time} km/h", "").result == "correct"
    north.teacher.post("feedback:undo", card=card.pk)
    with north.scope():
        assert entries.why_not_varied(entry(), north.course)
        body = entries.as_taught_now(body, entry(), north.course)
    assert entries.mark(body, "1 km/h", "").result == "unsure"


def test_homework_marks_that_rested_on_a_wording_go_to_the_teacher(north, card):
    north.teacher.decide("approve", card)
    work = homework.set_work(north, skills=[], preview="")
    north.teacher.post("assignments:add", work.pk, entries=card.exercise_id)
    with north.scope():
        setting.vary_entries(work, True)
        setting.find_samples(work.slots.get())
        setting.publish(work)
    people = (north.student, north.classmate)
    marked, unanswered = (homework.go(person, work) for person in people)
    get_right(north.student, marked)
    assert (marked.content.origin, homework.row(north.student, work).score) == ("taught", 1)

    north.teacher.post("feedback:undo", card=card.pk)
    assert "Your teacher will mark" in get_right(north.classmate, unanswered).text
    for person in people:
        row = homework.row(person, work)
        assert (row.score, row.cells[0].needs_marking) == (0, True)
    north.teacher.post("assignments:overrule", marked.pk, mark="right")
    assert homework.row(north.student, work).score == 1


WORDED = [
    (COAT.format(68, 15), COAT.format(91, 30)),
    (ELLA, STICKERS.format("Omar", "Lily", 4, 60)),
    (PENCIL.format(14.6, 1), PENCIL.format(12.3, 1)),
]


def card_for(cast, text):
    assert cast.student.reply(cast.student.ask(text)).verdict is Verdict.PARTLY_CHECKED
    return cast.open_cards()[0]


def messages_after(response):
    return " ".join(map(str, get_messages(response.wsgi_request)))


@pytest.mark.parametrize(
    ("texts", "then"), [*zip(WORDED, ["correct", "reject", None], strict=True)]
)
def test_a_story_with_no_situation_is_taught_and_untaught(north, texts, then):
    first, second = texts
    card = card_for(north, first)
    assert "has learnt the wording" in messages_after(north.teacher.decide("approve", card))
    taught = north.classmate.ask(second)
    assert north.classmate.reply(taught).verdict is Verdict.VERIFIED
    with north.scope():
        assert entries.samples_of(north.course.exercises.get(pk=card.exercise_id), north.course)
    if then:
        north.student.rate(north.student.ask(first), "wrong")
        (again,) = [each for each in north.open_cards() if each.exercise == card.exercise]
        assert north.teacher.decide(then, again, answer="14", overrule="on").status_code == 302
    else:
        north.teacher.post("feedback:undo", card=card.pk)
    assert north.classmate.reply(taught).status is Status.UNANSWERED
    again = BeautifulSoup(north.classmate.page(), "html.parser").find("button", string="Ask again")
    assert north.classmate.say(again["data-edit"]).verdict is Verdict.PARTLY_CHECKED


def test_the_teacher_is_told_when_nothing_was_learnt(north):
    card = card_for(north, TERMS.format(3, 6, 12))
    assert "has not learnt the wording" in messages_after(north.teacher.decide("approve", card))


def test_a_mended_number_of_a_story_with_no_situation_teaches_nothing(north):
    first, second = WORDED[0]
    values = {"value_typed_number_1": 68, "value_typed_number_2": 20, "publish": 1}
    assert north.teacher.decide("mend", card_for(north, first), **values).status_code == 302
    assert reply_to(north, first).answer.value == 85
    assert reply_to(north, second).verdict is Verdict.PARTLY_CHECKED
