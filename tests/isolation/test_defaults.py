"""An installation is safe with the settings of docs/security.md, and usable with none."""

import re
import runpy
import secrets
from pathlib import Path

import pytest
from django.core import checks
from django.test import Client
from django.urls import reverse

from axiom.site.secret_key import stored_secret_key
from axiom.site.web import security
from tests.cast import PASSWORD
from tests.installation import Installation

ROOT = Path(__file__).parents[2]
DOCUMENTED = dict(re.findall(r"^([A-Z_]+)=(\S*)", (ROOT / "docs/security.md").read_text(), re.M))
DOCUMENTED["SECRET_KEY"] = secrets.token_urlsafe(50)


def test_the_deployment_check_is_clean(tmp_path, settings):
    backends = {"DATABASE_URL": settings.DATABASE_URL, "REDIS_URL": settings.REDIS_URL}
    printed = Installation(tmp_path, **DOCUMENTED, **backends).output("check", "--deploy")
    assert "no issues (0 silenced)" in printed


@pytest.mark.django_db(transaction=True)
def test_a_server_insists_on_https(north, settings, monkeypatch):
    for name, value in DOCUMENTED.items():
        monkeypatch.setenv(name, value)
    for name, value in runpy.run_path(str(ROOT / "axiom/site/settings.py")).items():
        if "SECURE" in name or name == "ALLOWED_HOSTS":
            setattr(settings, name, value)
    direct, login = Client(headers={"Host": "axiom.example.org"}), reverse("account_login")
    assert direct.get(login).url == f"https://axiom.example.org{login}"
    assert direct.get("/health").status_code == 200
    assert direct.get("/api/v1/courses", headers={"X-API-Key": north.api_key}).status_code == 200

    credentials = {"login": "north-student", "password": PASSWORD}
    page = direct.post(login, credentials, headers={"X-Forwarded-Proto": "https"})
    assert page["Strict-Transport-Security"].startswith("max-age=31536000")
    assert page.cookies["sessionid"]["httponly"]
    assert all(cookie["secure"] for cookie in page.cookies.values())


def test_with_nothing_set_plain_http_works(north):
    page = Client().post(reverse("account_login"), {"login": "north-student", "password": PASSWORD})
    assert (page.url, page.cookies["sessionid"]["secure"]) == ("/", "")
    assert "Strict-Transport-Security" not in page


def test_each_installation_makes_a_key_of_its_own(tmp_path, settings):
    key = stored_secret_key(tmp_path)
    assert key == stored_secret_key(tmp_path) != stored_secret_key(settings.DATA_DIR)
    assert (tmp_path / "secret_key").stat().st_mode & 0o077 == 0


def test_a_weak_or_unshared_key_is_named_and_not_logged(settings, caplog):
    def warnings(given, embedded):
        caplog.clear()
        settings.GIVEN_SECRET_KEY, settings.EMBEDDED = given, embedded
        settings.SECRET_KEY = given or stored_secret_key(settings.DATA_DIR)
        security.warn_of_key()
        assert settings.SECRET_KEY not in caplog.text
        return caplog.text

    assert warnings("", embedded=True) == warnings(DOCUMENTED["SECRET_KEY"], embedded=False) == ""
    assert "easy to guess" in warnings("changeme", embedded=True)
    assert "SECRET_KEY is not set" in warnings("", embedded=False)
    found = checks.run_checks(tags=["security"], include_deployment_checks=True)
    assert "axiom.W001" in {each.id for each in found}


def test_admin_has_no_password_form_that_escapes_the_throttle(north):
    page = north.teacher.client.post(reverse("admin:password_change"), {"old_password": "guess"})
    assert page.url == reverse("account_change_password")
