"""The base of every socket. A socket outlives its sign-in, so access is checked again and again."""

import time
from collections.abc import Callable
from importlib import import_module
from io import BytesIO
from typing import Any, TypeVar

from channels.consumer import get_handler_name
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.contrib.auth import get_user
from django.core.handlers.asgi import ASGIRequest
from django.http import Http404

from axiom.accounts import demo_access, rechecks
from axiom.accounts.access import signed_in_member
from axiom.accounts.models import Member
from axiom.accounts.scope import school_scope
from axiom.lib import shares

FORBIDDEN = 4403
# A session expires, a broadcast is lost or a command runs in another process, and nobody tells us.
TRUSTED_SECONDS = 60
T = TypeVar("T")


class MemberConsumer(AsyncWebsocketConsumer):
    """For members of the school in the URL. A handler that raises Http404 closes the socket."""

    member: Member
    groups: list[str]
    _checked_at: float | None = None  # None until it is let in, and once it is shut out

    def admit(self) -> list[str]:
        """The groups that `self.member` may hear, or else Http404. The school is in scope."""
        raise NotImplementedError

    @property
    def route(self) -> dict[str, Any]:
        return dict(self.scope["url_route"]["kwargs"])

    async def in_school(self, work: Callable[..., T], *args: Any) -> T:
        with school_scope(self.member.school_id):
            return await self._run_in_slot(work, *args)

    async def _run_in_slot(self, work: Callable[..., T], *args: Any) -> T:
        async with shares.slot(("sockets", self.route["school"])):
            return await database_sync_to_async(work)(*args)

    async def connect(self) -> None:
        try:
            # Listen before the check that counts, so that no change can fall between the two.
            self.member = await self._run_in_slot(self._signed_in)
            await self._set_groups([])
            await self.recheck()
        except Http404:
            await self.close()
        else:
            await self.accept()

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Unlike Channels' own, this does not wait on the database's thread for every message.
        handle = getattr(self, get_handler_name(message))
        if message["type"] in ("websocket.connect", "websocket.disconnect"):
            await handle(message)
        elif self._checked_at is not None:
            try:
                if time.monotonic() - self._checked_at > TRUSTED_SECONDS:
                    await self.recheck()
                await handle(message)
            except Http404:
                self._checked_at = None
                await self.close(FORBIDDEN)

    async def recheck(self, message: Any = None) -> None:
        await self._set_groups(await self._run_in_slot(self._check))
        self._checked_at = time.monotonic()

    def _check(self) -> list[str]:
        self.member = self._signed_in()
        with school_scope(self.member.school_id):
            return self.admit()

    def _signed_in(self) -> Member:
        """From the stored session, which signing out or a new password ends."""
        request = ASGIRequest({**self.scope, "method": "GET"}, BytesIO())
        key = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
        request.session = import_module(settings.SESSION_ENGINE).SessionStore(key)
        request.user = get_user(request)
        if demo_access.refuses_user(request):
            raise Http404
        return signed_in_member(request, self.route["school"])

    async def _set_groups(self, groups: list[str]) -> None:
        before, after = set(self.groups), {rechecks.group_name(self.member.pk), *groups}
        self.groups = list(after)  # Channels leaves these on disconnect
        for group in after - before:
            await self.channel_layer.group_add(group, self.channel_name)
        for group in before - after:
            await self.channel_layer.group_discard(group, self.channel_name)
