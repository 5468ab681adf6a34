"""What a course's students have done since some moment.

A week can be tens of thousands of messages, and each join costs more than the counting. So every
table is read once, and the insights count in Python.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any, NamedTuple, Self

from django.db.models import (
    Aggregate,
    BigIntegerField,
    Exists,
    Func,
    Max,
    OuterRef,
    Q,
    QuerySet,
    TextField,
    Value,
)
from django.db.models.functions import MD5, Cast, Coalesce, Concat, Lower
from django.db.models.lookups import Exact
from django.utils import timezone

from axiom.courses.access import students_by_name, students_of
from axiom.courses.models import Course
from feedback import access
from knowledge.bank.models import Exercise
from tutoring.chat.models import Attempt, Delivery, Progress, Question
from tutoring.chat.progress.standings import WORK_FIELDS
from tutoring.coach.decisions import Move
from tutoring.practice.models import Task

ExerciseId = str  # as the database spells it, because making each UUID takes longer than its query
_NO_EXERCISE = "#"


def _text(field: str) -> Cast:
    return Cast(field, TextField())


_ATTEMPT_KEY = "problem__conversation__member", _text("problem__exercise"), "part"  # of an attempt


class Asker(NamedTuple):
    last_active: datetime  # at any time
    asked: set[ExerciseId]  # or, for a problem with no exercise, # and a digest of its text


# Plain tuples, which are several times quicker to make than named ones.
MistakeRow = tuple[int, ExerciseId, str, str]  # member, exercise, part, mistake


class _StringAgg(Aggregate):
    function = "STRING_AGG"
    template = "%(function)s(%(expressions)s, ',')"

    def as_sqlite(self, compiler: Any, connection: Any, **extra: Any) -> Any:
        return self.as_sql(compiler, connection, function="GROUP_CONCAT", **extra)


class _Unindexed(Func):
    """A column with SQLite's unary plus, which stops its planner from using that index."""

    template = "%(expressions)s"  # PostgreSQL has statistics, and plans well by itself
    output_field = BigIntegerField()

    def as_sqlite(self, compiler: Any, connection: Any, **extra: Any) -> Any:
        return self.as_sql(compiler, connection, template="+%(expressions)s", **extra)


@dataclass(frozen=True)
class Activity:
    course: Course
    since: datetime

    @classmethod
    def in_last(cls, days: int, course: Course) -> Self:
        return cls(course, timezone.now() - timedelta(days=days))

    def problems(self) -> QuerySet[Question]:
        """The problems that students asked."""
        return Question.objects.order_by().filter(
            self._is_student("conversation__member"),
            conversation__course=self.course,
            exercise__isnull=False,
            created_at__gte=self.since,
        )

    def progress(self) -> QuerySet[Progress]:
        """Students' progress with the problems they began in this course, shared ones included."""
        given_here = Delivery.objects.filter(
            solution__exercise=OuterRef("exercise"),
            question__conversation__member=OuterRef("member"),
            question__conversation__course=self.course,
        )
        return Progress.objects.filter(
            Q(exercise__course=self.course) | Q(Exists(given_here), exercise__shared=True),
            member__in=students_of(self.course),
            created_at__gte=self.since,
        )

    def wrong_attempts(self) -> QuerySet[Attempt]:
        """Students' attempts that were marked wrong."""
        by_student = self._is_student("problem__conversation__member")
        return self._attempts().filter(by_student, result=Attempt.Result.INCORRECT)

    @cached_property
    def students(self) -> dict[int, tuple[str, str]]:
        """The name and login of each, in the order of their names."""
        names = ("user__last_name", "user__first_name", "user__username")
        rows = students_by_name(self.course).values_list("pk", *names)
        return {pk: (f"{first} {last}".strip() or login, login) for pk, last, first, login in rows}

    @cached_property
    def askers(self) -> dict[int, Asker]:
        messages = access.readable_questions(self.course).order_by()
        # A question in words alone is not put in hand until it has an answer.
        is_asked = Q(is_problem=True) | Q(move=Move.PROBLEM)
        recent = Q(is_asked, created_at__gte=self.since)
        by_text = Concat(Value(_NO_EXERCISE), MD5(Lower("text")), output_field=TextField())
        rows = messages.values_list("conversation__member").annotate(
            last=Max("created_at"),
            asked=_StringAgg(Coalesce(_text("exercise"), by_text), filter=recent),
        )
        return {
            member: Asker(last, set(asked.split(",") if asked else ()))
            for member, last, asked in rows
            if member in self.students
        }

    @cached_property
    def practised(self) -> dict[int, datetime]:
        """When each last finished a question of practice, homework or a test, at any time."""
        finished = Task.objects.filter(round__course=self.course, finished_at__isnull=False)
        return dict(finished.order_by().values_list("round__member").annotate(Max("finished_at")))

    @cached_property
    def begun(self) -> list[Any]:
        """The `Work` on each part, with its `member` and `exercise_key`."""
        rows = self.progress().annotate(exercise_key=_text("exercise"))
        return list(rows.values_list("member", "exercise_key", *WORK_FIELDS, named=True))

    @cached_property
    def wrong(self) -> list[MistakeRow]:
        wrong_attempts = self._attempts().filter(result=Attempt.Result.INCORRECT)
        return [
            row
            for row in wrong_attempts.values_list(*_ATTEMPT_KEY, "mistake")
            if row[0] in self.students
        ]

    def topics_of(self, exercises: set[ExerciseId]) -> dict[ExerciseId, str]:
        topics = Exercise.objects.values_list(_text("pk"), "solution__topic")
        own = dict(topics.filter(course=self.course))
        shared = [key for key in exercises - own.keys() if key and key[0] != _NO_EXERCISE]
        return own | dict(topics.filter(pk__in=shared))

    def _attempts(self) -> QuerySet[Attempt]:
        # With the index, SQLite would start at the course and read all of its messages.
        in_course: Exact[int] = Exact(_Unindexed("problem__conversation__course"), self.course.pk)
        return Attempt.objects.order_by().filter(in_course, created_at__gte=self.since)

    def _is_student(self, member: str) -> Exists:
        # Given a list of students instead, SQLite tries each of them with each exercise.
        return Exists(students_of(self.course).filter(pk=OuterRef(member)))
