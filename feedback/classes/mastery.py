"""How far a class has got with each skill, and which way it is going."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, Self

from django.db import models
from django.db.models import Case, Count, Exists, OuterRef, Q, QuerySet, Value, When
from django.utils import timezone

from axiom.accounts.models import Member
from axiom.courses.access import students_of
from axiom.courses.models import Course, Enrolment
from tutoring.assignments.marks import class_of
from tutoring.practice import curriculum
from tutoring.practice.models import Mastery, Round, Task
from tutoring.practice.planning import Kind

WEEKS = 12
_LATELY = 2  # weeks, which are compared with those before
_ENOUGH = 5  # answers on each side of a comparison
_STEADY = 5  # percentage points
_WEEK = timedelta(weeks=1)
_STUDENT = Enrolment.Role.STUDENT


class Level(models.TextChoices):
    MASTERED = "mastered", "Mastered"
    DUE = "due", "Mastered, review due"
    LEARNING = "learning", "Learning"
    NEEDS_HELP = "needs_help", "Needs help"
    NOT_STARTED = "not_started", "Not started"


def graded() -> QuerySet[Any]:
    """Every `Mastery`, with its `level`."""
    is_mastered = Q(mastered_at__isnull=False)
    is_in_trouble = Q(trouble__gte=2) | Q(trouble=1) & (Q(steps=0) | ~Q(misconception=""))
    return Mastery.objects.annotate(
        level=Case(
            When(is_mastered & Q(due_at__lte=timezone.now()), then=Value(Level.DUE.value)),
            When(is_mastered, then=Value(Level.MASTERED.value)),
            When(is_in_trouble, then=Value(Level.NEEDS_HELP.value)),
            default=Value(Level.LEARNING.value),
        )
    )


@dataclass
class Week:
    """Seven days of finished questions. The last week ends now."""

    starts_at: datetime
    answered: int = 0
    alone: int = 0  # right at the first try, with no help
    mastered: int = 0

    @property
    def percent(self) -> int | None:
        return _percent([self])


@dataclass(frozen=True)
class Trend:
    weeks: list[Week]

    @classmethod
    def ending(cls, now: datetime) -> Self:
        return cls([Week(now - _WEEK * ago) for ago in range(WEEKS, 0, -1)])

    @property
    def answered(self) -> int:
        return sum(week.answered for week in self.weeks)

    @property
    def answered_lately(self) -> int:
        return sum(week.answered for week in self.weeks[-_LATELY:])

    @property
    def newly_mastered(self) -> int:
        return sum(week.mastered for week in self.weeks[-_LATELY:])

    @property
    def lately(self) -> int | None:
        return _percent(self.weeks[-_LATELY:])

    @property
    def before(self) -> int | None:
        return _percent(self.weeks[:-_LATELY])

    @property
    def direction(self) -> str:
        """Up, down or steady, or blank where there are too few answers to say."""
        sides = self.weeks[-_LATELY:], self.weeks[:-_LATELY]
        if any(sum(week.answered for week in side) < _ENOUGH for side in sides):
            return ""
        change = (self.lately or 0) - (self.before or 0)
        return "steady" if abs(change) < _STEADY else "up" if change > 0 else "down"


def _percent(weeks: Sequence[Week]) -> int | None:
    answered = sum(week.answered for week in weeks)
    return round(100 * sum(week.alone for week in weeks) / answered) if answered else None


@dataclass(frozen=True)
class SkillTotals:
    id: str
    name: str
    strand: str
    trend: Trend
    levels: Counter[str] = field(default_factory=Counter)

    @property
    def begun(self) -> int:
        return self.levels.total()

    @property
    def mastered(self) -> int:
        return self.levels[Level.MASTERED] + self.levels[Level.DUE]

    @property
    def need_help(self) -> int:
        return self.levels[Level.NEEDS_HELP]


@dataclass(frozen=True)
class Totals:
    """A class, with nothing in it of any one student."""

    course: Course
    students: int
    trend: Trend
    skills: dict[str, SkillTotals]  # those that someone has begun, in the catalogue's order

    @property
    def mastered_each(self) -> float:
        return sum(skill.mastered for skill in self.skills.values()) / max(self.students, 1)


def totals(courses: Sequence[Course]) -> list[Totals]:
    """In three queries, however many courses there are."""
    now = timezone.now()
    seats = Enrolment.objects.filter(course__in=courses, role=_STUDENT, member__is_active=True)
    sizes = dict(seats.values_list("course").annotate(Count("pk")))
    enrolled = graded().filter(
        member__is_active=True,
        member__enrolments__course__in=courses,
        member__enrolments__role=_STUDENT,
    )
    levels: dict[tuple[int, str], Counter[str]] = defaultdict(Counter)
    groups = enrolled.values_list("member__enrolments__course", "skill", "level")
    for course_id, skill, level, count in groups.annotate(Count("pk")):
        levels[course_id, skill][level] = count
    trends: dict[tuple[int, str | None], Trend] = defaultdict(lambda: Trend.ending(now))
    for course_id, skill, at, answered, alone, mastered in _weekly(seats, courses, now):
        for week in (trends[course_id, skill].weeks[at], trends[course_id, None].weeks[at]):
            week.answered += answered
            week.alone += alone
            week.mastered += mastered

    def skills(course: Course) -> Iterable[SkillTotals]:
        for name, skill in curriculum.skills_of(course).items():
            if (key := (course.pk, name)) in levels:
                title = curriculum.name_of(name, course)
                yield SkillTotals(name, title, skill.strand, trends[key], levels[key])

    return [
        Totals(each, sizes.get(each.pk, 0), trends[each.pk, None], {s.id: s for s in skills(each)})
        for each in courses
    ]


def _weekly(seats: QuerySet[Enrolment], courses: Sequence[Course], now: datetime) -> QuerySet[Any]:
    is_student = Exists(seats.filter(course=OuterRef("course"), member=OuterRef("member")))
    rounds = Round.objects.filter(is_student, course__in=courses).exclude(kind=Kind.PLACEMENT)
    starts = [week.starts_at for week in Trend.ending(now).weeks]
    week = Case(*(When(finished_at__gte=starts[at], then=at) for at in reversed(range(WEEKS))))
    tasks = Task.objects.filter(round__in=rounds, finished_at__gte=starts[0]).exclude(skill="")
    return (
        tasks.exclude(outcome=Task.Outcome.UNSURE)
        .values_list("round__course", "skill", week)
        .annotate(
            answered=Count("round"),
            alone=Count("round", filter=Q(outcome=Task.Outcome.ALONE)),
            mastered=Count("round", filter=Q(earned_mastery=True)),
        )
        .order_by()
    )


def by_student(course: Course, skills: Sequence[str]) -> list[tuple[Member, list[str]]]:
    """Each student's `Level` in each of these skills."""
    found = graded().filter(member__in=students_of(course), skill__in=skills)
    levels = {(who, s): level for who, s, level in found.values_list("member", "skill", "level")}
    none = Level.NOT_STARTED.value
    return [(m, [levels.get((m.id, skill), none) for skill in skills]) for m in class_of(course)]
