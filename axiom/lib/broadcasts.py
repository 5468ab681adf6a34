"""Tells the open sockets of a group, in any process, from any thread."""

from typing import Any

from channels.layers import get_channel_layer


def send(group: str, message: dict[str, str]) -> None:
    """It may be lost, so it must only wake a reader of what is stored."""
    layer: Any = get_channel_layer()
    layer.broadcast(group, message)
