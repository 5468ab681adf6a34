"""The model says what to draw, in formulas that the solver's own grammar must be able to read."""

from pydantic import BaseModel, Field

from solver import client
from solver.answer import Check, Curve, Graph
from solver.errors import NoAnswer
from tutoring.agents.prompting import ask_structured, prompt
from tutoring.agents.specialists.briefing import briefing
from tutoring.agents.state import AgentContext, Subtask, Work


class Line(BaseModel):
    label: str
    y: str
    x: str


class Picture(BaseModel):
    description: str
    variable: str
    start: float = Field(allow_inf_nan=False)
    end: float = Field(allow_inf_nan=False)
    x_label: str
    y_label: str
    curves: list[Line] = Field(min_length=1, max_length=4)
    shade_between: list[float] = Field(max_length=2)


def visualisation(subtask: Subtask, context: AgentContext) -> Work:
    payload = briefing(subtask) | {"g": f"{context.conventions.gravity} m/s^2"}
    picture = ask_structured(context, prompt("visualisation"), payload, Picture)
    shade = sorted(picture.shade_between)
    graph = Graph(
        description=picture.description[:600],
        curves=tuple(Curve(y=c.y, x=c.x or None, label=c.label[:60]) for c in picture.curves),
        variable=picture.variable,
        start=picture.start,
        end=picture.end,
        x_label=picture.x_label[:60],
        y_label=picture.y_label[:60],
        shaded=(shade[0], shade[1]) if shade[1:] else None,
    )
    written = picture.model_dump_json()
    try:
        client.sample(graph)
    except NoAnswer as error:
        fault = Check(name="graph", passed=False, detail=str(error))
        return Work(checks=(fault,), written=written, failure=f"I could not draw this. {error}")
    return Work(graph=graph, written=written)
