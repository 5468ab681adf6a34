import json
import threading
from uuid import uuid4

import pytest
from django.db import connection

from axiom.courses.models import Course, Enrolment
from axiom.courses.services import create_course, enrol
from knowledge.bank.models import Exercise
from solver import Status, Verdict
from tests.caches import caches_with
from tests.model_server import Says
from tests.tutoring.agents.replies import STORY, WHY, translation
from tutoring.chat.answering import runs
from tutoring.chat.models import ProblemSet, Question
from tutoring.chat.services import asking, events
from tutoring.chat.services.searches import keep_exercises_in_the_chat
from tutoring.guards.scope import Finding

NOTES = b"A heavy ball falls no faster than a light one, as each has the same acceleration."


@pytest.fixture(autouse=True)
def replies(script):
    script.update(form=translation(), reasoning="Mass **cancels**.", passages="Mass cancels [1].")


def test_a_repeated_question_costs_no_second_call_even_with_the_cache_gone(north, script, settings):
    first = north.student.say(STORY)
    calls = len(script.told("form"))
    assert north.classmate.say(STORY).answer == first.answer
    settings.CACHES = caches_with(KEY_PREFIX=uuid4().hex)
    assert north.classmate.say(STORY).answer == first.answer
    assert north.solve(question=STORY, course="maths").json()["answer"]["value"] == 7
    assert len(script.told("form")) == calls == 1


def test_another_school_and_new_conventions_each_get_their_own_call(north, south, script):
    north.student.ask(STORY)
    south.student.ask(STORY)
    north.set_course(gravity=10)
    north.classmate.ask(STORY)
    gravities = [told["facts"].rpartition("g = ")[2] for told in script.told("form")]
    assert gravities == ["9.81 m/s^2."] * 2 + ["10 m/s^2."]


def test_a_correction_holds_for_the_next_question_and_guides_similar_ones(north, script):
    north.student.rate(north.student.ask(STORY), "wrong")
    north.teacher.decide("correct", north.open_cards()[0], steps="Draw it first.", answer="7 m/s")
    assert north.classmate.say(STORY).verdict is Verdict.TEACHER_APPROVED
    north.classmate.ask(STORY.replace("84", "96"))
    assert "Draw it first." in script.told("form")[1]["bank_examples"][0]["steps"]


def test_no_name_or_address_is_sent(north, model):
    north.student.ask(STORY)
    north.student.ask("what if that was on the moon?")
    assert "north" not in json.dumps(model.requests).lower()


def test_past_the_rate_limit_the_solver_still_answers(north, settings):
    settings.MODEL_QUESTIONS_PER_HOUR = 1
    assert north.student.say(STORY).answer
    assert "which is the limit" in north.student.say(WHY).reason
    assert north.student.say("solve 2x = 4").verdict is Verdict.VERIFIED


def test_past_the_budget_the_question_stays_and_can_go_to_the_teacher(north, settings):
    settings.MONTHLY_TOKENS = 100
    turn = north.student.turn(north.student.ask(STORY))
    assert ("budget" in turn.reply.reason, turn.can_send) == (True, True)


def test_a_question_that_needs_a_model_leaves_the_quick_queue(north, script):
    with north.scope():
        question = asking.accept(north.student.conversation, STORY, uuid4())
        assert runs.answer_question(question.pk, may_wait=False)
        assert script.heard == []
        assert not runs.answer_question(question.pk, may_wait=True)
    assert north.student.reply(question).answer.value == 7


@pytest.mark.django_db(transaction=True)
def test_a_stopped_run_stores_nothing(north, script):
    def stop_then_reply():
        with north.scope():
            question = Question.objects.get()
        north.student.post("tutoring:stop", question.pk)
        connection.close()
        return translation()

    script["form"] = stop_then_reply
    assert north.student.say(STORY).reason == "You stopped this one."
    with north.scope():
        assert not Exercise.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_a_class_that_asks_at_once_shares_one_run(north, script):
    with north.scope():
        conversations = [north.student.conversation, north.classmate.conversation]
        asked = [asking.accept(each, STORY, uuid4()) for each in conversations]

    def answer(question):
        with north.scope():
            runs.answer_question(question.pk, may_wait=True)
        connection.close()

    threads = [threading.Thread(target=answer, args=[question]) for question in asked]
    for act in ("start", "join"):
        for thread in threads:
            getattr(thread, act)()
    assert north.classmate.reply(asked[1]).answer.value == 7
    assert len(script.told("form")) == 1


@pytest.mark.parametrize(
    ("policies", "streams"),
    [({}, True), ({"help_policy": "guided"}, False), ({"review_policy": "hold_unverified"}, False)],
)
def test_a_draft_streams_only_where_unreviewed_text_may_be_seen(
    north, monkeypatch, policies, streams
):
    drafts = []
    monkeypatch.setattr(events, "show_draft", lambda question, text: drafts.append(text))
    north.set_course(**policies)
    north.student.ask(WHY)
    assert bool(drafts) is streams


def test_another_course_is_no_way_round_a_test(north, monkeypatch):
    drafts, member = [], north.student.member
    monkeypatch.setattr(events, "show_draft", lambda question, text: drafts.append(text))
    with north.scope():
        assert not keep_exercises_in_the_chat(north.course, STORY, member)
        other = create_course(Course(name="Other"), north.teacher.member)
        enrol(other, member, Enrolment.Role.STUDENT)
        ProblemSet.objects.create(course=other, title="Test", kind="test")
        assert keep_exercises_in_the_chat(north.course, STORY, member)
    north.student.ask(WHY)
    assert not drafts


def test_an_idea_is_explained_under_any_help_policy_and_a_proof_by_paragraph(north, script):
    north.set_course(help_policy="hints")
    north.student.ask(WHY)
    assert "Mass <strong>cancels</strong>" in north.student.page()
    script["reasoning"] = "Suppose there are few.\n\nMultiply them all.\n\nThat is absurd."
    proof = north.student.ask("Prove that there are infinitely many primes")
    north.student.say("next")
    assert [step.text for step in north.student.reply(proof).steps] == ["Suppose there are few."]
    assert "absurd" not in north.student.page()


def test_documents_are_cited_and_hiding_one_withdraws_what_was_drawn_from_it(north):
    notes = north.teacher.upload("notes.txt", NOTES)
    question = north.student.ask(WHY)
    reply = north.student.reply(question)
    assert (reply.source.kind, reply.citations[0].title, reply.citations[0].page) == (
        "document",
        "notes",
        1,
    )
    north.teacher.post("documents:hide", notes.pk, hidden="on")
    assert north.student.reply(question).status is Status.UNANSWERED
    assert north.classmate.say(WHY).source.kind == "model"


def test_an_answer_from_a_students_own_upload_is_theirs_alone(north, script):
    north.student.upload("mine.txt", NOTES)
    question = north.student.ask(WHY)
    north.student.rate(question, "wrong")
    north.teacher.decide("approve", north.open_cards()[0])
    assert north.student.reply(question).citations[0].title == "mine"
    assert north.classmate.say(WHY).source.kind == "model"
    with north.scope():
        assert not Exercise.objects.filter(in_bank=True).exists()


def test_earlier_problems_are_recalled_by_meaning_for_their_student_only(north, script):
    for text in ("solve x^2 - 5x + 6 = 0", "calculate 2/3 + 1/4"):
        north.student.ask(text)
    north.classmate.ask("solve x^2 - 9x + 20 = 0")
    north.student.ask("Explain the idea behind the quadratic equation I did earlier")
    assert script.told("reasoning")[0]["earlier_problems"][0] == "solve x^2 - 5x + 6 = 0"
    assert "9x" not in json.dumps(script.heard)


def test_a_follow_up_is_given_the_conversation_but_no_problem_that_is_closed(north, script):
    north.student.ask(STORY)
    north.student.ask("what if there were a headwind? explain")
    assert script.told("reasoning")[0]["conversation"][0]["student"] == STORY
    north.set_course(help_policy="hints")
    north.student.ask("what if there were a tailwind? explain")
    assert STORY not in json.dumps(script.told("reasoning")[1])


def test_the_teacher_can_open_the_trace(north):
    page = north.teacher.get("tutoring:trace", north.student.ask(STORY).pk).text
    for shown in ("Maths and physics", "84 tokens", "openai:example", "Substituted back", "PASS"):
        assert shown in page


def test_a_model_judges_scope_only_when_it_is_unclear(north, script, monkeypatch):
    script["scope"] = {"subject": "other"}
    assert north.student.say(WHY).answer
    monkeypatch.setattr("tutoring.guards.checks.judge", lambda message: Finding.UNCLEAR)
    assert north.student.say("Tell me about bridges").status is Status.REFUSED


@pytest.mark.parametrize(
    ("says", "is_sent"),
    [
        ("Undo the addition first. What is left?", True),
        (r"You end up with $\frac{1554}{2}$.", False),
        ("It comes to x = 777.", False),
        (Says(status=400), False),
    ],
)
def test_a_models_hint_is_sent_only_if_it_keeps_the_answer_back(north, script, says, is_sent):
    north.set_course(help_policy="guided")
    script["coach"] = says
    north.student.ask("7x + 3 = 5442")
    assert north.student.say("can I divide first?").by_model is is_sent
    assert "777" not in json.dumps(script.heard)
