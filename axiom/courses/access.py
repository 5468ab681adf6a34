from django.core.exceptions import PermissionDenied
from django.db.models import Count, Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from axiom.accounts.access import by_name
from axiom.accounts.models import Member
from axiom.accounts.scope import school_scope
from axiom.courses.models import INVITATION_LIFE, Course, Enrolment, Invitation, Removal


class Archived(PermissionDenied):
    """The course takes no new questions and no new students."""


def courses_of(member: Member) -> QuerySet[Course]:
    return Course.objects.filter(enrolments__member=member)


def taught_by(member: Member) -> QuerySet[Course]:
    if not member.is_staff:
        return Course.objects.none()
    return Course.objects.filter(enrolments__member=member, enrolments__role=Enrolment.Role.TEACHER)


def enrolled_course(member: Member, slug: str) -> Course:
    return get_object_or_404(courses_of(member), slug=slug)


def taught_course(member: Member, slug: str) -> Course:
    return get_object_or_404(taught_by(member), slug=slug)


def administered_by(member: Member) -> QuerySet[Course]:
    """The courses whose members this person may add and remove.

    For an admin that is every course. Reading a course's work still needs `taught_by`.
    """
    return Course.objects.all() if member.is_admin else taught_by(member)


def administered_course(member: Member, slug: str) -> Course:
    return get_object_or_404(administered_by(member), slug=slug)


def require_open(course: Course) -> None:
    if course.is_archived:
        raise Archived(f"{course} is archived. It can be read, but takes nothing new.")


def all_with_sizes() -> QuerySet[Course]:
    active = Q(enrolments__member__is_active=True)
    return Course.objects.annotate(
        teachers=Count("enrolments", filter=active & Q(enrolments__role=Enrolment.Role.TEACHER)),
        students=Count("enrolments", filter=active & Q(enrolments__role=Enrolment.Role.STUDENT)),
        unconfirmed=Count("enrolments", filter=Q(enrolments__is_confirmed=False)),
    ).order_by("is_archived", "name")


def students_of(course: Course) -> QuerySet[Member]:
    return Member.objects.filter(
        is_active=True, enrolments__course=course, enrolments__role=Enrolment.Role.STUDENT
    )


def students_by_name(course: Course) -> QuerySet[Member]:
    return students_of(course).select_related("user").order_by(*by_name("user"))


def enrolments_in(course: Course) -> QuerySet[Enrolment]:
    return course.enrolments.select_related("member__user").order_by(*by_name("member__user"))


def removed_from(course: Course) -> QuerySet[Removal]:
    """Those who have not since been added back, whether by hand, a roster, the API or an LMS."""
    out = course.removals.exclude(member__in=course.enrolments.values("member"))
    active = out.filter(member__is_active=True)
    return active.select_related("member__user").order_by(*by_name("member__user"))


def enrolments_administered_by(member: Member) -> QuerySet[Enrolment]:
    return Enrolment.objects.filter(course__in=administered_by(member))


def managed_students_of(member: Member) -> QuerySet[Member]:
    """The students whose password this member may reset."""
    managed = Member.objects.filter(is_managed=True)
    if member.is_admin:
        return managed
    return managed.filter(
        pk__in=enrolments_administered_by(member).filter(is_confirmed=True).values("member")
    )


def unconfirmed_in(course: Course) -> QuerySet[Enrolment]:
    return enrolments_in(course).filter(is_confirmed=False)


def open_invitations() -> QuerySet[Invitation]:
    """The invitations that still work. One stops working if its sender may no longer invite."""
    may_invite = Q(invited_by__role=Member.Role.ADMIN) | Q(
        invited_by__role=Member.Role.TEACHER, role=Member.Role.STUDENT
    )
    fresh = Invitation.objects.filter(member=None, created_at__gt=timezone.now() - INVITATION_LIFE)
    usable = fresh.filter(may_invite, invited_by__is_active=True).exclude(course__is_archived=True)
    return usable.select_related("course", "invited_by__user").order_by("-pk")


def invitations_for(member: Member) -> QuerySet[Invitation]:
    """Whoever sees an invitation can use it, so a teacher sees only their own students'."""
    if member.is_admin:
        return open_invitations()
    return open_invitations().filter(course__in=taught_by(member), role=Member.Role.STUDENT)


def course_with_code(code: str) -> Course | None:
    return next(iter(Course.objects.in_any_school(_normalise_code(code))), None)


def invitation_with_code(code: str) -> Invitation | None:
    for invitation in Invitation.objects.in_any_school(_normalise_code(code)):
        with school_scope(invitation.school_id):
            return open_invitations().select_related("school").filter(pk=invitation.pk).first()
    return None


def _normalise_code(code: str) -> str:
    """Case, spaces and hyphens do not matter in a code that is typed by hand."""
    return "".join(filter(str.isalnum, code)).upper()
