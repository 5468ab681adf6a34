"""Replies to a question about the problem in hand, put in the student's own words."""

import re

from axiom.llm.errors import NoReply
from solver import client as solver
from solver.errors import NoAnswer
from tutoring.coach.inputs import AskModel
from tutoring.coach.ladder import Ladder
from tutoring.coach.remarks import Remark

_KEYWORD = re.compile(r"[0-9]+|[a-z]{4}")  # a number, or the start of a longer word


def answer(ladder: Ladder, message: str, ask_model: AskModel | None) -> Remark:
    """Reply through a model if one may be asked, or else with the nearest step or a hint."""
    if ask_model and (text := _by_model(ladder, message, ask_model)):
        ladder.progress.hints += not ladder.is_done
        return ladder.say(text, by_model=True)
    step = _step_meant(ladder, message)
    is_about_a_step = step or ladder.is_done or re.search("why|you", message, re.IGNORECASE)
    return ladder.explain(step) if is_about_a_step else ladder.hint()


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


def _step_meant(ladder: Ladder, message: str) -> int | None:
    """Find the step that shares most words with the message, as "Subtract 3" and "why 3?" do."""

    def keywords(text: str) -> set[str]:
        starts = (_KEYWORD.match(word) for word in re.findall(r"[0-9]+|[a-z]+", text.lower()))
        return {start[0] for start in starts if start}

    shared = [len(keywords(message) & keywords(f"{s.text} {s.latex}")) for s in ladder.shown]
    return shared.index(max(shared)) + 1 if any(shared) else None
