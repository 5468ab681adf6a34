"""What every format is read into."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from knowledge.bank.templatetags.maths import BETWEEN_DOLLARS
from knowledge.bank.writing import MAX_ACCEPTED, MAX_STEP_LINES
from solver.answer import Record
from solver.limits import MAX_CHARACTERS

MAX_REF = 200
MAX_SOLUTION_CHARACTERS = 30_000  # a cell of an exported workbook holds 32,767
MAX_CONCEPT_CHARACTERS = 300

_DISPLAYED = re.compile(rf"(?<!\\)\$\${BETWEEN_DOLLARS}\$\$|\\\[(?:(?!\\\[).)+?\\\]", re.DOTALL)


class InvalidItem(Exception):
    """One problem of a file cannot be imported. The message says why."""


class Skipped(Record):
    where: str
    why: str


class Report(Record):
    """What `BankImport.report` holds. A change that old rows do not fit needs a new version."""

    version: Literal[1] = 1
    added: int = 0
    updated: int = 0
    skipped: tuple[Skipped, ...] = ()
    losses: tuple[Skipped, ...] = ()  # what was not kept of the problems that came in

    def __str__(self) -> str:
        return f"{self.added:,} added, {self.updated:,} updated, {len(self.skipped):,} skipped"


@dataclass(frozen=True)
class Progress:
    """How far an import has come. The report is of the first `done` rows."""

    done: int = 0
    total: int = 0
    report: Report = field(default_factory=Report)

    @property
    def if_stopped(self) -> str:
        kept = self.report.added + self.report.updated
        return (
            f"Rows kept: {kept:,} of {self.total:,}. Importing the file again adds only the rest."
        )


@dataclass(frozen=True)
class Item:
    where: str
    problem: str
    answer: str
    solution: str = ""
    ref: str = ""
    concepts: str = ""
    accepted: tuple[str, ...] = ()  # as in `Draft`
    numbers: tuple[str, ...] = ()  # a line for each set of values
    pictures: Mapping[str, bytes] = field(default_factory=dict)  # by name, ready to store
    losses: tuple[str, ...] = ()
    joined_answers: str = ""  # as in `Key`

    def __post_init__(self) -> None:
        for name, text, limit in [
            ("problem", self.problem, MAX_CHARACTERS),
            ("answer", self.answer, MAX_CHARACTERS),
            ("list of accepted answers", "".join(self.accepted), MAX_CHARACTERS),
            ("solution", self.solution, MAX_SOLUTION_CHARACTERS),
            ("id", self.ref, MAX_REF),
            ("list of concepts", self.concepts, MAX_CONCEPT_CHARACTERS),
        ]:
            if not text and name in ("problem", "answer"):
                raise InvalidItem(f"It has no {name}.")
            if len(text) > limit:
                raise InvalidItem(
                    f"Its {name} has {len(text):,} characters. The limit is {limit:,}."
                )
            if damaged := re.search("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffd]", text):
                raise InvalidItem(
                    f"Its {name} has the unreadable character {damaged[0]!a}. "
                    r"Save the file as UTF-8 and, in JSON, write \frac as \\frac."
                )
        if len(self.accepted) > MAX_ACCEPTED:
            raise InvalidItem(f"It has over {MAX_ACCEPTED} accepted answers.")
        if len(self.steps) > MAX_STEP_LINES:
            raise InvalidItem(f"Its solution has over {MAX_STEP_LINES} lines.")

    @property
    def steps(self) -> list[str]:
        """A line each, except that displayed maths may run over several."""
        joined = _DISPLAYED.sub(lambda maths: " ".join(maths[0].split()), self.solution)
        return [line.strip() for line in joined.splitlines() if line.strip()]
