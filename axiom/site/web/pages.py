from typing import Any

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponseBase

from axiom.lib import shares


class PageHandler(ASGIHandler):
    """Every view is synchronous, and Django's handler would change threads for each middleware."""

    def __init__(self) -> None:
        self.load_middleware(is_async=False)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if not (school := _school_or_key(scope)):
            return await super().__call__(scope, receive, send)
        async with shares.slot(school):
            return await super().__call__(scope, receive, send)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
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
