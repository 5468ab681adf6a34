from django.contrib.auth.backends import BaseBackend

from axiom.accounts.models import Member, User

ISSUER_BACKEND = "axiom.lms.backends.IssuerBackend"


class IssuerBackend(BaseBackend):
    """The authentication backend of sessions that an LMS or a sign-on provider began.

    One school's admins choose those issuers, and must not gain access to another school. So such a
    session ends when its user joins a second school.
    """

    def get_user(self, user_id: int) -> User | None:
        if len(Member.objects.in_any_school(user_id)) > 1:
            return None
        return User.objects.filter(pk=user_id, is_active=True).first()
