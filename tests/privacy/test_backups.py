import json
import threading
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import Client
from django.urls import reverse

from axiom.accounts.models import AuditEntry, School, User
from axiom.accounts.scope import school_scope
from axiom.privacy.backups import saving, unfinished
from axiom.privacy.models import Retention
from feedback import checkpoints
from feedback.models import Card
from knowledge.bank.finding import matching
from knowledge.documents.models import Document
from knowledge.documents.retrieval import search
from tests.cast import PASSWORD
from tests.installation import Installation
from tests.privacy import life as story
from tests.privacy.tables import every_row
from tutoring.chat.models import Conversation, Question, Trace
from tutoring.chat.progress.turns import turn, turns

pytestmark = pytest.mark.django_db(transaction=True)

# The school of life.py on SQLite, as the first release stored it. Never make it again.
RELEASED = Path(__file__).with_name("released.backup")
# A new solver reads every stored question again.
REREAD = {"knowledge.Exercise": {"fingerprint", "solver_version"}, "knowledge.Listing": {"key"}}


def contents(path):
    """Each table's rows, by their keys."""
    with ZipFile(path) as archive:
        tables = json.loads(archive.read("manifest.json"))["tables"]
        lines = {label: archive.read(f"tables/{label}.jsonl").splitlines() for label in tables}
    found = {}
    for label, table in tables.items():
        rows = [dict(zip(table["columns"], json.loads(line), strict=True)) for line in lines[label]]
        found[label] = {row["id"]: row for row in rows}
    return found


def stored():
    """Every row, but for sessions and what is worked out from the others."""
    derived = ("django_session", "django_migrations", "checkpoint", "sqlite_stat")
    return {t: r for t, r in every_row().items() if not t.startswith(derived) and "_words" not in t}


def rewritten(source, target, name, change):
    with ZipFile(source) as old, ZipFile(target, "w") as new:
        for each in old.namelist():
            new.writestr(each, change(old.read(each)) if each == name else old.read(each))
    return target


def lose_everything():
    with school_scope(School.objects.get(slug="north").pk), checkpoints.saver() as saver:
        for card in Card.objects.all():
            saver.delete_thread(str(card.pk))
    call_command("flush", interactive=False)


def check_that_the_school_works():
    school, teacher = School.objects.get(slug="north"), Client()
    teacher.post(reverse("account_login"), {"login": "north-teacher", "password": PASSWORD})
    with school_scope(school.pk):
        for conversation in Conversation.objects.all():
            assert all(each.reply for each in turns(conversation, conversation.questions.all()))
        assert all(trace.spans for trace in Trace.objects.all())
        notes = Document.objects.get(private_to=None)
        found = search(Document.objects.all(), "How does water cross a membrane?")
        assert found[0].document == notes
        close = matching.close_to(notes.course, "In sunlight, what gas is given out by plants?")
        assert close[0].entry.text == story.BANKED
        held = Question.objects.filter(state="held").earliest("created_at")
        card = Card.objects.select_related("exercise").get(exercise=held.exercise_id)
    file = teacher.get(reverse("documents:file", args=["north", notes.pk]))
    assert file.getvalue() == story.NOTES
    approve = reverse("feedback:approve", args=["north", card.pk])
    teacher.post(approve, {"seen": card.exercise.solution_id})
    with school_scope(school.pk):
        assert turn(Question.objects.get(pk=held.pk)).reply.answer.value == 777


def test_a_round_trip_loses_nothing(north, south, life, tmp_path, monkeypatch):
    south.student.ask("2x = 4")
    north.admin.post("privacy:school", days=365)
    with south.scope():
        deleted = AuditEntry.objects.create(actor="Someone").pk
        AuditEntry.objects.filter(pk=deleted).delete()
    before, path = stored(), tmp_path / "axiom.backup"
    ours = [model for model in apps.get_models() if hasattr(model, "school")]
    assert [model for model in ours if not before[model._meta.db_table]] == []

    def write_meanwhile():
        with north.scope():
            Retention.objects.update(days=30)
        User.objects.create(username="latecomer")
        connection.close()

    def entries_after_a_write(*args, entries=saving._entries):
        writer = threading.Thread(target=write_meanwhile)
        writer.start()
        writer.join()
        assert stored() == before  # to this connection
        return entries(*args)

    monkeypatch.setattr(saving, "_entries", entries_after_a_write)
    call_command("backup", path)
    monkeypatch.undo()
    assert (path.stat().st_mode & 0o777, list(tmp_path.iterdir())) == (0o600, [path])
    assert User.objects.filter(username="latecomer").exists()
    check_refusals(path, tmp_path)

    lose_everything()
    short = rewritten(path, tmp_path / "short", "tables/tutoring.Trace.jsonl", lambda rows: b"")
    with pytest.raises(CommandError, match=r"Nothing was restored, because of tutoring\.Trace"):
        call_command("restore", short)
    assert not (School.objects.exists())
    assert not (User.objects.exists())
    call_command("restore", path)
    assert stored() == before
    with south.scope():
        assert AuditEntry.objects.create(actor="Someone").pk == deleted + 1
    check_that_the_school_works()


def check_refusals(path, folder):
    def with_manifest(name, **changes):
        def change(manifest):
            return json.dumps(json.loads(manifest) | changes)

        return rewritten(path, folder / name, "manifest.json", change)

    def with_bytes(name, content):
        (folder / name).write_bytes(content)
        return folder / name

    whole = path.read_bytes()
    middle = whole.index(b"tables/knowledge.Solution.jsonl") + 200
    call_command("export", "south", folder / "export")
    before = stored()
    for file, message in [
        (path, "already has a school"),
        (folder / "missing", "No such file"),
        (with_bytes("cut", whole[:-100]), "cut short"),
        (with_bytes("text", b"Dear diary"), "not an Axiom backup"),
        (with_bytes("rotten", whole[:middle] + b"rot" + whole[middle + 3 :]), "is damaged"),
        (folder / "export", "not an Axiom backup"),
        (with_manifest("newer", version=2), "A newer Axiom"),
        (with_manifest("later", migrations=[["accounts", "9999_later"]]), "A newer Axiom"),
        (with_manifest("hollow", tables={}), "not those that its migrations make"),
    ]:
        with pytest.raises(CommandError, match=message):
            call_command("restore", file)
    with pytest.raises(CommandError, match="exists already"):
        call_command("backup", path)
    assert (stored(), path.read_bytes()) == (before, whole)


def check_nothing_is_lost(old, new):
    for label, rows in contents(old).items():
        for key, row in rows.items():
            now = new[label][key]
            for column in row.keys() - REREAD.get(label, set()):
                assert now[column] == row[column], (label, key, column)


def test_what_the_first_release_stored_opens_whole(database, tmp_path):
    """It is loaded at that release's migrations, and then goes through all the later ones."""
    try:
        call_command("restore", RELEASED)
    except Exception:
        call_command("migrate")  # for the tests that follow
        if unfinished.is_marked():
            unfinished.unmark()
        raise
    call_command("backup", tmp_path / "now")
    check_nothing_is_lost(RELEASED, contents(tmp_path / "now"))
    with school_scope(School.objects.get(slug="north").pk):
        vector = Document.objects.get(private_to=None).passages.get().vector
    assert np.linalg.norm(vector) == pytest.approx(1)
    check_that_the_school_works()


@pytest.mark.servers
def test_a_school_moves_from_sqlite_to_postgresql(database, tmp_path):
    sqlite, path = Installation(tmp_path), tmp_path / "move.backup"
    assert "The secret key is a new one" in sqlite.output("restore", str(RELEASED))
    assert "Backed up 1 school" in sqlite.output("backup", str(path))
    call_command("restore", path)
    call_command("backup", tmp_path / "moved")
    assert contents(tmp_path / "moved") == contents(path)
    check_that_the_school_works()
