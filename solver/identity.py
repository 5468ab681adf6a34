"""Decides when two questions are the same problem."""

from solver.answer import Conventions, Identity
from solver.engine import read, read_parts
from solver.errors import NoAnswer, Unsolved
from solver.registry import IN_SYMBOLS
from solver.topics.problem import Context, Problem
from solver.verbatim.wording import Wording, digest

# An identity holds in any course. This g is one that no question states, so that a question which
# leaves g to the course is never the same problem as one which gives it.
_ANY_COURSE = Context(Conventions(gravity=9.87654))
_USUAL_GRAVITY = f"{Conventions().gravity:g}"
_IN_SYMBOLS = {problem for topic in IN_SYMBOLS for problem in topic.kinds}


def identify(question: str, *, tidied: bool = True) -> Identity:
    """Questions share a fingerprint when they read as one problem, or have the same words."""
    # Most courses keep the usual conventions, so the solver has that reading at hand. It holds in
    # any course unless it rests on g, which its statement then gives.
    found = _read(question, Context())
    if any(_USUAL_GRAVITY in problem.statement() for problem in _sure(found)):
        found = _read(question, _ANY_COURSE)
    if not (problems := _sure(found)):
        readable = any(isinstance(each, Problem) for each in found)
        fingerprint = Wording.of(question).fingerprint
        return Identity(text=question.strip(), fingerprint=fingerprint, readable=readable)
    statement = " ".join(problem.statement() for problem in problems)
    # The text is read again by each new solver, so it has to say the same as the question.
    tidy = (
        tidied
        and all(type(problem) in _IN_SYMBOLS for problem in problems)
        and [problem.statement() for problem in _sure(_read(statement, _ANY_COURSE))] == [statement]
    )
    return Identity(text=statement if tidy else question.strip(), fingerprint=digest(statement))


def _read(question: str, context: Context) -> list[Problem | Unsolved]:
    try:
        found = [problem for _, problem in read_parts(question, context)]
        return found or [read(question, context)]
    except NoAnswer:
        return []


def _sure(found: list[Problem | Unsolved]) -> list[Problem]:
    """The problem of each part, or none unless all were read without a guess."""
    sure = [each for each in found if isinstance(each, Problem) and not each.guesses]
    return sure if len(sure) == len(found) else []
