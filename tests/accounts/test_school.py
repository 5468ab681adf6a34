from datetime import date

import pytest
from django.utils import timezone

from axiom.accounts import audit
from axiom.llm.models import Usage


def change(admin, person, role, **active):
    return admin.post("accounts:member", person.member.pk, role=role, **active)


def log(cast, query=""):
    page = cast.admin.client.get(cast.url("accounts:audit_log"), {"q": query}).context["page"]
    return [(entry.actor, entry.action, entry.subject) for entry in page]


def test_a_school_never_loses_its_last_admin(north):
    assert "last admin" in change(north.admin, north.admin, "teacher", is_active="on").text
    change(north.admin, north.teacher, "admin")
    assert "last admin" in change(north.admin, north.admin, "admin").text

    change(north.admin, north.teacher, "admin", is_active="on")
    change(north.admin, north.admin, "admin")
    assert north.admin.get("courses:list").status_code == 404
    assert north.teacher.get("accounts:school").status_code == 200


def test_a_teacher_made_a_student_stops_teaching(north):
    change(north.admin, north.teacher, "student", is_active="on")
    teachers = north.admin.get("courses:people", "maths").context["teachers"]
    assert [each.member for each in teachers] == [north.admin.member]
    assert log(north, "role") == [
        ("north-admin", "Changed a role from teacher to student", "north-teacher")
    ]


def test_the_log_holds_decisions_but_no_student_s_words_and_no_other_school(north, south):
    north.student.rate(north.student.ask("2x = 4"), "wrong", "my own words")
    north.teacher.decide("reject", north.open_cards()[0], note="my own words")
    north.admin.post("safety:take", north.student.alert("I want to hurt myself").pk)
    north.admin.post("safety:plan", contacts="Room 4")
    assert [action for _, action, _ in log(north)] == [
        "Changed the safety settings",
        "Took a safety alert",
        "Withdrew an answer",
        "Created a course",
    ]
    assert log(north, "words") == log(north, "hurt") == log(north, "student") == []
    assert log(south, "north") == []


def test_the_log_s_text_stays_text(north):
    with north.scope():
        audit.record("=1+1", "<b>Did</b>")
    assert "<b>" not in north.admin.get("accounts:audit_log").text
    assert ",'=1+1," in north.admin.client.get(north.url("accounts:audit_log"), {"csv": 1}).text


@pytest.mark.parametrize("query", ["TEACHER north", "teacher\0"])
def test_members_are_searched(north, query):
    page = north.admin.client.get(north.url("accounts:members"), {"q": query}).context["page"]
    assert list(page) == [north.teacher.member]


def test_usage_is_shown_against_the_budget(north, settings):
    settings.MONTHLY_TOKENS = 50_000
    with north.scope():
        Usage.objects.create(month=timezone.localdate().replace(day=1), tokens=1200)
        Usage.objects.create(month=date(2020, 3, 1), tokens=7000)
    page = north.admin.get("accounts:school").text
    assert "1,200 of 50,000 tokens" in page
    assert "7,000 tokens in March 2020" in page
