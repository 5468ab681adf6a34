"""The specialists that answer in words: from what the model knows, a document, or the web."""

import re
from collections.abc import Sequence

from axiom.llm.errors import NoReply
from tutoring.agents import output_guard
from tutoring.agents.prompting import ask_text, prompt
from tutoring.agents.specialists.briefing import briefing
from tutoring.agents.state import AgentContext, Assignment, Passage, Work

_NOT_FOUND = "NOT_FOUND"
_CITED = re.compile(r"\[([0-9]{1,2}(?:, ?[0-9]{1,2})*)\]")


def reasoning(assignment: Assignment, desk: AgentContext) -> Work:
    text = _write(desk, "reasoning", briefing(assignment))
    return Work(explanation=text, written=text)


def documents(assignment: Assignment, desk: AgentContext) -> Work:
    return _from_passages(assignment, desk, assignment.background.passages)


def research(assignment: Assignment, desk: AgentContext) -> Work:
    assert desk.aids
    try:
        pages = desk.aids.search_web(assignment.question)
    except NoReply as error:
        return Work(declined=True, failure=str(error))
    return _from_passages(assignment, desk, pages)


def _from_passages(assignment: Assignment, desk: AgentContext, passages: Sequence[Passage]) -> Work:
    nothing = Work(declined=True, failure="I found nothing that answers this.")
    if not passages:
        return nothing
    numbered = {each.citation.number: each.text for each in passages}
    text = _write(desk, "passages", {"passages": numbered} | briefing(assignment))
    numbers = {int(number) for found in _CITED.findall(text) for number in found.split(",")}
    if _NOT_FOUND in text or not numbers & numbered.keys():
        return nothing  # with no citation, it cannot be called an answer from these passages
    cited = tuple(each for each in passages if each.citation.number in numbers)
    return Work(explanation=text, written=text, passages=cited)


def _write(desk: AgentContext, instructions: str, payload: dict[str, object]) -> str:
    def show(text: str) -> None:
        assert desk.aids
        if not (_NOT_FOUND.startswith(text.strip()[:9]) or output_guard.objection_to(text)):
            desk.aids.show(text)

    return ask_text(desk, prompt(instructions), payload, show)
