import pytest
from django.core.management import call_command

from axiom.api.models import Receipt
from tests.practice.doing import EQUATIONS, RATIO, WRONG, fresh

pytestmark = pytest.mark.usefixtures("two_skills")


def next_question(north, **fields):
    return north.call("post", "courses/maths/practice", {"student": "north-student"} | fields)


def send(north, question, route, **body):
    return north.call("post", f"practice/{question['id']}/{route}", body)


def test_a_program_takes_a_student_to_mastery(north):
    skills = north.call("get", "courses/maths/skills").json()["skills"]
    assert [skill["id"] for skill in skills] == [RATIO, EQUATIONS]
    for dots in range(1, 6):
        question = next_question(north).json()
        assert question == next_question(north).json()
        assert (question["skill"], question["solution"], question["hints"]) == (RATIO, None, [])
        key = fresh(north.student, question["id"]).question.expected
        marked = send(north, question, "answers", answer=key).json()
        assert (marked["outcome"], marked["dots"]) == ("alone", dots)
    assert marked["earned_mastery"]
    assert next_question(north).json()["skill"] == EQUATIONS
    (row,) = north.call("get", "courses/maths/mastery").json()["results"]
    assert (row["student"], row["skill"], row["standing"]) == ("north-student", RATIO, "mastered")
    assert (
        north.call("get", "courses/maths/mastery?student=north-classmate").json()["results"] == []
    )


def test_help_follows_the_courses_policy(north):
    north.set_course(help_policy="guided")
    question = next_question(north, skill=EQUATIONS).json()
    assert len(send(north, question, "help", kind="hint").json()["hints"]) == 1
    assert send(north, question, "help", kind="example").json()["example"]["steps"]
    for guess in (WRONG, f"{WRONG}1"):
        assert send(north, question, "help", kind="solution").status_code == 409
        assert send(north, question, "answers", answer=guess).json()["solution"] is None
    assert send(north, question, "help", kind="solution").json()["solution"]["answer"]


def test_a_bad_call_says_why(north):
    assert "no skill" in next_question(north, skill="gone").json()["detail"]
    assert "Give an answer" in send(north, next_question(north).json(), "answers").json()["detail"]
    north.set_course(is_archived=True)
    assert "archived" in next_question(north).json()["detail"]


@pytest.mark.django_db(transaction=True)  # erasure closes the connection
def test_a_stored_response_with_a_students_answer_is_erased_with_them(north):
    route = f"practice/{next_question(north).json()['id']}/answers"
    north.call("post", route, {"answer": WRONG}, **{"Idempotency-Key": "one"})
    with north.scope():
        assert WRONG in Receipt.objects.get().body
    call_command("erase_member", "north", "north-student", yes=True)
    with north.scope():
        assert not Receipt.objects.exists()
