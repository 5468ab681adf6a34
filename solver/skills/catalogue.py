"""Every skill, from the files in `strands/`. The folder that a file is in names its strand."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, Self

from pydantic import Field, model_validator

from solver.topics.school.entries import Entry
from solver.topics.school.method import Line

STRANDS = {
    "number": "Number",
    "ratio_and_proportion": "Ratio and proportion",
    "percentages": "Percentages",
    "bounds": "Bounds and estimation",
    "sequences": "Sequences",
    "algebra": "Algebra",
    "coordinates_and_transformations": "Coordinates and transformations",
    "angles": "Angles",
    "mensuration": "Length, area and volume",
    "trigonometry": "Pythagoras and trigonometry",
    "vectors": "Vectors",
    "probability": "Probability",
    "statistics": "Statistics",
    "calculus": "Calculus",
    "physics": "Physics",
    "chemistry": "Chemistry",
}
SCIENCES = ("physics", "chemistry")
LEVELS = (1, 2, 3)


class WrongAnswer(Entry):
    given: str
    mistake: str
    when: str = "True"


class Generator(Entry):
    """One type of question. It names a school's `method`, or gives the solver text to `solve`."""

    levels: tuple[int, ...] = LEVELS
    draw: dict[str, str]
    where: tuple[str, ...] = ()
    wordings: tuple[str, ...] = Field(min_length=1)
    figure: dict[str, Any] | None = None
    labels: str = "[]"  # a formula for the words that may follow the answer
    method: str = ""
    solve: str = ""
    answer: str = ""  # with `solve`: the answer that was chosen first
    setup: tuple[Line, ...] = ()  # the steps from the story or the figure to the first line
    steps: tuple[Line, ...] = ()  # with `solve`: shown in place of the solver's own
    slips: tuple[WrongAnswer, ...] = ()

    @model_validator(mode="after")
    def _has_one_way_to_solve(self) -> Self:
        if bool(self.method) == bool(self.solve) or bool(self.solve) != bool(self.answer):
            raise ValueError("give either a method, or solve and answer")
        return self


class Skill(Entry):
    id: str
    strand: str
    name: str
    age: int  # at which it is usually first taught
    needs: tuple[str, ...] = ()
    curricula: dict[str, tuple[str, ...]] = {}
    lesson: str
    questions: tuple[Generator, ...] = Field(min_length=1)

    @property
    def levels(self) -> list[int]:
        return sorted({level for generator in self.questions for level in generator.levels})

    def forms_at(self, level: int) -> list[Generator]:
        return [each for each in self.questions if level in each.levels]

    @property
    def subject(self) -> str:
        return self.strand if self.strand in SCIENCES else "maths"


@cache
def skills() -> dict[str, Skill]:
    """By strand, and within a strand by the age at which they are taught."""
    found: dict[str, Skill] = {}
    for strand in STRANDS:
        entries = [
            Skill.model_validate({"id": name, "strand": strand, **entry})
            for path in sorted(Path(__file__).with_name("strands").glob(f"{strand}/*.toml"))
            for name, entry in tomllib.loads(path.read_text("utf-8")).items()
        ]
        for skill in sorted(entries, key=lambda skill: skill.age):
            if found.setdefault(skill.id, skill) is not skill:
                raise ValueError(f"Two skills are called {skill.id}")
    return found
