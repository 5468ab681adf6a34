"""What a teacher should know on signing in."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID

from django.db.models import Q
from django.utils import timezone

from axiom.accounts.models import Member
from axiom.courses.models import Course
from feedback import access
from feedback.models import Concern
from tutoring.assignments import marks
from tutoring.chat.models import ProblemSet

_OVERDUE_FOR = timedelta(weeks=1)  # after which a set is no longer chased
_UNDATED_FOR = timedelta(weeks=2)


@dataclass(frozen=True)
class Waiting:
    name: str
    course: str
    card_id: UUID
    since: datetime


def waiting(teacher: Member, courses: Sequence[Course]) -> list[Waiting]:
    """Each student who waits for a reply, once, the longest wait first."""
    cards = access.open_cards(teacher).filter(exercise__course__in=courses)
    concerns = Concern.objects.filter(card__in=cards, reason__in=Concern.WAITING)
    user = "question__conversation__member__user__"
    rows = concerns.order_by("created_at").values_list(
        *(user + name for name in ("username", "first_name", "last_name")),
        "card__exercise__course__name",
        "card",
        "created_at",
    )
    found: dict[str, Waiting] = {}
    for login, first, last, course, card_id, since in rows:
        found.setdefault(login, Waiting(f"{first} {last}".strip() or login, course, card_id, since))
    return list(found.values())


@dataclass(frozen=True)
class Due:
    problem_set: ProblemSet
    rows: list[marks.Row]

    @property
    def finished(self) -> int:
        return sum(row.is_finished for row in self.rows)

    @property
    def not_started(self) -> list[Member]:
        return [row.member for row in self.rows if not row.has_started]

    @property
    def to_mark(self) -> int:
        return sum(cell.needs_marking for row in self.rows for cell in row.cells)

    @property
    def is_past(self) -> bool:
        return bool(self.problem_set.due_at and self.problem_set.due_at < timezone.now())


def due(courses: Sequence[Course]) -> list[Due]:
    """Open work, the soonest first, and then what is past its date and still unfinished."""
    now = timezone.now()
    is_current = Q(due_at__gt=now - _OVERDUE_FOR) | Q(
        due_at=None, created_at__gt=now - _UNDATED_FOR
    )
    found = []
    for course in courses:
        if sets := [each for each in course.problem_sets.filter(is_current) if each.is_out]:
            sheets = marks.sheets(sets, marks.class_of(course))
            found += [Due(each.problem_set, each.rows) for each in sheets if each.columns]
    needed = [d for d in found if not d.is_past or d.to_mark or d.finished < len(d.rows)]
    return sorted(needed, key=lambda d: (d.is_past, d.problem_set.due_at or now + _UNDATED_FOR))
