"""Runs questions with known answers through the whole path, to compare models."""

import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from axiom.courses.models import Course
from solver import client as solver
from solver.answer import Answer, Status
from solver.errors import NoAnswer
from tutoring.agents.tracing import Tracer
from tutoring.chat.answering.runs import answer_once

# Model-written, with model-written answers, across the strands.
BUILT_IN = Path(__file__).with_name("trial_questions.jsonl")
_LEAST_PRECISION = 0.9
_LEAST_COVERAGE = 0.4
_MOST_SECONDS = 60


@dataclass(frozen=True)
class Trial:
    answer: Answer
    is_right: bool | None  # None with no answer, or no way to compare the two
    tokens: int
    guard: str | None  # the one that stopped it

    @property
    def label(self) -> str:
        return (self.answer.verdict or self.answer.status).value

    @property
    def outcome(self) -> str:
        if self.is_right is None:
            return "not compared" if self.answer.answer else "no answer"
        return "right" if self.is_right else "wrong"


def trial(question: str, key: str, course: Course | None, *, uses_solver: bool = True) -> Trial:
    answer = answer_once(question, course, tracer := Tracer(), uses_solver=uses_solver)
    is_right = None
    if answer.answer:
        try:
            given = answer.answer.latex or answer.answer.text or ""
            is_right = (
                solver.comes_to(question, given, f"Answer: {key}") if answer.answer.latex else None
            )
            is_right = solver.agree(given, key) if is_right is None else is_right
        except NoAnswer:
            is_right = None
    checks = [check for span in tracer.spans for check in span.checks]
    guard = (
        "output guard" if any(c.name == "output_guard" and not c.passed for c in checks) else None
    )
    if answer.status is Status.REFUSED:
        guard = {"safety": "safety", "scope": "scope"}.get(tracer.spans[-1].agent, "limits")
    return Trial(answer, is_right, sum(span.tokens for span in tracer.spans), guard)


def summary(trials: Sequence[Trial]) -> dict[str, object]:
    by_verdict: dict[str, Counter[str]] = {}
    for each in trials:
        by_verdict.setdefault(each.label, Counter())[each.outcome] += 1
    seconds = [(each.answer.elapsed_ms or 0) / 1000 for each in trials]
    return {
        "questions": len(trials),
        "verdicts": {verdict: dict(counts) for verdict, counts in by_verdict.items()},
        "guards": dict(Counter(each.guard for each in trials if each.guard)),
        "seconds": {"median": round(statistics.median(seconds), 3), "most": round(max(seconds), 3)},
        "tokens": sum(each.tokens for each in trials),
    }


def judgement(trials: Sequence[Trial]) -> str:
    """Whether the model is fit to use, and why. What cannot be compared counts as wrong."""
    given = sum(bool(each.answer.answer) for each in trials)
    right = sum(bool(each.is_right) for each in trials)
    seconds = statistics.median((each.answer.elapsed_ms or 0) / 1000 for each in trials)
    faults = {
        f"under {_LEAST_PRECISION:.0%} of its answers were right": right < _LEAST_PRECISION * given,
        f"it got under {_LEAST_COVERAGE:.0%} of the questions right": (
            right < _LEAST_COVERAGE * len(trials)
        ),
        f"a question takes over {_MOST_SECONDS} seconds": seconds > _MOST_SECONDS,
    }
    found = ", and ".join(fault for fault, holds in faults.items() if holds)
    tokens = sum(each.tokens for each in trials) / len(trials)
    return (
        f"Of {len(trials)} questions, {right} were answered rightly, {given - right} wrongly and "
        f"{len(trials) - given} not at all. A usual one took {seconds:.0f} seconds and "
        f"{tokens:,.0f} tokens.\n"
        + (f"This model is not fit to use: {found}." if found else "This model is fit to use.")
    )
