"""The two ways in which a model reads a question. Neither call sees what the other wrote.

In the first, the model fills in a form and the solver does the working. In the second, it works the
question by itself in a few lines. A small model slips in each, but seldom to the same answer.
"""

from collections.abc import Mapping
from contextlib import suppress

from solver import client
from solver.answer import FinalAnswer, WorkedSituation
from solver.errors import NoAnswer
from solver.translation.demands import reminders
from tutoring.agents.prompting import Example, ask_by_example
from tutoring.agents.state import AgentContext
from tutoring.agents.tracing import note

DISAGREE = "I read this in two ways and got different answers, so I can't tell which is right."
_NONE = "none"
_TRIES = 2


def by_form(
    question: str, told: Mapping[str, object], context: AgentContext
) -> tuple[WorkedSituation | None, str]:
    """The solver's working, or None if the model says that the form does not fit, and the form.

    The model hears once why the solver could not use its form. Raises `NoReply` and `NoAnswer`.
    """
    message = _with_facts(question, told, context, lessons=1)
    shown = _worked_reading(question, context)
    fault: NoAnswer | None = None
    for tries_left in reversed(range(_TRIES)):
        form = ask_by_example(context, "form", message, shown)
        note(f"The form: {form}")
        if says_none(form):
            if fault:  # Its own steps would only make the same mistake, with less to check them.
                raise fault
            break
        try:
            return client.work_form(question, form, context.conventions), form
        except NoAnswer as error:
            note(f"The solver could not use the form: {error}")
            if not tries_left:
                raise
            fault = error
            shown.append((message, form))
            message = {"question": question, "faults_to_mend": [str(error)]}
    return None, form


def by_working(question: str, told: Mapping[str, object], context: AgentContext) -> str:
    """The model's own lines, which no student sees. Raises `NoReply`."""
    # The nearest skill's lesson would lead both readings past the word that sets this one apart.
    lessons = 0 if reminders(question) else 2
    working = ask_by_example(context, "working", _with_facts(question, told, context, lessons))
    note(f"The second reading: {working}")
    return working


def says_none(reply: str) -> bool:
    is_a_name = f"\n{_NONE} =" in reply  # of how many have none
    return reply.rpartition(":")[2].strip(" .*`\n").lower() == _NONE and not is_a_name


def agrees(question: str, answer: FinalAnswer, working: str) -> bool | None:
    """Whether a model's working comes to this answer. None if we can't tell."""
    if says_none(working):
        return False
    try:
        return client.comes_to(question, answer.latex, working)
    except NoAnswer:
        return None


def disputes(question: str, answer: FinalAnswer, context: AgentContext) -> bool:
    """Whether the model reads it otherwise than a rule did. Raises `NoReply`.

    A small model's own working is often wrong, so it counts only if the form does not side with
    the rule.
    """
    told = {"question": question}
    if agrees(question, answer, by_working(question, told, context)) is not False:
        return False
    with suppress(NoAnswer):
        if worked := by_form(question, told, context)[0]:
            return agrees(question, answer, f"Answer: {worked.draft.answer.latex}") is False
    return True


def _with_facts(
    question: str, told: Mapping[str, object], context: AgentContext, lessons: int
) -> dict[str, object]:
    """A CPU reads a lesson in about three seconds, so only the nearest are given."""
    skills = context.skills_of(question)
    facts = [skill.lesson.replace("$", "") for skill in skills[:lessons]]
    facts += reminders(question)
    if any(skill.subject == "physics" for skill in skills[:2]):
        facts.append(f"Unless it is given, g = {context.conventions.gravity:g} m/s^2.")
    return {"facts": " ".join(facts), **told}


def _worked_reading(question: str, context: AgentContext) -> list[Example]:
    with suppress(NoAnswer):
        if found := client.worked_reading(question, context.recognise(question)):
            return [({"question": found[0]}, found[1])]
    return []
