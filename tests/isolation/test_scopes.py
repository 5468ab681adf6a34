"""What a key can read and do with one scope alone."""

import json

import pytest

from axiom.accounts.models import ApiKey
from axiom.accounts.services import issue_api_key
from tests.model_script import Script
from tests.practice.doing import act, begin

FOR_STUDENT = {"course": "maths", "student": "north-student"}


def key_with(north, *scopes):
    with north.scope():
        return {"X-API-Key": issue_api_key(ApiKey(name="Narrow", scopes=" ".join(scopes)))}


@pytest.mark.parametrize("may_read", [False, True])
def test_a_model_is_told_of_a_students_own_material_only_for_a_key_that_may_read_it(
    north, model, may_read
):
    Script(model).update(scope={"subject": "physics"}, reasoning="It is.", passages="So [1].")
    north.student.upload("notes.txt", b"Momentum is mass times velocity, says MarkedUpload.")
    north.student.ask("MarkedCar travels 120 m in 8 s. Find its speed.")
    key = key_with(north, "solve", *["conversations:read"] * may_read)
    model.requests.clear()
    for question in (
        "Explain the speed problem that I asked yesterday",
        "New problem: Explain why momentum is mass times velocity",
    ):
        assert north.call("post", "solve", FOR_STUDENT | {"question": question}, **key).json()
    told = json.dumps(model.requests)
    assert ("MarkedUpload" in told, "MarkedCar" in told) == (may_read, may_read)


def test_a_narrow_key_follows_up_its_own_problem_and_not_the_students(north):
    def say(text):
        return north.call("post", "solve", FOR_STUDENT | {"question": text}, **key).text

    key = key_with(north, "solve")
    north.student.ask("3x = 2667")
    assert "889" not in say("Show me the solution")
    assert "x = 7" in say("5x = 35")
    north.student.post("tutoring:chat", "maths")
    north.student.ask("3x = 2667")
    assert "x = 7" in say("Show me the solution")


def test_a_key_that_only_practises_sees_its_own_attempt_and_not_the_students(north):
    key, task = key_with(north, "practice:write"), begin(north.student)
    act(north.student, task, "working", working="MarkedWorking")
    asked = {"student": "north-student", "skill": task.skill}
    shown = north.call("post", "courses/maths/practice", asked, **key).json()
    assert (shown["id"], shown["attempt"]) == (str(task.pk), None)
    answered = north.call("post", f"practice/{task.pk}/answers", {"answer": "987654"}, **key)
    assert answered.json()["attempt"]["answer"] == "987654"
