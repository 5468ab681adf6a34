import base64
import hmac
import json
from datetime import timedelta
from ipaddress import ip_network

import pytest
from django.utils import timezone

from axiom.api import tasks
from axiom.api.models import Notice, Webhook
from axiom.lib import outbound
from tests.local_server import LocalServer


@pytest.fixture
def receiver(north, settings):
    settings.PRIVATE_NETWORKS = [ip_network("127.0.0.1")]
    with LocalServer(lambda request: (204, b"")) as server:
        north.admin.post("api:webhooks", url=f"{server.url}/hook", events=Webhook.Event.values)
        with north.scope():
            server.webhook = Webhook.objects.get()
        yield server


def heard(receiver):
    bodies = [json.loads(request.body) for request in receiver.requests]
    receiver.requests.clear()
    return [(body["type"], body["data"].get("approved")) for body in bodies]


def notice(cast):
    with cast.scope():
        return Notice.objects.get()


def retry_now(cast):
    with cast.scope():
        Notice.objects.exclude(due_at=None).update(due_at=timezone.now())
    tasks.send_due_notices()


def test_a_delivery_is_signed_holds_only_ids_and_is_logged(north, south, receiver):
    south.student.ask("2x = 4")
    question = north.student.ask("2x = 4")
    (request,) = receiver.requests
    headers, secret = request.headers, receiver.webhook.secret
    signed = f"{headers['webhook-id']}.{headers['webhook-timestamp']}.".encode() + request.body
    signature = hmac.digest(base64.b64decode(secret.removeprefix("whsec_")), signed, "sha256")
    assert headers["webhook-signature"] == f"v1,{base64.b64encode(signature).decode()}"
    assert json.loads(request.body)["data"] == {
        "course": "maths",
        "student": "north-student",
        "conversation": str(question.conversation_id),
        "message": str(question.pk),
    }
    assert "Try 1: HTTP 204" in north.admin.get("api:webhook", receiver.webhook.pk).text
    north.admin.post("api:resend", notice(north).pk)
    assert receiver.requests[1].headers["webhook-id"] == headers["webhook-id"]


def test_each_turn_in_an_answers_life_has_its_event(north, receiver):
    north.set_course(review_policy="hold_all")
    question = north.student.ask("2x = 4")
    assert heard(receiver) == []
    north.teacher.decide("approve", north.open_cards()[0])
    assert set(heard(receiver)) == {("answer.reviewed", True), ("answer.ready", None)}
    for action, event in (
        ("correct", ("answer.corrected", None)),
        ("approve", ("answer.reviewed", True)),
        ("reject", ("answer.reviewed", False)),
    ):
        north.student.rate(question, "wrong")
        north.teacher.decide(action, north.open_cards()[0], steps="Halve it.", answer="x = 2")
        assert heard(receiver) == [event]
    north.admin.post("api:webhook", receiver.webhook.pk, url=receiver.url, events="answer.reviewed")
    north.student.ask("hello")
    assert heard(receiver) == []


def test_a_decision_that_is_undone_has_its_event(north, receiver):
    north.student.rate(north.student.ask("2x = 4"), "wrong")
    card = north.open_cards()[0]
    north.teacher.decide("correct", card, steps="Halve it.", answer="x = 2")
    heard(receiver)
    north.teacher.post("feedback:undo", card=card.pk)
    assert heard(receiver) == [("answer.reopened", None)]


def test_a_failure_is_retried_ever_later_and_then_given_up(north, receiver):
    receiver.respond = lambda request: (302, b"", {"Location": "/elsewhere"})
    north.student.ask("2x = 4")
    waits = []
    while due_at := notice(north).due_at:
        waits.append(due_at - timezone.now())
        retry_now(north)
    assert waits == sorted(waits)
    assert timedelta(days=3) < sum(waits, timedelta()) < timedelta(days=4)
    assert [request.path for request in receiver.requests] == ["/hook"] * 10
    assert len({request.headers["webhook-id"] for request in receiver.requests}) == 1


def test_a_receiver_can_hang_ask_for_time_and_say_it_has_gone(north, receiver, monkeypatch):
    receiver.respond = lambda request: None
    with monkeypatch.context() as patch:
        patch.setattr(outbound, "TIMEOUT_SECONDS", 0.1)
        north.student.ask("2x = 4")
    assert "No reply" in notice(north).outcome
    receiver.respond = lambda request: (429, b"", {"Retry-After": "7200"})
    retry_now(north)
    assert notice(north).due_at > timezone.now() + timedelta(minutes=110)
    receiver.respond = lambda request: (410, b"")
    retry_now(north)
    north.student.ask("3x = 9")
    assert notice(north).due_at is None
    assert "Paused" in north.admin.get("api:webhooks").text


def test_the_address_is_checked_when_entered_and_again_when_used(north, receiver, settings):
    settings.PRIVATE_NETWORKS = []
    page = north.admin.post("api:webhooks", url=receiver.url, events="answer.ready").text
    north.student.ask("2x = 4")
    assert "private address" in page
    assert ("private address" in notice(north).outcome, receiver.requests) == (True, [])
