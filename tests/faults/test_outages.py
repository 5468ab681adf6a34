"""PostgreSQL and Redis hang or die under a running web process and worker, and come back."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from uuid import uuid4

import psutil
import psycopg
import pytest

from axiom.lib.postgresql import Patience, WatchedConnection, patience_of
from tests import backends
from tests.faults.site import CARING, WORRY, Site, assert_unavailable
from tests.faults.students import CSRF, HTTP, signed_in, until
from tests.model_server import ModelServer

pytestmark = pytest.mark.servers


@pytest.fixture(scope="module")
def servers():
    with backends.running() as both:
        yield both


@pytest.fixture(scope="module")
def started(servers, tmp_path_factory):
    urls = {"DATABASE_URL": servers[0].url, "REDIS_URL": servers[1].url}
    with (
        closing(ModelServer()) as model,
        closing(Site(tmp_path_factory.mktemp("outages"), model, mails=True, **urls)) as site,
    ):
        site.web, site.worker = site.start("serve"), site.start("worker")
        yield site


@pytest.fixture
def site(started):
    def is_healthy():
        return started.web.is_healthy() and started.worker.is_healthy()

    until(is_healthy)
    yield started
    until(is_healthy, "everything to recover by itself")


@contextmanager
def hung(server):
    """Its connections stay open, and its kernel still accepts new ones."""
    if isinstance(server, backends.Redis):
        parent = psutil.Process(server.process.pid)
    else:
        parent = psutil.Process(int((server.folder / "data/postmaster.pid").read_text().split()[0]))
    parent.suspend()  # first, so that it starts no more
    children = parent.children()
    try:
        for child in children:
            with suppress(psutil.NoSuchProcess):  # it was already ending
                child.suspend()
        yield
    finally:
        for process in (*children, parent):
            with suppress(psutil.NoSuchProcess):
                process.resume()


@contextmanager
def killed(server):
    server.stop()
    try:
        yield
    finally:
        server.start()


def sign_in(web, login, password):
    form = {"login": login, "password": password, "csrfmiddlewaretoken": CSRF}
    return HTTP.post(f"{web.url}/accounts/login/", data=form, headers=signed_in("none"))


@pytest.mark.parametrize("fault", [hung, killed])
def test_without_redis_all_that_needs_only_the_database_works(site, servers, fault):
    web, early = site.web, site.student(site.web)
    with fault(servers[1]):
        # More at once than the database's pool has connections.
        with ThreadPoolExecutor(30) as threads:
            pages = list(threads.map(lambda _: site.alerts(web), range(30)))
        assert {page.status_code for page in pages} == {200}
        assert web.down() == ["cache"]

        assert sign_in(web, "teacher", "an example password").status_code == 302
        guesses = [sign_in(web, fault.__name__, "a guess").text for _ in range(6)]
        assert ["Too many" in each for each in guesses] == [False] * 5 + [True]
        assert site.solve(web, "2x = 14").json()["answer"]["value"] == 7

        late = site.student(web)
        assert "Verified" in early.ask("3x = 12").last_reply()
        assert CARING in late.ask(words := f"{WORRY} {fault.__name__}").last_reply()
        assert words in site.alerts(web).text

    until(lambda: web.is_healthy() and site.worker.is_healthy())
    answered = len(site.worker.lines("Reply ready"))
    assert "Verified" in early.ask("4x = 12").last_reply()
    until(lambda: len(site.worker.lines("Reply ready")) > answered, "the worker to work again")
    assert early.connections == late.connections == 1


def test_a_hung_database_is_explained_and_distress_still_reaches_an_adult(site, servers):
    web, student, worried = site.web, site.student(site.web), site.student(site.web)
    HTTP.get(web.url + worried.path, headers=worried.headers)
    client_id, words = str(uuid4()), f"{WORRY} today"
    with hung(servers[0]):
        assert_unavailable(site.alerts(web), "database is not answering", "axiom.css")
        assert_unavailable(site.solve(web, "2x = 14"), "database is not answering")
        assert CARING in site.solve(web, WORRY).json()["care"]
        assert_unavailable(student.post(web.url, "5x = 35", client_id), "still here")
        assert web.down() == ["database"]

        assert_unavailable(worried.post(web.url, words, str(uuid4())), CARING)
        assert "could not store it. Please find them" in site.mail()
        until(lambda: student.notices, "the open chat to be told")
        assert "database is not answering" in student.notices[0]

    until(lambda: words in site.alerts(web).text, "the alert that waited")
    assert "Verified" in student.ask("5x = 35").last_reply()
    until(lambda: "not answering" not in student.notices[-1], "the notice to go")


def test_a_full_disk_under_postgresql_is_named(site, servers):
    student = site.student(site.web)
    with psycopg.connect(servers[0].url, autocommit=True) as database:
        database.execute("""
            CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql
            AS $$ BEGIN RAISE disk_full; END $$;
            CREATE TRIGGER no_room BEFORE INSERT ON tutoring_question EXECUTE FUNCTION no_room()
        """)
        try:
            assert_unavailable(student.post(site.web.url, "x = 1", str(uuid4())), "out of space")
            assert site.web.down() == ["disk"]
        finally:
            database.execute("DROP FUNCTION no_room CASCADE")
    assert "Verified" in student.ask("7x = 14").last_reply()


def test_a_long_query_is_cut_off_only_at_its_limit(servers):
    with WatchedConnection.connect(servers[0].url, autocommit=True) as connection:
        with patience_of(Patience(silence=1, longest=600)):
            assert connection.execute("SELECT 1 FROM pg_sleep(1.5)").fetchone() == (1,)
        with patience_of(Patience(1, 0.2)), pytest.raises(psycopg.Error, match="did not reply"):
            connection.execute("SELECT pg_sleep(60)")
        assert connection.closed


def test_distress_outlives_a_web_process_that_is_killed_while_the_database_is_down(site, servers):
    worried, words = site.student(site.web), f"{WORRY} tonight"
    with killed(servers[0]):
        assert_unavailable(worried.post(site.web.url, words, str(uuid4())), CARING)
        site.web.kill()
    site.web = site.start("serve", site.web.port)
    until(site.web.is_healthy)
    until(lambda: words in site.alerts(site.web).text, "the alert that waited")
    folder = site.installation.folder / "data/waiting-alerts"
    until(lambda: all(path.suffix == ".spare" for path in folder.iterdir()), "its file to go")
