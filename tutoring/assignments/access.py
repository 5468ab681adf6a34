from uuid import UUID

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from axiom.accounts.models import Member
from axiom.courses.access import courses_of, taught_by
from axiom.courses.models import Course
from knowledge.bank import access as bank
from knowledge.bank.models import Exercise
from tutoring.assignments.models import Assignee, Worksheet
from tutoring.chat.models import ProblemSet, SetProblem
from tutoring.practice.models import Slot, Task


def sets_given_to(member: Member) -> QuerySet[ProblemSet]:
    chosen = Assignee.objects.filter(member=member).values("problem_set")
    return ProblemSet.objects.filter(
        Q(opens_at=None) | Q(opens_at__lte=timezone.now()),
        Q(is_for_some=False) | Q(pk__in=chosen),
        course__in=courses_of(member),
        is_draft=False,
    ).select_related("course")


def _visible_sets(member: Member) -> QuerySet[ProblemSet]:
    given = sets_given_to(member).values("pk")
    return ProblemSet.objects.filter(Q(pk__in=given) | Q(course__in=taught_by(member)))


def visible_set(member: Member, set_id: UUID) -> ProblemSet:
    sets = _visible_sets(member) if member.is_staff else sets_given_to(member)
    return get_object_or_404(sets.select_related("course"), pk=set_id)


def taught_set(teacher: Member, set_id: UUID) -> ProblemSet:
    sets = ProblemSet.objects.filter(course__in=taught_by(teacher))
    return get_object_or_404(sets.select_related("course"), pk=set_id)


def visible_problem(member: Member, problem_id: int) -> SetProblem:
    """One that is worked in the chat. The rest may be a test's, and are reached by their slots."""
    problems = SetProblem.objects.filter(problem_set__in=_visible_sets(member), slot=None)
    return get_object_or_404(problems.select_related("problem_set", "exercise"), pk=problem_id)


def taught_problem(teacher: Member, problem_id: int) -> SetProblem:
    problems = SetProblem.objects.filter(problem_set__course__in=taught_by(teacher))
    return get_object_or_404(problems, pk=problem_id)


def taught_slot(teacher: Member, slot_id: int) -> Slot:
    slots = Slot.objects.filter(problem_set__course__in=taught_by(teacher))
    return get_object_or_404(slots.select_related("problem_set__course", "problem"), pk=slot_id)


def taught_task(teacher: Member, task_id: UUID) -> Task:
    """Only a set's. The rest of a student's practice is their own."""
    tasks = Task.objects.filter(round__problem_set__course__in=taught_by(teacher))
    return get_object_or_404(tasks.select_related("round__member"), pk=task_id)


def taught_worksheet(teacher: Member, worksheet_id: UUID) -> Worksheet:
    worksheets = Worksheet.objects.filter(course__in=taught_by(teacher))
    return get_object_or_404(worksheets.select_related("course"), pk=worksheet_id)


def settable(course: Course) -> QuerySet[Exercise]:
    """The entries whose answers this course's students can be given."""
    entries = bank.with_decision(Exercise.objects.filter(bank.open_to(course)))
    own = Q(course=course, decision=None) & ~Q(solution__checks_passed=False)
    return entries.filter(own | Q(decision=True), solution__isnull=False)
