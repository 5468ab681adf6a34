"""Homework's part in Today, which belongs to the chat below it."""

from collections import Counter
from datetime import date
from typing import Any

from django import template

from axiom.accounts.models import Member
from axiom.courses.access import taught_by
from axiom.courses.models import Course
from tutoring.assignments import results
from tutoring.chat.models import SetProblem
from tutoring.chat.progress.lessons import running_sets

register = template.Library()


@register.inclusion_tag("assignments/to_do.html")
def homework_to_do(member: Member, course: Course) -> dict[str, Any]:
    """The running sets with problems left to do, the one that ends soonest first."""
    if course.is_archived or taught_by(member).contains(course):
        return {}
    sets = sorted(running_sets(course), key=lambda each: each.solutions_open_on or date.max)
    in_sets = SetProblem.objects.filter(problem_set__in=sets)
    problems = list(in_sets.select_related("exercise__solution"))
    (own,) = results.rows(problems, [member])
    left = Counter(
        problem.problem_set_id
        for problem, standing in zip(problems, own.standings, strict=True)
        if standing in ("not_started", "in_progress", "stuck")
    )
    sizes = Counter(problem.problem_set_id for problem in problems)
    to_do = [(each, left[each.pk], sizes[each.pk]) for each in sets if left[each.pk]]
    return {"school": member.school.slug, "to_do": to_do}
