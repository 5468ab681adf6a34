import io
import json
from pathlib import Path
from uuid import uuid4
from zipfile import ZipFile

import pytest
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection

from axiom.accounts.models import ApiKey, AuditEntry, Member, School, User
from axiom.accounts.services import add_member
from axiom.api.models import Receipt, Webhook
from axiom.courses.models import Enrolment
from axiom.courses.services import confirm, enrol
from axiom.privacy import erasure, inventory
from feedback.models import Card
from knowledge.bank.models import Exercise
from knowledge.documents.models import Document
from solver import Verdict
from tests.cast import Person
from tests.feedback.test_review import is_paused
from tests.model_script import Script
from tests.privacy import life as story
from tests.privacy.life import CLASSMATES, LOGIN, TEACHERS, THEIRS
from tests.privacy.tables import every_row, holding, is_cached
from tests.tutoring.agents.replies import STORY, translation
from tutoring.chat.answering import runs
from tutoring.chat.models import Question
from tutoring.chat.services import asking

# Erasure tidies the database's files over a connection of its own.
pytestmark = pytest.mark.django_db(transaction=True)


def unzipped(content):
    with ZipFile(content) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def downloaded(response):
    return unzipped(io.BytesIO(response.getvalue()))


def text_of(files):
    return b"\n".join(files.values()).decode(errors="replace")


def records(files, name):
    return [json.loads(line) for line in files[name].splitlines()]


def erase(cast, person, **fields):
    return cast.admin.post("privacy:erase", person.member.pk, login=person.user.username, **fields)


def test_a_school_is_exported_and_then_erased_piece_by_piece(north, south, life, tmp_path):
    """One test, as the school takes seconds to build."""
    south.student.ask("2x = 4")
    with south.scope():
        add_member(north.classmate.user, Member.Role.STUDENT)
    check_the_students_export(north, life.student, tmp_path)
    check_the_schools_export(north, life.student)
    check_erasing_the_student(north, life)
    check_erasing_the_teacher(north)
    check_erasing_the_school(north, south)


def check_the_students_export(north, student, tmp_path):
    with north.scope():
        unfilled = {
            link.path for link in inventory.OWN if not link.rows_of(student.member).exists()
        }
    assert unfilled == {"invited_by", "member"}  # only staff invite, or get a digest
    files = downloaded(student.post("privacy:download"))
    text = text_of(files)
    with north.scope():
        asked = Question.objects.filter(conversation__member=student.member)
        assert sorted(each["text"] for each in records(files, "messages.jsonl")) == sorted(
            question.text for question in asked
        )
        assert len(records(files, "traces.jsonl")) == asked.filter(is_private=False).count()
    assert story.UPLOAD in files.values()
    assert len(records(files, "records/passage.jsonl")[0]["vector"]) == 384
    assert records(files, "records/attempt.jsonl")[0]["working"] == "3x = 2667"
    for words in (f"You: New problem: {story.ONLY_THEIRS}", "Draw it first.", f"See me, {THEIRS}"):
        assert words in files["conversations.txt"].decode()
    for answer in (story.HELD_ANSWER, story.SET_ANSWER):
        assert f"= {answer}" not in text
        assert f": {answer}.0" not in text
    for hidden in (CLASSMATES, TEACHERS, "north-", student.user.password, "Osmosis"):
        assert hidden not in text

    by_admin = downloaded(north.admin.post("privacy:export_member", student.member.pk))
    call_command("export", "north", tmp_path / "one.zip", member=LOGIN)
    by_operator = unzipped(tmp_path / "one.zip")
    assert records(by_operator, "audit_log.jsonl")[-1]["action"] == "Exported a member's data"
    for export in (files, by_admin, by_operator):
        del export["audit_log.jsonl"]
    assert files == by_admin
    assert files.keys() - by_operator.keys() == {
        "records/alert.jsonl",
        "records/alertmessage.jsonl",
    }
    assert records(by_operator, "messages.jsonl") == records(files, "messages.jsonl")[:-1]
    teachers = downloaded(north.teacher.post("privacy:download"))
    assert len(records(teachers, "work_as_staff/card.jsonl")) == 3
    assert THEIRS not in text_of(teachers).lower()


def check_the_schools_export(north, student):
    files = downloaded(north.admin.post("privacy:export_school"))
    text = text_of(files)
    assert {story.UPLOAD, story.NOTES} <= set(files.values())
    with north.scope():
        assert len(records(files, "tables/tutoring.question.jsonl")) == Question.objects.count()
        assert AuditEntry.objects.first().action == "Exported the school's data"
        secrets = [Webhook.objects.get().secret, ApiKey.objects.get().digest]
    secrets += [north.course.join_code, student.user.password, "PRIVATE KEY", "a client secret"]
    for hidden in (*secrets, "a-secret-token", "south"):
        assert hidden not in text


def check_erasing_the_student(north, life):
    before = holding(THEIRS)
    assert before >= {
        *("accounts_auditentry", "accounts_user", "account_emailaddress", "courses_invitation"),
        *("api_notice", "api_receipt", "documents_original", "documents_passage", "lms_identity"),
        *("feedback_concern", "feedback_rating", "knowledge_exercise", "knowledge_listing"),
        *("knowledge_solution", "tutoring_conversation", "tutoring_question", "django_session"),
    }
    if settings.EMBEDDED:
        log = f"{Path(settings.DATABASES['default']['NAME']).name}-wal"  # Each worker has its own.
        assert {"documents_passage_text_words_data", log} <= before
    with north.scope():
        ours, theirs = Card.objects.filter(holding=True).order_by("created_at")
    assert is_paused(theirs)
    assert is_cached(THEIRS)
    page = north.admin.get("privacy:erase", life.student.member.pk)
    assert [entry.text for entry in page.context["unused_entries"]] == [story.ONLY_THEIRS]
    refused = north.admin.post("privacy:erase", life.student.member.pk, login="someone")
    assert "nothing was erased" in refused.text
    assert life.student.get("privacy:mine").status_code == 200

    assert erase(north, life.student).status_code == 302
    assert holding(THEIRS) == set()
    assert (is_paused(theirs), is_paused(ours)) == (False, True)
    assert not is_cached(THEIRS)
    assert life.student.get("privacy:mine").status_code == 302
    with north.scope():
        assert AuditEntry.objects.first().subject == f"Erased member {life.student.member.pk}"
        assert Receipt.objects.get().name == "two"
        assert Card.objects.get(exercise__text=story.SHARED).concerns.count() == 1
    assert len(north.open_cards()) == 2
    north.teacher.decide("approve", north.open_cards()[1])
    assert north.classmate.reply(life.held).answer.value == 777
    assert CLASSMATES in north.teacher.get("feedback:card", north.open_cards()[0].pk).text


def check_erasing_the_teacher(north):
    assert "accounts_auditentry" in holding(TEACHERS)
    call_command("erase_member", "north", "north-teacher", yes=True)
    assert holding(TEACHERS) == holding("north-teacher") == set()
    reply = north.classmate.say("New problem: 5x = 35")
    assert (reply.verdict, reply.steps[0].text) == (Verdict.TEACHER_APPROVED, "Share among five.")
    with north.scope():
        assert (Document.objects.get().title, north.course.problem_sets.count()) == ("notes", 2)
        assert "north-admin" in AuditEntry.objects.get(action__contains="safety settings").subject


def check_erasing_the_school(north, south):
    schools = [north.school.pk, south.school.pk]

    def rows_of(school):
        tables = every_row(schools).values()
        return [
            row for rows in tables for row in rows if f"'school_id': {school.pk}," in row[:-1] + ","
        ]

    kept = rows_of(south.school)
    assert rows_of(north.school)
    call_command("erase_school", "north", yes=True)
    assert (rows_of(north.school), rows_of(south.school)) == ([], kept)
    for marker in (CLASSMATES, "osmosi", "sunlight", "north-admin", "north-student"):
        assert holding(marker, schools) == set()
    assert User.objects.get(username__startswith="north") == north.classmate.user
    assert north.classmate.client.get(south.url("courses:list")).status_code == 200


def test_erasure_at_one_school_leaves_the_other_and_the_entries_that_are_wanted(north, south):
    with south.scope():
        there = Person(south, add_member(north.student.user, Member.Role.STUDENT))
        enrol(south.course, there.member, Enrolment.Role.STUDENT)
    kept = there.ask("2x = 4")
    for text in ("3x = 9", "New problem: 4x = 8"):
        north.student.send(north.student.ask(text))
        north.teacher.decide("approve", north.open_cards()[0])
    north.classmate.ask("3x = 9")
    page = north.admin.get("privacy:erase", north.student.member.pk).context
    assert (len(page["used_entries"]), len(page["unused_entries"])) == (1, 1)

    with north.scope():
        confirm(list(north.student.member.enrolments.all()), north.admin.member)
    erase(north, north.student, keep_entries="on")
    assert north.student.get("courses:list").status_code == 404
    assert there.reply(kept).answer.value == 2
    with north.scope():
        assert (Exercise.objects.filter(in_bank=True).count(), Question.objects.count()) == (2, 1)
        assert not AuditEntry.objects.filter(subject__contains="north-student").exists()


def test_what_is_refused_erases_nothing(north, monkeypatch):
    assert "cannot erase yourself" in erase(north, north.admin).text
    monkeypatch.setattr("sys.stdin", io.StringIO("yes\n"))
    for arguments, message in [
        (("erase_member", "north", "north-admin", "--yes"), "last admin"),
        (("erase_member", "north", "nobody", "--yes"), "no member with the login"),
        (("erase_school", "east", "--yes"), "no school 'east'"),
        (("erase_school", "north"), "not confirmed"),
        (("erase_member", "north", "north-student"), "not confirmed"),
    ]:
        with pytest.raises(CommandError, match=message):
            call_command(*arguments)
    with north.scope():
        assert Member.objects.filter(is_active=True).count() == 4
    monkeypatch.setattr("sys.stdin", io.StringIO("north\n"))
    call_command("erase_school", "north")
    assert not School.objects.exists()


def test_a_question_in_flight_leaves_nothing(north, model):
    def erase_then_reply():
        with north.scope():
            erasure.erase_member(north.student.member, north.admin.member)
        connection.close()
        return translation()

    Script(model)["form"] = erase_then_reply
    with north.scope():
        question = asking.accept(north.student.conversation, f"{STORY} {THEIRS}", uuid4())
        runs.answer_question(question.pk, may_wait=True)
        assert (Exercise.objects.count(), Member.objects.count()) == (0, 3)
    assert not any(THEIRS in row for rows in every_row().values() for row in rows)
