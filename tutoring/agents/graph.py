"""The path of a question. It has no checkpointer: a run that is cut short is simply run again."""

from collections.abc import Callable
from functools import cache
from typing import Any

from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.runtime import Runtime
from langgraph.types import Send

from tutoring.agents import coordinator, critic, nodes
from tutoring.agents.aggregator import aggregator
from tutoring.agents.output_guard import output_guard
from tutoring.agents.specialists import SPECIALISTS, specialist
from tutoring.agents.state import AgentContext, Run, Update

_NODES_PER_HOP = 3
_OTHER_NODES = 20
_HIDDEN_FROM_CHAT = ("safety", "intent", "scope")  # the chat does not show these start and finish


def run(question: str, context: AgentContext) -> Run:
    """Take a question through the graph. Storing the result is left to the caller."""
    max_steps = _OTHER_NODES + _NODES_PER_HOP * (context.gateway.max_hops if context.gateway else 0)
    limits: Any = {"recursion_limit": max_steps, "max_concurrency": len(SPECIALISTS)}
    return Run(**graph().invoke(Run(question), limits, context=context))


@cache
def graph() -> CompiledStateGraph[Run, AgentContext, Run, Run]:
    builder = StateGraph(Run, context_schema=AgentContext)

    def add(name: str, agent: Callable[[Any, AgentContext], Update], shown_as: str = "") -> None:
        builder.add_node(name, _traced(shown_as or name, agent))

    add("safety", nodes.safety)
    add("intent", nodes.intent)
    add("bank", nodes.bank)
    add("solver", nodes.solver)
    add("solver_critic", nodes.solver_critic, shown_as="critic")
    add("second_opinion", nodes.second_opinion)
    add("scope", nodes.scope)
    add("coordinator", coordinator.coordinator)
    add("critic", critic.critic)
    add("aggregator", aggregator)
    add("output_guard", output_guard)
    for name in SPECIALISTS:
        add(name, specialist)
        builder.add_edge(name, "critic")

    builder.add_edge(START, "safety")
    for name, following in (("safety", "intent"), ("intent", "bank"), ("bank", "solver")):
        builder.add_conditional_edges(name, _is_settled, {True: END, False: following})
    builder.add_conditional_edges("solver", _after_solver)
    builder.add_conditional_edges("solver_critic", _after_solver_critic)
    builder.add_edge("second_opinion", END)
    builder.add_conditional_edges("scope", _after_scope)
    builder.add_conditional_edges("coordinator", _start_specialists)
    builder.add_conditional_edges("critic", _after_critic)
    builder.add_edge("aggregator", "output_guard")
    builder.add_edge("output_guard", END)
    return builder.compile()


def _traced(name: str, agent: Callable[[Any, AgentContext], Update]) -> Any:
    def node(state: Any, runtime: Runtime[AgentContext]) -> Update:
        context = runtime.context
        if name not in _HIDDEN_FROM_CHAT:
            context.report("agent_start", name)
        with context.tracer.span(name):
            update = agent(state, context)
        if name not in _HIDDEN_FROM_CHAT:
            context.report("agent_done", name)
        return update

    return node


def _is_settled(state: Run) -> bool:
    return state.answer is not None


def _after_solver(state: Run) -> str:
    return "solver_critic" if state.draft else "scope" if state.solver_failure else END


def _after_solver_critic(state: Run, runtime: Runtime[AgentContext]) -> str:
    if not state.outcome:
        return "coordinator"
    return "second_opinion" if nodes.needs_second_opinion(state, runtime.context) else END


def _after_scope(state: Run, runtime: Runtime[AgentContext]) -> str:
    goes_on = not state.answer and nodes.could_a_model_help(state, runtime.context)
    return "coordinator" if goes_on else END


def _start_specialists(state: Run) -> str | list[Send]:
    if state.outcome:
        return END
    return [Send(each.specialist, each) for each in state.subtasks]


def _after_critic(state: Run, runtime: Runtime[AgentContext]) -> str:
    return "coordinator" if coordinator.has_more_to_do(state, runtime.context) else "aggregator"
