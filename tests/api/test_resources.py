from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

TEACHER, STUDENT = {"teacher": "north-teacher"}, {"student": "north-student"}


def listed(cast, route):
    return cast.call("get", route).json()["results"]


def upload(cast, name, content, headers=None, **fields):
    data = {"file": SimpleUploadedFile(name, content), "course": "maths", **fields}
    return Client().post(
        "/api/v1/upload", data, headers={"X-API-Key": cast.api_key, **(headers or {})}
    )


def test_a_course_is_set_up_and_its_people_come_and_go(north, south):
    assert (
        north.call("post", "courses", {"name": "A", "teacher": "north-student"}).status_code == 400
    )
    course = north.call("post", "courses", {"name": "Year 9", **TEACHER}).json()
    assert (course["slug"], course["help_policy"]) == ("year-9", "guided")
    route = "courses/year-9/enrolments"
    for bad in ({}, {"login": "south-student"}, {"login": "north-student", "role": "teacher"}):
        assert north.call("post", route, bad).status_code == 400
    north.call("post", route, {"login": "North-Student"})
    newcomer = north.call("post", route, {"first_name": "Ada", "last_name": "Example"}).json()
    assert (
        north.solve(question="1 + 1", course="year-9", student=newcomer["login"]).status_code == 200
    )
    teacher, student, _ = listed(north, route)
    assert north.call("delete", f"enrolments/{teacher['id']}").status_code == 409
    assert north.call("delete", f"enrolments/{student['id']}").status_code == 204
    assert [each["name"] for each in listed(north, route)] == ["north-teacher", "Ada Example"]
    assert "API key “Tests”" in north.admin.get("accounts:audit_log").text


def test_a_course_is_archived_and_restored_with_its_other_settings(north):
    for archived, status in ((True, 403), (False, 200)):
        changes = {"archived": archived, "name": f"Maths {status}"}
        assert north.call("patch", "courses/maths", changes).json().items() >= changes.items()
        assert north.solve(question="2x = 4", course="maths").status_code == status
    assert "Archived a course" in north.admin.get("accounts:audit_log").text


def test_a_looser_review_policy_releases_what_was_held(north):
    north.call("patch", "courses/maths", {"review_policy": "hold_all"})
    route = f"messages/{north.student.ask('2x = 4').pk}"
    assert north.call("get", route).json()["reply"]["status"] == "held"
    assert north.call("put", f"{route}/rating", {"opinion": "helpful"}).status_code == 409
    north.call("patch", "courses/maths", {"review_policy": "afterwards"})
    assert north.call("get", route).json()["reply"]["answer"]["value"] == 2


def test_a_conversation_shows_only_what_its_student_may_see(north):
    north.set_course(help_policy="hints")
    conversation = north.call("post", "courses/maths/conversations", STUDENT).json()
    route = f"conversations/{conversation['id']}/messages"
    for text in ("3x + 4 = 115", "hint", "next step", "next step", "just tell me the answer"):
        sent = north.call("post", route, {"text": text})
        assert (sent.status_code, sent.json()["reply"]["status"]) == (202, "withheld")
    replies = str([message["reply"] for message in listed(north, route)])
    assert ("3x = 111" in replies, "37" in replies) == (True, False)
    assert listed(north, "courses/maths/conversations?student=north-classmate") == []
    with north.scope():
        north.student.member.enrolments.all().delete()
    assert north.call("get", route).status_code == 404


def test_a_dispute_is_reviewed_and_the_student_gets_the_correction(north):
    message = f"messages/{north.student.ask('2x = 4').pk}"
    north.call("put", f"{message}/rating", {"opinion": "wrong", "comment": "Too quick"})
    assert listed(north, "courses/maths/ratings")[0]["student"] == "north-student"
    (review,) = listed(north, "courses/maths/reviews")
    assert (review["decision"], review["concerns"][0]["comment"]) == (None, "Too quick")
    route, seen = f"reviews/{review['id']}", {"version": review["version"], **TEACHER}

    assert (
        north.call("post", f"{route}/approve", seen | {"teacher": "north-admin"}).status_code == 400
    )
    assert north.call("post", f"{route}/approve", seen | {"version": None}).status_code == 409
    wrong = north.call("post", f"{route}/correct", seen | {"answer": "x = 3"}).json()
    assert "fails Axiom's check" in wrong["errors"]["answer"][0]
    right = seen | {"answer": "x = 2", "steps": ["Halve each side."]}
    assert north.call("post", f"{route}/correct", right).json()["decision"] == "corrected"
    assert north.call("post", f"{route}/reject", seen).status_code == 409

    reply = north.call("get", message).json()["reply"]
    assert (reply["verdict"], reply["steps"][0]["text"]) == ("teacher_approved", "Halve each side.")
    assert len(listed(north, "courses/maths/reviews?state=decided")) == 1
    insights = north.call("get", "courses/maths/insights").json()
    assert insights["verdicts"] == [{"verdict": "verified", "reviewed": 1, "overturned": 0}]
    assert [each["asked"] for each in insights["students"]] == [0, 1]


def test_held_answers_are_approved_and_rejected(north):
    north.set_course(review_policy="hold_all")
    for action, text, status in (
        ("approve", "2x = 4", "answered"),
        ("reject", "3x = 9", "unanswered"),
    ):
        question = north.student.ask(text)
        (review,) = listed(north, "courses/maths/reviews")
        body = {"version": review["version"], "note": "See me", **TEACHER}
        north.call("post", f"reviews/{review['id']}/{action}", body)
        message = north.call("get", f"messages/{question.pk}").json()
        assert message["reply"]["status"] == status
    assert message["teacher_note"] == "See me"


def test_an_entry_is_added_rewritten_and_retired(north):
    body = {"question": "Why is the sky blue?", "answer": "Scattering", **TEACHER}
    entry = north.call("post", "courses/maths/entries", body).json()
    assert list(north.call("post", "courses/maths/entries", body).json()["errors"]) == ["question"]
    north.call("put", f"entries/{entry['id']}", body | {"answer": "Rayleigh scattering"})
    answer = north.solve(question=body["question"], course="maths").json()
    assert (answer["answer"]["text"], answer["source"]["ref"]) == (
        "Rayleigh scattering",
        entry["ref"],
    )
    assert north.call("delete", f"entries/{entry['id']}").status_code == 204
    assert listed(north, "courses/maths/entries") == []


def test_a_sets_policy_holds_in_calls_and_its_results_follow_its_order(north, south):
    first, second = (
        str(north.teacher.add_entry(f"{n}x = 36", f"x = {36 // n}").pk) for n in (2, 3)
    )
    route, body = "courses/maths/problem-sets", {"title": "Week 1", "help_policy": "hints"}
    assert south.call("post", route, body | {"entries": [first]}).status_code == 400
    assert listed(south, route) == []
    route = f"problem-sets/{north.call('post', route, body | {'entries': [first]}).json()['id']}"
    assert north.solve(question="2x = 36", course="maths", **STUDENT).json()["status"] == "withheld"
    north.solve(question="x = 18", course="maths", **STUDENT)
    assert north.call("patch", route, {"entries": [second, first]}).json()["entries"] == [
        second,
        first,
    ]
    assert north.call("patch", route, {"title": "Week 2"}).json()["entries"] == [second, first]
    assert listed(north, f"{route}/results")[0] == {
        "student": "north-student",
        "solved": 1,
        "out_of": 2,
        "marked": True,
        "late": False,
        "due_at": None,
        "standings": ["not_started", "alone"],
    }
    assert north.call("delete", route).status_code == 204


def test_documents_are_uploaded_searched_and_hidden(north):
    def sources(**more):
        found = north.call("post", "chat-doc", {"query": "What is momentum?", **more}).json()
        return [(source["doc_id"], source["page"]) for source in found["sources"]]

    notes, once = b"Cover\f\fMomentum is mass times velocity.", {"Idempotency-Key": "a"}
    document = upload(north, "notes.txt", notes, once).json()
    assert (document["doc_id"], document["blank_pages"]) == ("notes.txt", [2])
    assert upload(north, "notes.txt", notes, once).json() == document
    assert upload(north, "notes.txt", b"Other", once).status_code == 422
    assert "Only PDF" in upload(north, "notes.exe", notes).json()["detail"]
    upload(north, "key.txt", b"Momentum is 12.", doc_id="key", hidden="true")
    mine = north.student.upload("mine.txt", b"Momentum is kept in a collision.")

    assert sources() == sources(doc_id="notes.txt") == [("notes.txt", 3)]
    assert set(sources(course="maths", **STUDENT)) == {("notes.txt", 3), ("mine.txt", 1)}
    assert north.call("post", "chat-doc", {"query": "a", "doc_id": "key"}).status_code == 400
    assert north.call("get", f"documents/{mine.pk}").status_code == 404
    north.call("patch", f"documents/{document['id']}", {"hidden": True})
    assert sources(course="maths", student="north-classmate") == []
    north.call("delete", f"documents/{document['id']}")
    assert [each["doc_id"] for each in listed(north, "courses/maths/documents")] == ["key"]


def test_a_longer_list_makes_no_more_queries(north, ids):
    def queries():
        for name in ("conversations", "ratings", "entries", "documents", "problem-sets", "reviews"):
            with CaptureQueriesContext(connection) as made:
                assert listed(north, f"courses/maths/{name}")
            yield name, len(made)

    before = dict(queries())
    north.classmate.rate(north.classmate.ask("3x = 9"), "wrong")
    north.teacher.set_work({"7x = 14": "x = 2"})
    north.teacher.upload("more.txt", b"More")
    assert dict(queries()) == before
