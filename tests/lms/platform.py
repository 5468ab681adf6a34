"""A platform of our own, for what Open edX's does not do: register a tool, misbehave and fail."""

import json
import time
from collections import defaultdict
from functools import cache
from urllib.parse import parse_qsl, urlsplit
from uuid import uuid4

import jwt
from cryptography.hazmat.primitives.asymmetric import rsa
from django.test import Client
from jwt.algorithms import RSAAlgorithm

from axiom.lms.models import Platform
from tests.lms.canvas import Cell
from tests.local_server import LocalServer

SPEC = "https://purl.imsglobal.org/spec/"
LTI = SPEC + "lti/claim/"
ROLE = "http://purl.imsglobal.org/vocab/lis/v2/membership#"
ORIGIN = "https://lms.example.org"


@cache
def private_key(name):
    return rsa.generate_private_key(65537, 2048)


def add_platform(cast, **fields):
    with cast.scope():
        fields = {"name": "Example LMS", "origins": ORIGIN} | fields
        return Platform.objects.create(school=cast.school, **fields)


def query_of(url):
    return dict(parse_qsl(urlsplit(url).query))


class Lms(LocalServer):
    def __init__(self, cast):
        super().__init__(self._respond)
        self.cast, self.key_names, self.scores, self.gradebook_is_up = cast, ["first"], [], True
        self.pages, self.cells, self.loses_replies = {}, defaultdict(Cell), False
        self.platform = add_platform(
            cast,
            issuer=ORIGIN,
            client_id="axiom",
            deployment_ids="1\n2",
            authorization_url=f"{self.url}/authorize",
            token_url=f"{self.url}/token",
            keys_url=f"{self.url}/keys",
        )

    def _respond(self, request):
        if request.path == "/keys":
            keys = [
                RSAAlgorithm.to_jwk(private_key(name).public_key(), as_dict=True) | {"kid": name}
                for name in self.key_names
            ]
            return 200, {"keys": keys}
        if request.path == "/token":
            return 200, {"access_token": "granted", "token_type": "Bearer", "expires_in": 3600}
        if request.path == "/items/7/lineitem/scores?type_id=3":
            if not self.gradebook_is_up:
                return 503, b"Down for maintenance"
            score = json.loads(request.body)
            if refusal := self.cells[score["userId"]].refusal(score):
                return refusal
            self.cells[score["userId"]].take(score)
            self.scores.append(score)
            return 504 if self.loses_replies else 204, b""
        if request.path.startswith("/items/7/lineitem/results?type_id=3&"):
            result = self.cells[query_of(request.path)["user_id"]].result
            return 200, [result] if result else []
        return self.pages.get(request.path, (404, b""))

    def read_deep_link(self, token):
        """Canvas takes a reply only within five minutes of its signing."""
        (key,) = Client().get(self.platform.tool_url("keys")).json()["keys"]
        claims = jwt.decode(token, jwt.PyJWK(key), audience=ORIGIN, issuer="axiom")
        assert claims["iat"] > time.time() - 5 * 60
        return claims

    def begin(self, browser):
        """What the browser brings to the platform's authorisation endpoint."""
        started = browser.post(self.platform.tool_url("login"), {"iss": ORIGIN, "login_hint": "x"})
        return query_of(browser.get(started.url).url)

    def form(self, browser, sub="ada", role="Learner", claims=(), key="first", key_id=None):
        asked, now = self.begin(browser), int(time.time())
        message = {
            "iss": ORIGIN,
            "aud": "axiom",
            "sub": sub,
            "iat": now,
            "exp": now + 60,
            "nonce": asked["nonce"],
            "name": f"{sub.title()} Example",
            LTI + "version": "1.3.0",
            LTI + "message_type": "LtiResourceLinkRequest",
            LTI + "deployment_id": "1",
            LTI + "roles": [ROLE + role],
            LTI + "context": {"id": "c1", "title": "Year 9 Algebra"},
            LTI + "resource_link": {"id": uuid4().hex},
        } | dict(claims)
        token = jwt.encode(message, private_key(key), "RS256", {"kid": key_id or key})
        return {"state": asked["state"], "id_token": token}

    def launch(self, *args, **kwargs):
        """The page that it ends on. Its `client` is the person's browser."""
        browser = Client()
        form = self.form(browser, *args, **kwargs)
        return browser.post(self.platform.tool_url("launch"), form, follow=True)
