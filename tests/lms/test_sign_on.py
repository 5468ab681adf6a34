"""Against oidc-provider-mock, an OpenID provider built on Authlib, which runs on loopback."""

import httpx
import pytest
from allauth.account.models import EmailAddress
from django.contrib.auth import get_user
from django.test import Client
from django.urls import reverse
from oidc_provider_mock import run_server_in_thread

from axiom.accounts.access import memberships
from axiom.accounts.services import add_member
from axiom.lms.models import SignOn

START = "/sign-on/north/"
CALLBACK = f"http://testserver{START}done/"


@pytest.fixture(scope="module")
def issuer():
    with run_server_in_thread(require_client_registration=True) as server:
        yield f"http://localhost:{server.server_port}"


@pytest.fixture(scope="module")
def provider(issuer):
    with httpx.Client(base_url=issuer) as client:
        yield client


@pytest.fixture
def set_up(north, issuer, provider):
    client = provider.post("/oauth2/clients", json={"redirect_uris": [CALLBACK]}).json()
    usual = {name: client[name] for name in ("client_id", "client_secret")}
    usual |= {"name": "Keycloak", "issuer": f"{issuer}/", "is_active": True}

    def set_up(**fields):
        return north.admin.post("lms:sign_on", **usual | fields)

    assert set_up().status_code == 302
    return set_up


@pytest.fixture
def sign_in(provider, set_up):
    def sign_in(subject, browser=None, process="login", **claims):
        browser = browser or Client()
        provider.put(f"/users/{subject}", json=claims).raise_for_status()
        away = browser.post(START, {"process": process})
        back = provider.post(away.url, data={"sub": subject}).headers["Location"]
        return browser.get(back, follow=True)

    return sign_in


def user_of(page):
    return get_user(page.client)


def test_a_newcomer_becomes_a_student_of_that_school_only(north, south, sign_in):
    found = Client().get(reverse("lms:find_school"), {"school": "North"}, follow=True)
    assert "Sign in with Keycloak" in found.text
    first, again = sign_in("ada", name="Ada Example"), sign_in("ada", name="Ada Example")
    assert "Your courses" in first.text
    assert user_of(first) == user_of(again)
    (member,) = memberships(user_of(first))
    assert (member.school, member.role, str(member)) == (north.school, "student", "Ada Example")
    assert Client().post("/sign-on/south/").status_code == 404


def test_domains_let_in_only_confirmed_addresses(set_up, sign_in):
    assert set_up(domains="@North.example", client_secret="").status_code == 302
    for email, verified, gets_in in [
        ("ada@north.example", True, True),
        ("ada@north.example", False, False),
        ("ada@far-north.example", True, False),
    ]:
        page = sign_in("ada", email=email, email_verified=verified)
        assert user_of(page).is_authenticated == gets_in


def test_an_address_finds_an_account_only_when_both_sides_confirmed_it(north, south, sign_in):
    teacher = north.teacher.user
    assert "with its password" in sign_in("tom", email=teacher.email, email_verified=True).text
    for user in (teacher, south.admin.user):
        EmailAddress.objects.create(user=user, email=user.email, verified=True)
    assert "with its password" in sign_in("tom", email=teacher.email).text
    assert user_of(sign_in("tom", email=teacher.email, email_verified=True)) == teacher
    assert "with its password" in sign_in("eve", email=teacher.email, email_verified=True).text
    outsider = sign_in("sam", email=south.admin.user.email, email_verified=True)
    assert user_of(outsider) != south.admin.user


def test_a_member_connects_their_account_while_it_is_in_one_school(north, south, sign_in):
    assert "You can now sign in" in sign_in("tom", north.teacher.client, "connect").text
    by_provider = sign_in("tom")
    assert user_of(by_provider) == north.teacher.user
    assert "another account" in sign_in("tom", north.student.client, "connect").text
    assert "with your password first" in sign_in("sam", south.admin.client, "connect").text
    with south.scope():
        add_member(north.teacher.user, "admin")
    assert "more than one school" in sign_in("tom").text
    assert not user_of(by_provider).is_authenticated
    assert get_user(north.teacher.client) == north.teacher.user


def test_each_failure_is_explained(north, issuer, set_up, sign_in, settings):
    assert "answered 404" in set_up(issuer=f"{issuer}/realms/none").text
    assert "did not sign you in" in Client().get(CALLBACK, {"code": "x", "state": "y"}).text
    set_up(client_secret="the wrong secret")
    assert "check the client ID and secret" in sign_in("ada").text
    assert "the wrong secret" not in north.admin.get("lms:sign_on").text
    settings.PRIVATE_NETWORKS = []
    assert "not answering" in Client().post(START).text
    with north.scope():
        SignOn.objects.update(is_active=False)
    assert Client().get(START).status_code == 404
