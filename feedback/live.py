"""Notifies a teacher's open pages when their queue changes. The pages then fetch what is new."""

from typing import Any

from django.db import transaction
from django.http import Http404

from axiom.accounts.consumers import MemberConsumer
from axiom.courses.access import taught_by
from axiom.lib import broadcasts
from feedback.models import Card


def _group_name(course_id: int) -> str:
    return f"queue.{course_id}"


def announce(card: Card) -> None:
    group = _group_name(card.exercise.course_id)
    transaction.on_commit(lambda: broadcasts.send(group, {"type": "wake"}), robust=True)


class QueueConsumer(MemberConsumer):
    def admit(self) -> list[str]:
        if not self.member.is_staff:
            raise Http404
        return [_group_name(course.pk) for course in taught_by(self.member)]

    async def wake(self, message: Any) -> None:
        await self.recheck()
        await self.send("changed")
