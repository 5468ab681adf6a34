"""Sign-ins that a school makes for students who have no e-mail address.

A password is shown on one page and stored nowhere, and a double click or a reload loses that page.
So the form carries a random seed, from which the passwords are derived: sending the form again
shows the same ones, until the student signs in.
"""

import string
from dataclasses import dataclass

from allauth.account.models import EmailAddress
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.utils.crypto import get_random_string, salted_hmac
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


def new_seed() -> str:
    return get_random_string(32)


def reset_seed(member: Member) -> str:
    """A seed that can replace only the password that the member has now."""
    return _fingerprint(member.user) + new_seed()


def slips_from(seed: str, members: QuerySet[Member]) -> list[Slip]:
    """The passwords that this seed gave to any of these members, and that are still unused."""
    start = f"{PBKDF2PasswordHasher.algorithm}${_ITERATIONS}${_salt_prefix(seed)}"
    given = members.filter(user__password__startswith=start).select_related("user").order_by("pk")
    return [Slip(member, _password(member.user, seed)) for member in given]


def create_students(students: list[Member], by: Member | ApiKey, seed: str = "") -> list[Slip]:
    """Save new members, each with a new user who so far has only a name."""
    seed = seed or new_seed()
    users = [student.user for student in students]
    _give_logins(users)
    slips = [Slip(student, _give_password(student.user, seed)) for student in students]
    for student in students:
        student.role, student.is_managed = Member.Role.STUDENT, True
    User.objects.bulk_create(users)
    Member.objects.bulk_create(students)
    audit.record_each(by, "Made a managed account", students)
    return slips


@transaction.atomic
def reset_password(member: Member, by: Member, seed: str) -> Slip | None:
    """This also ends the student's sessions. It gives None if the seed is out of date."""
    if not (
        member.has_school_password
        and not EmailAddress.objects.filter(user=member.user).exists()
        and Member.objects.in_any_school(member.user_id) == [member]
    ):
        raise PermissionDenied("The school does not manage this account's password.")
    if not seed.startswith(_fingerprint(member.user)):
        return next(iter(slips_from(seed, Member.objects.filter(pk=member.pk))), None)
    audit.record(by, "Reset a password", member)
    slip = Slip(member, _give_password(member.user, seed))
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


def _give_password(user: User, seed: str) -> str:
    password, hasher = _password(user, seed), PBKDF2PasswordHasher()
    user.password = hasher.encode(password, _salt_prefix(seed) + hasher.salt(), _ITERATIONS)
    return password


def _password(user: User, seed: str) -> str:
    number, letters = int(_digest("password", f"{user.username} {seed}"), 16), ""
    for _ in range(12):
        number, index = divmod(number, len(_EASY_TO_COPY))
        letters += _EASY_TO_COPY[index]
    return f"{letters[:4]}-{letters[4:8]}-{letters[8:]}"


def _salt_prefix(seed: str) -> str:
    """Marks the hashes that a seed made, so that they can be found without trying each."""
    return _digest("salt", seed)[:16]


def _fingerprint(user: User) -> str:
    return _digest("fingerprint", user.password)[:16]


def _digest(purpose: str, text: str) -> str:
    return salted_hmac(f"managed.{purpose}", text, algorithm="sha256").hexdigest()
