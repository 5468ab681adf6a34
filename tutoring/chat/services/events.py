"""Events are stored with a number, and then listeners are woken to read them.

That broadcast carries nothing, so one that is lost or repeated does no harm.
"""

from collections.abc import Sequence
from uuid import UUID

from django.db import transaction

from axiom.lib import broadcasts
from tutoring.chat.models import Conversation, Event, Question
from tutoring.chat.signals import reply_ready

Happening = tuple[Event.Kind, str]  # the kind, and the agent if it is about one
ASKED: Happening = (Event.Kind.ASKED, "")
REPLY: Happening = (Event.Kind.REPLY, "")


def group_name(conversation_id: UUID) -> str:
    return f"conversation.{conversation_id}"


@transaction.atomic(savepoint=False)
def record(question: Question, happenings: Sequence[Happening]) -> None:
    # The lock makes events commit in the order of their numbers, which replay relies on.
    conversation = question.conversation
    row = Conversation.objects.filter(pk=conversation.pk)
    last = row.select_for_update(no_key=True).values_list("last_seq", flat=True).get()
    Event.objects.bulk_create(
        Event(conversation=conversation, seq=seq, kind=kind, question=question, agent=agent)
        for seq, (kind, agent) in enumerate(happenings, last + 1)
    )
    row.update(last_seq=last + len(happenings))
    wake = {"type": "catch_up_soon" if happenings[-1] == ASKED else "catch_up"}
    transaction.on_commit(lambda: send(conversation.pk, wake), robust=True)


def end_wait(question: Question, earlier: Sequence[Happening] = ()) -> None:
    """Record the reply that the student has waited for, which may be that it is held."""
    record(question, [*earlier, REPLY])
    if question.state != Question.State.HELD:
        reply_ready.send(Question, question=question)


def show_draft(question: Question, text: str) -> None:
    """The text that a model has written so far. It is not stored."""
    send(question.conversation_id, {"type": "draft", "question": str(question.pk), "text": text})


def send(conversation_id: UUID, message: dict[str, str]) -> None:
    broadcasts.send(group_name(conversation_id), message)
