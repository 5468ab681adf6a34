import json
import time

import pytest
from langchain_core.messages import HumanMessage, SystemMessage
from pydantic import BaseModel

from axiom.llm import providers
from axiom.llm.config import configured_models, default_seconds
from axiom.llm.errors import NoReply
from axiom.llm.providers import Meter, ModelRequest
from tests.model_server import Says

SCHEMA = {"type": "object", "properties": {"n": {"type": "integer"}}, "required": ["n"]}


@pytest.fixture(params=["groq", "openai"])
def ask(request, model, monkeypatch):
    monkeypatch.setattr(providers, "_PAUSE_AFTER_FAULT", 0)

    def ask(*replies, names=("first",), seconds=30, **options):
        model.replies += replies
        models = model.listed(*(f"{request.param}:{name}" for name in names))
        return providers.ask(
            models, ModelRequest([HumanMessage("Hi")], 99, **options), seconds, Meter()
        )

    return ask


def test_text_arrives_in_pieces_and_is_counted(ask, model):
    seen = []
    reply = ask("Twenty characters...", on_text=seen.append)
    assert seen == ["Twenty c", "Twenty character", "Twenty characters..."]
    assert (reply.text, reply.tokens) == (seen[-1], 42)
    sent = model.requests[0]
    assert (sent["temperature"], sent.get("max_tokens") or sent["max_completion_tokens"]) == (
        0.1,
        99 + providers.THINKING_TOKENS,
    )


@pytest.mark.parametrize("schema", [None, SCHEMA])
def test_a_reply_over_the_limit_is_not_read_to_its_end(ask, monkeypatch, schema):
    monkeypatch.setattr("axiom.llm.http_client.MAX_BYTES", 50)
    with pytest.raises(NoReply, match="reply was over the limit"):
        ask('{"n": 1}', json_schema=schema)


def test_structured_output_is_asked_for_whole(ask, model):
    assert ask('{"n": 1}', json_schema=SCHEMA).tokens == 42
    assert not model.requests[0].get("stream")
    assert model.requests[0]["response_format"]["json_schema"]["schema"] == SCHEMA


@pytest.mark.parametrize("schema", [None, SCHEMA])
@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (Says(status=429), "busy"),
        (Says(status=503), "busy"),
        (Says(status=401), "refused the request"),
        (Says(status=413), "refused the request"),
        (Says('{"n', finish="length"), "cut short"),
        (Says('{"n', finish=None), "cut short"),
        (Says(""), "empty"),
        (Says("not JSON"), "not in the form"),
        (Says(raw=b"data: {broken\n\n"), "broken"),
    ],
)
def test_a_fault_is_named_and_the_next_model_takes_over(ask, fault, cause, schema):
    options = {"json_schema": schema, "validate": json.loads}
    reply = ask(fault, '{"n": 1}', names=["first", "second"], **options)
    assert reply.model.endswith("second")
    with pytest.raises(NoReply, match=cause):
        ask(fault, fault, **options)


def test_a_model_that_hangs_is_given_up_on(ask):
    with pytest.raises(NoReply, match="took too long"):
        ask(Says(hangs=True), seconds=0.2)


def test_a_short_retry_after_is_waited_out(ask, monkeypatch):
    waits = []
    monkeypatch.setattr(time, "sleep", waits.append)
    assert ask(Says(status=429, retry_after="8"), "Yes").text == "Yes"
    assert 0 < waits[-1] <= 8


def test_a_model_is_left_alone_for_a_long_retry_after(ask, model):
    for replies in ([Says(status=429, retry_after="600")], []):
        with pytest.raises(NoReply, match="busy"):
            ask(*replies)
    assert len(model.requests) == 1


def test_a_key_alone_lists_no_model():
    assert configured_models([], {"GROQ_API_KEY": "key"}) == []


def test_a_models_name_may_have_colons_and_slashes():
    (model,) = configured_models([" openrouter:maker/name:free"], {"OPENROUTER_API_KEY": "secret"})
    assert model.name == "maker/name:free"
    assert "secret" not in repr(model)


@pytest.mark.parametrize(("entry", "cause"), [("llama3", "PROVIDER"), ("groq:x", "GROQ_API_KEY")])
def test_an_entry_that_cannot_work_is_named(entry, cause):
    with pytest.raises(ValueError, match=cause):
        configured_models([entry], {})


def one_call(model, entry, *replies, **options):
    model.replies += replies
    request = ModelRequest([SystemMessage("Be brief."), HumanMessage("Hi")], 99, **options)
    return providers.ask(model.listed(entry), request, 30, Meter())


@pytest.mark.parametrize(
    "text",
    ["<think>It is a secret, 7.</think>\n\nSee 【1†L2-L4】.", "\n<think>\n</think>See 【1】."],
)
def test_thinking_is_never_shown_and_citations_are_plain(ask, text):
    seen = []
    assert ask(text, on_text=seen.append).text == "See [1]."
    assert all(each.startswith("S") for each in seen)


def test_a_reply_that_is_all_thinking_is_empty(ask):
    with pytest.raises(NoReply, match="empty"):
        ask("<think>Let me see")


def test_thinking_has_room_of_its_own_which_the_reply_cannot_use(ask):
    assert ask(f"<think>{'so ' * 200}</think>Yes").text == "Yes"
    with pytest.raises(NoReply, match="cut short"):
        ask("so " * 200)


def test_groq_is_held_to_a_strict_schema_and_asked_again_after_bad_json(model):
    class Inner(BaseModel):
        n: int

    class Outer(BaseModel):
        items: list[Inner]

    bad, schema = Says(status=400, code="json_validate_failed"), Outer.model_json_schema()
    assert one_call(model, "groq:openai/gpt-oss-20b", bad, "{}", json_schema=schema).text == "{}"
    form = model.requests[1]["response_format"]["json_schema"]
    objects = (form["schema"], form["schema"]["properties"]["items"]["items"])
    assert form["strict"]
    assert [each["additionalProperties"] for each in objects] == [False, False]


def test_a_model_that_refuses_a_temperature_is_sent_none_from_then_on(model):
    refusal = Says("Unsupported parameter: 'temperature' is not supported.", status=400)
    assert one_call(model, "openai:o3", refusal, "Yes").text == "Yes"
    one_call(model, "openai:o3", "Again")
    assert ["temperature" in each for each in model.requests] == [True, False, False]


def test_ollama_gets_the_limit_that_it_reads_and_is_told_not_to_think(model):
    one_call(model, "ollama:SmolLM3:3b", "Yes")
    (sent,) = model.requests
    assert (sent["max_tokens"], sent["reasoning_effort"]) == (2099, "none")
    assert sent["messages"][0]["content"] == "/no_think\nBe brief."


def test_a_local_model_needs_no_key_and_gets_more_time():
    hosted, local = configured_models(["groq:a", "ollama:b"], {"GROQ_API_KEY": "key"})
    assert local.base_url == "http://localhost:11434/v1"
    assert default_seconds([hosted, local]) > default_seconds([hosted])
