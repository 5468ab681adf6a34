"""What every part of the tree can do. `tree` has the kinds of part."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class Node:
    def children(self) -> list["Node"]:
        """Everything that walks a tree calls this, so the commonest kinds have a quicker one."""
        found: list[Node] = []
        names: tuple[str, ...] = self.__match_args__
        for name in names:
            value = getattr(self, name)
            if isinstance(value, Node):
                found.append(value)
            elif isinstance(value, tuple) and value and isinstance(value[0], Node):
                found.extend(value)
        return found

    def with_children(self, children: Iterable["Node"]) -> "Node":
        supply, values = iter(children), list[Any]()
        names: tuple[str, ...] = self.__match_args__
        for name in names:
            value = getattr(self, name)
            if isinstance(value, Node):
                value = next(supply)
            elif isinstance(value, tuple) and value and isinstance(value[0], Node):
                value = tuple([next(supply) for _ in value])
            values.append(value)
        return type(self)(*values)


@dataclass(frozen=True, slots=True)
class Leaf(Node):
    def children(self) -> list[Node]:
        return []
