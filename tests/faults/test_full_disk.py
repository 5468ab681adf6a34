"""The embedded server's disk fills. A limit on the size of its files does that on any machine."""

import resource
from contextlib import closing, contextmanager
from uuid import uuid4

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.conftest import browser  # noqa: F401
from tests.faults.site import CARING, WORRY, Site, assert_unavailable
from tests.faults.students import CSRF, HTTP, signed_in, until
from tests.model_server import ModelServer

ROOM = 4096


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    # Python would keep bytecode that the limit had cut short.
    options = {"mails": True, "PYTHONDONTWRITEBYTECODE": "1"}
    with (
        closing(ModelServer()) as model,
        closing(Site(tmp_path_factory.mktemp("disk"), model, **options)) as site,
    ):
        site.web = site.start("serve")
        until(site.web.is_healthy)
        yield site


@contextmanager
def full_disk(web):
    process = psutil.Process(web.popen.pid)
    before = process.rlimit(resource.RLIMIT_FSIZE)
    process.rlimit(resource.RLIMIT_FSIZE, (ROOM, before[1]))
    try:
        yield
    finally:
        process.rlimit(resource.RLIMIT_FSIZE, before)


def test_every_way_in_names_a_full_disk_and_all_recovers(site):
    web, student, worried = site.web, site.student(site.web), site.student(site.web)
    with full_disk(web):
        assert web.down() == ["disk"]  # before any real write has failed
        assert "disk is full" in HTTP.get(f"{web.url}/health").json()["causes"][0]
        assert site.alerts(web).status_code == 200
        assert_unavailable(student.post(web.url, "2x = 4", str(uuid4())), "out of space")

        form = {"login": "teacher", "password": "an example password", "csrfmiddlewaretoken": CSRF}
        signing_in = HTTP.post(f"{web.url}/accounts/login/", data=form, headers=signed_in("none"))
        assert_unavailable(signing_in, "out of space", "axiom.css")
        for size in (100, 200_000):  # one is kept in memory as it arrives, and one in a file
            upload = HTTP.post(
                f"{web.url}/api/v1/upload",
                data={"course": "maths"},
                files={"file": ("notes.txt", b"Some notes. " * (size // 12))},
                headers={"X-API-Key": site.made["api_key"]},
            )
            assert_unavailable(upload, "out of space")
            assert upload.headers["Content-Type"] == "application/problem+json"

        assert CARING in worried.post(web.url, WORRY, str(uuid4())).text
        assert "could not store it. Please find them" in site.mail()
    until(lambda: WORRY in site.alerts(web).text, "the alert that waited")
    assert "Verified" in student.ask("2x = 4").last_reply()
    until(web.is_healthy)


def test_the_server_keeps_room_for_distress(site):
    until(lambda: list(site.installation.folder.glob("data/waiting-alerts/*.spare")))


def test_the_student_is_told_and_keeps_what_they_typed(site, browser):  # noqa: F811
    path, session = site.made["seats"][-1]
    with browser.new_context(viewport={"width": 360, "height": 640}) as context:
        context.add_cookies([{"name": "sessionid", "value": session, "url": site.web.url}])
        page = context.new_page()
        page.goto(site.web.url + path)
        box = page.get_by_label("Your question")
        with full_disk(site.web):
            box.fill("3x = 21")
            box.press("Enter")
            expect(page.locator("#ask-status")).to_contain_text("run out of space")
        expect(box).to_have_value("3x = 21")
        box.press("Enter")
        expect(page.get_by_text("Verified").first).to_be_visible()
        expect(page.get_by_text("run out of space")).to_have_count(0)


@pytest.mark.parametrize(
    "command",
    ["import_bank bank.csv --course north/maths", "erase_member north leaver --yes"],
)
def test_a_command_says_so_in_one_line(site, command, monkeypatch):
    installation = site.installation
    (installation.folder / "bank.csv").write_text("question,answer\nSolve 2x = 4,x = 2\n")
    limited = ["prlimit", f"--fsize={ROOM}", *installation.command]
    monkeypatch.setattr(installation, "command", limited)
    finished = installation.run(*command.split())
    (line,) = finished.stderr.decode().splitlines()
    assert finished.returncode == 1
    assert line.startswith("A disk is full")
