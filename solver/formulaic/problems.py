"""What a formulaic question is read as: for each thing that it asks, a chain of school methods."""

from dataclasses import dataclass
from typing import Any, Literal

from solver.maths.rounding import Rounding
from solver.topics.problem import Problem
from solver.topics.school import method
from solver.topics.school.numbers import Written
from solver.topics.school.problems import SchoolProblem

Form = Literal["number", "fraction", "decimal", "pi", "own"]


@dataclass(frozen=True)
class Result:
    """One thing that is asked for. The last stage finds it, from what the earlier ones found.

    A number is written in its `form`, and anything else as its method writes it, or as `written`.
    """

    stages: tuple[SchoolProblem, ...]
    unit: str = ""
    form: Form = "number"
    label: str = ""  # a letter, which tells one result from another
    written: Written | None = None
    is_form_asked: bool = False  # so an equation that is arranged another way is not yet right


@dataclass(frozen=True, kw_only=True)
class Formulaic(Problem):
    said: str
    results: tuple[Result, ...]
    concept: str
    rounding: Rounding | None = None

    def statement(self) -> str:
        return f"{self.said} Round {self.rounding}." if self.rounding else self.said


class Plan:
    """Methods in turn, each of which may be given what the earlier ones found."""

    def __init__(self) -> None:
        self.stages: list[SchoolProblem] = []

    def then(self, name: str, /, **givens: Any) -> Any:
        self.stages.append(SchoolProblem(name, givens))
        if not method.check(self.stages[-1], value := self.value):
            raise ValueError(f"These givens are beyond the method {name}.")
        return value

    @property
    def value(self) -> Any:
        """What the last stage finds."""
        return method.solve(self.stages[-1]).value

    def result(self, **how: Any) -> Result:
        """The last stage's, with all the stages since the result before it."""
        stages, self.stages = tuple(self.stages), []
        return Result(stages, **how)
