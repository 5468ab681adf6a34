import pytest

from axiom.llm.config import configured_searches
from tests.local_server import LocalServer
from tests.tutoring.agents.replies import WHY

RESULT = {"title": "Free fall", "url": "https://example.org/fall", "content": "Mass cancels."}


@pytest.fixture
def tavily(settings, script):
    script.update(reasoning="Mass cancels.", passages="Mass cancels [1].")
    with LocalServer(lambda request: (200, {"results": [RESULT]})) as server:
        settings.WEB_SEARCHES = configured_searches(
            {"TAVILY_API_KEY": "key", "TAVILY_BASE_URL": server.url}
        )
        yield server


def test_the_web_is_searched_only_once_the_school_allows_it(north, tavily):
    assert north.student.say(WHY).source.kind == "model"
    assert tavily.requests == []
    north.admin.post("safety:plan", web_search="on")
    assert north.student.say(WHY).source.kind == "web"
    assert 'href="https://example.org/fall"' in north.student.page()


def test_the_courses_own_material_comes_first(north, tavily, script):
    north.admin.post("safety:plan", web_search="on")
    north.teacher.upload("notes.txt", b"A heavy ball and a light ball fall together.")
    assert north.student.say(WHY).source.kind == "document"
    assert tavily.requests == []
    script["passages"] = ["NOT_FOUND", "Mass cancels [1]."]
    assert north.student.say(f"{WHY} And in oil?").source.kind == "web"


def test_when_the_search_is_down_the_model_explains_by_itself(north, tavily):
    north.admin.post("safety:plan", web_search="on")
    tavily.respond = lambda request: (500, b"")
    assert north.student.say(WHY).source.kind == "model"
