"""How an agent asks a model. Instructions come from a file, and all else is JSON beside them."""

import json
import tomllib
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage
from pydantic import BaseModel

from axiom.llm.errors import BadReply
from axiom.llm.providers import ModelRequest
from tutoring.agents.state import AgentContext
from tutoring.agents.tracing import current_span

Schema = TypeVar("Schema", bound=BaseModel)

Example = tuple[Mapping[str, object], str]  # a message, and the reply that it should get

_MAX_TOKENS = 1200
_MAX_SHORT_TOKENS = 300
_FOLDER = Path(__file__).with_name("prompts")


@cache
def prompt(name: str) -> str:
    """Read the instructions of that name, and add the lines that say that the message is data."""
    return "\n".join((_FOLDER / f"{each}.txt").read_text("utf-8") for each in (name, "data"))


@cache
def examples(name: str) -> tuple[Example, ...]:
    """Those that always follow the instructions of that name."""
    listed = tomllib.loads((_FOLDER / "examples.toml").read_text("utf-8"))[name]
    return tuple(({"question": each["question"]}, each["reply"].strip()) for each in listed)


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


def ask_by_example(
    context: AgentContext, name: str, payload: Mapping[str, object], more: Sequence[Example] = ()
) -> str:
    """Ask for a few lines like those of the examples. Raises `NoReply`.

    What never changes comes first, because a server keeps the start of a prompt that it has read.
    """
    shown = [*examples(name), *more]
    return _ask(
        context, prompt(name), payload, shown, _MAX_SHORT_TOKENS, on_text=_stop_if_repeating
    ).strip()


def _stop_if_repeating(text: str) -> None:
    """A small model that is lost writes one line over and over, for minutes on a CPU."""
    equations = [line for line in text.split("\n")[:-1] if "=" in line]
    if len(set(equations)) < len(equations) - 1:
        raise BadReply("I could not get help with this one: the language model lost its way.")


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
    context: AgentContext,
    instructions: str,
    payload: Mapping[str, object],
    shown: Sequence[Example] = (),
    max_tokens: int = _MAX_TOKENS,
    **options: Any,
) -> str:
    assert context.gateway
    span = current_span()

    def count(tokens: int) -> None:
        span.tokens += tokens

    messages: list[BaseMessage] = [SystemMessage(instructions)]
    for asked, answered in shown:
        messages += [HumanMessage(as_json(asked)), AIMessage(answered)]
    messages.append(HumanMessage(as_json(payload)))
    reply = context.gateway.ask(ModelRequest(messages, max_tokens, on_spend=count, **options))
    span.models.append(reply.model)
    return reply.text
