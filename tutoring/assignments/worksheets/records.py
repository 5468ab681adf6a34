"""What `Worksheet.body` holds. A change that old rows do not fit needs a new version."""

from enum import StrEnum
from typing import Literal

from django.utils.text import Truncator
from pydantic import Field

from knowledge.bank.models import Body
from solver.answer import Identity, Record


class Finding(StrEnum):
    """What the solver and the bank make of a row's answer."""

    SOLVED = "solved"
    AGREED = "agreed"
    IN_BANK = "in_bank"
    UNCHECKED = "unchecked"
    GUESSED = "guessed"
    DISPUTED = "disputed"
    UNSOLVED = "unsolved"


class Worked(Record):
    """What the solver makes of a question and its answer, whatever the bank holds."""

    identity: Identity
    finding: Finding
    answer: str = ""
    remark: str = ""
    body: Body | None = None  # what the bank would hold


class Row(Record):
    label: str  # such as 3(b)
    page: int
    text: str
    answer: str = ""
    is_axioms: bool = False  # the answer is not from the sheet
    cautions: tuple[str, ...] = ()
    is_whole: bool = True  # False if students could not do it as it stands
    finding: Finding | None = None  # None until it has been checked
    remark: str = ""  # on the finding


class Loss(Record):
    where: str
    why: str


def quoted(lines: list[str]) -> str:
    return f"“{Truncator(' '.join(' '.join(lines).split())).chars(200)}”"


class Sheet(Record):
    version: Literal[1] = 1
    title: str = ""
    pages: int = 1
    rows: tuple[Row, ...] = ()
    losses: tuple[Loss, ...] = ()
    worked: dict[str, Worked] = Field(default_factory=dict)  # `checking.Checker` keeps it

    @property
    def checked(self) -> int:
        return sum(row.finding is not None for row in self.rows)

    @property
    def is_checked(self) -> bool:
        return self.checked == len(self.rows)
