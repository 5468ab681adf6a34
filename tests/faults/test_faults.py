"""Real processes are killed and their backends restarted, while a class keeps asking.

tests/browser/test_story.py shows in Chromium that a page, and a held review, survive a restart.
"""

import sqlite3
from contextlib import closing
from uuid import uuid4

import psycopg
import pytest
from opentelemetry.proto.collector.metrics.v1.metrics_service_pb2 import ExportMetricsServiceRequest

from tests import backends
from tests.faults.site import SECRET, Site
from tests.faults.students import CSRF, HTTP, Classroom, signed_in, until
from tests.local_server import LocalServer

A_MODELS_ANSWER = "Calculation checked"
# Errors that quote a question: one as it is stored, and one as its first run ends.
REFUSED, JINXED = f"{SECRET} is refused", f"{SECRET} is jinxed"


@pytest.fixture
def collector():
    with LocalServer(lambda request: (200, b"")) as server:
        yield server


def test_the_embedded_server_survives_a_kill_and_stops_gracefully(tmp_path, model, collector):
    metrics = {"OTEL_EXPORTER_OTLP_METRICS_ENDPOINT": f"{collector.url}/v1/metrics"}
    with (
        closing(Site(tmp_path, model, **metrics)) as site,
        closing(sqlite3.connect(tmp_path / "data/axiom.sqlite3", timeout=60)) as database,
    ):
        database.executescript(f"""
            CREATE TRIGGER refuse BEFORE INSERT ON tutoring_question WHEN new.text = '{REFUSED}'
            BEGIN SELECT RAISE(ABORT, '{REFUSED}'); END;
            CREATE TRIGGER jinx BEFORE UPDATE ON tutoring_question
            WHEN new.text = '{JINXED}' AND new.runs = 1 AND new.state = 'settled'
            BEGIN SELECT RAISE(ABORT, '{JINXED}'); END;
        """)
        first = site.start("serve")
        until(first.is_healthy)
        classroom = Classroom([site.student(first) for _ in range(3)])
        classroom.catches_up()

        student = site.student(first)
        with site.in_mid_answer(student.ask):
            first.kill()
        web = site.start("serve", first.port)
        assert A_MODELS_ANSWER in student.last_reply()
        classroom.catches_up()
        classroom.dismiss()
        cause_errors(site, web)
        check_one_reply_each(site, database)

        with site.in_mid_answer(lambda story: site.solve(web, story)) as call:
            web.tell_to_stop()
            until(lambda: web.down() is None, "the port to close")
        web.stops()
        assert call.result().json()["answer"]["value"] == 7
        check_logs(site)
        check_metrics(collector, web)


@pytest.mark.servers
def test_two_of_each_process_survive_kills_and_restarted_backends(tmp_path, model, collector):
    with backends.running(redis_password=SECRET) as (postgresql, redis):
        environment = {
            "DATABASE_URL": postgresql.url.replace("@", f":{SECRET}@"),
            "REDIS_URL": redis.url,
            "OTEL_EXPORTER_OTLP_ENDPOINT": collector.url,
        }
        with closing(Site(tmp_path, model, **environment)) as site:
            run_with_servers(site, postgresql, redis)
            check_logs(site)
    assert {request.path for request in collector.requests} == {"/v1/traces"}


def run_with_servers(site, postgresql, redis):
    def database():
        return psycopg.connect(postgresql.url.replace("axiom@", "postgres@"), autocommit=True)

    with database() as connection:
        connection.execute(f"""
            ALTER TABLE tutoring_question ADD CHECK (text <> '{REFUSED}'),
            ADD CHECK (text <> '{JINXED}' OR runs <> 1 OR state <> 'settled')
        """)
    webs, workers = ([site.start(command) for _ in range(2)] for command in ("serve", "worker"))
    until(lambda: all(each.is_healthy() for each in site.processes))

    # Each student listens at one web process, and asks at the other.
    classroom = Classroom([site.student(*order) for order in (webs, webs[::-1], webs)])
    classroom.catches_up()
    assert all(web.lines("Question accepted") for web in webs)
    until(lambda: all(worker.lines("Reply ready") for worker in workers), "both workers to work")
    held = site.student(*webs, seat=site.made["held_seat"]).ask("3x = 12")
    assert "Waiting for your teacher" in held.last_reply()

    student = site.student(*webs)
    with site.in_mid_answer(student.ask):
        busy, worker = sorted(workers, key=lambda each: not each.calls(site.model.server_port))
        assert busy.calls(site.model.server_port)
        webs[0].kill()
        busy.kill()
    assert A_MODELS_ANSWER in student.last_reply()
    classroom.catches_up()
    web = webs[1]

    # With Redis down, the worker's reply loses its wake-up.
    student, patient = site.student(web), site.student(web)
    with site.in_mid_answer(student.ask):
        redis.stop()
        assert web.down() == ["cache"]
        patient.ask("5x = 35")
    until(lambda: worker.down() == ["cache", "jobs"])
    redis.start()
    assert A_MODELS_ANSWER in student.last_reply()
    assert "Verified" in patient.last_reply()
    assert student.connections == patient.connections == 1
    classroom.catches_up()

    student = site.student(web)
    with site.in_mid_answer(student.ask):
        postgresql.stop()
        assert web.down() == ["database"]
        postgresql.start()
    assert A_MODELS_ANSWER in student.last_reply()
    classroom.catches_up()
    classroom.dismiss()

    until(lambda: web.is_healthy() and worker.is_healthy())

    cause_errors(site, web)
    with database() as connection:
        check_one_reply_each(site, connection)
        card, solution = connection.execute("""
            SELECT card.id, exercise.solution_id FROM feedback_card card
            JOIN knowledge_exercise exercise ON exercise.id = exercise_id WHERE holding
        """).fetchone()
    approve = f"{web.url}/s/north/review/{card}/approve/"
    HTTP.post(approve, data={"seen": solution}, headers=signed_in(site.made["teacher"]))
    until(lambda: "Approved by your teacher" in held.last_reply(), "the held answer")

    student = site.student(web)
    with site.in_mid_answer(student.ask):
        worker.tell_to_stop()
    worker.stops()
    assert A_MODELS_ANSWER in student.last_reply()  # no other worker is left to have done it


def cause_errors(site, web):
    student = site.student(web)
    failed = student.post(web.url, REFUSED, str(uuid4()))
    assert failed.status_code == 500
    student.ask(JINXED).last_reply()
    for request_id in (failed.headers["X-Request-ID"], *student.accepted):
        lines = [line for line in site.lines() if line.get("request_id") == request_id]
        assert any("IntegrityError" in line.get("exception", "") for line in lines)

    for path in (f"/{SECRET}", f"/accounts/signup/?code={SECRET}", f"/static/{SECRET}"):
        HTTP.get(web.url + path)
    assert HTTP.get(web.url, headers={"Host": SECRET}).status_code == 400
    reset = f"{web.url}/accounts/password/reset/"
    HTTP.post(reset, data={"email": "teacher@example.org"}, headers=signed_in("none"))
    assert site.lines("An e-mail was not sent, because EMAIL_URL is not set")


def check_one_reply_each(site, database):
    until(lambda: all(student.has_every_reply() for student in site.students), "every reply")
    for student in site.students:
        assert student.seqs == list(range(1, len(student.seqs) + 1))
        assert all(len(frames) == 1 for frames in student.replies.values())
    for student in site.students[:3]:
        assert all("Verified" in frames[0] for frames in student.replies.values())
    stored = database.execute("""
        SELECT
            (SELECT count(*) FROM tutoring_event WHERE question_id = q.id AND kind = 'reply'),
            (SELECT count(*) FROM tutoring_delivery WHERE question_id = q.id) <= 1,
            state <> 'pending'
        FROM tutoring_question q
    """).fetchall()
    assert stored == [(1, True, True)] * sum(len(student.accepted) for student in site.students)


def check_logs(site):
    text = "".join(process.log.read_text() for process in site.processes)
    private = [SECRET, "barge", "Solve ", "teacher@", "reset/key", CSRF, site.made["api_key"]]
    private += [session for _, session in site.made["seats"]]
    assert [each for each in private if each in text] == []

    first = site.students[0].accepted[0]
    lines = {line["event"]: line for line in site.lines() if line.get("request_id") == first}
    assert lines["Request"]["route"] == "/s/<slug:school>/conversations/<uuid:conversation_id>/ask/"
    assert lines["Reply ready"]["question"] == lines["Question accepted"]["question"]
    assert lines["Reply ready"]["job"] == "tutoring.tasks.answer_question"


def check_metrics(collector, web):
    """The last export is the one made on stopping."""
    (sent,) = ExportMetricsServiceRequest.FromString(collector.requests[-1].body).resource_metrics
    by_name = {metric.name: metric for scope in sent.scope_metrics for metric in scope.metrics}
    for name, event in [
        ("axiom.reply.duration", "Reply ready"),
        ("http.server.request.duration", "Request"),
    ]:
        assert sum(p.count for p in by_name[name].histogram.data_points) == len(web.lines(event))
    errors = [line for line in web.lines() if line["level"] == "error"]
    assert sum(point.as_int for point in by_name["axiom.errors"].sum.data_points) == len(errors)
    assert by_name["axiom.question.longest_wait"].gauge.data_points[0].as_double == 0
    assert "axiom.sockets" in by_name
    assert not any(SECRET.encode() in request.body for request in collector.requests)
