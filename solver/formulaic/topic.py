"""The strands, each with the words without which it does not look at a question."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache

from solver.errors import Unsolved
from solver.formulaic import checking, working
from solver.formulaic.problems import Formulaic
from solver.formulaic.reading import declined
from solver.formulaic.strands import bounds
from solver.topics.problem import Context, Problem
from solver.topics.topic import Kind, Topic

_STRANDS: tuple[tuple[str, Callable[[str], Problem]], ...] = ((bounds.CUES, bounds.read),)
_LONGEST = 900


@lru_cache(maxsize=8)
def _read(question: str) -> Problem | None:
    """The first sure reading, or else the first that sets something aside."""
    guessed = None
    for cues, reader in _STRANDS if len(question) <= _LONGEST else ():
        if re.search(cues, question, re.IGNORECASE):
            # A method fails on givens that no such question has, such as a ratio of 0.
            with suppress(Unsolved, ArithmeticError, ValueError):
                problem = reader(question)
                if not problem.guesses:
                    return problem
                guessed = guessed or problem
    return guessed


def read_surely(question: str, context: Context) -> Problem:
    if (problem := _read(question)) is None or problem.guesses:
        raise declined()
    return problem


def read_loosely(question: str, context: Context) -> Problem:
    if (problem := _read(question)) is None:
        raise declined()
    return problem


FORMULAIC = Topic(read_surely, {Formulaic: Kind(working.solve, checking.check)})
# Comes after the story readers, which may account for words that this one would set aside.
LOOSELY_FORMULAIC = Topic(read_loosely, {})
