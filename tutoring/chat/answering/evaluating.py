"""Runs questions with known answers through the whole path, to compare models."""

import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from axiom.courses.models import Course
from solver import client as solver
from solver.answer import Answer, Status
from solver.errors import NoAnswer
from tutoring.agents.tracing import Tracer
from tutoring.chat.answering.runs import answer_once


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


def trial(question: str, key: str, course: Course | None) -> Trial:
    answer = answer_once(question, course, tracer := Tracer())
    is_right = None
    if answer.answer:
        try:
            is_right = solver.agree(answer.answer.latex or answer.answer.text or "", key)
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
