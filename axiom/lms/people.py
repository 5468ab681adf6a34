"""Finds or creates the members whom an LMS or a sign-on provider names."""

import secrets

from django.utils.text import slugify

from axiom.accounts import audit
from axiom.accounts.models import Member, User
from axiom.accounts.services import add_member
from axiom.courses.models import Enrolment
from axiom.lms.claims import Person
from axiom.lms.errors import Refused
from axiom.lms.models import CourseLink, Identity

_NAME_LENGTH = 150


def find_member(issuer: str, subject: str) -> Member | None:
    members = Member.objects.filter(identities__issuer=issuer, identities__subject=subject)
    return members.select_related("user").first()


def create(issuer: str, subject: str, person: Person) -> Member:
    """A student with no password or e-mail address, whose only way in is through the issuer."""
    stem = slugify(person.given_name or person.name)[:20] or "user"
    user = User.objects.create_user(f"{stem}-{secrets.token_hex(5)}")
    _rename(user, person)
    member = add_member(user, Member.Role.STUDENT)
    Identity.objects.create(member=member, issuer=issuer, subject=subject)
    return member


def enrol(link: CourseLink, subject: str, person: Person, role: Enrolment.Role) -> Member:
    """Enrol someone with the name and role that the LMS gives. Call it with the school locked."""
    platform = link.platform
    member = find_member(platform.issuer, subject) or create(platform.issuer, subject, person)
    if not member.is_active:
        return member
    _rename(member.user, person)
    if role == Enrolment.Role.TEACHER and not member.is_staff:
        member.role = Member.Role.TEACHER
        member.save(update_fields=["role"])
        audit.record(platform.name, "Changed a role from student to teacher", member)
    Enrolment.objects.update_or_create(course=link.course, member=member, defaults={"role": role})
    return member


def check_may_sign_in(member: Member) -> None:
    if not (member.is_active and member.user.is_active):
        raise Refused("This school has deactivated your account.")
    # The school's admins choose its issuers, so they could sign in as this person elsewhere.
    if len(Member.objects.in_any_school(member.user_id)) > 1:
        raise Refused("This account belongs to more than one school. Sign in with its password.")


def _rename(user: User, person: Person) -> None:
    first, last = person.given_name, person.family_name
    if not (first or last):
        first, _, last = person.name.strip().partition(" ")
    names = first[:_NAME_LENGTH], last[:_NAME_LENGTH]
    if any(names) and names != (user.first_name, user.last_name):
        user.first_name, user.last_name = names
        user.save(update_fields=["first_name", "last_name"])
