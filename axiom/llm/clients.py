"""One call to one model, in the way that its provider wants it."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from langchain_core.messages import AIMessageChunk, BaseMessage, SystemMessage
from langchain_core.utils.function_calling import convert_to_json_schema
from langchain_core.utils.json_schema import dereference_refs

from axiom.llm.config import ModelConfig
from axiom.llm.http_client import limited_client

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

TEMPERATURE = 0.1

# OpenAI's reasoning models refuse one. No name tells which they are, so they are asked once.
_takes_no_temperature: set[ModelConfig] = set()


def stream(
    model: ModelConfig,
    messages: Sequence[BaseMessage],
    max_tokens: int,
    json_schema: dict[str, Any] | None,
    seconds: float,
) -> Iterator[AIMessageChunk]:
    """The reply as it comes. Raises whatever the provider's SDK does."""
    options: dict[str, Any] = {"max_tokens": max_tokens}
    if model.is_local:
        # LangChain renames the limit to max_completion_tokens, which Ollama ignores.
        options["extra_body"] = {"max_tokens": max_tokens}
    if model.provider == "ollama":  # On a CPU, thinking would take minutes.
        options["reasoning_effort"] = "none"
        messages = _without_thinking(model, messages)
    if json_schema:
        options["response_format"] = _response_format(model, json_schema)
    temperature = None if model in _takes_no_temperature else TEMPERATURE
    try:
        yield from _chunks(_client(model, seconds, temperature), list(messages), options)
    except Exception as error:
        refused = getattr(error, "status_code", None) == 400 and "'temperature'" in str(error)
        if not (refused and temperature and model.provider != "groq"):
            raise
        _takes_no_temperature.add(model)
        yield from _chunks(_client(model, seconds, None), list(messages), options)


def _without_thinking(model: ModelConfig, messages: Sequence[BaseMessage]) -> Sequence[BaseMessage]:
    """SmolLM3 heeds no option, and looks for a flag in its system message."""
    first, *rest = messages
    if "smollm3" not in model.name.lower() or not isinstance(first, SystemMessage):
        return messages
    return [SystemMessage(f"/no_think\n{first.text}"), *rest]


def _response_format(model: ModelConfig, schema: dict[str, Any]) -> dict[str, Any]:
    form: dict[str, Any] = {"name": "reply", "schema": schema}
    # Groq holds a reply to its schema only in strict mode, which only these models have.
    if model.provider == "groq" and model.name.startswith("openai/gpt-oss"):
        whole = dereference_refs(schema) | {"title": "reply"}
        whole.pop("$defs", None)
        form |= {"schema": convert_to_json_schema(whole, strict=True), "strict": True}
    return {"type": "json_schema", "json_schema": form}


def _chunks(
    client: "BaseChatModel", messages: list[BaseMessage], options: dict[str, Any]
) -> Iterator[AIMessageChunk]:
    if "response_format" not in options:
        yield from client.stream(messages, **options)
        return
    reply = client.invoke(messages, **options)  # Groq does not stream structured output.
    yield AIMessageChunk(
        content=reply.content,
        usage_metadata=reply.usage_metadata,
        response_metadata=reply.response_metadata,
    )


@cache
def _client(model: ModelConfig, seconds: float, temperature: float | None) -> "BaseChatModel":
    # The SDKs' own retries would wait up to a minute while another model stands idle.
    options: dict[str, Any] = {
        "model": model.name,
        "api_key": model.api_key,
        "base_url": model.base_url,
        "temperature": temperature,
        "timeout": seconds,
        "max_retries": 0,
        "http_client": limited_client(),
    }
    # Imported late, because each takes a second and most commands need neither.
    if model.provider == "groq":
        from langchain_groq import ChatGroq

        return ChatGroq(**options)
    from langchain_openai import ChatOpenAI

    return ChatOpenAI(**options, stream_usage=True, use_responses_api=False)
