"""One JSON object a line in, and one out."""

import json
import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from django.core.management.base import OutputWrapper

from axiom.lib.nesting import TooDeep, shallow
from solver.answer import Record

MAX_LINE_BYTES = 10 * 1024**2


class BadLine(ValueError):
    """Its message follows "Line 3"."""


def answer_each(
    output: OutputWrapper,
    answer: Callable[[dict[str, Any]], Record],
    refusal: Callable[[str, bytes], Record],
) -> None:
    for number, line in enumerate(_lines(), 1):
        if len(line) <= MAX_LINE_BYTES and not line.strip():
            continue
        request: dict[str, Any] = {}
        try:
            request = _read(line)
            reply = answer(request).model_dump(mode="json")
        except BadLine as fault:
            message = f"Line {number} {fault}."
            reply = {**refusal(message, line).model_dump(mode="json"), "error": message}
        output.write(json.dumps({"id": request.get("id"), **reply}))
        output.flush()


def _lines() -> Iterator[bytes]:
    """Of a line that is over the limit, only the start is ever held."""
    read = partial(sys.stdin.buffer.readline, MAX_LINE_BYTES + 1)
    for line in iter(read, b""):
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = read()
        yield line.removesuffix(b"\n")


def _read(line: bytes) -> dict[str, Any]:
    if len(line) > MAX_LINE_BYTES:
        raise BadLine(f"is over the limit of {MAX_LINE_BYTES // 1024**2} MB")
    try:
        request = shallow(lambda: json.loads(line))
    except TooDeep as error:
        raise BadLine(f"is {error}") from None
    except ValueError as error:
        raise BadLine(f"is not JSON in UTF-8: {error}") from None
    if not isinstance(request, dict):
        raise BadLine("is not a JSON object")
    return request
