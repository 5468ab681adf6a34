"""What a topic, such as equations, offers the engine: a reader, and its kinds of problem."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from solver.answer import Check, FinalAnswer, Step
from solver.maths.working import Working, final_answer
from solver.notation.parser import parse
from solver.notation.tree import Node
from solver.topics.problem import Context, Problem

P = TypeVar("P", bound=Problem)


@dataclass(frozen=True)
class Worked:
    answer: FinalAnswer
    steps: tuple[Step, ...] = ()  # none, where no chain of rules reaches the answer
    concepts: tuple[str, ...] = ()
    guesses: tuple[str, ...] = ()


@dataclass(frozen=True)
class Kind(Generic[P]):
    """How one kind of problem is solved, and how anyone's answer to it is checked.

    `check` gets the answer's LaTeX, as the student sees it, and takes another route than `solve`.
    Together its checks must prove the answer. Where they cannot, it returns only what failed.
    """

    solve: Callable[[P], Worked]
    check: Callable[[P, str], list[Check]]


def maths_kind(method: Callable[[P], Working], check: Callable[[P, Node], list[Check]]) -> Kind[P]:
    """A kind whose answer is the last line of its working."""

    def solve(problem: P) -> Worked:
        page = method(problem)
        answer = final_answer(page.line)
        return Worked(answer, tuple(page.steps), tuple(page.concepts), tuple(page.guesses))

    return Kind(solve, lambda problem, answer: check(problem, parse(answer).node))


@dataclass(frozen=True)
class Topic:
    """`read` raises `Unsolved` unless it accounts for the whole question."""

    read: Callable[[str, Context], Problem]
    kinds: Mapping[type[Problem], Kind[Any]]
    warm_up: tuple[str, ...] = ()  # questions that load whatever the topic loads lazily
