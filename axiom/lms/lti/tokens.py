"""The checks on a launch's ID token, from the 1EdTech Security Framework, section 5.1.3."""

from typing import Any

import jwt
from django.core.cache import cache
from pydantic import ValidationError

from axiom.lms.claims import KeySet, Launch
from axiom.lms.errors import Refused, first_error
from axiom.lms.lti import calls
from axiom.lms.models import Platform

LOGIN_SECONDS = 600  # from the start of a launch to its token
_CLOCK_SKEW_SECONDS = 60
_KEY_SET_SECONDS = 3600


def verified_launch(platform: Platform, token: str, nonce: str) -> Launch:
    claims = _verified_claims(platform, token)
    try:
        launch = Launch.model_validate(claims)
    except ValidationError as error:
        raise Refused(f"This is not an LTI 1.3 launch of a user ({first_error(error)}).") from None
    if launch.deployment_id not in platform.deployment_ids.split():
        raise Refused(
            f"The deployment “{launch.deployment_id}” is not registered. If it is your school's, "
            f"an admin can add it to the deployment IDs of {platform} in Axiom."
        )
    if launch.nonce != nonce or not cache.add(f"lti-nonce:{nonce}", True, LOGIN_SECONDS):
        raise Refused(
            "This launch's nonce has been used already, or is another launch's. "
            f"Open the link in {platform} again, instead of reloading or going back."
        )
    return launch


def _verified_claims(platform: Platform, token: str) -> dict[str, Any]:
    try:
        claims = jwt.decode(
            token,
            _key(platform, jwt.get_unverified_header(token).get("kid")),
            algorithms=["RS256"],
            leeway=_CLOCK_SKEW_SECONDS,
            options={"require": ["iss", "aud", "exp", "iat"], "verify_aud": False},
        )
    except (jwt.ExpiredSignatureError, jwt.ImmatureSignatureError):
        raise Refused(
            "The launch's token has expired or is not yet valid. Open the link again. "
            f"If this goes on, check the clocks of the servers of {platform} and Axiom."
        ) from None
    except jwt.PyJWTError as error:
        raise Refused(
            f"The launch's token is not valid: {error}. Check the public keyset URL in Axiom."
        ) from None
    check_issuer(platform, claims["iss"])
    audiences = claims["aud"] if isinstance(claims["aud"], list) else [claims["aud"]]
    for audience in (*(audiences or [""]), claims.get("azp", platform.client_id)):
        check_audience(platform, audience)
    return claims


def check_issuer(platform: Platform, issuer: object) -> None:
    if issuer != platform.issuer:
        raise Refused(
            f"The launch's issuer is “{issuer}”, but Axiom has “{platform.issuer}” for {platform}. "
            "An admin can correct the issuer in Axiom."
        )


def check_audience(platform: Platform, client_id: object) -> None:
    if client_id != platform.client_id:
        raise Refused(
            f"The launch's audience is the client “{client_id}”, but Axiom has "
            f"“{platform.client_id}” for {platform}. An admin can correct the client ID in Axiom."
        )


def _key(platform: Platform, key_id: str | None) -> jwt.PyJWK:
    """A key that is not in the cache may be the platform's new one, so its set is fetched again."""
    cache_key = f"lti-keys:{platform.pk}"
    url, keys = cache.get(cache_key, ("", {}))
    if url != platform.keys_url or key_id not in keys:
        keys = {key.get("kid"): key for key in calls.get(KeySet, platform.keys_url).keys}
        cache.set(cache_key, (platform.keys_url, keys), _KEY_SET_SECONDS)
    if key_id not in keys:
        raise Refused(
            f"The launch was signed with the key “{key_id}”, which is not at {platform.keys_url}. "
            "An admin can correct the public keyset URL in Axiom."
        )
    return jwt.PyJWK(keys[key_id], "RS256")
