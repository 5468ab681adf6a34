"""Homework's part in Today, which belongs to the chat below it."""

from datetime import datetime
from typing import Any

from django import template
from django.utils import formats, timezone

from axiom.accounts.models import Member
from axiom.courses.access import taught_by
from axiom.courses.models import Course
from tutoring.assignments import access, student

register = template.Library()


@register.inclusion_tag("assignments/to_do.html")
def homework_to_do(member: Member, course: Course) -> dict[str, Any]:
    if course.is_archived or taught_by(member).contains(course):
        return {}
    sets = list(access.sets_given_to(member).filter(course=course))
    return {"school": member.school.slug, "works": student.to_do(member, sets) if sets else []}


@register.inclusion_tag("assignments/next_due.html")
def homework_next_due(member: Member, course: Course) -> dict[str, Any]:
    return homework_to_do(member, course)


@register.filter
def day_and_time(when: datetime) -> str:
    """As in "tomorrow at 09:00", "Friday at 09:00" or "Friday 12 March at 09:00"."""
    when = timezone.localtime(when)
    days = (when.date() - timezone.localdate()).days
    near = {-1: "yesterday", 0: "today", 1: "tomorrow"}.get(days)
    day = near or formats.date_format(when, "l" if 0 < days < 7 else "l j F")
    return f"{day} at {when:%H:%M}"
