import json

import pytest
from django.test import Client

from axiom.lms.forms import NewPlatformForm
from tests.lms.platform import ORIGIN, SPEC

TOOL = SPEC + "lti-tool-configuration"


@pytest.fixture
def link(north, lms):
    lms.pages["/configuration"] = (
        200,
        {
            "issuer": ORIGIN,
            "authorization_endpoint": f"{lms.url}/authorize",
            "token_endpoint": f"{lms.url}/token",
            "jwks_uri": f"{lms.url}/keys",
            "registration_endpoint": f"{lms.url}/register",
        },
    )
    added = north.admin.post("lms:platforms", name="Moodle", origins=f"{lms.url}/my/")
    context = north.admin.client.get(added.url).context
    lms.platform = context["platform"]
    return context["registration_link"]


def register(link, url):
    return Client().get(link, {"openid_configuration": url, "registration_token": "ticket"}).text


@pytest.mark.parametrize("deployment", [{TOOL: {"deployment_id": "1"}}, {"deployment_id": "1"}])
def test_a_platform_registers_once_and_can_then_launch(lms, link, deployment):
    lms.pages["/register"] = 201, {"client_id": "axiom"} | deployment
    assert "Axiom is registered" in register(link, f"{lms.url}/configuration")
    assert {each.headers["Authorization"] for each in lms.requests} == {"Bearer ticket"}
    assert json.loads(lms.requests[-1].body)["redirect_uris"] == [lms.platform.tool_url("launch")]
    assert "Year 9 Algebra" in lms.launch().text
    assert "registered already" in register(link, f"{lms.url}/configuration")


def test_a_registration_that_cannot_go_on_says_why(lms, link, settings):
    url = f"{lms.url}/configuration"
    assert "expired or is incomplete" in register(link[:-3] + "/", url)
    assert "neither at its issuer" in register(link, url.replace("127.0.0.1", "localhost"))
    assert "/register answered 404" in register(link, url)
    settings.PRIVATE_NETWORKS = []
    lms.requests.clear()
    assert "AXIOM_PRIVATE_NETWORKS" in register(link, url)
    assert not lms.requests


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("Moodle.Example.org/my/", "https://moodle.example.org"),
        ("https://a.example, http://b.example:81/", "https://a.example\nhttp://b.example:81"),
        ("https://a.example;script-src", None),
        ("*", None),
    ],
)
def test_only_plain_origins_reach_the_frame_policy(typed, stored):
    form = NewPlatformForm({"name": "Moodle", "origins": typed})
    form.is_valid()
    assert form.cleaned_data.get("origins") == stored


def test_a_page_from_before_the_registration_cannot_wipe_it(north, lms):
    fields = {"name": "Moodle", "origins": ORIGIN, "deployment_ids": "1"}
    errors = north.admin.post("lms:platform", lms.platform.pk, **fields).context["form"].errors
    assert set(errors) == {"issuer", "client_id", "authorization_url", "token_url", "keys_url"}
