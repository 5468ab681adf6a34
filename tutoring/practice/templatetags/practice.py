"""Practice's part in pages that belong to the chat, which sits below it."""

import re
from typing import Any

from django import template
from django.template import RequestContext
from django.utils.safestring import SafeString, mark_safe

from axiom.courses.models import Course
from knowledge.bank.templatetags.maths import maths
from tutoring.chat.models import Conversation
from tutoring.practice import access, tracing
from tutoring.practice.models import Round, Task
from tutoring.practice.planning import Kind

register = template.Library()

_FORMULA = r'<span class="maths">[^<]*</span>(?:th\b)?'
_MEASURE = r"(?<![\w#.])[0-9][0-9.]* (?:[^\W\d]|°){1,2}[²³]?(?:/\w+)?(?![\w&])"
_KEPT_WHOLE = re.compile(rf"(?:{_FORMULA}|{_MEASURE})[.,:?]?")


@register.filter
def unbroken_maths(text: str) -> SafeString:
    """Keep a formula, or a number and its unit, on one line with the stop that follows it."""
    return mark_safe(_KEPT_WHOLE.sub(r'<span class="whole">\g<0></span>', maths(text)))


@register.inclusion_tag("practice/today.html", takes_context=True)
def today(context: RequestContext, course: Course) -> dict[str, Any]:
    member = context["request"].member
    unfinished = Round.objects.filter(
        member=member, course=course, finished_at=None, kind__in=[Kind.REVISION, Kind.PLACEMENT]
    )
    return {
        "request": context["request"],
        "course": course,
        "map": access.skill_map(member, course),
        "unfinished": unfinished.order_by("created_at").last(),
    }


@register.inclusion_tag("practice/way_back.html")
def way_back_to_practice(conversation: Conversation) -> dict[str, Any]:
    """A conversation about a practice question has that question's id."""
    return {"conversation": conversation, "task": Task.objects.filter(pk=conversation.pk).first()}


@register.inclusion_tag("practice/dots.html")
def dots(filled: int, total: int | None = None) -> dict[str, Any]:
    """Steps towards mastery or, with a `total`, questions done."""
    return {
        "filled": filled,
        "dots": [at < filled for at in range(total or tracing.STEPS)],
        "counts": "questions done" if total else "steps to mastery",
    }
