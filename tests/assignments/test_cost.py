"""A school gives fifty answers a second, so each must stay cheap. See benchmarks/homework.py."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import resolve

from solver import client as solver
from tests.assignments.homework import go, set_work
from tests.practice.doing import WRONG, act, fresh, get_right
from tutoring.practice.places import given_in, places_in
from tutoring.practice.services import set_work as slots


@pytest.fixture
def solver_calls(monkeypatch):
    calls, call = [], solver._call
    monkeypatch.setattr(solver, "_call", lambda *args: calls.append(args[0]) or call(*args))
    return calls


def press_next(person, task):
    address = person.cast.url("practice:round", "maths", task.round_id)
    return person.client.post(address, {"after": task.slot_id}, headers={"HX-Request": "true"})


def statements(queries):
    """Less PostgreSQL's own, for row-level security."""
    return [each["sql"] for each in queries if re.search(r' (FROM|INTO) "|UPDATE "', each["sql"])]


def test_an_answer_and_the_next_question_take_one_request_and_few_queries(north, solver_calls):
    student = north.student
    first = go(student, set_work(north, questions=10))
    address = north.url("practice:act", "maths", first.pk)

    def check(text):
        fields = {"action": "answer", "text": text}
        return student.client.post(address, fields, headers={"HX-Request": "true"}).text

    assert "<template" not in check(WRONG)
    solver_calls.clear()
    with CaptureQueriesContext(connection) as queries:
        marked, _, following = check(first.key).partition("<template")
    assert (len(statements(queries)), solver_calls) == (16, ["practice_question"])
    assert ("✓ Right" in marked, "Question 2 of 10" in following) == (True, True)
    assert press_next(student, first)["Content-Location"] in following
    assert solver_calls == ["practice_question"]


def test_the_next_question_can_be_fetched_without_a_new_page(north, solver_calls):
    student = north.student
    first = go(student, set_work(north, questions=10))
    solver_calls.clear()
    with CaptureQueriesContext(connection) as queries:
        get_right(student, first)
    assert len(statements(queries)) == 14
    with CaptureQueriesContext(connection) as queries:
        response = press_next(student, first)
    assert len(statements(queries)) == 10
    assert solver_calls == ["practice_question"]
    second = fresh(student, resolve(response["Content-Location"]).kwargs["task_id"])
    assert (second.number, response["HX-Retarget"]) == (2, "#task")
    assert ("Question 2 of 10" in response.text, "<html" in response.text) == (True, False)
    assert press_next(student, first)["Content-Location"] == response["Content-Location"]


def test_after_the_last_question_comes_the_sets_own_page(north):
    work = set_work(north, questions=1)
    task = go(north.student, work)
    get_right(north.student, task)
    assert str(work.pk) in press_next(north.student, task)["HX-Redirect"]


def test_two_tabs_that_ask_together_get_one_question(north):
    work = set_work(north)
    round_ = go(north.student, work).round
    with north.scope():
        given = given_in(round_)
        place = places_in(round_, given)[1]
        assert slots._task_in(round_, place, given) == slots._task_in(round_, place, given)
        assert round_.tasks.count() == 2


def test_a_slip_is_checked_when_it_is_made(north):
    task = go(north.student, set_work(north))
    slip = task.question.unchecked_slips[0]
    act(north.student, task, text=slip.given)
    with north.scope():
        assert task.attempts.get().mistake == slip.mistake
    harmless = task.question.but(unchecked_slips=(slip.but(given="x = 6/2"),), in_symbols="")
    marked = solver.mark_practice(harmless.but(expected="x = 3", answer="x = 3"), "x = 6/2")
    assert not marked.is_slip


def test_a_key_that_a_classmate_has_is_passed_over():
    keys = []
    for _ in range(5):
        question = solver.practice_question("two_step_equations", 1, "same", taken_keys=keys)
        keys.append(question.expected)
    assert len(set(keys)) == 5


def test_a_key_with_a_space_too_many_is_still_right():
    question = solver.practice_question("non_linear_simultaneous_equations", 3, "any")
    assert solver.mark_practice(question, question.expected.replace(" ", "  ")).result == "correct"
