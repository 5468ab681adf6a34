"""Events are stored with a number, and then listeners are woken to read them.

That broadcast carries nothing, so one that is lost or repeated does no harm.
"""

from collections.abc import Sequence
from uuid import UUID

from django.db import transaction

from axiom.accounts import plain_sql
from axiom.lib import broadcasts
from tutoring.chat.models import Conversation, Event, Question
from tutoring.chat.signals import reply_ready

NewEvent = tuple[Event.Kind, str]  # the kind, and the agent if it is about one
ASKED: NewEvent = (Event.Kind.ASKED, "")
REPLY: NewEvent = (Event.Kind.REPLY, "")


def group_name(conversation_id: UUID) -> str:
    return f"conversation.{conversation_id}"


@transaction.atomic(savepoint=False)
def record(
    question: Question, new_events: Sequence[NewEvent], changed: Question | None = None
) -> None:
    """Store events, and wake the conversation's sockets once the transaction commits.

    `changed` is a problem of the same conversation, whose reply has changed with this one.
    This locks the conversation, so callers take every other lock first.
    """
    conversation = question.conversation
    rows = [(changed, REPLY)] if changed else []
    rows += [(question, each) for each in new_events]
    first = _reserve_numbers(conversation, len(rows))
    numbered = (
        Event(conversation=conversation, seq=seq, kind=kind, question=about, agent=agent)
        for seq, (about, (kind, agent)) in enumerate(rows, first)
    )
    plain_sql.insert(*numbered)
    wake = {"type": "catch_up_soon" if new_events[-1] == ASKED else "catch_up"}
    transaction.on_commit(lambda: send(conversation.pk, wake), robust=True)


def _reserve_numbers(conversation: Conversation, count: int) -> int:
    """Return the first of the next `count` numbers.

    The update locks the row, so events commit in the order of their numbers, as replay needs.
    """
    pk, last = conversation.pk, conversation.last_seq
    # Usually nothing has happened since the conversation was loaded, and one query is enough.
    if not plain_sql.update(
        Conversation, {"last_seq": last + count}, "id = %s AND last_seq = %s", pk, last
    ):
        row = Conversation.objects.filter(pk=pk)
        last = row.select_for_update(no_key=True).values_list("last_seq", flat=True).get()
        row.update(last_seq=last + count)
    conversation.last_seq = last + count
    return last + 1


def end_wait(
    question: Question, earlier: Sequence[NewEvent] = (), changed: Question | None = None
) -> None:
    """Record the reply that the student has waited for, which may be that it is held."""
    record(question, [*earlier, REPLY], changed)
    if question.state != Question.State.HELD:
        reply_ready.send(Question, question=question)


def show_draft(question: Question, text: str) -> None:
    """Send the text that a model has written so far to the open pages. It is not stored."""
    send(question.conversation_id, {"type": "draft", "question": str(question.pk), "text": text})


def send(conversation_id: UUID, message: dict[str, str]) -> None:
    broadcasts.send(group_name(conversation_id), message)
