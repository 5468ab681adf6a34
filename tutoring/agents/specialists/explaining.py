"""The specialists that answer in words: from what the model knows, a document, or the web."""

import re
from collections.abc import Sequence

from axiom.llm.errors import NoReply
from tutoring.agents import output_guard
from tutoring.agents.prompting import ask_text, prompt
from tutoring.agents.specialists.briefing import briefing
from tutoring.agents.state import AgentContext, Passage, Subtask, Work

_NOT_FOUND = "NOT_FOUND"
_CITED = re.compile(r"\[([0-9]{1,2}(?:, ?[0-9]{1,2})*)\]")


def reasoning(subtask: Subtask, context: AgentContext) -> Work:
    text = _write(context, "reasoning", briefing(subtask))
    return Work(explanation=text, written=text)


def documents(subtask: Subtask, context: AgentContext) -> Work:
    return _from_passages(subtask, context, subtask.background.passages)


def research(subtask: Subtask, context: AgentContext) -> Work:
    assert context.gateway
    try:
        pages = context.gateway.search_web(subtask.question)
    except NoReply as error:
        return Work(declined=True, failure=str(error))
    return _from_passages(subtask, context, pages)


def _from_passages(subtask: Subtask, context: AgentContext, passages: Sequence[Passage]) -> Work:
    nothing = Work(declined=True, failure="I found nothing that answers this.")
    if not passages:
        return nothing
    numbered = {each.citation.number: each.text for each in passages}
    text = _write(context, "passages", {"passages": numbered} | briefing(subtask))
    numbers = {int(number) for found in _CITED.findall(text) for number in found.split(",")}
    if _NOT_FOUND in text or not numbers & numbered.keys():
        return nothing  # with no citation, it cannot be called an answer from these passages
    cited = tuple(each for each in passages if each.citation.number in numbers)
    return Work(explanation=text, written=text, passages=cited)


def _write(context: AgentContext, instructions: str, payload: dict[str, object]) -> str:
    def show(text: str) -> None:
        assert context.gateway
        if not (_NOT_FOUND.startswith(text.strip()[:9]) or output_guard.objection_to(text)):
            context.gateway.show_draft(text)

    return ask_text(context, prompt(instructions), payload, show)
