from django.contrib.auth.backends import BaseBackend

from axiom.accounts.models import Member, User

BY_ISSUER = "axiom.lms.backends.IssuerBackend"


class IssuerBackend(BaseBackend):
    """Holds the sessions that an LMS or a sign-on provider began.

    One school's admins choose those, so such a session ends when its user joins another school.
    """

    def get_user(self, user_id: int) -> User | None:
        if len(Member.objects.in_any_school(user_id)) > 1:
            return None
        return User.objects.filter(pk=user_id, is_active=True).first()
