"""Refuses a large request while it is arriving.

Daphne calls the application only when it has the whole body, so no middleware can do this, and it
has no setting for a limit. These classes extend its own, so its minor version is pinned.
"""

import json
from contextlib import suppress
from http import HTTPStatus
from io import BytesIO
from typing import Any

from daphne import http_protocol
from django.conf import settings
from twisted.web.http import HTTPChannel

from axiom.site.web.pages import BODY_LOST

MAX_UPLOAD_BYTES = 64 * 1024**2  # above each form's own limit, which has a better message
MAX_ARRIVING_BYTES = 512 * 1024**2  # of all uploads together
_SMALL_BYTES = 100_000  # what is smaller is never turned away for the sake of others
_LINGER_SECONDS = 30


class LimitedRequest(http_protocol.WebRequest):  # type: ignore[misc]
    arriving = 0  # bytes, over all requests
    request_line = b""
    _size = _counted = 0
    _refused = _lost = False
    content: Any

    def __init__(self, *args: Any) -> None:
        # Or Twisted parses every form in memory, on the thread that serves all the sockets.
        super().__init__(*args, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        try:
            super().gotLength(length)
        except OSError:
            self._lose_body()
        is_upload = (self.getHeader("Content-Type") or "").lower().startswith("multipart/")
        self._max_size = MAX_UPLOAD_BYTES if is_upload else settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        self._limit(length or 0)

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        if self._refused:
            return
        try:
            if not self._lost:
                super().handleContentChunk(data)
                self.content.flush()
        except OSError:
            self._lose_body()
        self._size += len(data)
        self._limit(self._size)  # a chunked body states no length
        if self._size > _SMALL_BYTES and not self._refused:
            self._count(self._size)
            if LimitedRequest.arriving > MAX_ARRIVING_BYTES:
                self._refuse(
                    HTTPStatus.SERVICE_UNAVAILABLE,
                    f"Over {MAX_ARRIVING_BYTES / 1024**2:g} MB of uploads are arriving at once. "
                    "Try again in a minute.",
                )

    def requestReceived(self, *request_line: bytes) -> None:  # noqa: N802
        self._count(0)
        if not self._refused:
            super().requestReceived(*request_line)

    def connectionLost(self, reason: Any) -> None:  # noqa: N802
        self._count(0)
        super().connectionLost(reason)

    def _lose_body(self) -> None:
        """Twisted keeps a large body in a file, and the disk is full. `pages` will say so."""
        if self.content:
            with suppress(OSError):
                self.content.close()
        self._lost, self.content = True, BytesIO()
        self.requestHeaders.addRawHeader(BODY_LOST, b"1")

    def _count(self, size: int) -> None:
        LimitedRequest.arriving += size - self._counted
        self._counted = size

    def _limit(self, size: int) -> None:
        if size > self._max_size:
            reason = f"That is too large to send: the limit is {self._max_size / 1024**2:g} MB."
            self._refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, reason)

    def _refuse(self, status: HTTPStatus, reason: str) -> None:
        self._refused = True
        self._count(0)
        self.content.truncate(0)
        self.requestHeaders.removeHeader("Expect")
        kind = "text/plain"
        if self.request_line.partition(b" ")[2].startswith(b"/api/"):
            problem = {"type": "about:blank", "title": status.phrase, "status": status.value}
            kind, reason = "application/problem+json", json.dumps(problem | {"detail": reason})
        retry = "Retry-After: 60\r\n" if status == HTTPStatus.SERVICE_UNAVAILABLE else ""
        self.transport.write(
            f"HTTP/1.1 {status.value} {status.phrase}\r\n{retry}Content-Type: {kind}\r\n"
            f"Content-Length: {len(reason)}\r\nConnection: close\r\n\r\n{reason}".encode()
        )
        self.channel.discard_and_close()


class LimitedChannel(HTTPChannel):
    """One client's connection."""

    transport: Any
    _discarding = False

    def lineReceived(self, line: bytes) -> None:  # noqa: N802
        super().lineReceived(line)  # type: ignore[no-untyped-call]
        # Twisted tells a request its path only after the body has arrived.
        if self.requests and not self.requests[-1].request_line:
            self.requests[-1].request_line = line

    def dataReceived(self, data: bytes) -> None:  # noqa: N802
        if not self._discarding:
            super().dataReceived(data)  # type: ignore[no-untyped-call]

    def discard_and_close(self) -> None:
        """Most clients read the reply only when they have sent everything.

        Closing at once would show them a broken connection instead of the reason.
        """
        self._discarding = True
        self.callLater(_LINGER_SECONDS, self.transport.loseConnection)  # type: ignore[no-untyped-call]


class LimitedFactory(http_protocol.HTTPFactory):  # type: ignore[misc]
    protocol = LimitedChannel

    def buildProtocol(self, address: Any) -> Any:  # noqa: N802
        channel = super().buildProtocol(address)
        channel.requestFactory = LimitedRequest
        return channel
