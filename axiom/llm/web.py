"""Searches the web with the operator's services, in order, until one finds something."""

import asyncio
import logging
import re
from collections.abc import Callable, Sequence
from urllib.parse import urlencode

import httpx
from pydantic import BaseModel

from axiom.llm.config import SearchConfig
from axiom.llm.errors import NoReply
from axiom.llm.http_client import limited_client

logger = logging.getLogger(__name__)

MAX_PAGES = 5
MAX_PAGE_CHARACTERS = 2000
_LONGEST_QUERY = 400  # Tavily's limit
_LINK = re.compile(r"https?://[^\s\"'<>)\]]+")


class Page(BaseModel):
    title: str
    url: str
    content: str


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
    return [Page.model_validate(each) for each in response.raise_for_status().json()["results"]]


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
    """A tool's reply has no set form, so each block of text is a page, cited by its first link."""
    texts = asyncio.run(asyncio.wait_for(_call_tool(service, query), seconds))
    links = [found[0] if (found := _LINK.search(text)) else "" for text in texts]
    return [
        Page(title=httpx.URL(link).host or "Search result", url=link, content=text)
        for text, link in zip(texts, links, strict=True)
    ]


async def _call_tool(service: SearchConfig, query: str) -> list[str]:
    from mcp import Client  # slow to import, and few operators use it

    async with Client(service.url) as client:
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
