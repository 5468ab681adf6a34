from collections import deque
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, nullcontext
from io import BytesIO
from typing import Any

from asgiref.sync import ThreadSensitiveContext, sync_to_async
from django.core.handlers.asgi import ASGIHandler, ASGIRequest
from django.http import HttpRequest, HttpResponseBase

from axiom.lib import shares
from axiom.lib.outages import Outage, outage_of
from axiom.lib.postgresql import REQUEST, patience_of
from axiom.site.web import failures

# `bodies` adds this header to a request whose body it had no room for.
BODY_LOST = b"x-axiom-body-lost"
_idle: deque[ThreadPoolExecutor] = deque(maxlen=8)


class PageHandler(ASGIHandler):
    """Every view is synchronous, and Django's handler would change threads for each middleware."""

    def __init__(self) -> None:
        self.load_middleware(is_async=False)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        school = _school_or_key(scope)
        async with shares.slot(school) if school else nullcontext(), _own_thread():
            await super().__call__(scope, receive, send)

    async def handle(self, scope: Any, receive: Any, send: Any) -> None:
        if all(name != BODY_LOST for name, _ in scope["headers"]):
            try:
                await super().handle(scope, receive, send)
                return
            except OSError as error:  # Django copies a large body to a file, before any middleware.
                if outage_of(error) is not Outage.DISK:
                    raise
        response = failures.unavailable(ASGIRequest(scope, BytesIO()), Outage.DISK)
        await self.send_response(response, send)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        with patience_of(REQUEST):
            response = await sync_to_async(self.get_response)(request)
        if response.streaming:
            shares.release_slot()
        return response


@asynccontextmanager
async def _own_thread() -> AsyncIterator[None]:
    """As Django gives each request, but used again: a new one has to set up Django's clients."""
    thread = _idle.pop() if _idle else ThreadPoolExecutor(1, thread_name_prefix="request")
    async with ThreadSensitiveContext(executor=thread):
        yield
    # Not after an error, when it may still be busy. A thread ends once its executor is dropped.
    _idle.append(thread)


def _school_or_key(scope: Any) -> str | bytes | None:
    """The school that a request names, or else its API key."""
    match scope["path"].split("/"):
        case ["", "s", str(school), *_]:
            return school
    return next((value for name, value in scope["headers"] if name == b"x-api-key"), None)
