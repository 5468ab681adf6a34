"""Replies to a question about the problem in hand, put in the student's own words."""

import re
from collections.abc import Sequence

from axiom.llm.errors import NoReply
from solver import client as solver
from solver.answer import Step
from solver.errors import NoAnswer
from tutoring.coach import advice, methods
from tutoring.coach.inputs import AskModel
from tutoring.coach.ladder import Ladder
from tutoring.coach.remarks import Remark

_TOKEN = re.compile(r"[0-9]+|[a-z]+")
_WORD = re.compile("add|[a-z]{4}")  # the start of one, so that its ending does not matter
_WORD_OR_NUMBER = re.compile(f"[0-9]+|{_WORD.pattern}")
_IN_ANY_QUESTION = {"that", "this", "from", "what", "does", "numb", "have", "with"}


def answer(ladder: Ladder, message: str, ask_model: AskModel | None, *, is_why: bool) -> Remark:
    """Reply through a model if one may be asked, or else with the nearest step or a hint."""
    if ask_model and (text := _by_model(ladder, message, ask_model)):
        ladder.progress.hints += not ladder.is_done
        return ladder.say(text, by_model=True)
    if not is_why:
        return ladder.explain(None) if ladder.is_done else ladder.hint()
    if step := _step_meant(ladder.shown, message):
        return ladder.explain(step)
    # It may be about a step that a hint has named, or that the student has thought of.
    to_come = ladder.part.steps[len(ladder.shown) :]
    if (step := _step_meant(to_come, message, _WORD)) and (
        reason := advice.reason_for(to_come[step - 1])
    ):
        return ladder.say(reason, prompt=ladder.prompt())
    return ladder.explain(None)


def _by_model(ladder: Ladder, message: str, ask_model: AskModel) -> str | None:
    """The model is told only what the student can see, but may well work out the rest."""
    lesson, part = ladder.lesson, ladder.part
    assert part.answer
    payload = {
        "problem": lesson.question,
        "part": part.label,
        "steps_so_far": [f"{step.text} ${step.latex}$" for step in ladder.shown],
        "answer": lesson.is_open(part) and (part.answer.text or part.answer.latex),
        "message": message,
    }
    closed = [each for each in lesson.parts if not lesson.is_open(each)]
    try:
        text = ask_model(payload)
        tells = any(
            lesson.tells(text, each, prose=True) or solver.tells(text, lesson.question, each)
            for each in closed
        )
    except (NoReply, NoAnswer):
        return None
    return None if tells else text


def _step_meant(
    steps: Sequence[Step], message: str, keyword: re.Pattern[str] = _WORD_OR_NUMBER
) -> int | None:
    """Find the step that shares most words with the message, as "Subtract 3" and "why 3?" do."""

    def keywords(text: str) -> set[str]:
        starts = (keyword.match(methods.usual(word)) for word in _TOKEN.findall(text.lower()))
        return {start[0] for start in starts if start} - _IN_ANY_QUESTION

    shared = [len(keywords(message) & keywords(f"{s.rule} {s.text} {s.latex}")) for s in steps]
    return shared.index(max(shared)) + 1 if any(shared) else None
