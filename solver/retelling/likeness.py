"""What two tellings of a story, and their answers, must have in common."""

import math
import re
from itertools import combinations

from solver.answer import (
    Check,
    FinalAnswer,
    WorkedSituation,
)
from solver.errors import Unsolved
from solver.stories.systems.stated import stated_in
from solver.verbatim.telling import NUMBER, Telling

_APPROVED = Check(
    name="approved_wording",
    passed=True,
    detail="A teacher at your school approved this reading of the same story.",
)


class NotTaught(Unsolved):
    def __init__(self) -> None:
        super().__init__("The approved reading does not settle this question.")


def require_same_story(question: str, approved: str) -> None:
    if Telling.of(question).key != Telling.of(approved).key or _order(question) != _order(approved):
        raise NotTaught


def vouched_for(worked: WorkedSituation) -> WorkedSituation:
    return worked.but(draft=worked.draft.but(guessed=False), checks=(*worked.checks, _APPROVED))


def _order(question: str) -> list[int]:
    """How each two numbers compare, as they are written and as amounts."""
    order = []
    for a, b in combinations((each for each in stated_in(question) if each.is_figure), 2):
        order.append(sign(a.value - b.value))
        if a.unit.dimension == b.unit.dimension:
            order.append(sign(a.value * a.unit.factor - b.value * b.unit.factor))
    return order


def is_whole(answer: FinalAnswer) -> bool:
    if answer.value is not None:
        return math.isclose(answer.value, round(answer.value))
    return r"\frac" not in answer.latex and all(map(float.is_integer, figures(answer)))


def figures(answer: FinalAnswer) -> list[float]:
    latex = re.sub(r"_\{[^{}]*\}|_[0-9]|\\,", "", answer.latex)
    return [
        -value_of(each) if latex[: each.start()].endswith("-") else value_of(each)
        for each in NUMBER.finditer(latex)
    ]


def value_of(number: re.Match[str]) -> float:
    return float(number[0].replace(",", ""))


def sign(number: float) -> int:
    return (number > 0) - (number < 0)


def among(number: float, others: list[float]) -> bool:
    return any(math.isclose(number, each) for each in others)
