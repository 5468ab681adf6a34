"""The seam between language and mathematics: readers make a problem, methods and checks take it."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field

from solver.answer import Conventions, Situation
from solver.reading.source import Source


@dataclass(frozen=True, kw_only=True)
class Problem(ABC):
    """`guesses` are sentences for the reading. With any, an answer cannot be `verified`."""

    guesses: tuple[str, ...] = ()

    @abstractmethod
    def statement(self) -> str:
        """The problem as the student sees it read, with all that its answer depends on.

        Two questions share an exercise, and so an answer, exactly when their statements are equal.
        """

    def situation(self) -> Situation | None:
        """For a story, what it says."""
        return None


@dataclass(frozen=True)
class Context:
    """What a reader knows besides the words of the question."""

    conventions: Conventions = Conventions()
    earlier: tuple[Problem, ...] = ()  # for part (c) of a question, parts (a) and (b)
    is_part: bool = False  # so some of the numbers may be there for the other parts
    source: Source = field(default=Source(), compare=False)  # where the words were typed
