from uuid import UUID

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from axiom.accounts.models import Member
from axiom.courses.access import courses_of, taught_by
from axiom.courses.models import Course
from knowledge.bank import access as bank
from knowledge.bank.models import Exercise
from tutoring.assignments.models import Worksheet
from tutoring.chat.models import ProblemSet, SetProblem


def visible_set(member: Member, set_id: UUID) -> ProblemSet:
    sets = ProblemSet.objects.filter(course__in=courses_of(member))
    return get_object_or_404(sets.select_related("course"), pk=set_id)


def taught_set(teacher: Member, set_id: UUID) -> ProblemSet:
    sets = ProblemSet.objects.filter(course__in=taught_by(teacher))
    return get_object_or_404(sets.select_related("course"), pk=set_id)


def visible_problem(member: Member, problem_id: int) -> SetProblem:
    problems = SetProblem.objects.filter(problem_set__course__in=courses_of(member))
    return get_object_or_404(problems.select_related("problem_set", "exercise"), pk=problem_id)


def taught_problem(teacher: Member, problem_id: int) -> SetProblem:
    problems = SetProblem.objects.filter(problem_set__course__in=taught_by(teacher))
    return get_object_or_404(problems, pk=problem_id)


def taught_worksheet(teacher: Member, worksheet_id: UUID) -> Worksheet:
    worksheets = Worksheet.objects.filter(course__in=taught_by(teacher))
    return get_object_or_404(worksheets.select_related("course"), pk=worksheet_id)


def settable(course: Course) -> QuerySet[Exercise]:
    """The entries whose answers this course's students can be given."""
    entries = bank.with_decision(Exercise.objects.filter(bank.open_to(course)))
    own = Q(course=course, decision=None) & ~Q(solution__checks_passed=False)
    return entries.filter(own | Q(decision=True), solution__isnull=False)
