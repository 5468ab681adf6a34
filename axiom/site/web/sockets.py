from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

from channels.routing import URLRouter
from channels.security.websocket import WebsocketDenier
from channels.sessions import CookieMiddleware
from django.conf import settings
from django.http.request import split_domain_port, validate_host
from django.urls import re_path

from axiom.lib.postgresql import REQUEST, patience_of
from axiom.site.web.socket_limits import SocketLimits
from feedback import urls as feedback
from tutoring.chat import urls as tutoring
from tutoring.safety import urls as safety

routes = [
    *tutoring.websocket_urlpatterns,
    *feedback.websocket_urlpatterns,
    *safety.websocket_urlpatterns,
]
_deny: Any = WebsocketDenier.as_asgi()


def _same_origin(application: Any) -> Callable[..., Any]:
    """Channels' own check lets in a page from another port, and any at all if a host is `*`."""

    async def check(scope: dict[str, Any], receive: Any, send: Any) -> None:
        headers = {name: value.decode("latin1") for name, value in scope["headers"]}
        origin = headers.get(b"origin", "").partition("://")[2]
        # Only a client that is no browser, and so has nobody else's cookies, sends no Host.
        ours = (headers.get(b"host", origin), urlsplit(settings.SITE_URL).netloc)
        is_allowed = validate_host(split_domain_port(origin)[0], settings.ALLOWED_HOSTS)
        await (application if is_allowed and origin in ours else _deny)(scope, receive, send)

    return check


def _impatient(application: Any) -> Callable[..., Any]:
    async def call(scope: dict[str, Any], receive: Any, send: Any) -> None:
        with patience_of(REQUEST):
            await application(scope, receive, send)

    return call


_router = URLRouter([*routes, re_path("", _deny)])
sockets = _same_origin(CookieMiddleware(SocketLimits(_impatient(_router))))
