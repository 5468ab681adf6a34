"""Chooses the specialists. By rule, so that it costs no tokens and no question can steer it."""

from dataclasses import replace

from tutoring.agents import words
from tutoring.agents.state import AgentContext, Background, Run, Subtask, Update
from tutoring.agents.tracing import note

_CALCULATORS = ("maths", "chemistry")
_EXPLAINERS = ("documents", "research", "reasoning")  # each stands in for the one before


def coordinator(run: Run, context: AgentContext) -> Update:
    if run.hops:
        return _next_hop(run, _follow_on(run))
    assert context.gateway
    background = context.gateway.gather_background(run.question)
    if run.identity and (earlier := context.gateway.earlier_outcome(run.identity, background)):
        note("This was answered before, so no model was called.")
        return {"outcome": earlier, "background": background}
    now, later = plan(run.question, background)
    first = [Subtask(name, run.question, background, hop=1) for name in now]
    return _next_hop(run, first) | {"background": background, "waiting": later}


def plan(question: str, background: Background) -> tuple[list[str], tuple[str, ...]]:
    """The specialists that start now, and those that wait for a result."""

    def has(kind: str) -> bool:
        return words.has(kind, question)

    explains, programs, draws = has("explanation"), has("program"), has("picture")
    has_numbers = any(map(str.isdigit, question)) or bool(background.conversation)
    from_material = has("material") and bool(background.passages)
    only_words = explains or programs or draws or from_material
    calculates = has_numbers and (has("calculation") or not only_words)
    chosen = []
    if calculates or (has("calculation") and not only_words):
        chosen += ["chemistry"] * has("chemistry")
        chosen += ["maths"] * (has("physics") or not has("chemistry"))
    later = ("code",) if programs and chosen else ()
    if not later and (programs or (chosen and has("counting"))):
        chosen.append("code")
    if draws:
        chosen.append("visualisation")
    if explains or from_material or not chosen:
        chosen.append(_explainers(question, background)[0])
    return chosen, later


def has_more_to_do(run: Run, context: AgentContext) -> bool:
    return bool(context.gateway and run.hops < context.gateway.max_hops and _follow_on(run))


def _explainers(question: str, background: Background) -> list[str]:
    searches = background.may_search_web and not (
        words.has("proof", question) or background.conversation or any(map(str.isdigit, question))
    )
    possible = {"documents": bool(background.passages), "research": searches, "reasoning": True}
    return [name for name in _EXPLAINERS if possible[name]]


def _follow_on(run: Run) -> list[Subtask]:
    latest, hop = run.latest, run.hops + 1

    def assign(name: str) -> Subtask:
        return Subtask(name, run.question, run.background, hop, result=_result(run, name))

    subtasks = [
        replace(
            assign(name),
            previous=ruling.work.written,
            faults=tuple(check.detail for check in ruling.checks if not check.passed),
        )
        for name, ruling in latest.items()
        if ruling.outcome == "REVISE"
    ]
    if not any(each.specialist in _CALCULATORS for each in subtasks):
        subtasks += [assign(name) for name in run.waiting if name not in latest]
    explainers = _explainers(run.question, run.background)
    tried = [latest[name].work for name in explainers if name in latest]
    if tried and all(work.declined for work in tried):
        subtasks += map(assign, explainers[len(tried) :][:1])
    return subtasks


def _result(run: Run, for_specialist: str) -> str | None:
    if for_specialist not in run.waiting:
        return None
    passed = (each.work for each in run.latest.values() if each.outcome == "PASS")
    drafts = (work.draft for work in passed if work.specialist in _CALCULATORS)
    return next((draft.answer.latex for draft in drafts if draft), None)


def _next_hop(run: Run, subtasks: list[Subtask]) -> Update:
    note(f"Hop {run.hops + 1}: {', '.join(each.specialist for each in subtasks)}.")
    return {"hops": run.hops + 1, "subtasks": tuple(subtasks)}
