import pytest

import solver
from knowledge.bank.models import Exercise
from tutoring.chat.models import Question


def test_an_answer_has_the_documented_shape_and_stores_nothing(north):
    answer = north.solve(id="q1", question="2x + 3 = 7", course="maths", unknown="ignored").json()
    assert answer.pop("elapsed_ms") > 0
    assert [step["rule"] for step in answer.pop("steps")] == [
        "subtract_both_sides",
        "divide_both_sides",
    ]
    assert answer.pop("checks")[0] == {
        "name": "substitution",
        "passed": True,
        "detail": "$2(2) + 3 = 7$",
        "part": None,
    }
    assert answer.pop("skills")[0] == "two_step_equations"
    assert answer == {
        "id": "q1",
        "status": "answered",
        "verdict": "verified",
        "reason": None,
        "guard": None,
        "care": None,
        "caveat": None,
        "place": None,
        "reading": "Solve $2x + 3 = 7$ for $x$.",
        "choices": [],
        "answer": {"latex": "x = 2", "value": 2, "unit": None, "text": None},
        "accepted": [],
        "hints": [],
        "explanation": None,
        "citations": [],
        "graph": None,
        "general": False,
        "situation": None,
        "concepts": ["linear equations", "inverse operations"],
        "source": {"kind": "solver", "ref": None},
        "similar": [],
        "label": None,
        "parts": [],
    }
    with north.scope():
        assert not Exercise.objects.exists()
        assert not Question.objects.exists()


@pytest.mark.parametrize("headers", [{}, {"X-API-Key": "axiom_wrong"}])
def test_a_call_needs_a_key_and_a_session_is_not_one(north, headers):
    body = {"question": "1 + 1"}
    response = north.admin.client.post("/api/v1/solve", body, "application/json", headers=headers)
    assert (response.status_code, response["Content-Type"]) == (401, "application/problem+json")


def test_a_key_reaches_only_its_own_schools_bank(north, south):
    entry = north.teacher.add_entry("Why is the sky blue?", "Scattering")
    for question in ("Why is the sky blue?", "What makes the sky blue?"):
        theirs = south.solve(question=question, course="maths").json()
        assert (theirs["status"], theirs["similar"]) == ("unanswered", [])
    ours = north.solve(question="why is the sky blue", course="maths").json()
    assert ours["source"] == {"kind": "knowledge_base", "ref": entry.ref}


def test_a_close_entry_is_listed_but_never_served(north):
    entry = north.teacher.add_entry(
        "A ball is thrown upward at 5 m/s. How fast after 1 s?", "4.8 m/s"
    )
    question = "A ball is thrown downward at 5 m/s. How fast after 1 s?"
    answer = north.solve(question=question, course="maths").json()
    assert (answer["source"]["kind"], answer["answer"]["value"]) == ("solver", pytest.approx(14.81))
    assert answer["similar"][0]["ref"] == entry.ref


@pytest.mark.parametrize(
    ("policy", "status"),
    [({"help_policy": "guided"}, "withheld"), ({"review_policy": "hold_all"}, "held")],
)
def test_a_call_for_a_student_obeys_the_course(north, policy, status):
    north.set_course(**policy)
    answer = north.solve(question="2x = 4", course="maths", student="north-student").json()
    assert (answer["status"], answer["answer"], answer["checks"]) == (status, None, [])
    assert "2x = 4" in north.student.page()


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({}, "question"),
        ({"question": ["1 + 1"]}, "question"),
        ({"question": "1 + 1", "course": "art"}, "course"),
        ({"question": "1 + 1", "course": "a\0"}, "course"),
        ({"question": "1 + 1", "student": "north-student"}, "course"),
        ({"question": "1 + 1", "course": "maths", "student": "south-student"}, "student"),
    ],
)
def test_a_bad_request_names_the_field(north, south, body, field):
    response = north.solve(**body)
    assert (response.status_code, list(response.json()["errors"])) == (400, [field])


def test_a_question_over_the_limit_is_refused_and_not_stored(north):
    answer = north.solve(question="1" * 4001, course="maths", student="north-student").json()
    assert answer["status"] == "refused"
    with north.scope():
        assert not Question.objects.exists()


def test_an_odd_id_comes_back_and_a_huge_body_is_refused_with_the_limit(north):
    assert north.solve(question="1 + 1", id="\ud800").json()["id"] == "\ud800"
    response = north.solve(question="1" * 3_000_000)
    assert (response.status_code, "2,621,440" in response.json()["detail"]) == (413, True)


def test_a_mark_is_what_the_command_line_gives(north):
    work = {"given": "x = 5", "question": "2x + 3 = 7", "working": "2x = 10\nx = 5"}
    mark = north.call("post", "mark", {"id": 7, **work}).json()
    assert mark == {"id": 7, **solver.mark(**work).model_dump()}
    assert mark["result"] == "incorrect"
    assert (
        north.call("post", "mark", {"given": 0.5, "expected": "1/2"}).json()["result"] == "correct"
    )


def test_an_archived_course_takes_no_question(north):
    north.set_course(is_archived=True)
    response = north.solve(question="1 + 1", course="maths")
    assert (response.status_code, "archived" in response.json()["detail"]) == (403, True)
