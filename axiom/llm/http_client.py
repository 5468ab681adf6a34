"""HTTP clients that stop reading a reply that is too long."""

from collections.abc import AsyncIterator, Iterator
from functools import cache

import httpx
import httpx2

MAX_BYTES = 10 * 1024**2
_UNPACKED = {"Accept-Encoding": "identity"}  # a small reply could unpack to any size


class ReplyTooLong(Exception):
    def __init__(self) -> None:
        super().__init__(f"reply was over the limit of {MAX_BYTES // 1024**2} MB")


@cache
def limited_client() -> httpx.Client:
    return httpx.Client(
        headers=_UNPACKED,
        follow_redirects=True,  # as the providers' own clients do
        event_hooks={"response": [_limit]},
    )


def _limit(response: httpx.Response) -> None:
    assert isinstance(response.stream, httpx.SyncByteStream)
    response.stream = _Limited(response.stream)


class _Limited(httpx.SyncByteStream):
    def __init__(self, stream: httpx.SyncByteStream) -> None:
        self._stream = stream

    def __iter__(self) -> Iterator[bytes]:
        size = 0
        for chunk in self._stream:
            if (size := size + len(chunk)) > MAX_BYTES:
                raise ReplyTooLong
            yield chunk

    def close(self) -> None:
        self._stream.close()


def limited_mcp_client(seconds: float) -> httpx2.AsyncClient:
    """The MCP library takes only a client of httpx2, and limits its events but not its JSON."""

    async def limit(response: httpx2.Response) -> None:
        assert isinstance(response.stream, httpx2.AsyncByteStream)
        response.stream = _LimitedAsync(response.stream)

    return httpx2.AsyncClient(headers=_UNPACKED, timeout=seconds, event_hooks={"response": [limit]})


class _LimitedAsync(httpx2.AsyncByteStream):
    def __init__(self, stream: httpx2.AsyncByteStream) -> None:
        self._stream = stream

    async def __aiter__(self) -> AsyncIterator[bytes]:
        size = 0
        async for chunk in self._stream:
            if (size := size + len(chunk)) > MAX_BYTES:
                raise ReplyTooLong
            yield chunk

    async def aclose(self) -> None:
        await self._stream.aclose()
