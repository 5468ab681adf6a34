"""Reads demands.toml: what a question's words demand of any reading of it, and of its result."""

import math
import re
import tomllib
from functools import cache
from pathlib import Path

from solver.answer import Record

_ASKS = re.compile(
    r"\b(?:find|calculate|work out|determine|estimate|write down|state|what'?s?|how)\b",
    re.IGNORECASE,
)
_BEFORE_THE_GOAL = re.compile(
    r"(?:,[^,]*,)?(?: (?:is|was|are|will|would|be|the|an?|its|her|his|their|size of|value of|exact"
    r"|total|surface|curved|(?:larg|small|bigg)est(?= angle)"
    r"|percent\w*(?= purity| effic| atom| abund)))* ",
    re.IGNORECASE,
)
_END = re.compile(r"[.?!](?![0-9])")


class Demand(Record):
    say: str
    says: str = ""
    asks: str = ""
    unless: str = ""

    def holds_for(self, question: str) -> bool:
        text = " ".join(question.lower().split())
        is_lifted = self.unless and re.search(self.unless, text)
        return bool(
            re.search(self.says, text) and re.match(self.asks, goal_of(text)) and not is_lifted
        )


class OfSteps(Demand):
    needs: str
    strict: bool = False


class OfResult(Demand):
    least: float = -math.inf
    most: float = math.inf
    whole: bool = False


class Demands(Record):
    spare: tuple[str, ...]
    picks: str
    steps: tuple[OfSteps, ...]
    results: tuple[OfResult, ...]


@cache
def demands() -> Demands:
    text = Path(__file__).with_name("demands.toml").read_text("utf-8")
    return Demands.model_validate(tomllib.loads(text))


def goal_of(question: str) -> str:
    """The words after "find the" or "how", in lower case. Empty unless one thing is asked."""
    asks = [*_ASKS.finditer(question)]
    if not asks or _END.search(question, asks[0].end(), asks[-1].start()):
        return ""
    rest = _END.split(question[asks[-1].end() :])[0]
    start = _BEFORE_THE_GOAL.match(rest)
    return rest[start.end() if start else 0 :].lower()


def reminders(question: str) -> list[str]:
    """For the model to hear before it reads, as its retry costs a student many seconds."""
    return [each.say for each in demands().steps if each.holds_for(question)]
