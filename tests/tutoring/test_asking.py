import inspect
import re
from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from knowledge.bank.models import Solution
from solver import Status, Verdict, client
from solver.answer import FinalAnswer
from tutoring.agents import graph
from tutoring.chat import tasks
from tutoring.chat.answering import recording, runs
from tutoring.chat.models import Delivery, Question
from tutoring.chat.services import asking, events
from tutoring.chat.views.frames import frames_after


def events_of(person):
    conversation = person.conversation
    with person.cast.scope():
        return [str(event) for event in conversation.events.all()]


def accept(person, text):
    """A question whose job never ran."""
    conversation = person.conversation
    with person.cast.scope():
        return asking.accept(conversation, text, uuid4())


def test_a_question_passes_the_bank_the_solver_and_the_critic(north):
    reply = north.student.reply(north.student.ask("3(x - 2) = 2x + 5"))
    assert (reply.verdict, reply.answer.value, reply.source.kind) == (
        Verdict.VERIFIED,
        11,
        "solver",
    )
    assert events_of(north.student) == [
        "1 asked",
        "2 agent_start bank",
        "3 agent_done bank",
        "4 agent_start solver",
        "5 agent_done solver",
        "6 agent_start critic",
        "7 agent_done critic",
        "8 reply",
    ]


def test_students_who_ask_one_problem_share_one_solution(north):
    north.student.ask("2x = 4")
    north.classmate.ask("hi, solve 2x=4 please")
    with north.scope():
        assert Solution.objects.get().exercise.text == "Solve $2x = 4$ for $x$."


def test_sending_a_question_twice_asks_it_once_unless_it_was_edited(north):
    conversation, client_id = north.student.conversation, uuid4()
    for text in ("2x = 4", "2x = 4", "2x = 6"):
        north.student.post("tutoring:ask", conversation.pk, text=text, client_id=client_id)
    with north.scope():
        assert [question.text for question in conversation.questions.all()] == ["2x = 4", "2x = 6"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("(" * 10_000, "limit is 4,000"), ("  ", "Type a question"), ("a\0", "Null")],
)
def test_a_question_that_cannot_be_stored_is_turned_back_with_the_cause(north, text, cause):
    conversation = north.student.conversation
    response = north.student.post("tutoring:ask", conversation.pk, text=text, client_id=uuid4())
    assert (response.status_code, events_of(north.student)) == (422, [])
    assert cause in response.text


def test_unreadable_maths_is_marked_where_it_goes_wrong(north):
    north.student.ask("solve 2x + = 7")
    assert "solve 2x + <mark>=</mark> 7" in north.student.page()


def test_a_wrong_draft_is_stopped_by_the_critic_and_goes_to_the_teacher(north, monkeypatch):
    wrong = client.draft("2x = 4").but(answer=FinalAnswer(latex="x = 77"))
    monkeypatch.setattr(client, "draft", lambda *asked: wrong)
    reply = north.student.reply(north.student.ask("2x = 4"))
    assert (reply.status, reply.verdict, reply.steps) == (Status.UNANSWERED, Verdict.FAILED, ())
    assert "x = 77" not in north.student.page()
    (card,) = north.open_cards()
    assert "x = 77" in north.teacher.get("feedback:card", card.pk).text


def test_a_better_solver_replaces_its_old_answer_for_the_next_student(north, monkeypatch):
    terse = client.draft("2x = 4").but(steps=())
    with monkeypatch.context() as older:
        older.setattr(client, "draft", lambda *asked: terse)
        older.setattr(client, "version", lambda: "older")
        north.student.ask("2x = 4")
    assert north.classmate.reply(north.classmate.ask("2x = 4")).steps


def test_a_question_whose_job_was_lost_is_answered_when_its_lease_runs_out(north):
    question = accept(north.student, "2x = 4")
    tasks.retry_lapsed_questions()
    assert north.student.reply(question) is None
    with north.scope():
        Question.objects.update(lease_until=timezone.now(), runs=1)
    tasks.retry_lapsed_questions()
    assert north.student.reply(question).verdict is Verdict.VERIFIED


def test_a_run_that_outlives_its_lease_does_not_answer_a_second_time(north, monkeypatch):
    question, draft = accept(north.student, "2x = 4"), client.draft

    def overtaken(*asked):
        monkeypatch.undo()
        Question.objects.update(lease_until=timezone.now())
        runs.answer_question(question.pk, may_wait=False)
        return draft(*asked)

    monkeypatch.setattr(client, "draft", overtaken)
    tasks.answer_question(north.school.pk, question.pk)
    with north.scope():
        assert Delivery.objects.count() == 1
    assert sum("reply" in event for event in events_of(north.student)) == 1


def test_a_question_that_keeps_killing_its_run_ends_in_a_clear_failure(north):
    question = accept(north.student, "2x = 4")
    with north.scope():
        Question.objects.update(lease_until=timezone.now(), runs=runs.MAX_RUNS)
    tasks.retry_lapsed_questions()
    turn = north.student.turn(question)
    assert "went wrong on our side" in turn.reply.reason
    assert turn.can_send


def test_a_longer_conversation_costs_no_more_queries(north):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            north.student.page()
        return len(captured)

    north.student.ask("2x = 4")
    north.student.ask("why?")
    few = queries()
    for text in ("3x = 9", "1 + 1", "why?", "x^2 = 1", "hint"):
        north.student.ask(text)
    assert queries() == few


def test_an_empty_conversation_is_reused_rather_than_piled_up(north):
    first = north.student.get("tutoring:chat", "maths").url
    assert north.student.post("tutoring:chat", "maths").url == first
    north.student.ask("1 + 1")
    assert north.student.post("tutoring:chat", "maths").url != first


@pytest.mark.django_db(transaction=True)
def test_a_solver_answer_takes_few_queries(north, django_assert_max_num_queries, monkeypatch):
    """The ORM's time is most of what the server adds to the solver's: see benchmarks/load.py."""
    monkeypatch.setattr(recording, "_BATCH_SECONDS", 60)  # or a busy machine stores more batches
    north.teacher.set_work({"5x = 10": "x = 2"})
    north.student.ask("1 + 1")  # The first question also gives the conversation its title.
    conversation = north.student.conversation
    with django_assert_max_num_queries({"sqlite": 32, "postgresql": 35}[connection.vendor]):
        north.student.post("tutoring:ask", conversation.pk, text="Solve 3x = 81", client_id=uuid4())
    with north.scope(), django_assert_max_num_queries(6):
        frames = frames_after(conversation.last_seq, conversation)
    assert "x = 27" in frames[-1][1]


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("text", "most", "to_show"), [("x = 27", 35, 8), ("hint", 34, 7)])
def test_a_mark_or_a_hint_takes_few_queries_and_no_graph(
    north, django_assert_max_num_queries, monkeypatch, text, most, to_show
):
    monkeypatch.setattr(graph, "graph", None)
    north.set_course(help_policy="guided")
    north.student.ask("Solve 3x = 81")
    conversation = north.student.conversation
    with django_assert_max_num_queries(most + 3 * (connection.vendor == "postgresql")):
        north.student.post("tutoring:ask", conversation.pk, text=text, client_id=uuid4())
    with north.scope(), django_assert_max_num_queries(to_show):
        frames = frames_after(conversation.last_seq, conversation)
    assert 'class="said"' in frames[-1][1]


def test_events_are_numbered_on_from_those_that_another_writer_added(north):
    question = accept(north.student, "2x = 4")
    with north.scope():
        events.record(Question.objects.get(), [events.REPLY])
        events.record(question, [events.REPLY])
    assert events_of(north.student) == ["1 asked", "2 reply", "3 reply"]


def test_only_services_write(north):
    rooms = set()

    def note_room(execute, sql, *args):
        if re.search('INSERT INTO|UPDATE "|DELETE FROM', sql):
            callers = (each.frame.f_globals.get("__name__", "") for each in inspect.stack(0))
            in_chat = [name for name in callers if name.startswith("tutoring.chat.")]
            rooms.update(name.split(".")[2] for name in in_chat[:1])
        return execute(sql, *args)

    north.set_course(help_policy="guided")
    with connection.execute_wrapper(note_room):
        for text in ("3x + 1 = 7", "hint", "3x = 6", "New problem: check my work: 2x = 8\nx = 4"):
            north.student.ask(text)
        north.student.page()
    assert rooms == {"services"}


def test_a_verified_answer_lists_similar_entries_for_the_api(north):
    entry = north.teacher.add_entry("Solve 3x + 5 = 20", "x = 5")
    answer = north.solve(question="Solve 3x + 5 = 26", course="maths", student="north-student")
    assert answer.json()["verdict"] == "verified"
    assert [each["ref"] for each in answer.json()["similar"]] == [entry.ref]
