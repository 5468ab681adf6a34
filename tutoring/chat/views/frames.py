"""A conversation's events as HTML, for a page that is open."""

from uuid import UUID

from django.db.models import QuerySet
from django.template.loader import render_to_string

from axiom.accounts.compiled import compiled
from tutoring.chat.models import Conversation, Event, Question
from tutoring.chat.progress.turns import Turn, trail, turns


def frames_after(seen: int, conversation: Conversation) -> list[tuple[int, str]]:
    # The last one seen is usually the question's first, and then no more of its trail is needed.
    known = _events_from(conversation.pk, seen)
    if not (events := [event for event in known if event.seq > seen]):
        return []
    begun = {event.question_id for event in known if event.kind == Event.Kind.ASKED}
    if under_way := {event.question_id for event in events if event.agent} - begun:
        known[:0] = Event.objects.filter(question__in=under_way, seq__lt=seen)
    questions = _questions(list({event.question_id for event in events}))
    if not questions:  # erased since their events were read
        return []
    if any(event.kind == Event.Kind.REPLY for event in events):
        # What a reply may show depends on the course as it is now.
        conversation.course = questions[0].conversation.course
        shown = {turn.question.pk: turn for turn in turns(conversation, questions)}
    else:
        shown = {question.pk: Turn(question, None) for question in questions}
    context = {"conversation": conversation, "school": conversation.school.slug}

    def render(event: Event) -> str:
        so_far = (e for e in known if e.question_id == event.question_id and e.seq <= event.seq)
        about = {"event": event, "turn": shown[event.question_id], "trail": trail(so_far)}
        return render_to_string("tutoring/event.html", context | about)

    return [(event.seq, render(event)) for event in events]


@compiled
def _events_from(conversation: UUID, seq: int) -> QuerySet[Event]:
    return Event.objects.filter(conversation=conversation, seq__gte=seq)


@compiled
def _questions(ids: list[UUID]) -> QuerySet[Question]:
    return Question.objects.filter(pk__in=ids).select_related("conversation__course")
