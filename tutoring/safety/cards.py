"""What the Alerts page shows of an alert: its messages, among what else the student wrote then."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.urls import reverse

from axiom.accounts.models import Member
from axiom.courses.access import students_of, taught_by
from axiom.courses.models import Course
from tutoring.chat.models import Question
from tutoring.safety.models import Alert, AlertMessage

_CONTEXT_MESSAGES = 5  # on each side of the first
_CONTEXT_TIME = timedelta(days=1)
_FOLD_AFTER = 400  # characters


@dataclass(frozen=True)
class Line:
    """One message of the student's."""

    key: str  # It names the line's element, so that a live update leaves it unfolded.
    created_at: datetime
    text: str
    course: Course | None
    message: AlertMessage | None = None  # None if it is not part of the alert

    @property
    def excerpt(self) -> str | None:
        """The passage that was noticed, or else the opening, of a text too long to show whole."""
        if len(self.text) <= _FOLD_AFTER:
            return None
        start, end = 0, _FOLD_AFTER
        if self.message:
            if self.message.noticed_end is None:  # Folding it might hide the words that matter.
                return None
            start, end = self.message.noticed_start, self.message.noticed_end
        return f"{'… ' * (start > 0)}{self.text[start:end]}{' …' * (end < len(self.text))}"


@dataclass(frozen=True)
class Card:
    alert: Alert
    lines: list[Line]
    last_message_id: int
    student_url: str | None


def card(alert: Alert, reader: Member) -> Card:
    messages = alert.messages.all()
    lines = [Line(f"m{m.pk}", m.created_at, m.text, m.course, m) for m in messages]
    lines += [
        Line(f"q{alert.pk}-{q.pk}", q.created_at, q.text, q.conversation.course)
        for q in _context(alert)
    ]
    lines.sort(key=lambda line: line.created_at)
    return Card(alert, lines, max(m.pk for m in messages), _student_url(alert.member, reader))


def _context(alert: Alert) -> list[Question]:
    raised = alert.created_at
    others = Question.objects.filter(conversation__member=alert.member_id, is_private=False)
    others = others.select_related("conversation__course")
    before = others.filter(created_at__range=(raised - _CONTEXT_TIME, raised)).reverse()
    after = others.filter(created_at__gt=raised, created_at__lt=raised + _CONTEXT_TIME)
    return [*before[:_CONTEXT_MESSAGES], *after[:_CONTEXT_MESSAGES]]


def _student_url(student: Member, reader: Member) -> str | None:
    """A page about the student that the reader may open, if there is one."""
    school = reader.school.slug
    for course in taught_by(reader).filter(enrolments__member=student):
        if students_of(course).filter(pk=student.pk).exists():
            return reverse("feedback:student", args=[school, course.slug, student.pk])
    return reverse("accounts:member", args=[school, student.pk]) if reader.is_admin else None
