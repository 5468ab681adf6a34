"""Chooses the specialists. By rule, so that it costs no tokens and no question can steer it."""

from collections.abc import Sequence
from dataclasses import replace

from solver.skills.catalogue import Skill
from tutoring.agents import ideas, words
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
    now, later = plan(run.question, background, context.skills_of(run.question))
    first = [Subtask(name, run.question, background, hop=1) for name in now]
    return _next_hop(run, first) | {"background": background, "waiting": later}


def plan(
    question: str, background: Background, skills: Sequence[Skill]
) -> tuple[list[str], tuple[str, ...]]:
    """The specialists that start now, and those that wait for a result.

    Command words say what kind of answer is wanted, and the recognised `skills` its subject.
    """
    explains, programs, draws = _wants(question)
    from_material = words.has("material", question) and bool(background.passages)
    is_exercise = (
        any(map(str.isdigit, question))
        or bool(background.conversation)
        or (bool(skills) and not (explains or programs or ideas.is_about_an_idea(question)))
    )
    wants_more = explains or programs or draws or from_material
    if words.has("calculation", question):
        calculates = is_exercise or not wants_more
    else:
        calculates = is_exercise and not wants_more
    is_chemistry = bool(skills) and skills[0].subject == "chemistry"
    chosen = ["chemistry" if is_chemistry else "maths"] * calculates
    later = ("code",) if programs and calculates else ()
    chosen += ["code"] * (programs and not later) + ["visualisation"] * draws
    if explains or from_material or not chosen:
        chosen.append(_explainers(question, background)[0])
    return chosen, later


def only_calculates(question: str) -> bool:
    return not any(_wants(question)) and not words.has("material", question)


def _wants(question: str) -> tuple[bool, bool, bool]:
    """Whether it asks for an explanation, a program and a picture."""
    explains, programs = words.has("explanation", question), words.has("program", question)
    return explains, programs, words.commands("picture", question)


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
    # "What is given off when zinc meets acid?" looks like an exercise, and has nothing to work out.
    is_in_words = not any(map(str.isdigit, run.question)) and all(
        each.work.declined for each in latest.values()
    )
    if (tried or is_in_words) and all(work.declined for work in tried):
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
