"""Puts what passed into one answer. It writes nothing new, so nothing unchecked can slip in."""

from solver.answer import Answer, Check, Draft, FinalAnswer, Status, Step
from tutoring.agents import ideas
from tutoring.agents.state import AgentContext, Origin, Outcome, Ruling, Run, Update, Work

_ORIGINS: dict[str, Origin] = {"documents": "document", "research": "web"}


def aggregator(run: Run, context: AgentContext) -> Update:
    rulings = sorted(run.latest.values(), key=_precedence)
    passed = [each for each in rulings if each.outcome == "PASS"]
    if run.unfinished and not any(each.work.draft for each in passed):
        return {"outcome": run.unfinished}
    failed = [
        each
        for each in sorted(run.rulings, key=lambda each: (_precedence(each), -each.work.hop))
        if (each.work.draft or each.work.explanation) and each.outcome != "PASS"
        if run.latest[each.work.specialist].outcome != "PASS"
    ]
    # An explanation or a graph is no answer to a calculation that went wrong.
    went_wrong = failed and failed[0].work.draft and not any(each.work.draft for each in passed)
    used = failed[:1] if went_wrong or not passed else passed
    failures = [
        each.work.failure for each in rulings if each.work.failure and not each.work.declined
    ]
    if not used:
        failures += [each.work.failure for each in rulings if each.work.failure]
        reason = failures[0] if failures else "I found nothing that answers this."
        return {"answer": Answer(status=Status.UNANSWERED, reason=reason)}
    draft, checks = _joined(used, run.question)
    if note := _missing_parts_note(rulings, draft):
        draft = draft.but(explanation="\n\n".join(filter(None, [draft.explanation, note])))
    origin = _ORIGINS.get(used[0].work.specialist, "model")
    return {"outcome": Outcome(draft=draft, checks=checks, origin=origin)}


def _precedence(ruling: Ruling) -> tuple[bool, ...]:
    work = ruling.work
    return not work.by_solver, not work.draft, work.specialist == "code", not work.explanation


def _joined(used: list[Ruling], question: str) -> tuple[Draft, tuple[Check, ...]]:
    works = [each.work for each in used]
    explanation = "\n\n".join(work.explanation for work in works if work.explanation)
    graph = next((work.graph for work in works if work.graph), None)
    if main := works[0].draft:
        draft = main.but(explanation=explanation or None, graph=graph or main.graph)
    else:
        text = explanation or (graph.description if graph else "")
        general = not graph and ideas.is_about_an_idea(question)
        draft = _in_words(text, general).but(graph=graph)
    citations = tuple(passage.citation for work in works for passage in work.passages)
    # A model's reading is always a guess, so nothing of a model's is ever `verified`.
    return draft.but(guessed=True, citations=citations), used[0].checks


def _in_words(text: str, general: bool) -> Draft:
    """An exercise's paragraphs are steps, so that the help policy can open them one by one."""
    *paragraphs, last = [text] if general or "~~~~" in text else text.split("\n\n")
    steps = tuple(Step(rule="model", text=each, latex="") for each in paragraphs if each.strip())
    return Draft(answer=FinalAnswer(latex="", text=last), steps=steps, general=general)


def _missing_parts_note(rulings: list[Ruling], draft: Draft) -> str | None:
    """A part of the question that went unanswered is never passed over in silence."""

    def is_missed(work: Work) -> bool:
        calculates = work.specialist in ("maths", "chemistry")
        return not work.declined and not (calculates and draft.answer.latex)

    names = {"maths": "calculation", "chemistry": "calculation", "visualisation": "graph"}
    names |= {"code": "program"}
    missed = dict.fromkeys(
        names.get(each.work.specialist, "explanation")
        for each in rulings
        if each.outcome != "PASS" and is_missed(each.work)
    )
    return f"*I could not finish the {' or the '.join(missed)}.*" if missed else None
