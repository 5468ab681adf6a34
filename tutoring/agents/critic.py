"""Judges each specialist's work: by machine first, and then by a model that can only object."""

from typing import Literal

from pydantic import BaseModel

from axiom.llm.errors import NoReply
from solver import client
from solver.answer import Check, Draft
from solver.errors import NoAnswer
from tutoring.agents.prompting import as_json, ask_structured, prompt
from tutoring.agents.state import AgentContext, Ruling, Run, Update, Work
from tutoring.agents.tracing import current_span, note

MAX_REVISIONS = 2
MAX_AUDIT_CHARACTERS = 10_000


class Audit(BaseModel):
    faults: list[str]
    verdict: Literal["PASS", "REVISE", "FAIL"]


def critic(run: Run, context: AgentContext) -> Update:
    fresh = [work for work in run.work if work.hop == run.hops]
    rulings = [
        _rule_on(work, _machine_checks(run.question, work, context), run, context) for work in fresh
    ]
    for ruling in rulings:
        note(f"{ruling.work.specialist}: {ruling.outcome}")
        current_span().checks += ruling.checks
    return {"rulings": rulings}


def _machine_checks(question: str, work: Work, context: AgentContext) -> tuple[Check, ...]:
    """Those that prove the answer, and any that failed. Sound steps alone prove nothing."""
    checks = work.checks
    try:
        if work.draft and work.draft.answer.latex:
            proof = client.check(question, work.draft.answer.latex, context.conventions)
            checks += tuple(check for check in proof if check not in checks)
        if work.draft and not work.by_solver:
            found = client.audit(question, work.draft)
            current_span().checks += [check for check in found if check.passed]
            checks += tuple(check for check in found if not check.passed)
        elif work.explanation and not work.draft:
            checks += tuple(c for c in client.audit_text(work.explanation) if not c.passed)
    except NoAnswer as error:
        checks += (Check(name="readable", passed=False, detail=f"I could not check it. {error}"),)
    return checks


def _rule_on(work: Work, checks: tuple[Check, ...], run: Run, context: AgentContext) -> Ruling:
    assert context.gateway
    tries = sum(each.specialist == work.specialist for each in run.work)
    may_revise = tries <= MAX_REVISIONS and run.hops < context.gateway.max_hops
    # A third reading, told what the first two got wrong, would not be independent of them.
    may_revise &= not work.read_twice
    if not all(check.passed for check in checks):
        return Ruling(work, "REVISE" if may_revise else "FAIL", checks)
    if work.failure:
        return Ruling(work, "FAIL")
    if work.read_twice or not (work.draft or work.explanation):
        return Ruling(work, "PASS", checks)
    try:
        audit = ask_structured(context, prompt("audit"), audit_payload(run, work), Audit)
    except NoReply as error:
        # Only the audit looks for a misread question, so work that has had none is dropped.
        note(f"There was no audit. {error}")
        failure = f"I could not have my answer checked. {error}"
        return Ruling(Work(specialist=work.specialist, hop=work.hop, failure=failure), "FAIL")
    if audit.verdict == "PASS" and not any(map(str.strip, audit.faults)):
        return Ruling(work, "PASS", checks)
    detail = " ".join(audit.faults)[:600] or "A second model thinks that this is wrong."
    checks += (Check(name="audit", passed=False, detail=detail),)
    return Ruling(work, "REVISE" if may_revise and audit.verdict != "FAIL" else "FAIL", checks)


def audit_payload(run: Run, work: Work) -> dict[str, str]:
    """Past the limit, each part is cut in turn: retrieved text first, and the question last."""
    parts = {
        "passages": "\n".join(f"[{each.citation.number}] {each.text}" for each in work.passages),
        "conversation": "\n".join(map(as_json, run.background.conversation)),
        "explanation": work.explanation or "",
        "working": _working(work.draft) if work.draft else "",
        "question": run.question,
    }
    for name, text in parts.items():
        excess = sum(map(len, parts.values())) - MAX_AUDIT_CHARACTERS
        parts[name] = text[: max(len(text) - excess, 0)]
    return dict(reversed(parts.items()))


def _working(draft: Draft) -> str:
    steps = [step for each in (draft, *draft.parts) for step in each.steps]
    lines = [f"Reading: {draft.reading}" if draft.reading else "", f"Answer: {draft.answer.latex}"]
    return "\n".join([*lines, *(f"{step.text} ${step.latex}$" for step in steps)]).strip()
