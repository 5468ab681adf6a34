"""The strands, each with the words without which it does not look at a question."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache

from solver.errors import Unsolved
from solver.formulaic import checking, working
from solver.formulaic.problems import Formulaic
from solver.formulaic.reading import declined
from solver.formulaic.strands.bounds import goals as bounds
from solver.formulaic.strands.plane import coordinates, transformations, vectors
from solver.formulaic.strands.sequences import goals as sequences
from solver.formulaic.strands.sequences import sums
from solver.topics.problem import Context, Problem
from solver.topics.topic import Kind, Topic

_Strands = tuple[tuple[str, Callable[[str], Problem]], ...]

# No story reader knows these, so even a reading that sets something aside comes before theirs.
_OWN: _Strands = (
    (bounds.CUES, bounds.read),
    (transformations.CUES, transformations.read),
    (vectors.CUES, vectors.read),
    (coordinates.CUES, coordinates.read),
    (sums.CUES, sums.read),
    (sequences.CUES, sequences.read),
)
_STRANDS: _Strands = ()
_LONGEST = 900


@lru_cache(maxsize=8)
def _read(question: str, strands: _Strands) -> Problem | None:
    """The first sure reading, or else the first that sets something aside."""
    guessed = None
    for cues, reader in strands if len(question) <= _LONGEST else ():
        if re.search(cues, question, re.IGNORECASE):
            # A method fails on givens that no such question has, such as a ratio of 0.
            with suppress(Unsolved, ArithmeticError, ValueError):
                problem = reader(question)
                if not problem.guesses:
                    return problem
                guessed = guessed or problem
    return guessed


def read_surely(question: str, context: Context) -> Problem:
    problem = _read(question, _STRANDS)
    if not problem or problem.guesses:
        problem = _read(question, _OWN)
    if not problem:
        raise declined()
    return problem


def read_loosely(question: str, context: Context) -> Problem:
    if (problem := _read(question, _STRANDS)) is None:
        raise declined()
    return problem


FORMULAIC = Topic(read_surely, {Formulaic: Kind(working.solve, checking.check)})
# Comes after the story readers, which may account for words that this one would set aside.
LOOSELY_FORMULAIC = Topic(read_loosely, {})
