"""When what a member may see changes, their open sockets are told to check again."""

from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction

from axiom.accounts.models import Member, User
from axiom.lib import broadcasts


def group_name(member_id: int) -> str:
    return f"member.{member_id}"


def request(member_id: int) -> None:
    """Saving or deleting a row does this by itself. A queryset's `update` does not."""
    transaction.on_commit(
        lambda: broadcasts.send(group_name(member_id), {"type": "recheck"}), robust=True
    )


def member_changed(instance: Member, created: bool = False, **kwargs: Any) -> None:
    if not created:
        request(instance.pk)


def user_changed(instance: User, created: bool, update_fields: Any, **kwargs: Any) -> None:
    if not created and update_fields != {"last_login"}:
        _in_every_school(instance.pk)


def session_ended(instance: Session, **kwargs: Any) -> None:
    if user_id := instance.get_decoded().get(SESSION_KEY):
        _in_every_school(int(user_id))


def _in_every_school(user_id: int) -> None:
    for member in Member.objects.in_any_school(user_id):
        request(member.pk)
