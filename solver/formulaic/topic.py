"""The strands, each with the words without which it does not look at a question."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache

from solver.errors import Unsolved
from solver.formulaic import checking, working
from solver.formulaic.problems import Formulaic
from solver.formulaic.reading import declined
from solver.formulaic.strands import sheets
from solver.formulaic.strands.bounds import goals as bounds
from solver.formulaic.strands.chance import distributions, experiments, outcomes, sets
from solver.formulaic.strands.data import averages, charts, means
from solver.formulaic.strands.geometry import angle_sums, journeys, named_points, similar, solids
from solver.formulaic.strands.plane import coordinates, transformations, vectors
from solver.formulaic.strands.proportion import changes, parts, rates, ratios, shares, variation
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
# The story readers audit these kinds more strictly, so even a sure reading waits for theirs.
_AFTER_STORIES: _Strands = tuple(
    (strand.CUES, strand.read)
    for strand in (
        *(experiments, sets, outcomes, distributions, averages, means, charts, named_points),
        *(angle_sums, sheets, similar, solids, journeys, shares, variation, changes, parts, rates),
        ratios,
    )
)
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
    if (problem := _read(question, _OWN)) is None:
        raise declined()
    return problem


def read_loosely(question: str, context: Context) -> Problem:
    if (problem := _read(question, _AFTER_STORIES)) is None:
        raise declined()
    return problem


def read_wholly(question: str, context: Context) -> Problem:
    if (problem := _read(question, _AFTER_STORIES)) is None or problem.guesses:
        raise declined()
    return problem


FORMULAIC = Topic(read_surely, {Formulaic: Kind(working.solve, checking.check)})
# Comes after the story readers, which may account for words that this one would set aside.
LOOSELY_FORMULAIC = Topic(read_loosely, {})
# A story reader's doubt does not stand against a reading that accounts for every word.
WHOLLY_FORMULAIC = Topic(read_wholly, {})
