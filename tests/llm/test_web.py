import json
import socket
import threading

import pytest
import uvicorn
from mcp.server.mcpserver import MCPServer

from axiom.llm import web
from axiom.llm.config import configured_searches
from axiom.llm.errors import NoReply
from tests.local_server import LocalServer

RESULT = {"title": "Tides", "url": "https://example.org/tides", "content": "The Moon.", "score": 1}


def services(url):
    keys = {"TAVILY_API_KEY": "tvly-key", "WOLFRAM_APP_ID": "app-id"}
    return configured_searches(keys | {"TAVILY_BASE_URL": url, "WOLFRAM_BASE_URL": url})


@pytest.fixture(scope="module", params=[False, True], ids=["events", "json"])
def mcp_url(request):
    server = MCPServer("library")

    @server.tool()
    def look_up(terms: str) -> list[str]:
        if terms == "fail":
            raise ValueError(terms)
        if terms.startswith("say "):
            return [terms.removeprefix("say ")]
        if terms == "much":
            return ["word " * 2000]
        return [] if terms == "nothing" else [f"All about {terms}: https://example.org/{terms}"]

    with socket.create_server(("127.0.0.1", 0)) as listening:
        app = server.streamable_http_app(json_response=request.param)
        serving = uvicorn.Server(uvicorn.Config(app, log_level="critical"))
        thread = threading.Thread(target=serving.run, args=[[listening]], daemon=True)
        thread.start()
        yield f"http://127.0.0.1:{listening.getsockname()[1]}/mcp"
        serving.should_exit = True
        thread.join()


def test_tavily_is_asked_with_its_key_and_a_query_within_its_limit():
    results = [RESULT, RESULT | {"url": "javascript:alert(1)"}]
    with LocalServer(lambda request: (200, {"results": results})) as server:
        pages = web.search(services(server.url), "tides " * 100, 30)
    (request,) = server.requests
    assert (request.path, request.headers["Authorization"]) == ("/search", "Bearer tvly-key")
    assert len(json.loads(request.body)["query"]) == 400
    assert [page.url for page in pages] == ["https://example.org/tides", ""]


@pytest.mark.parametrize(
    "reply",
    [(429, {}), (432, {}), (433, {}), (500, b""), (200, b'{"resu'), (200, {"results": []}), None],
)
def test_when_tavily_has_nothing_wolfram_is_asked(reply):
    with LocalServer(lambda r: reply if r.method == "POST" else (200, b"Result: 12 h")) as server:
        (page,) = web.search(services(server.url), "time between tides", 2)
    assert server.requests[1].path.startswith("/api/v1/llm-api?input=time")
    assert (page.title, page.content) == ("Wolfram|Alpha", "Result: 12 h")


def test_a_query_that_wolfram_cannot_read_finds_nothing():
    with LocalServer(lambda request: (501, b"Could not understand")) as server:
        assert web.search(services(server.url), "tides", 30) == []


def test_when_every_service_fails_the_message_says_so():
    with LocalServer(lambda request: (503, b"")) as server, pytest.raises(NoReply, match="search"):
        web.search(services(server.url), "tides", 30)


def test_any_mcp_tool_can_search(mcp_url):
    listed = configured_searches({"MCP_SEARCH_URL": mcp_url, "MCP_SEARCH_TOOL": "look_up"})
    assert [page.url for page in web.search(listed, "tides", 30)] == ["https://example.org/tides"]
    assert web.search(listed, "nothing", 30) == []
    with pytest.raises(NoReply):
        web.search(listed, "fail", 30)
    with pytest.raises(NoReply):
        web.search(configured_searches({"MCP_SEARCH_URL": mcp_url}), "tides", 30)


MOLE = "https://example.org/wiki/Mole_(unit)"


@pytest.mark.parametrize(
    ("text", "urls"),
    [
        (f"A count (see {MOLE}).", [MOLE]),
        ("As [this](https://example.org/a) says.", ["https://example.org/a"]),
        (json.dumps({"results": [RESULT, RESULT | {"url": MOLE}]}), [RESULT["url"], MOLE]),
        (
            f"Detailed Results:\n\nTitle: Tides\nURL: {RESULT['url']}\nContent: The Moon.\n"
            f"\nTitle: Mole\nURL: {MOLE}\nContent: A count.",
            [RESULT["url"], MOLE],
        ),
    ],
)
def test_each_result_in_a_block_of_text_has_its_own_whole_link(mcp_url, text, urls):
    listed = configured_searches({"MCP_SEARCH_URL": mcp_url, "MCP_SEARCH_TOOL": "look_up"})
    assert [page.url for page in web.search(listed, f"say {text}", 30)] == urls


def test_an_mcp_reply_over_the_limit_is_refused(mcp_url, monkeypatch):
    listed = configured_searches({"MCP_SEARCH_URL": mcp_url, "MCP_SEARCH_TOOL": "look_up"})
    monkeypatch.setattr("axiom.llm.http_client.MAX_BYTES", 5000)
    assert web.search(listed, "tides", 30)
    with pytest.raises(NoReply):
        web.search(listed, "much", 30)
