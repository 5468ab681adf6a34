"""A student as their browser is to the server: questions go by POST, and replies by websocket."""

import asyncio
import random
import re
import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from urllib.parse import urlencode, urlsplit
from uuid import uuid4

from websockets.asyncio.client import connect

_CSRF = "0" * 32  # any token will do, if the cookie and the header agree
_REPLY = re.compile(r'<div id="reply-[^"]+" hx-swap-oob')
_TEMPLATES = [
    "Solve {a}x + {c} = {d}",
    "{a}(x - {b}) = {e}x + {c}",
    "solve x^2 - {sum}x + {product} = 0",
    "Expand ({a}x + {c})(x - {b})",
    "solve {c} - {a}x > {d}",
    "Work out {a}/{c} + {b}/{d}",
    "Solve {a}x + y = {c} and x - y = {b}",
    "differentiate {a}x^3 - {c}x + sin({b}x)",
    "integrate {a}x^2 + {c}x from 0 to {b}",
    "A {c} kg trolley moves at {a} m/s. What is its kinetic energy?",
    "A force of {d} N acts on a {c} kg box. Find its acceleration.",
    "How many moles are in {d}.{a} g of CO2?",
]


def questions(seed: int) -> Iterator[str]:
    """Of every subject, and no two alike, so that no cache can answer one."""
    dice, asked = random.Random(seed), set[str]()
    while True:
        a, b, c, d = (dice.randint(*span) for span in ((2, 9), (2, 19), (21, 99), (101, 999)))
        numbers = {"a": a, "b": b, "c": c, "d": d, "e": a + 1, "sum": b + c, "product": b * c}
        if (text := dice.choice(_TEMPLATES).format(**numbers)) not in asked:
            asked.add(text)
            yield text


@dataclass(frozen=True)
class Seat:
    """What a browser has once its student is signed in and at a conversation."""

    path: str
    session: str


class Student:
    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self._cookies = {"Cookie": f"sessionid={seat.session}; csrftoken={_CSRF}"}

    async def connect(self, site: str) -> None:
        address = f"{site.replace('http', 'ws', 1)}{self.seat.path}socket/"
        self._socket = await connect(
            address,
            additional_headers=self._cookies | {"Origin": site},
            open_timeout=120,
            ping_interval=None,  # a browser only answers pings
            proxy=None,
        )
        await self._socket.send('{"after": 0}')

    async def send(self, site: str, text: str) -> None:
        """By hand, as an HTTP library would take a tenth of the cores that are being measured."""
        address, body = urlsplit(site), urlencode({"text": text, "client_id": uuid4()})
        headers = self._cookies | {
            "Host": address.netloc,
            "X-CSRFToken": _CSRF,
            "Content-Type": "application/x-www-form-urlencoded",
            "Content-Length": str(len(body)),
            "Connection": "close",
        }
        lines = [f"POST {self.seat.path}ask/ HTTP/1.1", *map(": ".join, headers.items()), "", body]
        reader, writer = await asyncio.open_connection(address.hostname, address.port)
        with closing(writer):
            writer.write("\r\n".join(lines).encode())
            status = (await reader.read()).partition(b"\r\n")[0]
        if not status.startswith(b"HTTP/1.1 202"):
            raise ValueError(f"The question was not accepted: {status!r}")

    async def ask(self, site: str, text: str) -> float:
        """The seconds from Enter to the reply. Raises unless it is a verified answer."""
        started = time.perf_counter()
        async with asyncio.timeout(60):
            await self.send(site, text)
            while not _REPLY.search(frame := await self._socket.recv(decode=True)):
                pass
        if "Verified" not in frame:
            raise ValueError(f"No verified answer to: {text}")
        return time.perf_counter() - started

    @property
    def is_connected(self) -> bool:
        return self._socket.close_code is None

    async def leave(self) -> None:
        await self._socket.close()
