"""A conversation's events as HTML, for a page that is open."""

from itertools import groupby
from typing import Any

from django.db.models import Exists, OuterRef
from django.template.loader import get_template, render_to_string

from axiom.accounts.prepared import Arg, Rows
from tutoring.chat.models import Attempt, Conversation, Event, Question
from tutoring.chat.progress.turns import Turn, trail, turns
from tutoring.chat.views.in_hand import InHand, lines_for

# A page that is further behind, or is due a larger frame, is told to load again.
MAX_EVENTS = 300
MAX_BYTES = 1024**2  # Daphne's limit, past which it drops the socket
_EVENTS = Rows(
    Event.objects.filter(conversation=Arg("conversation"), seq__gte=Arg("seq"))[:MAX_EVENTS]
)
_QUESTIONS = Rows(
    Question.objects.filter(pk__in=Arg("ids"))
    .order_by()
    .annotate(is_tried=Exists(Attempt.objects.filter(problem=OuterRef("pk")))),
    related=["conversation", "conversation__course"],
    annotations=["is_tried"],
)


def fits(html: str) -> bool:
    return len(html.encode()) <= MAX_BYTES


def reload_frame(seq: int) -> str:
    return render_to_string("tutoring/reload.html", {"seq": seq})


def frames_after(seen: int, conversation: Conversation) -> list[tuple[int, str]]:
    """Render the events after `seen`, each frame with the number of its last.

    The socket calls this when it is woken.
    """
    # The last one seen is usually the question's first, and then no more of its trail is needed.
    known = _EVENTS(conversation=conversation.pk, seq=seen)
    if len(known) == MAX_EVENTS:
        return [(known[-1].seq, reload_frame(known[-1].seq))]
    if not (events := [event for event in known if event.seq > seen]):
        return []
    begun = {event.question_id for event in known if event.kind == Event.Kind.ASKED}
    if under_way := {event.question_id for event in events if event.agent} - begun:
        known[:0] = Event.objects.filter(question__in=under_way, seq__lt=seen)
    questions: list[Any] = _QUESTIONS(ids={event.question_id for event in events})
    if not questions:  # erased since their events were read
        return []
    in_hand = None
    if any(event.kind == Event.Kind.REPLY for event in events):
        # What a reply may show depends on the course as it is now.
        conversation.course = questions[0].conversation.course
        in_hand_id = questions[0].conversation.in_hand_id
        shown = {turn.question.pk: turn for turn in turns(conversation, questions)}
        for question in questions:
            if question.pk == in_hand_id:
                problem = shown[question.pk]
                in_hand = InHand(problem, lines_for(problem) if question.is_tried else [])
    else:
        shown = {question.pk: Turn(question, None) for question in questions}
    context = {"conversation": conversation, "school": conversation.school.slug, "in_hand": in_hand}
    template = get_template("tutoring/event.html")

    def frame(together: list[Event]) -> tuple[int, str]:
        event = together[-1]
        so_far = (e for e in known if e.question_id == event.question_id and e.seq <= event.seq)
        about = {"event": event, "turn": shown[event.question_id], "trail": trail(so_far)}
        return event.seq, template.render(context | about | {"events": together})

    return [frame(list(together)) for _, together in groupby(events, _place)]


def _place(event: Event) -> object:
    """Agents' events that follow each other change one trail, so they share a frame."""
    return event.question_id if event.agent else event.seq
