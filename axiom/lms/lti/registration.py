"""LTI Dynamic Registration 1.0: the platform and Axiom exchange their settings."""

from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core import signing
from django.db import transaction

from axiom.accounts import audit
from axiom.lms.claims import (
    RESULT_SCOPE,
    ROSTER_SCOPE,
    SCORE_SCOPE,
    SPEC,
    PlatformConfiguration,
    Registration,
)
from axiom.lms.errors import Refused
from axiom.lms.lti import calls
from axiom.lms.models import Platform

LINK_SECONDS = 24 * 3600
_SALT = "lms.registration"


def link(platform: Platform) -> str:
    """The ticket is in the path, because a platform adds a query of its own."""
    ticket = signing.dumps(str(platform.pk), salt=_SALT)
    return platform.tool_url("register", ticket)


def check_ticket(platform: Platform, ticket: str) -> None:
    try:
        named = signing.loads(ticket, salt=_SALT, max_age=LINK_SECONDS)
    except signing.BadSignature:
        named = None
    if named != str(platform.pk):
        raise Refused("This registration link has expired or is incomplete. Copy it again.")
    if platform.is_registered:
        raise Refused(f"{platform} is registered already. Add another platform in Axiom.")


def register(platform: Platform, configuration_url: str, token: str) -> None:
    if not (token.isascii() and token.isprintable()):
        raise Refused("The registration token is not valid.")
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    offer = calls.get(PlatformConfiguration, configuration_url, headers)
    # Canvas's issuer is one name for all its hosts, so the host is checked against the admin's.
    hosts = {urlsplit(url).hostname for url in (*platform.origins.split(), offer.issuer)}
    if urlsplit(configuration_url).hostname not in hosts:
        raise Refused(
            f"{configuration_url} is neither at its issuer nor at an address of {platform}. "
            "If it is your LMS's, add its address in Axiom and try again."
        )
    response = calls.request("POST", offer.registration_endpoint, headers, json=_tool(platform))
    granted = calls.parse(Registration, response)
    platform.issuer, platform.client_id = offer.issuer, granted.client_id
    platform.deployment_ids = granted.tool.deployment_id or granted.deployment_id or ""
    platform.authorization_url, platform.keys_url = offer.authorization_endpoint, offer.jwks_uri
    platform.token_url = offer.token_endpoint
    platform.token_audience = offer.authorization_server or ""
    with transaction.atomic():
        platform.save()
        audit.record(platform.name, "Registered an LMS", offer.issuer)


def _tool(platform: Platform) -> dict[str, Any]:
    launch = platform.tool_url("launch")
    placements = {  # these names are Canvas's, and other platforms pass over them
        "LtiResourceLinkRequest": ["course_navigation"],
        "LtiDeepLinkingRequest": ["link_selection", "assignment_selection"],
    }
    return {
        "application_type": "web",
        "client_name": "Axiom",
        "response_types": ["id_token"],
        "grant_types": ["client_credentials", "implicit"],
        "token_endpoint_auth_method": "private_key_jwt",
        "initiate_login_uri": platform.tool_url("login"),
        "redirect_uris": [launch],
        "jwks_uri": platform.tool_url("keys"),
        "scope": f"{SCORE_SCOPE} {RESULT_SCOPE} {ROSTER_SCOPE}",
        SPEC + "lti-tool-configuration": {
            "domain": urlsplit(settings.SITE_URL).netloc,
            "target_link_uri": launch,
            "claims": ["iss", "sub", "name", "given_name", "family_name"],
            "https://canvas.instructure.com/lti/privacy_level": "name_only",
            "messages": [
                {"type": kind, "target_link_uri": launch, "label": "Axiom", "placements": places}
                for kind, places in placements.items()
            ],
        },
    }
