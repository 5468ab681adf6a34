"""The teacher's part in the pages that everyone lands on, which belong to apps below this one."""

from collections.abc import Iterable
from typing import Any

from django import template
from django.template import RequestContext

from axiom.courses.models import Course
from feedback.classes import reteaching, today

register = template.Library()


@register.inclusion_tag("classes/today.html", takes_context=True)
def teachers_day(context: RequestContext, taught: Iterable[Course] | Course) -> dict[str, Any]:
    request = context["request"]
    given = [taught] if isinstance(taught, Course) else sorted(taught, key=str)
    courses = [course for course in given if not course.is_archived]
    due = today.due(courses)
    return {
        "school": request.member.school.slug,
        "csrf_token": context.get("csrf_token"),
        "courses": courses,
        "busiest": next(iter([each.problem_set.course for each in due] + courses), None),
        "waiting": today.waiting(request.member, given),
        "due": due,
        "unstarted": [each for each in due if each.not_started],
        "reteach": reteaching.most_worthwhile(courses),
    }
