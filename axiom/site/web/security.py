"""What keeps an installation safe when its operator has not thought about it."""

import logging
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core import checks
from django.core.checks.security.base import check_secret_key
from django.http import HttpRequest, HttpResponseBase
from django.utils.cache import add_never_cache_headers

logger = logging.getLogger(__name__)

Respond = Callable[[HttpRequest], HttpResponseBase]


def never_stored(get_response: Respond) -> Respond:
    """Students share computers, and schools have caching proxies. A view may say otherwise."""

    def respond(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if "Cache-Control" not in response:
            add_never_cache_headers(response)
        return response

    return respond


def check_key_is_shared(**kwargs: Any) -> list[checks.CheckMessage]:
    if settings.EMBEDDED or settings.GIVEN_SECRET_KEY:
        return []
    return [
        checks.Warning(
            f"SECRET_KEY is not set, so this process uses the key in {settings.DATA_DIR}. "
            "A process with another data folder has another key, and will sign people out.",
            hint="Set SECRET_KEY everywhere to what that folder's file secret_key holds.",
            id="axiom.W001",
        )
    ]


def warn_of_key() -> None:
    """Not an error: a school that is running must still start after an upgrade."""
    for warning in check_key_is_shared():
        logger.warning("%s %s", warning.msg, warning.hint)
    if check_secret_key(None):
        logger.warning(
            "SECRET_KEY is short or easy to guess. Replace it with 50 or more random characters: "
            "that signs everyone out, and loses nothing."
        )
