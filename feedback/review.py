"""The review graph of a held answer: it pauses for the teacher, then lets the students know."""

from functools import cache
from typing import TypedDict
from uuid import UUID

from django.db import transaction
from langchain_core.runnables import RunnableConfig
from langgraph.graph import START, StateGraph
from langgraph.types import Command, interrupt

from feedback import checkpoints
from feedback.models import Card
from knowledge.bank.models import Exercise
from knowledge.bank.services import lock
from tutoring.chat.services import deliveries


class Review(TypedDict):
    card_id: str
    decision: str


def await_teacher(state: Review) -> dict[str, str]:
    # This runs again from the top on resuming, so nothing may come before the interrupt.
    return {"decision": interrupt(state["card_id"])}


def release(state: Review) -> None:
    deliveries.release_held(_exercise(state))


def turn_away(state: Review) -> None:
    deliveries.reject_held(_exercise(state))


def _exercise(state: Review) -> Exercise:
    return Exercise.objects.get(cards=UUID(state["card_id"]))


@cache
def builder() -> StateGraph[Review]:
    # Paused reviews are stored with the names of these nodes, so renaming one needs care.
    graph = StateGraph(Review)
    for node in (await_teacher, release, turn_away):
        graph.add_node(node.__name__, node)
    graph.add_edge(START, "await_teacher")
    graph.add_conditional_edges(
        "await_teacher",
        lambda state: state["decision"],
        {
            Card.Decision.APPROVED.value: "release",
            Card.Decision.CORRECTED.value: "release",
            Card.Decision.REJECTED.value: "turn_away",
        },
    )
    return graph


def thread(card_id: UUID) -> RunnableConfig:
    return {"configurable": {"thread_id": str(card_id)}}


@transaction.atomic
def advance(card_id: UUID) -> None:
    """Bring a card's graph up to date with its row. Safe to call at any time, and twice."""
    lock(Exercise.objects.get(cards=card_id))
    card = Card.objects.get(pk=card_id)
    if not card.holding:
        return
    with checkpoints.saver() as saver:
        graph = builder().compile(checkpointer=saver)
        # Resuming a thread that is not paused would silently do something else. It is not
        # paused if it never started, or if it finished and this transaction was then lost.
        if not graph.get_state(thread(card_id)).interrupts:
            saver.delete_thread(str(card_id))
            start = Review(card_id=str(card_id), decision="")
            graph.invoke(start, thread(card_id), durability="exit")
        if card.decision:
            graph.invoke(Command(resume=card.decision), thread(card_id), durability="exit")
            saver.delete_thread(str(card_id))
            card.holding = False
            card.save(update_fields=["holding"])
