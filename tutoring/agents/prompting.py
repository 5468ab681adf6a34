"""How an agent asks a model. Instructions come from a file, and all else is JSON beside them."""

import json
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from langchain_core.messages import HumanMessage, SystemMessage
from pydantic import BaseModel

from axiom.llm.providers import Request
from tutoring.agents.state import AgentContext
from tutoring.agents.tracing import current_span

Form = TypeVar("Form", bound=BaseModel)

_MAX_TOKENS = 2000  # a reasoning model's thinking counts too


@cache
def prompt(name: str) -> str:
    """Each ends with the same lines, which say that the message is data."""
    folder = Path(__file__).with_name("prompts")
    return "\n".join((folder / f"{each}.txt").read_text("utf-8") for each in (name, "data"))


def as_json(payload: Mapping[str, object]) -> str:
    return json.dumps({key: value for key, value in payload.items() if value}, ensure_ascii=False)


def ask_text(
    desk: AgentContext,
    instructions: str,
    payload: Mapping[str, object],
    on_text: Callable[[str], None] = lambda text: None,
) -> str:
    """Raises `NoReply`."""
    return _ask(desk, instructions, payload, on_text=on_text).strip()


def ask_form(
    desk: AgentContext, instructions: str, payload: Mapping[str, object], form: type[Form]
) -> Form:
    """Raises `NoReply`, also when no model's reply fits the form."""

    def read(text: str) -> Form:
        # A server that does not enforce the schema lets a model put a code fence round it.
        return form.model_validate_json(text[text.find("{") : text.rfind("}") + 1])

    schema = form.model_json_schema()
    return read(_ask(desk, instructions, payload, json_schema=schema, validate=read))


def _ask(
    desk: AgentContext, instructions: str, payload: Mapping[str, object], **options: Any
) -> str:
    assert desk.aids
    span = current_span()

    def count(tokens: int) -> None:
        span.tokens += tokens

    messages = [SystemMessage(instructions), HumanMessage(as_json(payload))]
    reply = desk.aids.ask(Request(messages, _MAX_TOKENS, on_spend=count, **options))
    span.models.append(reply.model)
    return reply.text
