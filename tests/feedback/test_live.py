import pytest
from asgiref.sync import async_to_sync, sync_to_async
from channels.testing import WebsocketCommunicator

from axiom.accounts.models import Member
from axiom.site.web.sockets import sockets

pytestmark = pytest.mark.django_db(transaction=True)


def socket(person):
    cookie = f"sessionid={person.client.session.session_key}"
    headers = [(b"origin", b"http://testserver"), (b"cookie", cookie.encode())]
    return WebsocketCommunicator(sockets, "/s/north/review/socket/", headers)


def test_only_the_courses_teacher_is_woken_and_only_while_they_are_one(north):
    teacher, admin, student = map(socket, (north.teacher, north.admin, north.student))

    def approve():
        north.teacher.decide("approve", north.open_cards()[0])

    def demote_quietly_and_ask():
        with north.scope():
            Member.objects.filter(pk=north.teacher.member.pk).update(role="student")
        north.student.ask("New problem: 1/3x = 4")

    @async_to_sync
    async def listen():
        let_in = [(await each.connect(timeout=10))[0] for each in (teacher, admin, student)]
        assert let_in == [True, True, False]
        heard = []
        for act in (lambda: north.student.ask("1/2x = 4"), approve, demote_quietly_and_ask):
            await sync_to_async(act)()
            message = await teacher.receive_output(timeout=10)
            heard.append(message.get("text") or message["code"])
        assert await admin.receive_nothing()
        for each in (teacher, admin, student):
            await each.disconnect()
        return heard

    assert listen() == ["changed", "changed", 4403]
