"""The path of a question. It has no checkpointer: a run that is cut short is simply run again.

The first agents go one after another, and settle nearly every message. A plain loop runs them, as
LangGraph would take longer than the solver. Its graph has the specialists, who work side by side.
"""

from collections.abc import Callable
from dataclasses import replace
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

Agent = Callable[[Any, AgentContext], Update]

_NODES_PER_HOP = 3
_OTHER_NODES = 20
_HIDDEN_FROM_CHAT = ("safety", "intent", "scope")  # the chat does not show these start and finish


def run(question: str, context: AgentContext) -> Run:
    """Take a question through the agents. Storing the result is left to the caller."""
    state = Run(question)

    def take(name: str, agent: Agent) -> None:
        nonlocal state
        state = replace(state, **_traced(name, agent, state, context))

    for agent in (nodes.safety, nodes.intent, nodes.bank, nodes.solver):
        take(agent.__name__, agent)
        if state.answer or state.outcome:
            return state
    if state.draft:
        take("critic", nodes.solver_critic)
        if nodes.needs_second_opinion(state, context):
            take("second_opinion", nodes.second_opinion)
        is_for_specialists = state.unfinished is not None
    else:
        take("scope", nodes.scope)
        is_for_specialists = not state.answer and nodes.could_a_model_help(state, context)
    return _by_specialists(state, context) if is_for_specialists else state


def _by_specialists(state: Run, context: AgentContext) -> Run:
    assert context.gateway
    max_steps = _OTHER_NODES + _NODES_PER_HOP * context.gateway.max_hops
    limits: Any = {"recursion_limit": max_steps, "max_concurrency": len(SPECIALISTS)}
    return Run(**graph().invoke(state, limits, context=context))


@cache
def graph() -> CompiledStateGraph[Run, AgentContext, Run, Run]:
    builder = StateGraph(Run, context_schema=AgentContext)

    def add(name: str, agent: Agent) -> None:
        def node(state: Any, runtime: Runtime[AgentContext]) -> Update:
            return _traced(name, agent, state, runtime.context)

        builder.add_node(name, node)

    add("coordinator", coordinator.coordinator)
    add("critic", critic.critic)
    add("aggregator", aggregator)
    add("output_guard", output_guard)
    for name in SPECIALISTS:
        add(name, specialist)
        builder.add_edge(name, "critic")

    builder.add_edge(START, "coordinator")
    builder.add_conditional_edges("coordinator", _start_specialists)
    builder.add_conditional_edges("critic", _after_critic)
    builder.add_edge("aggregator", "output_guard")
    builder.add_edge("output_guard", END)
    return builder.compile()


def _traced(name: str, agent: Agent, state: Any, context: AgentContext) -> Update:
    if name not in _HIDDEN_FROM_CHAT:
        context.report("agent_start", name)
    with context.tracer.span(name):
        update = agent(state, context)
    if name not in _HIDDEN_FROM_CHAT:
        context.report("agent_done", name)
    return update


def _start_specialists(state: Run) -> str | list[Send]:
    if state.outcome:
        return END
    return [Send(each.specialist, each) for each in state.subtasks]


def _after_critic(state: Run, runtime: Runtime[AgentContext]) -> str:
    return "coordinator" if coordinator.has_more_to_do(state, runtime.context) else "aggregator"
