"""How an agent asks a model. Instructions come from a file, and all else is JSON beside them."""

import json
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from langchain_core.messages import HumanMessage, SystemMessage
from pydantic import BaseModel

from axiom.llm.providers import ModelRequest
from tutoring.agents.state import AgentContext
from tutoring.agents.tracing import current_span

Schema = TypeVar("Schema", bound=BaseModel)

_MAX_TOKENS = 1200


@cache
def prompt(name: str) -> str:
    """Read the instructions of that name, and add the lines that say that the message is data."""
    folder = Path(__file__).with_name("prompts")
    return "\n".join((folder / f"{each}.txt").read_text("utf-8") for each in (name, "data"))


def as_json(payload: Mapping[str, object]) -> str:
    return json.dumps({key: value for key, value in payload.items() if value}, ensure_ascii=False)


def ask_text(
    context: AgentContext,
    instructions: str,
    payload: Mapping[str, object],
    on_text: Callable[[str], None] = lambda text: None,
) -> str:
    """Ask a model for prose, from inside a node. Raises `NoReply`."""
    return _ask(context, instructions, payload, on_text=on_text).strip()


def ask_structured(
    context: AgentContext, instructions: str, payload: Mapping[str, object], schema: type[Schema]
) -> Schema:
    """Ask a model for JSON, from inside a node. Raises `NoReply`, also if no reply fits."""

    def read(text: str) -> Schema:
        # A server that does not enforce the schema lets a model put a code fence round it.
        return schema.model_validate_json(text[text.find("{") : text.rfind("}") + 1])

    json_schema = schema.model_json_schema()
    return read(_ask(context, instructions, payload, json_schema=json_schema, validate=read))


def _ask(
    context: AgentContext, instructions: str, payload: Mapping[str, object], **options: Any
) -> str:
    assert context.gateway
    span = current_span()

    def count(tokens: int) -> None:
        span.tokens += tokens

    messages = [SystemMessage(instructions), HumanMessage(as_json(payload))]
    reply = context.gateway.ask(ModelRequest(messages, _MAX_TOKENS, on_spend=count, **options))
    span.models.append(reply.model)
    return reply.text
