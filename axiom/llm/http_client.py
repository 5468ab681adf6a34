"""An HTTP client that stops reading a reply that is too long."""

from collections.abc import Iterator
from functools import cache

import httpx

MAX_BYTES = 10 * 1024**2


class ReplyTooLong(Exception):
    def __init__(self) -> None:
        super().__init__(f"reply was over the limit of {MAX_BYTES // 1024**2} MB")


@cache
def limited_client() -> httpx.Client:
    return httpx.Client(
        headers={"Accept-Encoding": "identity"},  # a small reply could unpack to any size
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
