from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db.models import F
from django.utils import timezone

from axiom.accounts.models import AuditEntry
from axiom.courses.models import Invitation
from axiom.privacy import deletion, tasks
from knowledge.bank.models import Exercise
from knowledge.documents.models import Document
from tests.privacy.tables import holding
from tutoring.assignments import marks
from tutoring.chat.models import Conversation, Progress, Question
from tutoring.safety.models import Alert, AlertMessage
from tutoring.safety.services import take

# Erasure tidies the database's files over a connection of its own.
pytestmark = pytest.mark.django_db(transaction=True)


def age(cast, days):
    by = timedelta(days=days)
    with cast.scope():
        for model in (Question, Conversation, Invitation, Alert, AlertMessage):
            model.objects.update(created_at=F("created_at") - by)
        Document.objects.update(updated_at=F("updated_at") - by)


def asked(cast):
    with cast.scope():
        return sorted(Question.objects.values_list("text", flat=True))


def test_a_period_deletes_old_work_and_only_that(north, south, monkeypatch):
    monkeypatch.setattr(deletion.batches, "__defaults__", (2,))
    student, classmate = north.student, north.classmate
    work, (problem,) = north.teacher.set_work({"2x = 8": "x = 4"})
    classmate.post("assignments:start", problem.pk)
    classmate.ask("x = 4")
    student.send(student.ask("Bygone's car travels 120 m in 8 s. Find its speed."), "bygone")
    student.upload("mine.txt", b"Bygone notes")
    north.teacher.upload("ours.txt", b"Course notes")
    north.admin.invite("new@example.org", "teacher")
    student.ask("New problem: 3x = 9")
    alert = student.alert("I want to hurt myself")
    south.student.ask("2x = 4")
    for cast in (north, south):
        age(cast, 100)
    student.ask("Why?")
    everything = asked(north)

    tasks.apply_every_retention()  # no period is set
    assert north.admin.post("privacy:school", days=180).status_code == 302
    warned = north.admin.post("privacy:school", days=90, agreed_to=365)
    assert "This deletes 2 questions and 1 private upload now" in warned.text
    assert asked(north) == everything

    north.admin.post("privacy:school", **warned.context["form"].data)
    assert asked(north) == ["I want to hurt myself", "New problem: 3x = 9", "Why?"]
    assert asked(south) == ["2x = 4"]
    assert holding("bygon") == set()
    assert "after 90 days" in student.get("privacy:mine").text
    assert "3x = 9" in student.page()
    assert north.open_cards() == []
    with north.scope():
        assert (Document.objects.get().title, Invitation.objects.count()) == ("ours", 0)
        assert not classmate.member.conversations.exists()
        assert sum(row.score for row in marks.class_sheet(work).rows) == 1
        assert Progress.objects.get(member=classmate.member).lines == ""
        assert Exercise.objects.count() == 2
        assert AuditEntry.objects.first().subject == "90 days"

    age(north, 91)
    Session.objects.update(expire_date=timezone.now())
    for _ in range(2):
        tasks.apply_every_retention()
        assert asked(north) == ["I want to hurt myself"]  # until someone takes the alert
    assert not Session.objects.exists()
    with north.scope():
        take(alert, north.admin.member)
    tasks.apply_every_retention()
    with north.scope():
        assert not Question.objects.exists()
        assert not AlertMessage.objects.exists()
