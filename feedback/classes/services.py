from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.text import Truncator

from axiom.courses.models import Course
from feedback.classes import reteaching
from tutoring.assignments.setting import set_work
from tutoring.chat.models import ProblemSet

PRACTICE_QUESTIONS, PRACTICE_DAYS = 6, 7


@transaction.atomic
def set_practice(course: Course, skill: str, member_ids: Collection[str]) -> ProblemSet | None:
    """Set a skill for those of these students who still need it. None if nobody does."""
    Course.objects.select_for_update(no_key=True).get(pk=course.pk)  # against a co-teacher's click
    reteach = next((each for each in reteaching.candidates(course) if each.skill == skill), None)
    if not reteach or not (chosen := [m for m in reteach.students if str(m.pk) in member_ids]):
        return None
    due = timezone.localtime() + timedelta(days=PRACTICE_DAYS)
    problem_set = ProblemSet(
        course=course,
        title=Truncator(f"Practice: {reteach.name}").chars(100),
        due_at=due.replace(hour=23, minute=59, second=0, microsecond=0),
    )
    return set_work(problem_set, [skill], PRACTICE_QUESTIONS, only_for=chosen)
