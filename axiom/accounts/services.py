import secrets

from django.core.exceptions import ValidationError
from django.db import transaction

from axiom.accounts import audit
from axiom.accounts.access import key_digest
from axiom.accounts.models import ApiKey, Member, School, User
from axiom.accounts.scope import current_school_id
from axiom.accounts.signals import left_staff, staff_member_lost

ONLY_NAMED = (
    "{} is the only person named for safety alerts. Without them, alerts go to the school's "
    "admins until you name someone else under Safety contacts."
)


def add_member(user: User, role: Member.Role) -> Member:
    """Make the user a member of the school in scope. An existing member is left as they are."""
    return Member.objects.get_or_create(user=user, defaults={"role": role})[0]


def issue_api_key(key: ApiKey) -> str:
    """Save a new key, and return its secret. Only a digest is kept."""
    secret = f"axiom_{secrets.token_urlsafe(32)}"
    key.digest = key_digest(secret)
    key.save()
    return secret


def lock_school() -> None:
    """Until the transaction ends, nobody else changes roles or imports people."""
    School.objects.select_for_update(no_key=True).get(pk=current_school_id())


def is_only_named(member: Member) -> bool:
    return list(Member.objects.filter(hears_alerts=True, is_active=True)) == [member]


@transaction.atomic
def rename(member: Member, first_name: str, last_name: str, by: Member) -> None:
    user = member.user
    if (first_name, last_name) == (user.first_name, user.last_name):
        return
    if user.get_full_name() and len(Member.objects.in_any_school(user.pk)) > 1:
        raise ValidationError("Another school knows them by this name, so you cannot change it.")
    user.first_name, user.last_name = first_name, last_name
    user.save(update_fields=["first_name", "last_name"])
    audit.record(by, "Set a member's name", member)


def set_head(member: Member, is_head: bool, by: Member) -> None:
    """A student cannot be one, so a head who is made a student stops being one."""
    is_head = is_head and member.role != Member.Role.STUDENT
    if is_head != member.is_head:
        member.is_head = is_head
        member.save(update_fields=["is_head"])
        audit.record(by, f"{'Named' if is_head else 'Removed'} a head of department", member)


@transaction.atomic
def change_member(member: Member, role: str, is_active: bool, by: Member | str) -> None:
    lock_school()
    member.refresh_from_db()
    if member.is_managed and role != Member.Role.STUDENT:
        raise ValidationError(
            "Teachers have seen this account's password, so it can only be a student's. "
            "Invite this person by e-mail instead."
        )
    other_admins = Member.objects.filter(role=Member.Role.ADMIN, is_active=True).exclude(
        pk=member.pk
    )
    stays_admin = role == Member.Role.ADMIN and is_active
    if member.is_admin and not stays_admin and not other_admins.exists():
        raise ValidationError("This is the school's last admin. Make someone else an admin first.")
    if role != member.role:
        audit.record(by, f"Changed a role from {member.role} to {role}", member)
    if is_active != member.is_active:
        audit.record(by, "Restored a member" if is_active else "Deactivated a member", member)
    if member.is_staff and role == Member.Role.STUDENT:
        member.hears_alerts = False
        left_staff.send(Member, member=member)
    is_lost = member.is_staff and (role == Member.Role.STUDENT or not is_active)
    member.role, member.is_active = role, is_active
    member.save(update_fields=["role", "is_active", "hears_alerts"])
    if is_lost:
        staff_member_lost.send(Member, member=member, by=by)
