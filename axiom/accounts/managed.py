"""Sign-ins that a school makes for students who have no e-mail address."""

import string
from dataclasses import dataclass

from allauth.account.models import EmailAddress
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils.crypto import get_random_string
from django.utils.text import slugify

from axiom.accounts import audit
from axiom.accounts.models import ApiKey, Member, User

_EASY_TO_COPY = "abcdefghjkmnpqrstuvwxyz23456789"
# A random password needs no slow hash, which would keep a class waiting for its accounts.
# Django hashes it again, at full strength, at the first sign-in.
_ITERATIONS = 1000


@dataclass(frozen=True)
class Slip:
    """What a teacher hands to a student. The password is stored nowhere."""

    member: Member
    password: str


def create_students(students: list[Member], by: Member | ApiKey) -> list[Slip]:
    """Save new members, each with a new user who so far has only a name."""
    users = [student.user for student in students]
    _give_logins(users)
    slips = [Slip(student, _give_password(student.user)) for student in students]
    for student in students:
        student.role, student.is_managed = Member.Role.STUDENT, True
    User.objects.bulk_create(users)
    Member.objects.bulk_create(students)
    audit.record_each(by, "Made a managed account", students)
    return slips


@transaction.atomic
def reset_password(member: Member, by: Member) -> Slip:
    """This also ends the student's sessions."""
    if not (
        member.has_school_password
        and not EmailAddress.objects.filter(user=member.user).exists()
        and Member.objects.in_any_school(member.user_id) == [member]
    ):
        raise PermissionDenied("The school does not manage this account's password.")
    audit.record(by, "Reset a password", member)
    slip = Slip(member, _give_password(member.user))
    member.user.save(update_fields=["password"])
    return slip


def _give_logins(users: list[User]) -> None:
    # Logins are shared by all schools. Digits on every one say nothing of which are taken.
    taken = set(User.objects.values_list("username", flat=True)) if users else set()
    for user in users:
        stem = slugify(user.get_full_name()).replace("-", ".")[:30].strip(".") or "student"
        while not user.username or user.username in taken:
            user.username = stem + get_random_string(5, string.digits)
        taken.add(user.username)


def _give_password(user: User) -> str:
    password = "-".join(get_random_string(4, _EASY_TO_COPY) for _ in range(3))
    hasher = PBKDF2PasswordHasher()
    user.password = hasher.encode(password, hasher.salt(), _ITERATIONS)
    return password
