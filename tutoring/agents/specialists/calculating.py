"""Maths and physics, and chemistry: the model translates, and the solver does the working."""

from pydantic import BaseModel, Field

from axiom.llm.errors import BadReply
from solver import client
from solver.answer import Draft, FinalAnswer, Quantity, Relation, Situation, Step
from solver.errors import NoAnswer
from tutoring.agents.prompting import ask_structured, prompt
from tutoring.agents.specialists.briefing import briefing
from tutoring.agents.state import AgentContext, Subtask, Work
from tutoring.agents.tracing import note


class Named(BaseModel):
    symbol: str
    meaning: str
    value: float | None = Field(allow_inf_nan=False)
    unit: str


class Translation(BaseModel):
    quantities: tuple[Named, ...] = Field(max_length=16)
    equations: tuple[str, ...] = Field(max_length=8)
    find: str
    problem: str
    not_needed: tuple[float, ...] = Field(max_length=8)

    def situation(self) -> Situation:
        return Situation(
            quantities=tuple(
                Quantity(name=each.symbol, meaning=each.meaning, value=each.value, unit=each.unit)
                for each in self.quantities
            ),
            relations=tuple(Relation(equation=each) for each in self.equations),
            goals=(self.find,),
            problem=self.problem,
            not_needed=self.not_needed,
        )


class WrittenStep(BaseModel):
    text: str
    latex: str


class Written(BaseModel):
    reading: str
    steps: list[WrittenStep] = Field(max_length=20)
    answer: str
    concepts: list[str] = Field(max_length=4)


def calculate(subtask: Subtask, context: AgentContext) -> Work:
    payload = briefing(subtask) | {"g": f"{context.conventions.gravity} m/s^2"}
    wrote_own_steps = bool(subtask.previous and subtask.previous.startswith('{"reading"'))
    if not wrote_own_steps and (work := _translated(subtask, context, payload)):
        return work
    written = ask_structured(context, prompt("steps"), payload, Written)
    if not (answer := _without_delimiters(written.answer)):
        return Work(failure=f"I can't solve this one. {written.reading}".strip()[:400])
    steps = (
        Step(rule="model", text=each.text, latex=_without_delimiters(each.latex))
        for each in written.steps
    )
    draft = Draft(
        reading=written.reading,
        answer=final_answer(answer),
        steps=tuple(steps),
        concepts=tuple(written.concepts),
    )
    return Work(draft=draft, written=written.model_dump_json())


def final_answer(latex: str) -> FinalAnswer:
    try:
        return client.read_result(latex)
    except NoAnswer:
        return FinalAnswer(latex=latex)


def _translated(subtask: Subtask, context: AgentContext, payload: dict[str, object]) -> Work | None:
    """The model hears once why the solver could not use its translation."""
    for _ in range(2):
        try:
            translation = ask_structured(context, prompt(subtask.specialist), payload, Translation)
        except BadReply as error:
            note(str(error))
            return None
        if not (translation.problem.strip() or translation.equations):
            return None
        written = translation.model_dump_json()
        try:
            worked = client.work_situation(
                subtask.question, translation.situation(), context.conventions
            )
        except NoAnswer as error:
            note(f"The solver could not use the translation: {error}")
            payload = payload | {"your_last_reply": written, "faults_to_mend": [str(error)]}
        else:
            return Work(draft=worked.draft, checks=worked.checks, by_solver=True, written=written)
    return None


def _without_delimiters(latex: str) -> str:
    return latex.strip().strip("$").removeprefix(r"\(").removesuffix(r"\)").strip()
