"""Reads JSON from outside. Python's own limit on its depth is whatever the stack has left."""

from collections.abc import Callable, Iterable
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
        level = [inner for holder in holders for inner in _values(holder)]
    raise TooDeep


def _values(holder: list[Any] | dict[str, Any]) -> Iterable[Any]:
    if isinstance(holder, dict):
        return holder.values()
    return (each[1] if isinstance(each, tuple) else each for each in holder)  # an object as pairs
