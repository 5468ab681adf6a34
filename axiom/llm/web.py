"""Searches the web with the operator's services, in order, until one finds something."""

import asyncio
import logging
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from urllib.parse import urlencode, urlsplit

import httpx
from pydantic import BaseModel, ValidationError

from axiom.llm.config import SearchConfig
from axiom.llm.errors import NoReply
from axiom.llm.http_client import limited_client, limited_mcp_client

logger = logging.getLogger(__name__)

MAX_PAGES = 5
MAX_PAGE_CHARACTERS = 2000
_LONGEST_QUERY = 400  # Tavily's limit
# A bracket belongs to a link only as one of a pair: /wiki/Mole_(unit).
_LINK = re.compile(r"https?://(?:[^\s\"<>()\[\]]|\([^\s\"<>()]*\))+")
_LISTED = re.compile(r"^Title: (.*)\n(?:ID: .*\n)?URL: (\S+)\nContent: ", re.MULTILINE)


class Page(BaseModel):
    title: str
    url: str
    content: str


class _Results(BaseModel):
    results: list[Page]


def search(services: Sequence[SearchConfig], query: str, seconds: float) -> list[Page]:
    """Raises `NoReply` if every service failed."""
    failures = 0
    for service in services:
        try:
            pages = _SEARCHES[service.service](service, query[:_LONGEST_QUERY], seconds)
        except Exception as error:  # the MCP client raises groups of almost anything
            status = error.response.status_code if isinstance(error, httpx.HTTPStatusError) else ""
            logger.warning("%s: %s %s", service.service, type(error).__name__, status)
            failures += 1
            continue
        if found := [_sanitised(page) for page in pages if re.search(r"\w", page.content)]:
            return found[:MAX_PAGES]
    if failures == len(services):
        raise NoReply("I could not search the web just now.")
    return []


def _sanitised(page: Page) -> Page:
    url = page.url if _LINK.match(page.url) else ""  # never a javascript: link
    return Page(title=page.title[:200], url=url, content=page.content[:MAX_PAGE_CHARACTERS])


def _tavily(service: SearchConfig, query: str, seconds: float) -> list[Page]:
    response = limited_client().post(
        f"{service.url}/search",
        json={"query": query, "max_results": MAX_PAGES},
        headers={"Authorization": f"Bearer {service.key}"},
        timeout=seconds,
    )
    return _Results.model_validate_json(response.raise_for_status().content).results


def _wolfram(service: SearchConfig, query: str, seconds: float) -> list[Page]:
    response = limited_client().get(
        f"{service.url}/api/v1/llm-api",
        params={"input": query, "maxchars": MAX_PAGE_CHARACTERS},
        headers={"Authorization": f"Bearer {service.key}"},
        timeout=seconds,
    )
    if response.status_code == httpx.codes.NOT_IMPLEMENTED:  # it could not read the query
        return []
    url = f"https://www.wolframalpha.com/input?{urlencode({'i': query})}"
    return [Page(title="Wolfram|Alpha", url=url, content=response.raise_for_status().text)]


def _mcp(service: SearchConfig, query: str, seconds: float) -> list[Page]:
    texts = asyncio.run(asyncio.wait_for(_call_tool(service, query, seconds), seconds))
    return [page for text in texts for page in _pages_in(text)]


def _pages_in(text: str) -> list[Page]:
    """A tool's reply has no set form, and Tavily's servers put every result in one block.

    The hosted one sends its API's JSON, and the local one lines of text. Any other block is one
    page, cited by its first link.
    """
    with suppress(ValidationError):
        return _Results.model_validate_json(text).results
    _, *listed = _LISTED.split(text)
    if listed:
        found = zip(listed[::3], listed[1::3], listed[2::3], strict=True)
        return [Page(title=title, url=url, content=rest.strip()) for title, url, rest in found]
    link = first[0].rstrip(".,;:!?") if (first := _LINK.search(text)) else ""
    return [Page(title=urlsplit(link).hostname or "Search result", url=link, content=text)]


async def _call_tool(service: SearchConfig, query: str, seconds: float) -> list[str]:
    from mcp import Client  # slow to import, and few operators use it
    from mcp.client.streamable_http import streamable_http_client

    async with (
        limited_mcp_client(seconds) as http,
        Client(streamable_http_client(service.url, http_client=http)) as client,
    ):
        page = await client.list_tools()
        tools = list(page.tools)
        while page.next_cursor:
            page = await client.list_tools(cursor=page.next_cursor)
            tools += page.tools
        schema = {tool.name: tool.input_schema for tool in tools}[service.tool]
        argument = (schema.get("required") or ["query"])[0]
        result = await client.call_tool(service.tool, {argument: query})
    if result.is_error:
        raise ValueError("The tool reported an error.")
    return [block.text for block in result.content if block.type == "text"]


_SEARCHES: dict[str, Callable[[SearchConfig, str, float], list[Page]]] = {
    "tavily": _tavily,
    "wolfram": _wolfram,
    "mcp": _mcp,
}
