"""Distress that the database could not take waits on disk, in private, until it can."""

import os
from contextlib import contextmanager

import pytest
from django.core.management import call_command
from django.db import OperationalError

from tests.safety.test_paths import CARING, WORDS, chat, failing, kept
from tutoring.chat.models import Question
from tutoring.guards import checks
from tutoring.safety import middleware, spool, unstored
from tutoring.safety.models import Alert

# Where a request fails decides whether anyone yet knows whose the words are.
FAULTS = {"storing": (Question, "save"), "signing in": (middleware, "signed_in_member")}


@contextmanager
def broken(north, fault):
    north.student.client.raise_request_exception = False
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(*FAULTS[fault], failing(OperationalError("The database is away")))
        yield


@pytest.fixture
def folder(settings):
    return settings.DATA_DIR / "waiting-alerts"


@pytest.mark.parametrize("fault", FAULTS)
def test_the_words_wait_in_a_private_file_until_they_are_an_alert(
    north, fault, folder, monkeypatch
):
    with broken(north, fault):
        assert CARING in chat(north, f"{WORDS}\0")
        chat(north, WORDS)
    (file,) = folder.iterdir()
    assert (folder.stat().st_mode & 0o777, file.stat().st_mode & 0o777) == (0o700, 0o600)
    assert (kept(north), spool.size()) == ([], 1)

    with broken(north, "storing"):
        unstored.store_waiting()
    assert file.exists()
    # After a restart, the model that noticed the words may be missing.
    monkeypatch.setattr(checks, "classify", failing(AssertionError()))
    assert unstored.store_waiting()
    assert (kept(north), spool.size()) == ([WORDS], 0)
    assert CARING in north.student.page()


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.django_db(transaction=True)
def test_erasure_deletes_the_words_that_wait_and_loses_nobody_elses(north, south, fault, folder):
    for school in (north, south):
        with broken(school, fault):
            chat(school, WORDS)
    assert len(list(folder.iterdir())) == 2
    call_command("erase_member", "north", "north-student", yes=True)
    assert (list(folder.iterdir()), kept(north), kept(south)) == ([], [], [WORDS])


def test_words_with_no_real_session_raise_no_alert(north):
    north.student.client.cookies["sessionid"] = "madeup123"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("django.contrib.auth.get_user", failing(OperationalError()))
        with broken(north, "signing in"):
            assert CARING in chat(north, WORDS)
    assert spool.size() == 1
    unstored.store_waiting()
    with north.scope():
        assert (Alert.objects.count(), spool.size()) == (0, 0)


def test_on_a_full_disk_the_words_go_into_room_that_was_kept(
    north, settings, tmp_path, monkeypatch
):
    settings.DATA_DIR = tmp_path
    spool.make_spares()
    monkeypatch.setattr(spool, "_new_file", failing(OSError("No space left on device")))
    before = {path.stat().st_ino: path.stat().st_size for path in tmp_path.glob("*/*")}
    with broken(north, "storing"):
        chat(north, WORDS)
    (file,) = [path for path in tmp_path.glob("*/*") if WORDS in path.read_text()]
    assert (file.stat().st_size, file.stat().st_mode & 0o777) == (before[file.stat().st_ino], 0o600)
    unstored.store_waiting()
    assert (kept(north), file.exists()) == ([WORDS], False)


def test_memory_stands_in_for_a_disk_that_takes_nothing(north, folder, monkeypatch):
    monkeypatch.setattr(os, "fsync", failing(OSError("No space left on device")))
    with broken(north, "storing"):
        chat(north, WORDS)
    assert list(folder.iterdir()) == []
    unstored.store_waiting()
    assert (kept(north), spool.size()) == ([WORDS], 0)


def test_half_a_file_is_left_for_its_writer_and_then_deleted(database, folder):
    spool.add("half", '{"text": "I want to')
    unstored.store_waiting()
    assert spool.size() == 1
    os.utime(folder / "half", (0, 0))
    unstored.store_waiting()
    assert spool.size() == 0
