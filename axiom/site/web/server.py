"""Daphne, with limits on requests, and made to finish them when it is told to stop.

By itself it drops them, and has no setting for this, so its minor version is pinned.
"""

import asyncio
import time
from typing import Any

from daphne.http_protocol import WebRequest
from daphne.server import Server
from django.conf import settings
from twisted.internet.defer import Deferred

from axiom.lib.postgresql import REQUEST, patience_of
from axiom.site import stopping
from axiom.site.web.bodies import LimitedFactory
from tutoring.chat.views import missed_events


class WebServer(Server):  # type: ignore[misc]
    def listen_success(self, port: Any) -> None:
        super().listen_success(port)
        # The reactor has not started yet, so no connection has come through Daphne's own factory.
        port.factory.doStop()
        port.factory = LimitedFactory(self)
        port.factory.doStart()
        self._port = port

    def run(self) -> None:
        self.ready_callable = self._watch_sockets
        super().run()

    def _watch_sockets(self) -> None:
        with patience_of(REQUEST):  # which the task keeps
            self._watching = asyncio.get_event_loop().create_task(missed_events.watch())

    def kill_all_applications(self) -> Deferred[Any]:
        """Sockets are simply dropped: a browser connects again, and is sent what it missed."""
        stopping.begin()
        self._port.stopListening()
        kill = super().kill_all_applications
        finished = Deferred.fromFuture(asyncio.ensure_future(self._finish_requests()))
        return finished.addBoth(lambda _: kill())

    async def _finish_requests(self) -> None:
        deadline = time.monotonic() + settings.STOP_SECONDS / 2
        while self._is_responding() and time.monotonic() < deadline:
            await asyncio.sleep(0.05)

    def _is_responding(self) -> bool:
        return any(
            "disconnected" not in state and isinstance(protocol, WebRequest)
            for protocol, state in self.connections.items()
        )
