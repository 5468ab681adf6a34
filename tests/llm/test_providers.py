import json
import time

import pytest
from langchain_core.messages import HumanMessage

from axiom.llm import providers
from axiom.llm.config import configured_models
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
        99,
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
