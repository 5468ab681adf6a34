"""The demo's sign-ins and key are of no use on a server."""

import pytest
from channels.testing import WebsocketCommunicator
from django.core.management import call_command
from django.test import Client
from django.urls import reverse

from axiom.accounts import demo_access
from axiom.accounts.models import School, User
from axiom.accounts.scope import school_scope
from axiom.courses.models import Course
from axiom.site import startup
from axiom.site.demo import example_school
from axiom.site.web import sockets
from tests.cast import SchoolCast
from tests.isolation.calls import opens
from tutoring.chat.services.asking import latest_conversation


@pytest.mark.parametrize("slug", ["north", "demo"])
def test_it_is_not_added_to_a_real_schools_database(database, slug):
    SchoolCast("north")
    School.objects.update(slug=slug)
    with pytest.raises(example_school.Unsafe, match="holds North School"):
        example_school.set_up()
    assert not User.objects.filter(username__in=demo_access.ROLES).exists()


def test_it_is_not_added_to_a_server(database, settings):
    settings.BEHIND_HTTPS = True
    with pytest.raises(example_school.Unsafe, match="AXIOM_HTTPS"):
        example_school.set_up()


@pytest.mark.django_db(transaction=True)
def test_it_works_on_its_own_machine_only(database, settings, monkeypatch):
    settings.ALLOWED_HOSTS = ["testserver", "localhost", "127.0.0.1", "[::1]"]
    printed, north = example_school.set_up(with_bank=False), SchoolCast("north")
    assert example_school.set_up(with_bank=False) == printed
    account, user = printed.accounts[0], User.objects.get(username="demo-student")
    with school_scope(School.objects.get(slug="demo").pk):
        course = Course.objects.get(slug="maths")
        chat = latest_conversation(course.enrolments.get(member__user=user).member, course)

    def what_works(host="127.0.0.1:8000", peer="127.0.0.1", **more):
        headers = {"Host": host, **more}
        new, old = (Client(headers=headers, REMOTE_ADDR=peer) for _ in range(2))
        new.post(reverse("account_login"), {"login": account.login, "password": account.password})
        old.force_login(user)
        sent = headers | {"Origin": f"http://{host}", "Cookie": old.cookies.output(["_"], "")}
        pairs = [(name.lower().encode(), value.encode()) for name, value in sent.items()]
        socket = WebsocketCommunicator(
            sockets.sockets, f"/s/demo/conversations/{chat.pk}/socket/", pairs
        )
        socket.scope["client"] = [peer, 1]
        real_key, key = (
            new.get("/api/v1/courses", headers={"X-API-Key": secret}).status_code == 200
            for secret in (north.api_key, printed.api_key)
        )
        assert real_key
        signs_in = "_auth_user_id" in new.session
        return {signs_in, opens(socket), old.get("/s/demo/").status_code == 200, key}

    assert what_works() == what_works("localhost") == what_works("[::1]:80", "::1") == {True}
    assert what_works(host="testserver") == {False}
    assert what_works(peer="192.0.2.1") == {False}
    assert what_works(**{"X-Forwarded-For": "127.0.0.1"}) == {False}
    settings.BEHIND_HTTPS = True
    assert what_works() == {False}

    settings.BEHIND_HTTPS = False
    monkeypatch.setattr(demo_access, "listening_on", demo_access.listening_on)
    for step in ("require_free_port", "prepare", "serve"):  # so that no test listens publicly
        monkeypatch.setattr(startup, step, lambda *args: None)
    monkeypatch.setattr("axiom.site.monitoring.logs.start_for_a_server", lambda: None)
    call_command("serve", host="0.0.0.0")
    assert what_works() == {False}


def test_a_real_person_may_have_one_of_its_logins(north):
    User.objects.filter(pk=north.teacher.user.pk).update(username="demo-teacher")
    assert north.teacher.get("courses:list").status_code == 200
