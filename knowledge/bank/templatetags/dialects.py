from typing import Any

from django import template

from axiom.courses.models import Course
from solver.answer import Answer, Check, Draft, Step
from solver.dialects import WorkingDialect

register = template.Library()


@register.filter
def in_dialect(shown: Any, course: Course) -> Any:
    """Axiom's own working, checks or sentence, in the course's words and notation."""
    dialect = WorkingDialect(**dict(course.dialect))
    match shown:
        case Answer() | Draft():
            return dialect.in_working(shown)
        case Step():
            return dialect.in_step(shown)
        case Check():
            return shown.but(detail=dialect.in_prose(shown.detail))
        case str():
            return dialect.in_prose(shown)
        case tuple():
            return tuple(in_dialect(each, course) for each in shown)
    return shown


@register.filter
def in_notation(latex: str, course: Course) -> str:
    return course.dialect.in_latex(latex)
