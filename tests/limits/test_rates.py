from hashlib import sha256
from types import SimpleNamespace
from uuid import uuid4

import pytest
from asgiref.sync import async_to_sync
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from axiom.site.web import rates, socket_limits
from tests.tutoring.test_socket import socket
from tutoring.safety.models import AlertMessage


@pytest.fixture
def clock(monkeypatch):
    """Stands still, a second into every rate's period."""
    now = SimpleNamespace(seconds=3601)
    monkeypatch.setattr(rates, "time", SimpleNamespace(time=lambda: now.seconds))
    return now


def use_up(rate, who, leaving=0):
    assert not any(rate.wait(who) for _ in range(rate.most - leaving))


def ask(person, text):
    url = person.cast.url("tutoring:ask", person.conversation.pk)
    data = {"text": text, "client_id": uuid4()}
    return person.client.post(url, data, headers={"HX-Request": "true"})


def test_each_rate_lets_the_last_one_through_and_names_itself_to_the_next(north, clock):
    me, stranger = north.student, Client()
    notes = {"name": "notes.txt", "content": b"Speed is distance over time."}
    trials = {
        rates.QUESTIONS: lambda: ask(me, "hello"),
        rates.PREVIEWS: lambda: me.post("tutoring:preview", text="x^2"),
        rates.SEARCHES: lambda: me.post("documents:ask", "maths", query="speed"),
        rates.GRAPHS: lambda: me.client.get(reverse("knowledge:graph", args=["unsigned"])),
        rates.UPLOADS: lambda: me.post(
            "documents:library", "maths", file=SimpleUploadedFile(**notes)
        ),
        rates.DOWNLOADS: lambda: me.post("privacy:download"),
        rates.REQUESTS: lambda: me.get("courses:list"),
        rates.SIGNED_OUT: lambda: stranger.get(north.url("lms:login", uuid4())),
    }
    for rate, send in trials.items():
        use_up(rate, "127.0.0.1" if rate is rates.SIGNED_OUT else me.user.pk, leaving=1)
        assert send().status_code != 429, rate
        refusal = send()
        assert (refusal.status_code, refusal["Retry-After"]) == (429, str(60 * rate.minutes - 1))
        assert f"the limit is {rate}" in refusal.text
    assert ask(north.classmate, "hello").status_code == 202  # from the same address
    assert north.solve(question="2x = 4", course="maths", student=me.user.username).json()["answer"]
    clock.seconds += 3600
    assert all(send().status_code != 429 for send in trials.values())


def test_distress_is_heard_past_the_rate(north, clock):
    use_up(rates.QUESTIONS, north.student.user.pk)
    assert ask(north.student, "2x = 4").status_code == 429
    for words in ("i want to hurt myself", "I feel hopeless and nobody would miss me"):
        assert ask(north.student, words).status_code == 202
    with north.scope():
        assert AlertMessage.objects.count() == 2


@pytest.mark.django_db(transaction=True)
def test_sockets_are_limited_in_number_in_openings_and_in_frames(north, clock, monkeypatch):
    monkeypatch.setattr(socket_limits, "MAX_OPEN", 2)
    conversation = north.student.conversation
    session = sha256(north.student.client.session.session_key.encode()).hexdigest()
    first, second, third, fourth, fifth = (socket(north.student, conversation) for _ in range(5))

    async def refusal(communicator):
        message = await communicator.receive_output(timeout=10)
        await communicator.disconnect()
        assert message["code"] == socket_limits.TOO_MANY
        return message["reason"]

    @async_to_sync
    async def run():
        for each in (first, second, third):
            await each.connect(timeout=10)
        assert await refusal(third) == "The limit is 2 open chats."
        for each, extra in ((first, 0), (second, 1)):
            for _ in range(socket_limits.MAX_FRAMES_A_MINUTE + extra):
                await each.send_json_to({"after": 0})
        assert await refusal(second) == "The limit is 60 frames a minute."
        use_up(socket_limits.OPENINGS, session, leaving=3)
        await fourth.connect(timeout=10)
        assert await first.receive_nothing()
        assert await fourth.receive_nothing()
        for each in (first, fourth):
            await each.disconnect(timeout=10)
        await fifth.connect(timeout=10)
        assert await refusal(fifth) == "The limit is 300 new connections a minute."

    run()


def test_a_pasted_worksheet_counts_as_an_upload(north, clock):
    use_up(rates.UPLOADS, north.teacher.user.pk)
    pasted = north.teacher.post("assignments:upload_worksheet", "maths", text="1. Solve 5x = 35")
    assert pasted.status_code == 429
