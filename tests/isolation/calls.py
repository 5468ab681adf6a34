"""Makes one call as one person, undoes it, and notes whatever was wrong with the reply."""

import io
import json
import re
import zipfile
from dataclasses import dataclass
from http.cookies import SimpleCookie
from urllib.parse import urlencode

from asgiref.sync import async_to_sync
from channels.testing import WebsocketCommunicator
from django.db import connection, transaction
from django.test import Client
from django.utils.regex_helper import normalize

from axiom.site.web.sockets import sockets
from tests.isolation.table import EVERYTHING

_WRITE = re.compile(r'(INSERT|UPDATE|DELETE)[A-Z ]* "(?!django_session)(\w+)')
_INLINE_SCRIPT = re.compile(
    r"""<script(?![^>]*( src=|type="application/json"))|<[^>]*\s(on[a-z]+=|href=["']javascript:)"""
)


@dataclass(frozen=True)
class Pattern:
    name: str
    text: str
    regex: str
    view: object

    def url(self, things, school="north"):
        template, gaps = normalize(self.regex)[0]
        values = [school, *things] if "school" in gaps else things
        return "/" + template % dict(zip(gaps, values, strict=False))


def walk(patterns, text="", regex="", namespace=""):
    for each in patterns:
        whole = text + str(each.pattern), regex + each.pattern.regex.pattern.removeprefix("^")
        if hasattr(each, "url_patterns"):
            inner = f"{namespace}{each.namespace}:" if each.namespace else namespace
            yield from walk(each.url_patterns, *whole, inner)
        else:
            name = namespace + each.name if each.name else whole[0]
            yield Pattern(name, *whole, each.callback)


@dataclass(frozen=True)
class Reply:
    status: int
    is_refusal: bool
    marks: set
    written: set


class _Writes:
    """The tables in which a row was changed, and stayed changed."""

    def __init__(self):
        self.tables, self._savepoints = [], {}

    def __enter__(self):
        # Outermost: under row-level security's wrapper, the count of rows is not yet the query's.
        connection.execute_wrappers.insert(0, self)

    def __exit__(self, *error):
        connection.execute_wrappers.remove(self)

    def __call__(self, execute, sql, params, many, context):
        result = execute(sql, params, many, context)
        if (write := _WRITE.match(sql)) and (write[1] == "INSERT" or context["cursor"].rowcount):
            self.tables.append(write[2])
        elif sql.startswith("SAVEPOINT"):
            self._savepoints[sql] = len(self.tables)
        elif sql.startswith("ROLLBACK TO "):
            del self.tables[self._savepoints[sql.removeprefix("ROLLBACK TO ")] :]
        return result


class Caller:
    def __init__(self, world):
        self.world, self.faults = world, []
        self._client = Client(raise_request_exception=False)

    def call(self, who, method, url, data=None, headers=(), shows=()):
        self._client.cookies, headers, watch = SimpleCookie(), dict(headers), _Writes()
        if person := self.world.people.get(who):
            self._client.cookies["sessionid"] = person.client.cookies["sessionid"].value
        if who in self.world.keys:
            headers["X-API-Key"] = self.world.keys[who]

        with transaction.atomic(), watch:
            response = self._send(method, url, data or {}, headers)
            text = f"{response.headers} {_text(response)}"
            written = set(watch.tables)
            transaction.set_rollback(True)
        reply = Reply(response.status_code, _refuses(url, response), self.marks(text), written)
        faults = [*_page_faults(response, text), *self.leaks(who, reply.marks, shows)]
        if reply.is_refusal and written:
            faults.append(f"was refused, but wrote to {written}")
        self.faults += [f"{method} {url} as {who} {fault}" for fault in faults]
        return reply

    def expect(self, let_in, who, method, url, shows=()):
        reply = self.call(who, method, url, shows=shows if let_in else ())
        if reply.status != 405 and reply.is_refusal == let_in:
            outcome = "was refused" if let_in else "was let in"
            self.faults.append(f"{method} {url} as {who} {outcome} with {reply.status}")
        return reply

    def marks(self, text):
        return {mark for mark in self.world.readers if mark in text}

    def leaks(self, who, marks, shows=()):
        if shows is EVERYTHING:
            shows = [mark for mark, readers in self.world.readers.items() if readers]
        unseen = marks - set(shows)
        return [f"showed {mark}" for mark in unseen if who not in self.world.readers[mark]]

    def _send(self, method, url, data, headers):
        if method == "GET":
            return self._client.get(url, data, headers=headers)
        if url.startswith("/api/v1/"):
            body, kind = json.dumps(data, default=str), "application/json"
        else:
            body, kind = urlencode(data), "application/x-www-form-urlencoded"
        return self._client.generic(method, url, body, kind, headers=headers)


def socket(person, url, origin="http://testserver", host="testserver"):
    cookie = person and f"sessionid={person.client.cookies['sessionid'].value}"
    headers = {"origin": origin, "host": host, "cookie": cookie}
    pairs = [(name.encode(), value.encode()) for name, value in headers.items() if value]
    return WebsocketCommunicator(sockets, url, pairs)


@async_to_sync
async def opens(communicator):
    connected, _ = await communicator.connect(timeout=10)
    await communicator.disconnect()
    return connected


def _refuses(url, response):
    to = response.get("Location", "")
    # Admin answers an id that it cannot find by going back to its index.
    not_found = to == "/admin/" and url.startswith("/admin/knowledge/")
    return response.status_code in (401, 403, 404) or to.startswith("/accounts/login/") or not_found


def _page_faults(response, text):
    if response.status_code >= 500 or response.status_code == 429:
        yield f"failed with {response.status_code}"
    if not re.search("no-store|private", response.get("Cache-Control", "")):
        yield "may be kept by a shared cache"
    policy = response.get("Content-Security-Policy", "").split("; ")
    is_strict = {"script-src 'self'", "object-src 'none'", "base-uri 'none'"} <= set(policy)
    can_hold_script = (
        response.status_code != 405 and response.get("Content-Type") != "application/json"
    )
    if can_hold_script and not is_strict:
        yield f"has the script policy {policy}"
    if "html" in response.get("Content-Type", "") and (inline := _INLINE_SCRIPT.search(text)):
        yield f"has a script that its policy forbids: {inline[0]}"


def _text(response):
    if not response.streaming:
        content = response.content
    elif response.is_async:
        content = async_to_sync(_drain)(response)
    else:
        content = b"".join(response)
    return _unpacked(content).decode(errors="replace")


async def _drain(response):
    return b"".join([chunk async for chunk in response])


def _unpacked(content):
    if not content.startswith(b"PK"):
        return content
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return b" ".join(name.encode() + archive.read(name) for name in archive.namelist())
