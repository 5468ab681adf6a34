from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import CommandError

from axiom.accounts.models import Member, School
from axiom.accounts.scope import school_scope
from axiom.site import startup

OPERATOR = "The operator"  # in the audit log


class NotFound(CommandError):
    pass


@contextmanager
def in_school(slug: str) -> Iterator[School]:
    startup.prepare()
    if not (school := School.objects.filter(slug=slug).first()):
        raise NotFound(f"There is no school {slug!r}.")
    with school_scope(school.pk):
        yield school


def member_named(login: str) -> Member:
    if not (member := Member.objects.filter(user__username=login).first()):
        raise NotFound(f"This school has no member with the login {login!r}.")
    return member
