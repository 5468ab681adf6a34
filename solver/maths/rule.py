"""Rules are small named rewrites. A rule does not know who calls it.

To add one, write a function that returns a `Rewrite`, or None where it does not apply, and give
it a hint with `@rule`. Its name is the step's `rule`, and its docstring shows the rewrite. Then
list it in a rulebook (expressions/methods/books.py), or call it with `working.apply`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Concatenate, Generic, ParamSpec

from solver.notation.tree import Node

P = ParamSpec("P")


@dataclass(frozen=True)
class Rewrite:
    node: Node
    text: str


@dataclass(frozen=True)
class Rule(Generic[P]):
    name: str
    hint: str  # a nudge towards the step, with none of its numbers
    concept: str | None
    rewrite: Callable[Concatenate[Node, P], Rewrite | None]


@dataclass(frozen=True)
class Change:
    rule: Rule[...]
    text: str
    line: Node  # the whole line, with the rule applied to one part of it


def rule(
    hint: str, concept: str | None = None
) -> Callable[[Callable[Concatenate[Node, P], Rewrite | None]], Rule[P]]:
    return lambda rewrite: Rule(rewrite.__name__, hint, concept, rewrite)
