"""Calls to a platform or a sign-on provider. Each failure is a `Refused` that names its cause."""

from typing import Any, TypeVar
from urllib.parse import urlsplit

import httpx
from django.core.cache import cache
from pydantic import BaseModel, ValidationError

from axiom.lib import outbound
from axiom.lms.claims import AccessToken
from axiom.lms.errors import Refused, first_error
from axiom.lms.lti import keys
from axiom.lms.models import Platform

Shape = TypeVar("Shape", bound=BaseModel)
Headers = dict[str, str]
_TOKEN_MARGIN_SECONDS = 60


def request(method: str, url: str, headers: Headers, **body: Any) -> httpx.Response:
    # Canvas refuses a request that has no user agent.
    headers = {"User-Agent": "Axiom", "Accept": "application/json"} | headers
    try:
        response = outbound.request(method, url, headers=headers, **body)
    except httpx.HTTPError as error:
        raise Refused(f"Axiom could not reach {url}: {str(error) or 'no reply'}") from None
    if not response.is_success:
        said = "" if "html" in response.headers.get("Content-Type", "") else response.text[:300]
        refusal = Refused(
            f"{url} answered {response.status_code}. {said}".replace("\0", "").strip()
        )
        refusal.status = response.status_code
        raise refusal
    return response


def parse(shape: type[Shape], response: httpx.Response) -> Shape:
    try:
        return shape.model_validate_json(response.content)
    except ValidationError as error:
        raise Refused(f"{response.url} gave an unexpected reply ({first_error(error)}).") from None


def get(shape: type[Shape], url: str, headers: Headers | None = None) -> Shape:
    return parse(shape, request("GET", url, headers or {}))


def call_service(
    platform: Platform, scope: str, method: str, url: str, headers: Headers, **body: Any
) -> httpx.Response:
    """Call one of the platform's LTI services, with an access token for this scope."""
    cache_key = f"lti-token:{platform.pk}:{urlsplit(scope).path}"
    if not (token := cache.get(cache_key)):
        grant = _access_token(platform, scope)
        token = grant.access_token
        cache.set(cache_key, token, max(grant.expires_in - _TOKEN_MARGIN_SECONDS, 0))
    try:
        return request(method, url, headers | {"Authorization": f"Bearer {token}"}, **body)
    except Refused:
        cache.delete(cache_key)  # it may have been revoked
        raise


def _access_token(platform: Platform, scope: str) -> AccessToken:
    client, audience = platform.client_id, platform.token_audience or platform.token_url
    form = {
        "grant_type": "client_credentials",
        "client_assertion_type": "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
        "client_assertion": keys.sign({"iss": client, "sub": client, "aud": audience}),
        "scope": scope,
    }
    return parse(AccessToken, request("POST", platform.token_url, {}, data=form))
