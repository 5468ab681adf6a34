"""The agents that ask a language model: `calculating`, `coding`, `drawing` and `explaining`.

Each takes a `Subtask` and the `AgentContext`, and returns its `Work`. To add one, write that
function and its prompt, list it in `SPECIALISTS`, and have `coordinator.plan` choose it. The graph
then gives it a node, a time limit and the critic.
"""

import logging
from collections.abc import Callable
from concurrent.futures import Future
from contextvars import copy_context
from dataclasses import replace
from threading import Thread

from axiom.llm.errors import NoReply
from tutoring.agents.specialists import calculating, coding, drawing, explaining
from tutoring.agents.state import AgentContext, Subtask, Update, Work
from tutoring.agents.tracing import note

logger = logging.getLogger(__name__)

SPECIALISTS: dict[str, Callable[[Subtask, AgentContext], Work]] = {
    "maths": calculating.calculate,
    "chemistry": calculating.calculate,
    "reasoning": explaining.reasoning,
    "code": coding.code,
    "research": explaining.research,
    "visualisation": drawing.visualisation,
    "documents": explaining.documents,
}


def specialist(subtask: Subtask, context: AgentContext) -> Update:
    """Run one specialist, as a node of the graph.

    It has a thread of its own, so that the hop ends on time and the others' work stands.
    """
    assert context.gateway
    outcome: Future[Work] = Future()

    def run() -> None:
        try:
            outcome.set_result(SPECIALISTS[subtask.specialist](subtask, context))
        except BaseException as error:
            outcome.set_exception(error)

    Thread(target=copy_context().run, args=[run], daemon=True).start()
    try:
        work = outcome.result(context.gateway.agent_seconds)
    except NoReply as error:
        work = Work(failure=str(error))
    except TimeoutError:
        work = Work(failure="I could not get help with this one: it took too long.")
    except Exception:
        logger.exception("The %s specialist failed", subtask.specialist)
        work = Work(failure="I can't solve this one: I hit a fault of my own.")
    if work.failure:
        note(work.failure)
    return {"work": [replace(work, specialist=subtask.specialist, hop=subtask.hop)]}
