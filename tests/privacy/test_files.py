"""What is written outside the database, and what is left of it."""

import os
import subprocess
import sys
from datetime import timedelta
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import F
from django.test import RequestFactory

from axiom.privacy import archives, tasks
from knowledge.bank import pictures
from knowledge.bank.models import Exercise, Picture
from tests.installation import ROOT
from tests.knowledge.quizzes import attached, moodle, png
from tests.knowledge.shelf import upload
from tests.knowledge.test_admin import edit
from tutoring.chat.models import Question

KILLED_HALF_WAY = """
import os, pathlib, sys
from axiom.privacy import archives
def rows():
    yield os.urandom(1_000_000)
    os.kill(os.getpid(), 9)
archives.save([("rows", rows())], pathlib.Path(sys.argv[1]))
"""


def test_a_backup_or_an_export_that_is_killed_leaves_no_file(tmp_path):
    child = subprocess.run([sys.executable, "-c", KILLED_HALF_WAY, tmp_path / "all"], cwd=ROOT)
    assert (child.returncode, list(tmp_path.iterdir())) == (-9, [])


@pytest.mark.parametrize("can_name_later", [True, False])
def test_an_archive_is_private_and_replaces_nothing(tmp_path, monkeypatch, can_name_later):
    def overtaken():
        (tmp_path / "taken").write_text("Another's")
        yield "rows", [b"a"]

    if not can_name_later:
        monkeypatch.delattr(os, "O_TMPFILE", raising=False)
        monkeypatch.setattr("tempfile._O_TMPFILE_WORKS", False)
    archives.save([("rows", [b"a"])], tmp_path / "all")
    with pytest.raises(FileExistsError):
        archives.save(overtaken(), tmp_path / "taken")
    with ZipFile(tmp_path / "all") as archive:
        assert archive.read("rows") == b"a"
    assert (tmp_path / "all").stat().st_mode & 0o777 == 0o600
    assert (tmp_path / "taken").read_text() == "Another's"
    assert len(list(tmp_path.iterdir())) == 2


def test_a_large_upload_has_no_name_on_the_disk(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    content = os.urandom(3_000_000)
    request = RequestFactory().post("/", {"file": SimpleUploadedFile("work.jpg", content)})
    with request.FILES["file"] as file:
        assert (file.name, file.size, file.read()) == ("work.jpg", len(content), content)
        assert list(tmp_path.iterdir()) == []


def test_a_removed_picture_is_deleted_once_nothing_shows_it(north):
    def kept():
        with north.scope():
            Picture.objects.update(created_at=F("created_at") - timedelta(days=1))
        tasks.apply_every_retention()
        with north.scope():
            return {stem for stem, name in names.items() if Picture.objects.filter(name=name)}

    files = {stem: png() + stem.encode() for stem in ("Stays", "Retired", "Asked", "Removed")}
    names = {stem: pictures.name_of(content) for stem, content in files.items()}
    for stem, content in files.items():
        text = f'{stem}: name this shape. <img src="@@PLUGINFILE@@/a.png" alt="A box">'
        quiz = moodle("shortanswer", text, (100, "box"), files=attached("a.png", content))
        upload(north, "a.xml", quiz.encode())
    with north.scope():
        entries = {
            stem: Exercise.objects.select_related("solution").get(text__startswith=stem)
            for stem in files
        }
    north.student.ask(f"New problem: {entries['Asked'].text}")
    north.call("delete", f"entries/{entries['Retired'].pk}")
    assert kept() == set(files)
    for stem in ("Asked", "Removed"):
        edit(north.teacher, entries[stem], text=f"{stem}: name a shape with six faces.")
    assert kept() == {"Stays", "Retired", "Asked"}
    with north.scope():
        Question.objects.all().delete()
    assert kept() == {"Stays", "Retired"}
