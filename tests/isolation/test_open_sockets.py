"""A socket that is open already stops the moment that its member's right does."""

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from django.contrib.sessions.models import Session
from django.test import Client
from django.urls import reverse

from axiom.accounts import consumers
from axiom.accounts.models import Member, User
from axiom.courses.models import Enrolment
from axiom.courses.services import enrol
from tests.isolation.calls import opens, socket
from tutoring.chat.services import events

pytestmark = pytest.mark.django_db(transaction=True)

SHUT_OUT = {"type": "websocket.close", "code": 4403}
DRAFT = {"type": "draft", "question": "1", "text": "First, halve both sides"}


def chat(person, **headers):
    url = person.cast.url("tutoring:conversation", person.conversation.pk)
    return socket(person, f"{url}socket/", **headers)


def heard(person, change, *, with_a_draft):
    """What arrives after the change, of which there must be just one thing."""
    communicator, room = chat(person), person.conversation.pk

    @sync_to_async
    def act():
        with person.cast.scope():
            change(person)
        if with_a_draft:
            events.send(room, DRAFT)

    @async_to_sync
    async def listen():
        assert (await communicator.connect(timeout=10))[0]
        await act()
        message = await communicator.receive_output(timeout=10)
        assert await communicator.receive_nothing(0.05)
        await communicator.disconnect()
        return message

    return listen()


def new_student(cast, name):
    student = cast.add(name, "student")
    with cast.scope():
        enrol(cast.course, student.member, Enrolment.Role.STUDENT)
    return student


def deactivated(person):
    person.cast.admin.post("accounts:member", person.member.pk, role="student")


def unenrolled(person):
    person.cast.teacher.post("courses:remove", person.member.enrolments.get().pk)


def erased(person):
    User.objects.filter(pk=person.user.pk).delete()


def signed_out(person):
    person.client.post(reverse("account_logout"))


def given_a_new_password(person):
    person.user.set_password("another example")
    person.user.save()


def barred_from_signing_in(person):
    person.user.is_active = False
    person.user.save()


def with_everyone_signed_out(person):
    Session.objects.all().delete()


def test_the_socket_closes_at_once_and_no_draft_follows(north):
    changes = [deactivated, unenrolled, erased, signed_out, given_a_new_password]
    for change in [*changes, barred_from_signing_in, with_everyone_signed_out]:
        for with_a_draft in (False, True):
            student = new_student(north, f"{change.__name__}{with_a_draft}")
            assert heard(student, change, with_a_draft=with_a_draft) == SHUT_OUT, change


def test_a_change_that_takes_nothing_away_leaves_it_open(north):
    def sign_out_elsewhere(person):
        other = Client()
        other.force_login(person.user)
        other.logout()
        person.member.save()
        deactivated(north.classmate)

    assert DRAFT["text"] in heard(north.student, sign_out_elsewhere, with_a_draft=True)["text"]


def test_a_change_that_nobody_announced_is_noticed_in_time(north, monkeypatch):
    def unannounced(person):
        Member.objects.filter(pk=person.member.pk).update(is_active=False)
        monkeypatch.setattr(consumers, "TRUSTED_SECONDS", 0)

    assert heard(north.student, unannounced, with_a_draft=True) == SHUT_OUT


def test_only_our_own_pages_can_open_one(north, settings):
    settings.SITE_URL = "https://testserver:8443"
    assert opens(chat(north.student))
    assert opens(chat(north.student, origin=settings.SITE_URL, host="upstream:8000"))
    for origin in ("http://testserver:81", "http://a.testserver", "https://b.example", "null", ""):
        assert not opens(chat(north.student, origin=origin)), origin
    assert not opens(chat(north.student, origin="http://b.example", host="b.example"))
    assert not opens(socket(north.student, "/no/such/socket/"))
    settings.ALLOWED_HOSTS = ["*"]
    assert not opens(chat(north.student, origin="http://b.example"))


def test_a_broadcast_reaches_only_its_own_conversation(north, south):
    own, *others = everyone = [chat(p) for p in (north.student, north.classmate, south.student)]

    @async_to_sync
    async def listen():
        for each in everyone:
            await each.connect(timeout=10)
            await each.send_json_to({"after": 0})
        question = await sync_to_async(north.student.ask)("2x = 4")
        await sync_to_async(events.show_draft)(question, DRAFT["text"])
        while DRAFT["text"] not in await own.receive_from(timeout=10):
            pass
        silent = [await each.receive_nothing() for each in others]
        for each in everyone:
            await each.disconnect()
        return silent

    assert listen() == [True, True]
