from io import BytesIO
from typing import Any

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler, ASGIRequest
from django.http import HttpRequest, HttpResponseBase

from axiom.lib import shares
from axiom.lib.outages import Outage, outage_of
from axiom.lib.postgresql import REQUEST, patience_of
from axiom.site.web import failures

# `bodies` adds this header to a request whose body it had no room for.
BODY_LOST = b"x-axiom-body-lost"


class PageHandler(ASGIHandler):
    """Every view is synchronous, and Django's handler would change threads for each middleware."""

    def __init__(self) -> None:
        self.load_middleware(is_async=False)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if not (school := _school_or_key(scope)):
            return await super().__call__(scope, receive, send)
        async with shares.slot(school):
            return await super().__call__(scope, receive, send)

    async def handle(self, scope: Any, receive: Any, send: Any) -> None:
        if all(name != BODY_LOST for name, _ in scope["headers"]):
            try:
                return await super().handle(scope, receive, send)
            except OSError as error:  # Django copies a large body to a file, before any middleware.
                if outage_of(error) is not Outage.DISK:
                    raise
        response = failures.unavailable(ASGIRequest(scope, BytesIO()), Outage.DISK)
        return await self.send_response(response, send)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        with patience_of(REQUEST):
            response = await sync_to_async(self.get_response)(request)
        if response.streaming:
            shares.release_slot()
        return response


def _school_or_key(scope: Any) -> str | bytes | None:
    """The school that a request names, or else its API key."""
    match scope["path"].split("/"):
        case ["", "s", str(school), *_]:
            return school
    return next((value for name, value in scope["headers"] if name == b"x-api-key"), None)
