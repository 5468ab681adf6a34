"""Export, erasure, retention and backups, judged by what they do to a term of work."""

from datetime import timedelta
from itertools import count

import pytest
from django.apps import apps
from django.core.cache import cache
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.models import F
from django.utils import timezone

from axiom.accounts.models import Member
from axiom.privacy import inventory, purging, tasks, vacuum
from axiom.privacy.models import Purge
from tests.privacy import term
from tests.privacy.life import THEIRS
from tests.privacy.tables import holding, is_cached
from tests.privacy.test_backups import lose_everything, stored
from tests.privacy.test_erasure import downloaded, erase, text_of
from tutoring.practice.models import Mastery, Task
from tutoring.safety.models import Alert
from tutoring.safety.services import take

pytestmark = pytest.mark.django_db(transaction=True)

NEWER = {"assignments.Assignee", "feedback.Photo", "safety.AlertMessage", "knowledge.Exercise"}
NEWER |= {f"practice.{name}" for name in ("Attempt", "Mastery", "Round", "Task")}


class Killed(BaseException):
    pass


def kill(*args, **kwargs):
    raise Killed


def erase_by_command(capsys):
    call_command("erase_member", "north", "north-student", yes=True)
    return capsys.readouterr().out


def test_a_term_is_exported_restored_and_erased_however_often_that_is_killed(
    north, tmp_path, monkeypatch, capsys
):
    term.work_for_a_term(north)
    with north.scope():
        filled = {each.label for each in inventory.OWN if each.rows_of(north.student.member)}
    assert filled >= NEWER
    for export in (
        north.student.post("privacy:download"),
        north.admin.post("privacy:export_school"),
    ):
        text = text_of(downloaded(export))
        assert [words for words in term.WORDS.values() if words not in text] == []

    before = stored()
    call_command("backup", tmp_path / "term")
    lose_everything()
    call_command("restore", tmp_path / "term")
    assert stored() == before
    north.classmate.client.force_login(north.classmate.user)

    assert is_cached(THEIRS)
    monkeypatch.setattr("axiom.site.startup.prepare", lambda: None)
    monkeypatch.setattr(purging, "purge", kill)
    for last in count(1, 7):
        queries = count(1)

        def die_at_the_last(execute, *query, queries=queries, last=last):
            return kill() if next(queries) == last else execute(*query)

        connection.execute_wrappers.insert(0, die_at_the_last)
        with pytest.raises(Killed):
            erase_by_command(capsys)
        connection.execute_wrappers.remove(die_at_the_last)
        with north.scope():
            if not Member.objects.filter(pk=north.student.member.pk).exists():
                break
    monkeypatch.undo()
    assert is_cached(THEIRS)
    assert "is done" in erase_by_command(capsys)
    assert (holding(THEIRS), is_cached(THEIRS)) == (set(), False)
    assert "1.5" in north.classmate.page()
    with pytest.raises(CommandError, match="no member"):
        erase_by_command(capsys)


def test_retention_takes_all_of_a_terms_words_and_keeps_its_results(north):
    term.work_for_a_term(north)
    with north.scope():
        take(Alert.objects.get(), north.admin.member)
        results = list(Task.objects.exclude(slot=None).values_list("pk", "outcome"))
        for model in {link.model for link in inventory.OWN}:
            model.objects.update(created_at=F("created_at") - timedelta(days=40))
        apps.get_model("documents.Document").objects.update(updated_at=F("created_at"))
        apps.get_model("api.Receipt").objects.all().delete()  # as happens after a day
    north.admin.post("privacy:school", days=30, agreed_to=30)
    assert {words: holding(words) for words in term.WORDS.values() if holding(words)} == {}
    with north.scope():
        assert set(Task.objects.values_list("pk", "outcome")) == set(results)
        assert Mastery.objects.count() == 2


def test_the_server_finishes_an_erasure_and_rewrites_a_large_file_at_night(
    north, south, monkeypatch, settings
):
    def run_at(hour):
        then = timezone.localtime().replace(hour=hour) + timedelta(days=2)
        with monkeypatch.context() as patch:
            patch.setattr(timezone, "localtime", lambda: then)
            tasks.finish_erasures()

    story = "{}'s car travels 120 m in 8 s. Find its speed."
    north.student.ask(story.format(THEIRS))
    south.student.ask(story.format("Southerner"))
    cache.set("sign-in-lock", 5)
    draft = settings.DATA_DIR / ".axiom.backup.k3j_9xq2"
    draft.write_bytes(b"PK\3\4 tables/accounts.User.jsonl")
    with monkeypatch.context() as patch:
        patch.setattr(purging, "purge", lambda **limit: False)
        erase(north, north.student)
    assert is_cached(THEIRS)
    monkeypatch.setattr(vacuum, "size", lambda: purging.QUICK_REWRITE_BYTES + 1)
    run_at(hour=12)
    assert (is_cached(THEIRS), draft.exists(), purging.is_owed()) == (False, False, True)
    assert (is_cached("southerner"), cache.get("sign-in-lock")) == (not settings.EMBEDDED, 5)
    run_at(hour=3)
    assert (holding(THEIRS), Purge.objects.count()) == (set(), 0)


def test_a_schools_erasure_that_was_killed_at_its_end_is_run_again(north, monkeypatch, capsys):
    north.student.upload("notes.txt", THEIRS.encode())
    with monkeypatch.context() as patch:
        patch.setattr(purging, "purge", kill)
        with pytest.raises(Killed):
            call_command("erase_school", "north", yes=True)
    call_command("erase_school", "north", yes=True)
    assert "is done" in capsys.readouterr().out
    assert holding(THEIRS, [north.school.pk]) == set()
