from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import CommandError
from django.db import DatabaseError

from axiom.accounts.models import School
from axiom.accounts.scope import school_scope
from axiom.courses.models import Course
from axiom.lib.outages import outage_of


@contextmanager
def in_course(path: str) -> Iterator[Course]:
    """The course that SCHOOL/COURSE names, with its school in scope."""
    school_slug, _, course_slug = path.partition("/")
    if not course_slug:
        raise CommandError(f"Give the course as SCHOOL/COURSE, such as demo/maths, not {path!r}.")
    try:
        school = School.objects.filter(slug=school_slug).first()
    except DatabaseError as error:
        if outage_of(error):
            raise
        raise CommandError(f"Cannot read the database ({error}). Has it been migrated?") from None
    if not school:
        raise CommandError(f"There is no school {school_slug!r}.")
    with school_scope(school.pk):
        if not (course := Course.objects.filter(slug=course_slug).first()):
            raise CommandError(f"{school.name} has no course {course_slug!r}.")
        yield course
