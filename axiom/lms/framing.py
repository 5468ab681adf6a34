"""Living in an LMS's frame, where a browser may block third-party cookies.

A partitioned cookie (CHIPS) is kept all the same, apart for each site that frames us. So a session
that a launch began in a frame is separate from any in Axiom's own tab, whose cookies stay as strict
as they were.
"""

from collections.abc import Callable
from http.cookies import Morsel
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

from axiom.lms.models import Platform

_ORIGINS, _CROSS_SITE = "lms_origins", "lms_cross_site"  # in the session


class _PartitionedCookie(Morsel[str]):
    """Python knows this attribute only from 3.14."""

    def OutputString(self, attrs: Any = None) -> str:  # noqa: N802
        return f"{super().OutputString(attrs)}; Partitioned"


def partition(response: HttpResponseBase, name: str) -> None:
    plain, cookie = response.cookies[name], _PartitionedCookie()
    cookie.set(name, plain.value, plain.coded_value)
    cookie.update(plain)
    cookie["samesite"], cookie["secure"] = "None", True
    response.cookies[name] = cookie


def allow(response: HttpResponseBase, origins: str) -> None:
    # What django-csp's and Django's own decorators set.
    response._csp_replace = {"frame-ancestors": origins.split()}  # type: ignore[attr-defined]
    response.xframe_options_exempt = True  # type: ignore[attr-defined]


def begin(request: HttpRequest, platform: Platform, cross_site: bool) -> None:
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
            # No others: a launch tells that it is in a frame by a cookie that does not come back.
            ours = {settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME}
            for name in ours.intersection(response.cookies):
                partition(response, name)
        return response

    return respond
