"""Checks the form and the safety of what a model wrote, before a student sees it."""

import re

from solver.answer import Check, Draft
from tutoring.agents import words
from tutoring.agents.state import AgentContext, Run, Update
from tutoring.agents.tracing import current_span

MAX_CHARACTERS = 20_000

_FORBIDDEN = {
    "It has a link or an address of its own.": r"https?://|www\.|[\w.]@\w+\.[a-z]{2}",
    "It has HTML.": (
        # In 0<a and b>a, what follows the "a" is no attribute.
        r"</?(?:script|img|iframe|style|div|span|form|svg)\b[^<>]*>|</a>|<a\s[^<>]*\bhref\b"
    ),
    "It has a forbidden LaTeX command.": r"\\(?:href|url|includegraphics|html|[gex]?def\b)",
    # A backslash that the model did not double in its JSON: \frac, \beta, \times, \right.
    "It has broken LaTeX.": r"[\x00-\x08\x0b\x0c\x0e-\x1f]|\t(?:imes|ext|heta)|\r(?:ight|ho)",
}


def output_guard(run: Run, context: AgentContext) -> Update:
    if not (outcome := run.outcome):
        unsafe = run.answer and objection_to(run.answer.reason or "")
        return {"answer": run.solver_failure} if unsafe else {}
    objection = objection_to("\n".join(_texts(outcome.draft))) or _malformed(outcome.draft)
    check = Check(name="output_guard", passed=not objection, detail=objection or "Nothing amiss.")
    current_span().checks.append(check)
    return {"outcome": outcome.but(checks=(*outcome.checks, check))} if objection else {}


def objection_to(text: str) -> str | None:
    """Say why a model's text must not be shown, if there is a reason. It may be unfinished."""
    if len(text) > MAX_CHARACTERS:
        return f"It is longer than {MAX_CHARACTERS:,} characters."
    if words.has("unsafe", text):
        return "It says something that is not fit for a student."
    if words.has("claims", text):
        return "It claims a verdict, which only Axiom may give."
    return next((why for why, pattern in _FORBIDDEN.items() if re.search(pattern, text)), None)


def _malformed(draft: Draft) -> str | None:
    lines = [draft.answer.latex, *(step.latex for step in draft.steps)]
    bare = (line.replace(r"\{", "").replace(r"\}", "") for line in lines)
    return "It has broken LaTeX." if any(b.count("{") != b.count("}") for b in bare) else None


def _texts(draft: Draft) -> list[str]:
    texts = [draft.answer.latex, draft.answer.text, draft.explanation, *draft.concepts]
    for each in (draft, *draft.parts):
        texts += [each.reading, *(f"{step.text} {step.latex}" for step in each.steps)]
    if graph := draft.graph:
        texts += [graph.description, graph.x_label, graph.y_label]
        texts += [curve.label for curve in graph.curves]
    return [text for text in texts if text]
