"""The ways in which a model reads a question. No call sees what another wrote.

In one, the model fills in a form. In the others, it works the question by itself in a few lines.
The solver works each afresh. A small model slips in each, but seldom twice to the same answer.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from axiom.llm.errors import BadReply
from solver import client
from solver.answer import FinalAnswer, WorkedSituation
from solver.errors import NoAnswer
from solver.translation.demands import reminders
from tutoring.agents.prompting import Example, ask_by_example
from tutoring.agents.state import AgentContext
from tutoring.agents.tracing import note

DISAGREE = "I read this in two ways and got different answers, so I can't tell which is right."
_NONE = "none"


@dataclass(frozen=True)
class Reading:
    reply: str = ""  # which no student sees
    worked: WorkedSituation | None = None  # by the solver
    fault: str = ""  # why the solver could not work it, in words for the model
    is_form: bool = False

    @property
    def declines(self) -> bool:
        return says_none(self.reply)

    def bears_out(self, question: str, answer: FinalAnswer) -> bool:
        """By the solver's working of it, or by the model's own."""
        workings = [f"Answer: {self.worked.draft.answer.latex}"] if self.worked else []
        workings += [self.reply] if self.reply and not self.is_form else []
        return any(agrees(question, answer, each) for each in workings)


def agreed(question: str, readings: Sequence[Reading]) -> Reading | None:
    """The first that the solver could work, and whose answer another reading comes to."""
    for each in readings:
        others = (other for other in readings if other is not each)
        if each.worked and any(o.bears_out(question, each.worked.draft.answer) for o in others):
            return each
    return None


def by_form(
    question: str, told: Mapping[str, object], context: AgentContext, refused: Reading | None = None
) -> Reading:
    """The model hears why its last form was `refused`, if one was. Raises `NoReply`."""
    message = _with_facts(question, told, context, lessons=1)
    shown = _worked_reading(question, context)
    if refused:
        shown.append((message, refused.reply))
        message = {"question": question, "faults_to_mend": [refused.fault]}
    return _read("form", question, message, context, shown)


def by_working(question: str, told: Mapping[str, object], context: AgentContext) -> Reading:
    """Raises `NoReply`."""
    # The nearest skill's lesson would lead both readings past the word that sets this one apart.
    lessons = 0 if reminders(question) else 2
    return _read("working", question, _with_facts(question, told, context, lessons), context)


def by_rethinking(question: str, told: Mapping[str, object], context: AgentContext) -> Reading:
    """With other examples, and no lesson, which may be what misled the others. Raises `NoReply`."""
    return _read("rethink", question, _with_facts(question, told, context, lessons=0), context)


def _read(
    name: str,
    question: str,
    message: Mapping[str, object],
    context: AgentContext,
    shown: Sequence[Example] = (),
) -> Reading:
    is_form = name == "form"
    try:
        reply = ask_by_example(context, name, message, shown)
    except BadReply as error:
        note(f"There is no {name}. {error}")
        return Reading(is_form=is_form)
    note(f"The {name}: {reply}")
    if says_none(reply):
        return Reading(reply, is_form=is_form)
    try:
        work = client.work_form if is_form else client.work_lines
        return Reading(reply, work(question, reply, context.conventions), is_form=is_form)
    except NoAnswer as error:
        note(f"The solver could not use the {name}: {error}")
        return Reading(reply, fault=str(error), is_form=is_form)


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
    working = by_working(question, told, context)
    if not working.reply or agrees(question, answer, working.reply) is not False:
        return False
    form = by_form(question, told, context)
    if form.fault:
        form = by_form(question, told, context, refused=form)
    if not form.worked:
        return True
    return agrees(question, answer, f"Answer: {form.worked.draft.answer.latex}") is False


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
