import re

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from channels.testing import WebsocketCommunicator

from axiom.site.web.sockets import sockets
from tutoring.chat.models import Question
from tutoring.chat.services.events import show_draft

pytestmark = pytest.mark.django_db(transaction=True)


def socket(person, conversation, origin="http://testserver"):
    headers = [(b"origin", origin.encode())]
    if person:
        headers.append((b"cookie", f"sessionid={person.client.session.session_key}".encode()))
    path = f"/s/north/conversations/{conversation.pk}/socket/"
    return WebsocketCommunicator(sockets, path, headers)


@async_to_sync
async def is_let_in(communicator):
    connected, _ = await communicator.connect(timeout=10)
    await communicator.disconnect()
    return connected


async def frames(communicator, until):
    received = {}
    while until not in received:
        html = await communicator.receive_from(timeout=10)
        received |= dict.fromkeys(map(int, re.findall(r'data-seq="(\d+)"', html)), html)
    return received


def test_only_its_student_from_our_own_pages_can_listen_to_a_conversation(north, south):
    conversation = north.student.conversation
    assert is_let_in(socket(north.student, conversation))
    assert not is_let_in(socket(north.student, conversation, origin="https://elsewhere.example"))
    for other in (None, north.classmate, north.teacher, south.student):
        assert not is_let_in(socket(other, conversation))


def test_a_client_gets_what_it_missed_and_then_what_follows(north):
    north.student.ask("2x = 4")
    communicator = socket(north.student, north.student.conversation)

    @async_to_sync
    async def listen():
        await communicator.connect(timeout=10)
        await communicator.send_json_to({"after": 6})
        missed = await frames(communicator, until=8)
        await sync_to_async(north.student.ask)("3x = 9")
        live = await frames(communicator, until=16)
        await communicator.disconnect()
        return missed, live

    missed, live = listen()
    assert (list(missed), list(live)) == ([7, 8], list(range(9, 17)))
    assert "x = 2" in missed[8]
    assert "x = 3" in live[16]


def test_a_bad_message_closes_the_socket(north):
    communicator = socket(north.student, north.student.conversation)

    @async_to_sync
    async def next_message():
        await communicator.connect(timeout=10)
        await communicator.send_to("{")
        message = await communicator.receive_output(timeout=10)
        await communicator.disconnect()
        return message

    assert next_message() == {"type": "websocket.close", "code": 4400}


def test_a_reply_too_large_for_a_frame_comes_with_the_page_instead(north):
    question, words = north.student.ask("2x = 4"), "é" * 600_000
    with north.scope():
        Question.objects.filter(pk=question.pk).update(teacher_reply=words)
    conversation = north.student.conversation
    communicator = socket(north.student, conversation)

    @async_to_sync
    async def listen():
        await communicator.connect(timeout=10)
        await sync_to_async(show_draft)(question, words)
        await communicator.send_json_to({"after": 0})
        received = await frames(communicator, until=conversation.last_seq)
        await communicator.disconnect()
        return received

    received = listen()
    assert max(len(each.encode()) for each in received.values()) < 1024**2
    assert 'data-event="reload"' in received[conversation.last_seq]
    assert words in north.student.page()
