import re
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache

from solver.errors import Unsolved
from solver.formulaic.reading import declined
from solver.papers.algebra import reader
from solver.papers.definitions import plainly_defined
from solver.papers.number import clock, sets, together, values
from solver.papers.staged import STAGED, Staged, worked_out
from solver.topics.calculus.topic import CALCULUS
from solver.topics.equations.topic import EQUATIONS
from solver.topics.expressions.topic import EXPRESSIONS
from solver.topics.functions.topic import FUNCTIONS
from solver.topics.problem import Context, Problem
from solver.topics.topic import Topic

# Each reader, with what a question must have for it to look.
_READERS: tuple[tuple[str, Callable[[str], Problem]], ...] = (
    (r"", values.read),
    (r"number|integer|prime|factor|multiple|square|cube|divis|negative", sets.read),
    (r"[0-9]:[0-9]|[0-9] ?[ap]\.?m|\bat [0-9]|hours?|hrs?|min|sec|day|week", clock.read),
    (r"(?s)^(?=.*(?:every|intervals)).*(?:together|simultaneous|same)", together.read),
    (r"[=^²³⁴⁵⁶⁷⁸⁹√≡]|sqrt|form|zeros|roots|power|show|prove|factor", reader.read),
)
_MISTAKEN_BY_OTHERS = re.compile(
    r"\b(?:show|prove) (?:\w+ )?that\b|\b(?:list|all|down) (?:the )?prime factors\b", re.IGNORECASE
)
_LONGEST = 600


@lru_cache(maxsize=8)
def _read(question: str) -> Problem | None:
    """The first sure reading that can be worked out, or else the first that has a guess."""
    guessed = None
    for cues, read in _READERS:
        with suppress(Unsolved, ArithmeticError):
            if re.search(cues, question, re.IGNORECASE):
                problem = read(question)
                if isinstance(problem, Staged):
                    worked_out(problem)
                if not problem.guesses:
                    return problem
                guessed = guessed or problem
    return guessed


def read_surely(question: str, context: Context) -> Problem:
    if len(question) > _LONGEST:
        raise declined()
    plain = plainly_defined(question)
    for topic in (EXPRESSIONS, EQUATIONS, FUNCTIONS, CALCULUS) if plain != question else ():
        with suppress(Unsolved):
            return topic.read(plain, context)
    if (problem := _read(plain)) is None or problem.guesses:
        raise declined()
    return problem


def read_first(question: str, context: Context) -> Problem:
    """Other readers would solve the equation of "Show that…", and multiply a list of primes."""
    if not _MISTAKEN_BY_OTHERS.search(question):
        raise declined()
    return read_loosely(question, context)


def read_loosely(question: str, context: Context) -> Problem:
    if len(question) > _LONGEST or (problem := _read(plainly_defined(question))) is None:
        raise declined()
    return problem


PAPERS_FIRST = Topic(read_first, {})
PAPERS = Topic(
    read_surely,
    dict.fromkeys(Staged.__subclasses__(), STAGED),
    warm_up=("Write √8 in the form k√2", "List the prime numbers below 10"),
)
# Comes after the story readers, which may account for words that this one would set aside.
LOOSELY_PAPERS = Topic(read_loosely, {})
