"""Joins the channel layers of several processes: each repeats what the others broadcast.

Groups stay in memory, so a socket opens, and hears its own process, whatever has become of Redis.
channels-redis needs Redis for each of those, and its callers queue at one lock to time out in turn.
"""

import json
import time
from contextlib import suppress
from threading import Thread
from uuid import uuid4

from redis import RedisError

from axiom.site.backends.channel_layer import ChannelLayer, Message
from axiom.site.backends.redis_server import server_at

_RECONNECT_SECONDS = 0.5
_PING_SECONDS = 10  # A connection that only listens would not notice that its server has gone.


class RedisLayer(ChannelLayer):
    def __init__(self, url: str, prefix: str = "axiom") -> None:
        super().__init__()
        self._server, self._topic, self._name = server_at(url), f"{prefix}:broadcasts", uuid4().hex
        self._listener: Thread | None = None  # A worker has no sockets, and never listens.

    async def new_channel(self, prefix: str = "specific") -> str:
        if not self._listener:
            self._listener = Thread(target=self._keep_listening, name="broadcasts", daemon=True)
            self._listener.start()
        return await super().new_channel(prefix)

    def broadcast(self, group: str, message: Message) -> None:
        super().broadcast(group, message)
        with suppress(RedisError), self._server.attempt():
            self._server.client.publish(self._topic, json.dumps([self._name, group, message]))

    def _keep_listening(self) -> None:
        while True:
            with suppress(RedisError):
                self._listen()
            time.sleep(_RECONNECT_SECONDS)

    def _listen(self) -> None:
        with self._server.client.pubsub() as subscription:
            subscription.subscribe(self._topic)
            while True:
                if not (heard := subscription.get_message(timeout=_PING_SECONDS)):
                    subscription.ping()
                elif heard["type"] == "message":
                    sender, group, message = json.loads(heard["data"])
                    if sender != self._name:
                        super().broadcast(group, message)
