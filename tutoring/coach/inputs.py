"""What the coach needs from its caller, so that it imports neither the chat nor the agents."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Protocol

from solver.answer import Conventions, Draft
from solver.dialects import Dialect
from solver.errors import NoAnswer
from tutoring.guards.scope import Finding

# Asks a language model, and returns text that is fit for a student. It raises `NoReply` otherwise.
AskModel = Callable[[Mapping[str, object]], str]


class CoachContext(Protocol):
    """The solver, as the student's course has set it up."""

    @property
    def conventions(self) -> Conventions: ...

    def draft(self, question: str) -> Draft:
        """Return the solver's working, or raise `NoAnswer`."""


@dataclass(frozen=True)
class Scene:
    """What the coach knows of a conversation, beside the problem in hand."""

    dialect: Dialect = Dialect()
    skill: str = ""  # that wrote the problem in hand, if one did, and at this level
    level: int | None = None
    has_model: bool = False
    holds_answers: bool = False  # the teacher reviews even a verified answer before it is seen
    change_failed: bool = False  # the last message asked for a change that could not be made
    # Whether a text is in the teacher's bank or is set work, so that its policy must hold.
    is_teachers: Callable[[str], bool] = lambda text: False
    judge_scope: Callable[[str], Finding] = lambda message: Finding.UNCLEAR


def is_solvable(question: str, context: CoachContext) -> bool:
    try:
        context.draft(question)
    except NoAnswer:
        return False
    return True


class EarlierAttempt(Protocol):
    """Working that the student has already sent for the problem, and how it was marked."""

    part: str
    working: str
    result: str
    mistake: str
    final: bool


@dataclass
class PartProgress:
    """How far a student has got with one part. The coach changes it, and the caller saves it."""

    rung: int = 0  # how many steps have been opened
    hint_level: int = 0  # hints given on the next step
    saw_example: bool = False
    hints: int = 0  # hints, examples and steps asked for in all
    lines: str = ""  # the distinct lines that the student has written
    tries: int = 0  # those of them that count as attempts
    guesses: int = 0  # bare answers since the last working
    solved: bool = False  # the student gave the right answer
    opened: bool = False  # stays so when a correction adds steps
    warned: bool = False  # that opening the solution costs the credit
    # The chat derives these two from the marks of the student's attempts.
    answered: bool = False  # the right answer was given, even if the solution was open by then
    went_wrong: bool = False  # the latest attempt that could be marked is wrong

    def move_to(self, rung: int) -> None:
        if rung != self.rung:
            self.rung, self.hint_level = rung, 0
