"""A student's own reading: a skill's form where Axiom has none, or a mended amber table."""

import pytest
from django.contrib.messages import get_messages

from solver import Status, Verdict, client
from solver.answer import Conventions
from tests.solver.stories.test_rereading import COAT
from tutoring.chat.forms import GivensForm

UNREAD = (
    "Granny's will splits her 60 marbles in the ratio 2 : 3 between twins who never stop "
    "squabbling. How big is the heap that the luckier twin carries off?"
)
AMBER = "A stone falls 45 m from a cliff. How fast is it going when it lands?"
SHARES = {"total": "60", "unit": "No", "parts": ["2", "3"], "asked": ["Second"]}


def skill_help(person, question):
    skill = next(each.id for each in person.turn(question).skills_offered if "shar" in each.id)
    return f"{person.cast.url('tutoring:skill_help', question.pk)}?skill={skill}", skill


def fill_in(person, question, labels=SHARES):
    address, skill = skill_help(person, question)
    forms = client.forms_for(question.problem, skill, Conventions())
    data = {"method": "share_in_ratio"}
    for blank in next(each for each in forms if each.method == "share_in_ratio").blanks:
        chosen = labels[blank.name] if blank.is_list else [labels[blank.name]]
        data[f"given_{blank.name}"] = [
            at for at, option in enumerate(blank.options) if option.label.split()[0] in chosen
        ]
    return person.client.post(address, data)


def latest(person):
    conversation = person.conversation
    with person.cast.scope():
        return person.turn(conversation.questions.last())


def mend(person, question, **changes):
    values = {row.field: row.value for row in person.turn(question).table.givens}
    return person.post("tutoring:mend", question.pk, **values | changes)


def test_an_unread_question_gets_a_lesson_an_example_practice_and_a_form(north):
    question = north.student.ask(UNREAD)
    assert north.student.reply(question).status is Status.UNANSWERED
    assert {each.subject for each in north.student.turn(question).skills_offered} == {"maths"}
    address, _ = skill_help(north.student, question)
    assert address in north.student.page()
    page = north.student.client.get(address).text
    for words in ("See a worked example", "Practise this skill", "The amount to share"):
        assert words in page


@pytest.mark.parametrize(
    ("problem", "skill", "method", "labels", "value"),
    [
        (
            "Ivy pays £48 once the stall knocks 20% off. Her mate wants the old price.",
            "reverse_percentages",
            "reverse_percentage",
            {"48", "£", "20% decrease"},
            60,
        ),
        (
            "Ivy's ferry does 60 km in 1 hour 15 minutes, which bores her. How fast is it?",
            "speed_distance_time",
            "speed_in_km_per_hour",
            {"60 km", "1 hour 15 minutes = 75 min"},
            48,
        ),
    ],
)
def test_a_decrease_and_a_time_in_two_units_can_be_chosen(problem, skill, method, labels, value):
    forms = client.forms_for(problem, skill, Conventions())
    form = next(each for each in forms if each.method == method)
    data = {
        f"given_{blank.name}": [str(at)] if blank.is_list else str(at)
        for blank in form.blanks
        for at, option in enumerate(blank.options)
        if option.label in labels
    }
    filled = GivensForm(data, method=form)
    assert filled.is_valid()
    worked = client.work_mended(problem, filled.situation, {}, Conventions())
    assert worked.draft.answer.value == value
    assert "did not use" not in worked.draft.reading


def test_the_forms_answer_is_amber_private_and_marks_nobody(north):
    assert fill_in(north.student, north.student.ask(UNREAD)).status_code == 202
    turn = latest(north.student)
    assert (turn.reply.verdict, turn.reply.answer.value) == (Verdict.PARTLY_CHECKED, 36)
    assert turn.reply.reading == (
        "Share in ratio. The amount to share: 60. The numbers of the ratio: 2, 3. "
        "Which share you have to find: Second."
    )
    assert turn.skills_offered
    other, same = (north.student.say(given) for given in ("24", "36"))
    assert (other.result, same.result, other.offers_teacher) == ("unsure", "unsure", True)
    assert other.text.startswith("That is not what I get")
    assert same.text.startswith("That is what I get too")
    assert not north.student.turn(turn.question).is_solved
    (card,) = north.open_cards()
    north.teacher.decide("approve", card)
    assert north.classmate.reply(north.classmate.ask(UNREAD)).status is Status.UNANSWERED


@pytest.mark.parametrize(
    ("policy", "status"),
    [({"help_policy": "hints"}, Status.WITHHELD), ({"review_policy": "hold_all"}, Status.HELD)],
)
def test_the_form_obeys_the_courses_policies(north, policy, status):
    north.set_course(**policy)
    fill_in(north.student, north.student.ask(UNREAD))
    reply = latest(north.student).reply
    assert (reply.status, reply.answer) == (status, None)


@pytest.mark.parametrize("set_text", [UNREAD, UNREAD.replace("Granny's will", "Grandad's letter")])
def test_the_form_is_no_way_round_homework(north, set_text):
    question = north.student.ask(UNREAD)
    north.teacher.set_work({set_text: "36"}, help_policy="hints")
    assert fill_in(north.student, question).status_code == 202
    reply = latest(north.student).reply
    assert (reply.status, reply.answer) == (Status.WITHHELD, None)


def test_a_form_with_a_gap_says_what_to_choose(north):
    response = fill_in(north.student, north.student.ask(UNREAD), SHARES | {"parts": []})
    assert response.status_code == 422
    assert "Choose the numbers of the ratio." in response.text


def test_an_accepted_reading_stays_amber_and_the_teacher_is_told(north):
    question = north.student.ask(AMBER)
    assert "<mark>45 m</mark>" in north.student.page()
    assert north.student.post("tutoring:accept", question.pk).status_code == 204
    page = north.student.page()
    assert ("You accepted this reading" in page, "confirm how I read it" in page) == (True, False)
    assert north.student.reply(question).verdict is Verdict.PARTLY_CHECKED
    (card,) = north.open_cards()
    assert "Accepted by 1 student." in north.teacher.get("feedback:card", card.pk).text


def test_a_mended_reading_is_its_students_alone(north):
    question = north.student.ask(AMBER)
    for _ in range(2):
        assert mend(north.student, question, value_g="10").status_code == 202
    reply = latest(north.student).reply
    assert (reply.verdict, reply.answer.value) == (Verdict.PARTLY_CHECKED, 30)
    assert north.student.page().count('class="turn"') == 2
    assert round(north.classmate.reply(north.classmate.ask(AMBER)).answer.value, 1) == 29.7
    shared, own = north.open_cards()
    assert north.teacher.get("feedback:card", shared.pk).context["to_approve"] == []
    page = north.teacher.get("feedback:card", own.pk).text
    assert "The question does not say 10." in page
    assert 'aria-keyshortcuts="a"' not in page
    approved = north.teacher.decide("approve", own)
    assert [*map(str, get_messages(approved.wsgi_request))] == ["Approved, for that student alone."]


@pytest.mark.parametrize(
    ("changes", "words"),
    [({}, "Change a value"), ({"value_h": "tall"}, "as a number"), ({"value_h": "-4"}, "height")],
)
def test_a_mend_that_cannot_be_used_says_why(north, changes, words):
    response = mend(north.student, north.student.ask(AMBER), **changes)
    assert (response.status_code, words in response.text) == (422, True)


def test_a_closed_answer_stays_closed_in_its_table_and_when_mended(north):
    north.set_course(help_policy="hints")
    question = north.student.ask(AMBER)
    assert north.student.reply(question).situation.relations == ()
    mend(north.student, question, value_h="45.001")
    assert latest(north.student).reply.status is Status.WITHHELD
    page = north.student.page()
    assert ("<mark>45 m</mark>" in page, "29.7" in page) == (True, False)


def test_mending_another_story_is_no_way_round_homework(north):
    north.teacher.set_work({AMBER.replace("45", "80"): "39.6 m/s"}, help_policy="hints")
    question = north.student.ask(AMBER)
    assert north.student.reply(question).status is Status.ANSWERED
    mend(north.student, question, value_h="80")
    assert latest(north.student).reply.status is Status.WITHHELD


def test_a_verified_answer_has_nothing_to_mend(north):
    question = north.student.ask("A ball is dropped from 20 m. How long does it take to fall?")
    assert north.student.post("tutoring:mend", question.pk, value_h="5").status_code == 422


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Hi, my homework says (2x+1)/3 = 5", '<span class="guessed">my homework says</span>'),
        ("What is the next term of 2, 4, 8?", "<li>I took it that the sequence stays geometric."),
        (
            "Amy and Ben share £60 of pocket money in the ratio 2:3. How much does Ben get?",
            "Ratio</th><td>2:3",
        ),
        (
            "A stone falls 45 m from a cliff. (a) How fast is it going when it lands? "
            "(b) How long does it take to fall?",
            "(b) Time</th><td>To find",
        ),
    ],
)
def test_every_amber_answer_can_be_accepted_or_denied(north, text, shown):
    question = north.student.ask(text)
    page = north.student.page()
    for words in (shown, "not what I meant", "Edit the question", "Send to my teacher"):
        assert words in page
    assert north.student.turn(question).skills_offered
    assert north.student.post("tutoring:accept", question.pk).status_code == 204
    assert "Accepted by 1" in north.teacher.get("feedback:card", north.open_cards()[0].pk).text


def test_a_closed_amber_answer_cannot_be_found_by_guess_after_guess(north):
    north.set_course(help_policy="hints")
    north.student.ask(AMBER)
    *_, last = (north.student.say(given) for given in ("10 m/s", "20 m/s", "29.7 m/s"))
    assert "Show me a line of working" in last.text


@pytest.mark.parametrize("is_set", [False, True])
def test_a_story_with_no_situation_is_mended_by_its_numbers_but_not_into_homework(north, is_set):
    if is_set:
        north.teacher.set_work({COAT.format(68, 20): "£85"}, help_policy="hints")
    question = north.student.ask(COAT.format(68, 15))
    assert mend(north.student, question, value_typed_number_2="20").status_code == 202
    reply = latest(north.student).reply
    assert reply.verdict is Verdict.PARTLY_CHECKED
    assert (reply.answer and reply.answer.value) == (None if is_set else 85)
