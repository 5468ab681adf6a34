"""Maths, physics and chemistry: the model reads, the solver works, and two readings must agree."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from dataclasses import replace

from pydantic import BaseModel, Field

from axiom.llm.errors import NoReply
from solver import client
from solver.answer import Check, Draft, FinalAnswer, Step
from solver.errors import NoAnswer
from tutoring.agents import readings
from tutoring.agents.prompting import ask_structured, prompt
from tutoring.agents.readings import Reading
from tutoring.agents.specialists.briefing import briefing
from tutoring.agents.state import AgentContext, Subtask, Work

_AGREED = Check(
    name="second_reading", passed=True, detail="A second reading came to the same answer."
)
_UNREAD = "I can't solve this one: I could not turn it into maths that I can check."
_NO_ANSWER = "I can't solve this one: I found nothing in it to work out, or something is missing."


class WrittenStep(BaseModel):
    text: str
    latex: str


class Written(BaseModel):
    reading: str
    steps: list[WrittenStep] = Field(max_length=20)
    answer: str
    concepts: list[str] = Field(max_length=4)


def calculate(subtask: Subtask, context: AgentContext) -> Work:
    question = subtask.question
    unrevised = briefing(replace(subtask, previous=None, faults=()))
    if subtask.previous and subtask.previous.startswith('{"reading"'):
        return _in_own_steps(subtask, readings.by_working(question, unrevised, context), context)
    with ThreadPoolExecutor(1) as thread:
        second = thread.submit(
            copy_context().run, readings.by_working, question, unrevised, context
        )
        form = readings.by_form(question, briefing(subtask), context)
    made = [form, working := second.result()]
    chosen = readings.agreed(question, made)
    # Two readings that find an answer do not outvote one that finds a value missing.
    if not (chosen or working.declines):
        with suppress(NoReply):
            made.append(readings.by_rethinking(question, unrevised, context))
        chosen = readings.agreed(question, made)
        # A model that has lost its way once has taken long enough already.
        if not chosen and form.fault and all(each.reply for each in made):
            made[0] = readings.by_form(question, briefing(subtask), context, refused=form)
            chosen = readings.agreed(question, made)
    if chosen:
        return _as_work(chosen)
    if form.declines and working.reply:
        return _in_own_steps(subtask, working, context)
    return Work(failure=readings.DISAGREE if made[0].worked and working.reply else _UNREAD)


def _as_work(chosen: Reading) -> Work:
    assert chosen.worked
    # Agreement is no check of the arithmetic, so alone it must not raise the verdict.
    checks = (*chosen.worked.checks, _AGREED) if chosen.worked.checks else ()
    draft = chosen.worked.draft
    return Work(draft=draft, checks=checks, by_solver=True, read_twice=True, written=chosen.reply)


def final_answer(latex: str) -> FinalAnswer:
    try:
        return client.read_result(latex)
    except NoAnswer:
        return FinalAnswer(latex=latex)


def _in_own_steps(subtask: Subtask, working: Reading, context: AgentContext) -> Work:
    """For what the form cannot hold. The critic checks each line, and has it audited."""
    if working.declines:
        return Work(declined=True, failure=_NO_ANSWER)
    payload = briefing(subtask) | {"g": f"{context.conventions.gravity} m/s^2"}
    written = ask_structured(context, prompt("steps"), payload, Written)
    if not (latex := _without_delimiters(written.answer)):
        return Work(failure=f"I can't solve this one. {written.reading}".strip()[:400])
    if not working.bears_out(subtask.question, answer := final_answer(latex)):
        return Work(failure=readings.DISAGREE)
    steps = (
        Step(rule="model", text=each.text, latex=_without_delimiters(each.latex))
        for each in written.steps
    )
    draft = Draft(
        reading=written.reading, answer=answer, steps=tuple(steps), concepts=tuple(written.concepts)
    )
    return Work(draft=draft, written=written.model_dump_json())


def _without_delimiters(latex: str) -> str:
    return latex.strip().strip("$").removeprefix(r"\(").removesuffix(r"\)").strip()
