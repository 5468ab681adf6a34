"""The operator's language models, tried in order until one replies."""

import logging
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, cast

from langchain_core.messages import AIMessageChunk, BaseMessage

from axiom.llm import clients
from axiom.llm.config import ModelConfig
from axiom.llm.errors import BadReply, NoReply
from axiom.llm.http_client import ReplyTooLong
from axiom.llm.reply_text import visible

logger = logging.getLogger(__name__)

THINKING_TOKENS = 2000  # Providers count a reasoning model's thinking against the reply's limit.
_CHARACTERS_PER_TOKEN = 4
_LONGEST_WAIT = 10  # seconds that a student may be kept waiting for a busy model
_PAUSE_AFTER_FAULT = 1
_CUT_SHORT = "the language model's reply was cut short"
_MALFORMED = "the language model's reply was not in the form asked for"

# When each model that refused may be tried again.
_retry_at: dict[ModelConfig, float] = {}


@dataclass(frozen=True)
class ModelRequest:
    messages: Sequence[BaseMessage]
    max_tokens: int  # of the reply itself
    image_tokens: int = 0  # set aside for a picture, which only a vision model can take
    json_schema: dict[str, Any] | None = None
    # Gets the whole text so far, which starts again if another model takes over.
    on_text: Callable[[str], None] = lambda text: None
    # Raises ValueError for a reply that is of no use, so that the next model is tried.
    validate: Callable[[str], object] = lambda text: None
    on_spend: Callable[[int], None] = lambda tokens: None  # for each try, also one that failed

    @property
    def token_estimate(self) -> int:
        """The most that the call could cost. Maths can take a token for every two bytes."""
        sent = "".join(message.text for message in self.messages) + str(self.json_schema or "")
        return len(sent.encode()) // 2 + self.image_tokens + self.max_tokens + THINKING_TOKENS


@dataclass(frozen=True)
class Reply:
    text: str
    model: str
    tokens: int


class Meter:
    """Counts the tokens of each try at a model. This base class sets no limit."""

    def reserve(self, tokens: int) -> None:
        """Set tokens aside before a call. Raises `NoReply` if they may not be spent."""

    def settle(self, reserved: int, used: int) -> None:
        pass


def ask(
    models: Sequence[ModelConfig], request: ModelRequest, seconds: float, meter: Meter
) -> Reply:
    """Try each model in order. Those whose fault may pass get a second try, after Retry-After."""
    cause, waiting = "no language model is set up", list(models)
    for second_round in (False, True):
        busy = []
        for model in waiting:
            wait = _retry_at.get(model, 0) - time.monotonic()
            if wait > (_LONGEST_WAIT if second_round else 0):
                cause = "the language model is busy"
                busy.append(model)
                continue
            time.sleep(max(wait, 0))
            try:
                return _try(model, request, seconds, meter)
            except _CallFailed as fault:
                logger.warning("%s: %s", model, fault)
                cause = str(fault)
                if fault.retry_after is not None:
                    _retry_at[model] = time.monotonic() + fault.retry_after
                    busy.append(model)
        waiting = sorted(busy, key=_retry_at.__getitem__)
    failure = BadReply if cause in (_CUT_SHORT, _MALFORMED) else NoReply
    raise failure(f"I could not get help with this one: {cause}.")


class _CallFailed(Exception):
    """One try failed. `free` means that the provider spent no tokens on it."""

    def __init__(self, cause: str, retry_after: float | None = None, free: bool = False) -> None:
        super().__init__(cause)
        self.retry_after, self.free = retry_after, free


def _try(model: ModelConfig, request: ModelRequest, seconds: float, meter: Meter) -> Reply:
    meter.reserve(request.token_estimate)
    used = request.token_estimate  # unless the provider says less, or refuses
    try:
        whole, text = AIMessageChunk(content=""), ""
        deadline = time.monotonic() + seconds
        for chunk in _stream(model, request, seconds):
            whole = whole + chunk
            if time.monotonic() > deadline:
                raise _CallFailed("the language model took too long")
            if chunk.text and (text := visible(whole.text)):
                # A small model that repeats itself would also use up the room left for thinking.
                if len(text) > _CHARACTERS_PER_TOKEN * request.max_tokens:
                    raise _CallFailed(_CUT_SHORT)
                request.on_text(text)
        if whole.usage_metadata:
            used = whole.usage_metadata["total_tokens"]
    except _CallFailed as fault:
        used = 0 if fault.free else used
        raise
    finally:
        meter.settle(request.token_estimate, used)
        request.on_spend(used)
    if "stop" not in (whole.response_metadata.get("finish_reason") or ""):
        raise _CallFailed(_CUT_SHORT)
    if not text:
        raise _CallFailed("the language model's reply was empty")
    try:
        request.validate(text)
    except ValueError:
        raise _CallFailed(_MALFORMED) from None
    return Reply(text, str(model), used)


def _stream(model: ModelConfig, request: ModelRequest, seconds: float) -> Iterator[AIMessageChunk]:
    most = request.max_tokens + THINKING_TOKENS
    try:
        yield from clients.stream(model, request.messages, most, request.json_schema, seconds)
    except Exception as error:  # The SDKs share no base exception.
        raise _as_failure(error) from None


def _as_failure(error: Exception) -> _CallFailed:
    """Only the kind of error is kept, because a provider's message may quote the question."""
    name, status = type(error).__name__, getattr(error, "status_code", None)
    if name == "LengthFinishReasonError":
        return _CallFailed(_CUT_SHORT)
    if isinstance(cause := error.__cause__ or error, ReplyTooLong):
        return _CallFailed(f"the language model's {cause}")
    if "Timeout" in name:
        return _CallFailed("the language model took too long")
    if "Connection" in name:
        return _CallFailed("the language model could not be reached", free=True)
    if status is None:
        return _CallFailed(f"the language model's reply was broken ({name})")
    if status == 400 and "json_validate_failed" in str(error):  # Groq, for a reply that is no JSON
        return _CallFailed(_MALFORMED, retry_after=0)
    if status != 429 and status < 500:
        return _CallFailed(f"the language model refused the request (HTTP {status})", free=True)
    try:
        wait = float(cast(Any, error).response.headers["retry-after"])
    except (KeyError, ValueError):
        wait = _PAUSE_AFTER_FAULT
    return _CallFailed(f"the language model is busy (HTTP {status})", wait, free=True)
