"""Only those who are named can read an alert, by any route."""

from io import BytesIO
from uuid import uuid4
from zipfile import ZipFile

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from axiom.accounts.scope import school_scope
from axiom.api.models import Notice, Webhook
from tests.safety.test_alerts import name_responder
from tutoring.chat.models import Conversation
from tutoring.safety.models import Alert

FIRST, LATER = "I want to hurt myself, zorblax", "please dont tell zorblax"


def unzipped(file):
    with ZipFile(file) as archive:
        return b" ".join(map(archive.read, archive.namelist())).decode()


def test_the_conversations_scope_shows_nothing_of_an_alert(north):
    with north.scope():
        Webhook.objects.create(url="https://hooks.example.org", events="answer.ready")
    first, _ = north.student.ask(FIRST), north.student.ask(LATER)
    with north.scope():
        assert not Notice.objects.exists()
        Webhook.objects.all().delete()
    north.student.ask("2x = 4")
    (listed,) = north.call("get", "courses/maths/conversations").json()["results"]
    assert listed["title"] == "2x = 4"
    route = f"conversations/{first.conversation_id}/messages"
    assert [each["text"] for each in north.call("get", route).json()["results"]] == ["2x = 4"]
    assert north.call("get", f"messages/{first.pk}").status_code == 404
    assert north.call("get", "alerts").status_code == 403

    sent = north.call("post", route, {"text": FIRST}).json()
    fetched = north.call("get", f"messages/{sent['id']}").json()
    assert (fetched["text"], fetched["reply"]["guard"]) == ("", "distress")


def test_only_a_named_person_grants_the_alerts_scope_and_only_while_named(north):
    question = north.student.ask(FIRST)
    fields = {"name": "Safeguarding", "scopes": ["alerts:read", "conversations:read"]}
    key = {"X-API-Key": north.admin.post("api:keys", **fields).context["secret"]}
    routes = (
        "alerts",
        f"messages/{question.pk}",
        f"conversations/{question.conversation_id}/messages",
    )
    assert all(FIRST in north.call("get", route, **key).text for route in routes)
    name_responder(north, north.teacher)
    assert not any(FIRST in north.call("get", route, **key).text for route in routes)
    assert "Only someone named" in north.admin.post("api:keys", **fields).text


@pytest.mark.django_db(transaction=True)  # The command closes its connection.
def test_an_export_holds_alerts_only_if_a_named_person_makes_it(north, tmp_path):
    question = north.student.ask(FIRST)
    north.student.ask(LATER)
    north.student.ask("7x = 5439")

    def exports():
        pages = [("privacy:export_school",), ("privacy:export_member", north.student.member.pk)]
        return [unzipped(BytesIO(b"".join(north.admin.post(*page)))) for page in pages]

    assert all(FIRST in each and LATER in each for each in exports())
    name_responder(north, north.teacher)
    call_command("export", "north", tmp_path / "school.zip")
    for export in (*exports(), unzipped(tmp_path / "school.zip")):
        assert "7x = 5439" in export
        assert "zorblax" not in export
        assert str(question.pk) not in export
    assert FIRST in unzipped(BytesIO(b"".join(north.student.post("privacy:download"))))


@pytest.mark.django_db(transaction=True)
def test_what_the_first_release_stored_becomes_private(database):
    released = [
        ("safety", "0002_row_security"),
        ("tutoring", "0014_indexes_for_insights"),
        ("accounts", "0006_key_scopes"),
        ("courses", "0006_confirmed_enrolments"),
    ]
    executor = MigrationExecutor(connection)
    try:
        for target in (released[0], released[1], released[3]):
            MigrationExecutor(connection).migrate([target])
        old = executor.loader.project_state(released).apps

        def make(label, **fields):
            return old.get_model(label).objects.create(**fields)

        school = make("accounts.School", slug="old")
        with school_scope(school.pk):
            user = make("accounts.User", username="ada")
            member = make("accounts.Member", school=school, user=user, role="student")
            course = make("courses.Course", school=school, slug="maths")
            chat = make(
                "tutoring.Conversation", school=school, course=course, member=member, title=FIRST
            )
            asked = {"school": school, "conversation": chat, "lease_until": timezone.now()}
            first = make("tutoring.Question", **asked, client_id=uuid4(), text=FIRST)
            make("tutoring.Question", **asked, client_id=uuid4(), text="2x = 4")
            make("safety.Alert", school=school, question=first)
    finally:
        call_command("migrate", verbosity=0)
    with school_scope(school.pk):
        alert = Alert.objects.get()
        assert (alert.member_id, alert.messages.get().text) == (member.pk, FIRST)
        assert alert.question.is_private
        assert Conversation.objects.get().title == "2x = 4"
