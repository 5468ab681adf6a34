"""A worker serves no pages, so it has a small server of its own for /health."""

import math
import time
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from typing import Any

from celery.signals import heartbeat_sent

from axiom.site.monitoring import health

_SILENT_SECONDS = 8  # Celery's consumer beats every 2, while it is connected and not stuck


class HealthServer(ThreadingHTTPServer):
    def __init__(self, host: str, port: int) -> None:
        super().__init__((host, port), _Handler)
        self._beat_at = -math.inf
        heartbeat_sent.connect(self._note_beat)

    def start(self, schedule: Thread) -> None:
        self._schedule = schedule
        Thread(target=self.serve_forever, daemon=True).start()

    def _note_beat(self, **kwargs: Any) -> None:
        self._beat_at = time.monotonic()

    def takes_jobs(self) -> bool:
        return self._schedule.is_alive() and time.monotonic() - self._beat_at < _SILENT_SECONDS

    def handle_error(self, *args: Any) -> None:
        pass  # a probe that gave up waiting


class _Handler(BaseHTTPRequestHandler):
    server: HealthServer
    timeout = 10

    def do_GET(self) -> None:
        if self.path != "/health":
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        response = health.report(self.server.takes_jobs())
        self.send_response(response.status_code)
        self.send_header("Content-Type", response["Content-Type"])
        self.end_headers()
        self.wfile.write(response.content)

    def log_message(self, *args: Any) -> None:
        pass
