"""An alert's messages, among what else the student wrote around then."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from axiom.courses.models import Course
from tutoring.chat.models import Question
from tutoring.safety.models import Alert

_AROUND = 5  # messages on each side of the first
_NEAR = timedelta(days=1)


@dataclass(frozen=True)
class Line:
    created_at: datetime
    text: str
    course: Course | None
    source: str = ""  # Only the alert's own messages have one.


def timeline(alert: Alert) -> list[Line]:
    lines = [
        Line(each.created_at, each.text, each.course, each.get_source_display())
        for each in alert.messages.all()
    ]
    raised = alert.created_at
    others = Question.objects.filter(conversation__member=alert.member_id, is_private=False)
    others = others.select_related("conversation__course")
    before = others.filter(created_at__range=(raised - _NEAR, raised)).reverse()[:_AROUND]
    after = others.filter(created_at__gt=raised, created_at__lt=raised + _NEAR)[:_AROUND]
    lines += [Line(q.created_at, q.text, q.conversation.course) for q in [*before, *after]]
    return sorted(lines, key=lambda line: line.created_at)
