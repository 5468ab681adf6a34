"""A student's practice is theirs alone, and only while they are enrolled."""

from uuid import UUID

from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone

from axiom.accounts.models import Member
from axiom.accounts.prepared import Arg, Rows
from axiom.courses.models import Course
from tutoring.practice.curriculum import SkillMap
from tutoring.practice.models import Mastery, Round, Task
from tutoring.practice.planning import Kind
from tutoring.practice.tracing import Grasp

_OWN_TASK = Rows(
    Task.objects.filter(
        pk=Arg("task"),
        round__member=Arg("member"),
        round__course__slug=Arg("course"),
        round__course__enrolments__member=Arg("member"),
    ),
    related=["round", "round__course", "round__problem_set"],
)


def rounds_of(member: Member, course_slug: str) -> QuerySet[Round]:
    return Round.objects.filter(
        member=member, course__slug=course_slug, course__enrolments__member=member
    )


def own_round(member: Member, course_slug: str, round_id: UUID) -> Round:
    rounds = rounds_of(member, course_slug).select_related("course", "problem_set")
    found = get_object_or_404(rounds, pk=round_id)
    found.member = member
    return found


def own_task(member: Member, course_slug: str, task_id: UUID) -> Task:
    if not (task := _OWN_TASK.first(task=task_id, member=member.pk, course=course_slug)):
        raise Http404
    task.round.member = member
    return task


def grasps_of(member: Member) -> dict[str, Grasp]:
    masteries = Mastery.objects.filter(member=member).order_by("-practised_at")
    return {mastery.skill: mastery.grasp for mastery in masteries}


def skill_map(member: Member, course: Course) -> SkillMap:
    quizzes = Round.objects.filter(member=member, course=course, kind=Kind.PLACEMENT)
    if not (quiz := quizzes.exclude(start_age=None).order_by("created_at").last()):
        return SkillMap(course, grasps_of(member), None, timezone.now())
    known = quiz.tasks.filter(outcome=Task.Outcome.ALONE).values_list("skill", flat=True)
    earlier = Mastery.objects.filter(member=member, practised_at__lte=quiz.finished_at)
    return SkillMap(
        course,
        grasps_of(member),
        quiz.start_age,
        timezone.now(),
        right_in_quiz=frozenset(known),
        left_before_quiz=frozenset(earlier.values_list("skill", flat=True)),
    )
