"""A teacher changes a key after students have answered in the box."""

import pytest

from knowledge.bank import models as bank
from knowledge.bank.services import correct
from solver.answer import Draft, FinalAnswer
from tests.assignments.homework import go, row, save, set_entries
from tests.practice.doing import act, fresh
from tutoring.assignments import sittings
from tutoring.practice.services import tests

PETS = {"How many legs have my two pets?": "8"}


@pytest.fixture
def rekey(north, django_capture_on_commit_callbacks):
    def change(work, key):
        body = bank.Body(draft=Draft(answer=FinalAnswer(latex=key)))
        with north.scope(), django_capture_on_commit_callbacks(execute=True):
            correct(work.problems.get().exercise, body, north.teacher.member)

    return change


def scores(north, work):
    return [row(person, work).score for person in (north.student, north.classmate)]


def test_homework_is_marked_again_both_ways(north, rekey):
    work = set_entries(north, PETS)
    misled, lucky = go(north.student, work), go(north.classmate, work)
    for given in ("6", "4"):
        act(north.student, misled, text=given)
    act(north.classmate, lucky, text="8")
    rekey(work, "6")
    assert scores(north, work) == [1, 0]
    assert fresh(north.student, misled.pk).outcome == "alone"
    with north.scope():
        assert misled.attempts.last().given == "6"
    assert row(north.classmate, work).left == 1
    rekey(work, "8")
    assert scores(north, work) == [0, 1]


def test_a_test_is_marked_again_but_the_teachers_own_mark_stands(north, rekey):
    work = set_entries(north, PETS, kind="test", minutes=10)
    first, second = go(north.student, work), go(north.classmate, work)
    save(north.student, first, "6")
    save(north.classmate, second, "4")
    with north.scope():
        sittings.close(work)
        for task in (first, second):
            tests.mark(task.round)
        tests.overrule(second, is_right=True)
    assert scores(north, work) == [0, 1]
    rekey(work, "6")
    assert scores(north, work) == [1, 1]


def test_a_test_handed_in_with_gaps_is_finished(north):
    work = set_entries(north, PETS, kind="test", minutes=10)
    go(north.student, work)
    assert not row(north.student, work).is_finished
    north.student.post("assignments:hand_in", work.pk)
    assert "1 of 2 finished" in north.teacher.get("assignments:open", work.pk).text
