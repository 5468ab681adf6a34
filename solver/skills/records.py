"""A practice question, whole, so that it can be stored and marked without its generator."""

from typing import Literal

from solver.answer import Record, Step
from solver.marking.marks import Mark


class Slip(Record):
    """The wrong answer that a known misconception gives."""

    given: str
    mistake: str


class PracticeQuestion(Record):
    id: str
    skill: str
    level: int
    question: str  # sentences, with LaTeX between dollar signs
    expected: str  # the key, as a student would type it
    answer: str  # the key, in LaTeX
    unit: str = ""  # to stand beside the answer box, so that a bare number is taken to be in it
    labels: tuple[str, ...] = ()  # all that may follow the answer, such as its substance
    steps: tuple[Step, ...]
    figure: str | None = None  # SVG
    slips: tuple[Slip, ...] = ()
    unchecked_slips: tuple[Slip, ...] = ()  # each is checked only when a student gives it
    in_symbols: str = ""  # the problem as the solver reads it, if it was worked by the rules
    is_exact: bool = True  # in science, three figures are enough


class Option(Record):
    label: str
    value: bool | float | str  # a number of the question's is exact, as in "3/8"


class Blank(Record):
    """One given of a school's method, for a student to choose."""

    name: str
    meaning: str
    options: tuple[Option, ...]
    is_list: bool = False
    may_be_empty: bool = False


class MethodForm(Record):
    method: str
    title: str
    blanks: tuple[Blank, ...]


class PracticeMark(Mark):
    """`result` is `unsure` when there is working but no answer yet."""

    lines: tuple[Literal["correct", "incorrect", "unsure"], ...] = ()  # one for each line
    nearly: bool = False  # the value is right, but not yet in the form that was asked for
    is_slip: bool = False  # `mistake` is one of the question's own slips
