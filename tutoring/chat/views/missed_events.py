"""Wakes the sockets that missed a broadcast, as they do while Redis is away.

One query for each school, however many sockets this process has. If that fails, their pages
are told why no reply is coming.
"""

import asyncio
import logging
from collections import defaultdict
from typing import TYPE_CHECKING
from uuid import UUID
from weakref import WeakSet

from channels.db import database_sync_to_async

from axiom.accounts.prepared import Arg, Values
from axiom.accounts.scope import school_scope
from axiom.lib.outages import outage_of
from tutoring.chat.models import Conversation

if TYPE_CHECKING:
    from tutoring.chat.views.consumers import ConversationConsumer

logger = logging.getLogger(__name__)

sockets: "WeakSet[ConversationConsumer]" = WeakSet()
_SECONDS = 5
_LAST_SEQS = Values(Conversation.objects.filter(pk__in=Arg("ids")).order_by(), "id", "last_seq")


async def watch() -> None:
    while True:
        await asyncio.sleep(_SECONDS)
        outage = None
        try:
            await wake()
        except Exception as error:
            logger.warning("The open sockets could not be checked: %s", error)
            outage = outage_of(error)
        for socket in [each for each in sockets if each.outage is not outage]:
            message = {"type": "show_outage", "outage": outage}
            await socket.channel_layer.send(socket.channel_name, message)


async def wake() -> None:
    by_school: defaultdict[int, list[UUID]] = defaultdict(list)
    for socket in sockets:
        by_school[socket.member.school_id].append(socket.route["conversation_id"])
    latest = await database_sync_to_async(_last_seqs, thread_sensitive=False)(by_school)
    for socket in list(sockets):
        if latest.get(socket.route["conversation_id"], 0) > (socket.seen or 0):
            await socket.channel_layer.send(socket.channel_name, {"type": "catch_up"})


def _last_seqs(by_school: dict[int, list[UUID]]) -> dict[UUID, int]:
    latest: dict[UUID, int] = {}
    for school_id, ids in by_school.items():
        with school_scope(school_id):
            latest.update(_LAST_SEQS(ids=ids))
    return latest
