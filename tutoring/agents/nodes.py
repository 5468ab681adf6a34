"""The nodes that run before the specialists, in the order in which a question meets them."""

from typing import Literal

from pydantic import BaseModel

from axiom.llm.errors import NoReply
from solver import client
from solver.answer import Answer, Status, Verdict
from solver.errors import NoAnswer
from tutoring.agents import coordinator, readings, words
from tutoring.agents.prompting import ask_structured, prompt
from tutoring.agents.state import AgentContext, Outcome, Run, Update
from tutoring.agents.tracing import current_span, note
from tutoring.guards import replies
from tutoring.guards.care import Concern
from tutoring.guards.scope import Finding

_MIN_WORDS = 2  # with fewer it is maths with a slip in it, and the solver points at the slip


class Scope(BaseModel):
    subject: Literal["maths", "physics", "chemistry", "not sure", "other"]


def safety(run: Run, context: AgentContext) -> Update:
    """The message was checked on arrival. Distress gets this far only if it is no student's."""
    return {"answer": replies.DISTRESS} if context.concern is Concern.DISTRESS else {}


def intent(run: Run, context: AgentContext) -> Update:
    """Let the coach reply to a follow-up, or say which problem a message leads to."""
    result = context.follow_up(run.question, context)
    return {"answer": result} if isinstance(result, Answer) else {"question": result}


def bank(run: Run, context: AgentContext) -> Update:
    """Answer from the teacher's bank, if it has this very problem."""
    if not context.look_up_in_bank:
        return {}
    try:
        identity = context.cached(f"identity:{run.question}", lambda: client.identify(run.question))
    except NoAnswer as error:
        return {"answer": error.answer}
    answer = context.look_up_in_bank(run.question, identity)
    return {"identity": identity, "answer": answer}


def solver(run: Run, context: AgentContext) -> Update:
    """Ask the solver for its working, or note why it has none."""
    if not context.uses_solver:
        return {"solver_failure": Answer(status=Status.UNANSWERED, reason="No model is set up.")}
    try:
        return {"draft": context.draft(run.question)}
    except NoAnswer as error:
        note(str(error))
        if error.answer.status is Status.REFUSED:
            return {"answer": error.answer}
        taught = context.look_up_wording(run.question)
        return {"outcome": taught} if taught else {"solver_failure": error.answer}


def solver_critic(run: Run, context: AgentContext) -> Update:
    """Check the solver's final answer against the question, trusting nothing of its working."""
    assert run.draft
    answer = run.draft.answer.latex
    key = f"checks:{context.conventions}:{answer}:{run.question}"
    try:
        checks = context.cached(
            key, lambda: client.check(run.question, answer, context.conventions)
        )
    except NoAnswer:
        checks = ()
    current_span().checks += checks
    outcome = Outcome(draft=run.draft, checks=checks)
    if run.draft.verdict(checks) is not Verdict.VERIFIED:
        outcome = context.look_up_wording(run.question) or outcome
    is_for_a_model = context.gateway and not outcome.as_answer().answer
    return {"unfinished" if is_for_a_model else "outcome": outcome}


def second_opinion(run: Run, context: AgentContext) -> Update:
    """A rule's guess stands unless a model reads the question otherwise."""
    assert run.outcome
    answer = run.outcome.draft.answer
    key = f"disputed:{context.conventions}:{answer.latex}:{run.question}"
    try:
        is_disputed = context.cached(key, lambda: readings.disputes(run.question, answer, context))
    except NoReply as error:
        note(f"There was no second opinion. {error}")
        return {}
    if not is_disputed:
        return {}
    return {"outcome": None, "answer": Answer(status=Status.UNANSWERED, reason=readings.DISAGREE)}


def scope(run: Run, context: AgentContext) -> Update:
    """Judge what is left when the bank and the solver have no answer."""
    finding = context.judge_scope(run.question)
    has_numbers = any(map(str.isdigit, run.question))
    if finding is Finding.UNCLEAR and context.gateway and not words.refers_back(run.question):
        # With figures it goes to be calculated, which comes to nothing if it is no exercise.
        is_exercise = has_numbers and coordinator.only_calculates(run.question)
        finding = finding if is_exercise else _by_model(run.question, context)
    note(finding.value)
    may_be_work = finding is Finding.ON_TOPIC or (finding is Finding.UNCLEAR and has_numbers)
    if context.concern is Concern.UNSURE and not may_be_work:
        return {"answer": replies.UNSURE}
    match finding:
        case Finding.ABUSE:
            return {"answer": replies.ABUSE}
        case Finding.PERSONAL:
            return {"answer": replies.UNSURE}
        case Finding.OFF_TOPIC:
            return {"answer": replies.OFF_TOPIC}
    return {}


def _by_model(message: str, context: AgentContext) -> Finding:
    def ask() -> Scope:
        return ask_structured(context, prompt("scope"), {"message": message}, Scope)

    try:
        subject = context.cached(f"scope:{message}", ask).subject
    except NoReply:
        return Finding.UNCLEAR
    return Finding.OFF_TOPIC if subject == "other" else Finding.ON_TOPIC


def could_a_model_help(run: Run, context: AgentContext) -> bool:
    """Whatever fault the solver found in a story, as it may have misread it."""
    assert run.solver_failure
    return bool(context.gateway) and (_is_wordy(run.question) or not run.solver_failure.place)


def needs_second_opinion(run: Run, context: AgentContext) -> bool:
    """Not for a guess at notation, such as 1/2x, which a model can only guess at too."""
    is_guess = run.outcome and run.outcome.draft.guessed
    return bool(context.gateway and is_guess and _is_wordy(run.question))


def _is_wordy(question: str) -> bool:
    return sum(word.isalpha() and len(word) > 2 for word in question.split()) >= _MIN_WORDS
