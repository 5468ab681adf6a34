"""Lets pages work inside an LMS's frame, where a browser may block third-party cookies.

Browsers still keep a partitioned cookie (CHIPS), separately for each site that frames Axiom. So a
session that began in a frame is separate from any in Axiom's own tab, whose cookies stay strict.
"""

from collections.abc import Callable
from http.cookies import Morsel
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

from axiom.lms.models import Platform

_ORIGINS, _CROSS_SITE = "lms_origins", "lms_cross_site"  # in the session


class _PartitionedCookie(Morsel[str]):
    """Adds the Partitioned attribute, which Python supports only from 3.14."""

    def OutputString(self, attrs: Any = None) -> str:  # noqa: N802
        return f"{super().OutputString(attrs)}; Partitioned"


def partition(response: HttpResponseBase, name: str) -> None:
    plain, cookie = response.cookies[name], _PartitionedCookie()
    cookie.set(name, plain.value, plain.coded_value)
    cookie.update(plain)
    cookie["samesite"], cookie["secure"] = "None", True
    response.cookies[name] = cookie


def allow(response: HttpResponseBase, origins: str) -> None:
    """Let these origins show the response in a frame."""
    # These are the attributes that django-csp's and Django's own decorators set.
    response._csp_replace = {"frame-ancestors": origins.split()}  # type: ignore[attr-defined]
    response.xframe_options_exempt = True  # type: ignore[attr-defined]


def remember_platform(request: HttpRequest, platform: Platform, cross_site: bool) -> None:
    """Note in a new session which LMS began it, for `middleware` to read on later requests."""
    request.session[_ORIGINS] = platform.origins
    request.session[_CROSS_SITE] = cross_site


def middleware(
    get_response: Callable[[HttpRequest], HttpResponseBase],
) -> Callable[[HttpRequest], HttpResponseBase]:
    """Goes above the session's and CSRF's middleware, whose cookies it changes."""

    def respond(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if not request.session.accessed:
            return response
        if (origins := request.session.get(_ORIGINS)) and not hasattr(response, "_csp_replace"):
            allow(response, origins)
            response.headers.pop("X-Frame-Options", None)
        if request.session.get(_CROSS_SITE):
            # Other cookies stay as they are: a launch detects a frame by one that is blocked.
            ours = {settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME}
            for name in ours.intersection(response.cookies):
                partition(response, name)
        return response

    return respond
