"""How many sockets one signed-in browser may have, and how much each may say."""

import hashlib
import time
from collections import Counter, deque
from collections.abc import Awaitable, Callable
from typing import Any

from asgiref.sync import sync_to_async
from django.conf import settings

from axiom.site.web.rates import Rate

# Daphne's own limit of 1 MB cannot be lowered to this, as it covers what the server sends too.
MAX_FRAME_BYTES = 4096
MAX_FRAMES_A_MINUTE = 60
MAX_OPEN = 50  # for a sign-in, in one process
OPENINGS = Rate(300, "new connections")
TOO_MANY = 4429

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]


class SocketLimits:
    """ASGI middleware, which needs the scope's cookies. Only a socket that is let in counts."""

    def __init__(self, application: Any) -> None:
        self._application = application
        self._open: Counter[str] = Counter()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        cookie = scope["cookies"].get(settings.SESSION_COOKIE_NAME, "")
        session = hashlib.sha256(cookie.encode()).hexdigest()
        accepted = closed = False

        async def send_while_open(message: Message) -> None:
            nonlocal accepted, closed
            if not closed:
                closed = message["type"] == "websocket.close"
                await send(message)
            if message["type"] == "websocket.accept":  # only now can the page hear a code
                accepted = True
                self._open[session] += 1
                if reason := await self._refusal(session):
                    await _close(send_while_open, reason)

        try:
            await self._application(scope, _counted(receive, send_while_open), send_while_open)
        finally:
            self._open[session] -= accepted
            if not self._open[session]:
                del self._open[session]

    async def _refusal(self, session: str) -> str | None:
        if self._open[session] > MAX_OPEN:
            return f"The limit is {MAX_OPEN} open chats."
        if await sync_to_async(OPENINGS.wait, thread_sensitive=False)(session):
            return f"The limit is {OPENINGS}."
        return None


def _counted(receive: Receive, send: Send) -> Receive:
    times: deque[float] = deque(maxlen=MAX_FRAMES_A_MINUTE)

    async def next_message() -> Message:
        message = await receive()
        if message["type"] != "websocket.receive":
            return message
        if len(message.get("bytes") or (message.get("text") or "").encode()) > MAX_FRAME_BYTES:
            await _close(send, f"The limit is {MAX_FRAME_BYTES:,} bytes in a frame.")
        elif len(times) == times.maxlen and time.monotonic() - times[0] < 60:
            await _close(send, f"The limit is {MAX_FRAMES_A_MINUTE} frames a minute.")
        else:
            times.append(time.monotonic())
            return message
        return {"type": "websocket.disconnect", "code": TOO_MANY}

    return next_message


async def _close(send: Send, reason: str) -> None:
    await send({"type": "websocket.close", "code": TOO_MANY, "reason": reason})
