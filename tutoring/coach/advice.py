"""Looks up, in advice.toml, why a step is taken and how to start a kind of problem."""

import tomllib
from pathlib import Path
from typing import Any

from solver.answer import Answer, Step

_TABLE = tomllib.loads(Path(__file__).with_name("advice.toml").read_text("utf-8"))


def reason_for(step: Step) -> str | None:
    entry = _first("reasons", step.rule.replace("_", " ") + " ")
    return str(entry["text"]) if entry else None


def method_hints(solution: Answer, question: str) -> list[str]:
    entry = _first("methods", " ".join([*solution.concepts, solution.reading or question]))
    if solution.choices and entry is _TABLE["methods"][-1]:  # which suits only a calculation
        entry = _TABLE["choosing"]
    return list(entry["hints"]) if entry else []


def _first(kind: str, text: str) -> dict[str, Any] | None:
    lower = text.lower()
    return next((each for each in _TABLE[kind] if any(w in lower for w in each["words"])), None)
