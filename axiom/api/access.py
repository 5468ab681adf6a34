"""Finds the members whom an API call names. Call it with the key's school in scope."""

from axiom.accounts.models import Member


def member_with_login(login: str) -> Member | None:
    return Member.objects.filter(is_active=True, user__username__iexact=login).first()
