"""An invitation is a join code for one person.

It is made without asking whether the address has an account, and whoever accepts it chooses the
account. So it neither reveals a sign-in nor gives anyone a hold on one.
"""

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import transaction

from axiom.accounts import audit
from axiom.accounts.models import Member, User
from axiom.accounts.scope import school_scope
from axiom.accounts.services import change_member, lock_school
from axiom.courses import services, tasks
from axiom.courses.access import open_invitations
from axiom.courses.models import Course, Enrolment, Invitation

_RANKS = list(Member.Role.values)


def can_mail() -> bool:
    return settings.EMAIL_BACKEND != "axiom.site.mail.Unsent"


@transaction.atomic
def invite(invitations: list[Invitation], course: Course | None, by: Member) -> None:
    """Store and send invitations. Each replaces any unused one to the same address and course."""
    for invitation in invitations:
        invitation.course, invitation.invited_by = course, by
        invitation.email = invitation.email.lower()
    emails = [invitation.email for invitation in invitations]
    Invitation.objects.filter(member=None, course=course, email__in=emails).delete()
    Invitation.objects.bulk_create(invitations)
    audit.record_each(by, "Made an invitation", invitations)
    if invitations:
        transaction.on_commit(lambda: tasks.mail_invitations.delay(by.school_id), robust=True)


@transaction.atomic
def withdraw(invitation: Invitation, by: Member) -> None:
    audit.record(by, "Withdrew an invitation", invitation)
    Invitation.objects.filter(pk=invitation.pk, member=None).delete()


@transaction.atomic
def accept(invitation: Invitation, user: User) -> None:
    """Add the user to the school and course. This can raise their role, but never lowers it."""
    with school_scope(invitation.school_id):
        lock_school()
        if not open_invitations().contains(invitation):
            raise PermissionDenied("This invitation is no longer open.")
        member = services.admit(user, Member.Role(invitation.role))
        if _RANKS.index(invitation.role) > _RANKS.index(member.role):
            if member.is_managed:
                raise PermissionDenied("This invitation is for staff. Sign out, and open it again.")
            change_member(member, invitation.role, is_active=True, by=invitation.invited_by)
        if not member.roster_id:
            Member.objects.filter(pk=member.pk).update(roster_id=invitation.roster_id)
        if not user.get_full_name():
            user.first_name, user.last_name = invitation.first_name, invitation.last_name
            user.save(update_fields=["first_name", "last_name"])
        if invitation.course and invitation.role == Member.Role.STUDENT:
            services.refuse_if_removed(member, invitation.course, since=invitation.created_at)
            services.enrol(invitation.course, member, Enrolment.Role.STUDENT)
        elif invitation.course:
            services.add_teacher(invitation.course, member, by=invitation.invited_by)
        Invitation.objects.filter(pk=invitation.pk).update(member=member)
        audit.record(member, "Accepted an invitation", invitation)
