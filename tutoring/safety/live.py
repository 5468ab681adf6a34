"""Wakes the open pages of those who may be alerted. The pages then ask what is new."""

from typing import Any

from django.db import transaction
from django.http import Http404

from axiom.accounts.consumers import MemberConsumer
from axiom.accounts.scope import current_school_id
from axiom.lib import broadcasts
from tutoring.safety import access


def _group_name() -> str:
    return f"alerts.{current_school_id()}"


def announce() -> None:
    group = _group_name()
    transaction.on_commit(lambda: broadcasts.send(group, {"type": "wake"}), robust=True)


class AlertsConsumer(MemberConsumer):
    def admit(self) -> list[str]:
        if not access.may_be_alerted(self.member):
            raise Http404
        return [_group_name()]

    async def wake(self, message: Any) -> None:
        await self.recheck()
        if await self.in_school(access.open_count, self.member) is not None:
            await self.send("changed")
