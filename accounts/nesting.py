"""Reads JSON from outside. Python's own limit on its depth is whatever the stack has left."""

from collections.abc import Callable
from typing import Any

MAX_JSON_LEVELS = 100


class TooDeep(ValueError):
    def __init__(self) -> None:
        super().__init__(f"nested too deeply: the limit is {MAX_JSON_LEVELS} levels")


def shallow(parse: Callable[[], Any]) -> Any:
    """What `parse` returns. Raises `TooDeep`."""
    try:
        value = parse()
    except RecursionError:
        raise TooDeep from None
    level = [value]
    for _ in range(MAX_JSON_LEVELS + 1):
        if not (holders := [each for each in level if isinstance(each, list | dict)]):
            return value
        level = [v for each in holders for v in (each.values() if isinstance(each, dict) else each)]
    raise TooDeep
