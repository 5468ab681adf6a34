"""What the coach can decide about a message."""

from dataclasses import dataclass
from enum import StrEnum, auto

from solver.marking.marks import MarkedAttempt
from tutoring.coach.remarks import Remark


class Move(StrEnum):
    """What a message was taken as. It is stored, and the API shows it."""

    PROBLEM = auto()
    ATTEMPT = auto()
    HINT = auto()
    WHY = auto()
    EXAMPLE = auto()
    SOLUTION = auto()
    PRACTICE = auto()
    CHANGE = auto()
    SIDE = auto()
    TEACHER = auto()
    SOCIAL = auto()
    CARE = auto()
    OTHER = auto()


@dataclass(frozen=True)
class Reply:
    """The coach answers the message itself."""

    remark: Remark
    move: Move
    working: str = ""
    marked: MarkedAttempt | None = None


@dataclass(frozen=True)
class Solve:
    """The message leads to a problem, which the rest of the graph must answer."""

    problem: str
    move: Move = Move.PROBLEM
    practice: bool = False
    working: str = ""  # the student's own, to be marked once the problem has a solution
    skill: str = ""  # that wrote the problem, at this level
    level: int | None = None
