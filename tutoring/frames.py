"""A conversation's events as HTML, for a page that is open. Each answer comes this way twice."""

from uuid import UUID

from django.template.loader import render_to_string

from accounts.models import Member
from tutoring import access
from tutoring.models import Event
from tutoring.turns import Turn, trail, turns


def frames_after(seen: int, member: Member, conversation_id: UUID) -> list[tuple[int, str]]:
    """For a member who has been let into the conversation."""
    stored = Event.objects.filter(conversation=conversation_id)
    events = list(stored.filter(seq__gt=seen).select_related("question"))
    shown = {event.question_id: Turn(event.question, None) for event in events}
    context: dict[str, object] = {"school": member.school.slug}
    if replied := {event.question for event in events if event.kind == Event.Kind.REPLY}:
        # Read again, because what a reply may show depends on the course as it is now.
        context["conversation"] = conversation = access.own_conversation(member, conversation_id)
        shown |= {turn.question.pk: turn for turn in turns(conversation, replied)}
    at_work = {event.question_id for event in events if event.agent}
    history = [*stored.filter(question__in=at_work, seq__lte=seen), *events] if at_work else []

    def render(event: Event) -> str:
        so_far = (e for e in history if e.question_id == event.question_id and e.seq <= event.seq)
        about = {"event": event, "turn": shown[event.question_id], "trail": trail(so_far)}
        return render_to_string("tutoring/event.html", context | about)

    return [(event.seq, render(event)) for event in events]
