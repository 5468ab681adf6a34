"""The model writes Python, and the sandbox says what it gives."""

from pydantic import BaseModel

from solver.answer import Check, Draft, FinalAnswer
from tutoring.agents import sandbox
from tutoring.agents.prompting import ask_structured, prompt
from tutoring.agents.specialists.briefing import briefing
from tutoring.agents.specialists.calculating import final_answer
from tutoring.agents.state import AgentContext, Subtask, Work


class Program(BaseModel):
    approach: str
    python: str
    unit: str


def code(subtask: Subtask, context: AgentContext) -> Work:
    program = ask_structured(context, prompt("code"), briefing(subtask), Program)
    listing = f"{program.approach}\n\n{_fenced(program.python)}"
    written = program.model_dump_json()
    try:
        output = sandbox.run(program.python)
    except sandbox.Halted as error:
        fault = Check(name="program", passed=False, detail=f"The program stopped: {error}")
        draft = Draft(answer=FinalAnswer(latex="", text=listing))
        return Work(draft=draft, checks=(fault,), written=written)
    listing += f"\n\nIt prints:\n\n{_fenced(output)}"
    try:
        number = f"{float(output.splitlines()[-1]):.12g}"
    except ValueError:
        return Work(explanation=listing, written=written)
    mantissa, _, exponent = number.partition("e")
    latex = rf"{mantissa} \times 10^{{{int(exponent)}}}" if exponent else number
    answer = final_answer(latex + (rf"\ \text{{{program.unit}}}" if program.unit else ""))
    return Work(draft=Draft(answer=answer), explanation=listing, written=written)


def _fenced(text: str) -> str:
    return "~~~~\n" + text.strip().replace("~~~~", "~ ~ ~ ~") + "\n~~~~"
