"""The writes to courses and enrolments."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from itertools import count
from typing import Any

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils.text import slugify

from axiom.accounts import audit, rechecks
from axiom.accounts.models import ApiKey, Member, User
from axiom.accounts.scope import school_scope
from axiom.accounts.services import add_member, lock_school
from axiom.courses.access import removed_from
from axiom.courses.models import Course, Enrolment, Removal, new_join_code
from axiom.courses.signals import settings_changed


@transaction.atomic
def create_course(course: Course, teacher: Member | None, by: ApiKey | str = "") -> Course:
    stem = slugify(course.name)[:90] or "course"
    taken = set(Course.objects.values_list("slug", flat=True))
    slugs = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    course.slug = next(slug for slug in slugs if slug not in taken)
    course.save()
    if teacher:
        enrol(course, teacher, Enrolment.Role.TEACHER)
    audit.record(by or teacher or "Axiom", "Created a course", course)
    return course


@transaction.atomic
def change_settings(course: Course, changed: list[str], by: Member | ApiKey) -> None:
    if not changed:
        return
    before = Course.objects.select_for_update(no_key=True).get(pk=course.pk).conventions
    course.save(update_fields=changed)
    shown = vars(course) | {"subjects": " and ".join(course.subjects)}
    values = (f"{name.replace('_', ' ')}: {shown[name] or 'none'}" for name in changed)
    audit.record(by, "Changed a course's settings", f"{course} ({', '.join(values)})")
    settings_changed.send(Course, course=course, conventions_before=before)


def enrol(course: Course, member: Member, role: Enrolment.Role) -> None:
    Enrolment.objects.get_or_create(course=course, member=member, defaults={"role": role})


def admit(user: User, role: Member.Role) -> Member:
    """Let someone into the school in scope, but never someone whom it has deactivated."""
    member = add_member(user, role)
    if not member.is_active:
        raise PermissionDenied("This school has deactivated your account.")
    # The first school's teachers could sign in as them, and so read their work in the second.
    # So could its admins, where the only way in is through its LMS or single sign-on.
    others = [each for each in Member.objects.in_any_school(user.pk) if each != member]
    if any(each.is_managed or not user.has_usable_password() for each in others):
        raise PermissionDenied("Your school made this account. Make your own for another school.")
    return member


def refuse_if_removed(member: Member, course: Course, since: datetime) -> None:
    if removed_from(course).filter(member=member, created_at__gte=since).exists():
        raise PermissionDenied(f"You were removed from {course}. Ask its teacher to add you back.")


@transaction.atomic
def join(course: Course, user: User) -> None:
    with school_scope(course.school_id):
        lock_school()  # as `remove` does
        member = admit(user, Member.Role.STUDENT)
        refuse_if_removed(member, course, since=course.created_at)
        enrol(course, member, Enrolment.Role.STUDENT)
        course.enrolments.filter(member=member).update(is_confirmed=True)


@transaction.atomic
def confirm(enrolments: Sequence[Enrolment], by: Member) -> None:
    """Record an admin's confirmation of these students, so that teachers can reset passwords."""
    Enrolment.objects.filter(pk__in=[each.pk for each in enrolments]).update(is_confirmed=True)
    subjects = (f"{each.member.name_and_login} in {each.course}" for each in enrolments)
    audit.record_each(by, "Confirmed a student", subjects)


@transaction.atomic
def add_student(course: Course, student: Member, by: Member | ApiKey) -> None:
    """Someone who is enrolled already keeps their role, and nothing is logged."""
    if not course.enrolments.filter(member=student).exists():
        enrol(course, student, Enrolment.Role.STUDENT)
        audit.record(by, "Added a student", f"{student.name_and_login} to {course}")


@transaction.atomic
def add_teacher(course: Course, teacher: Member, by: Member | ApiKey | str) -> None:
    role = {"role": Enrolment.Role.TEACHER}
    Enrolment.objects.update_or_create(course=course, member=teacher, defaults=role)
    audit.record(by, "Added a teacher", f"{teacher.name_and_login} to {course}")


@transaction.atomic
def remove(enrolment: Enrolment, by: Member | ApiKey) -> None:
    lock_school()
    course, member = enrolment.course, enrolment.member
    if list(_teachers(course)) == [enrolment]:
        raise ValidationError(f"{member} is this course's only teacher. Add another first.")
    audit.record(by, f"Removed a {enrolment.role}", f"{member.name_and_login} from {course}")
    enrolment.delete()
    if enrolment.role == Enrolment.Role.STUDENT:
        course.removals.filter(member=member).delete()
        course.removals.create(member=member, was_confirmed=enrolment.is_confirmed)


@transaction.atomic
def add_back(removal: Removal, by: Member) -> None:
    add_student(removal.course, removal.member, by)
    enrolment = removal.course.enrolments.filter(member=removal.member)
    enrolment.update(is_confirmed=removal.was_confirmed)


def recheck_sockets(instance: Enrolment, **kwargs: Any) -> None:
    rechecks.request(instance.member_id)


def stop_teaching(member: Member, **kwargs: Any) -> None:
    member.enrolments.update(role=Enrolment.Role.STUDENT)


def hand_over_courses(member: Member, by: Member | str, **kwargs: Any) -> None:
    for course in Course.objects.filter(enrolments__member=member):
        _hand_over(course, by)


@contextmanager
def keeping_a_teacher(course: Course, by: str) -> Iterator[None]:
    """Make an admin the course's teacher if the block removes its last one.

    This is for changes that come from an LMS, which cannot be refused. A course that has never had
    a teacher is left alone.
    """
    had_one = _teachers(course).exists()
    yield
    if had_one:
        _hand_over(course, by)


def _hand_over(course: Course, by: Member | str) -> None:
    """Students may be waiting in a course that has lost its only teacher, so an admin takes it."""
    if course.is_archived or _teachers(course).exists():
        return
    admins = Member.objects.filter(role=Member.Role.ADMIN, is_active=True)
    actor = admins.filter(pk=by.pk).first() if isinstance(by, Member) else None
    add_teacher(course, actor or admins.earliest("pk"), by)


def _teachers(course: Course) -> QuerySet[Enrolment]:
    return course.enrolments.filter(role=Enrolment.Role.TEACHER, member__is_active=True)


@transaction.atomic
def set_archived(course: Course, archived: bool, by: Member | ApiKey) -> None:
    if course.is_archived != archived:
        course.is_archived = archived
        course.save(update_fields=["is_archived"])
        audit.record(by, "Archived a course" if archived else "Restored a course", course)


@transaction.atomic
def replace_join_code(course: Course, by: Member) -> None:
    course.join_code = new_join_code()
    course.save(update_fields=["join_code"])
    audit.record(by, "Replaced a join code", course)
