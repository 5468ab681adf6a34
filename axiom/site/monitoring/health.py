"""Whether this process can use its backends and disks. It says so in good time, if one hangs."""

import logging
import os
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from tempfile import TemporaryFile
from threading import Lock

from django.conf import settings
from django.db import connection, transaction
from django.http import HttpRequest, HttpResponseBase, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from axiom.accounts.models import School
from axiom.lib import outages
from axiom.lib.connections import brief_connection
from axiom.lib.outages import Outage, outage_of
from axiom.site.backends.redis_server import server_at
from knowledge.search import vectors
from tutoring.safety import warnings

logger = logging.getLogger(__name__)

Respond = Callable[[HttpRequest], HttpResponseBase]
_SECONDS = 3
_TRIAL_BYTES = 256 * 1024
_NO_JOBS = "This worker is not listening for jobs."
_EMBEDDED = {
    "database": "sqlite",
    "vectors": "numpy",
    "jobs": "threads",
    "events": "memory",
    "cache": "memory",
}
_SERVERS = {
    "database": "postgresql",
    "vectors": "pgvector",
    "jobs": "celery",
    "events": "redis",
    "cache": "redis",
}


class _Probe:
    """One try at a time, so that asking again and again of a hung backend piles nothing up."""

    def __init__(self, attempt: Callable[[], object]) -> None:
        self._attempt, self._thread, self._lock = attempt, ThreadPoolExecutor(1), Lock()
        self._latest: Future[object] | None = None

    def start(self) -> Future[object]:
        with self._lock:
            if not self._latest or self._latest.done():
                self._latest = self._thread.submit(self._attempt)
            return self._latest


@brief_connection()
def _try_database() -> None:
    School.objects.exists()
    if connection.vendor == "postgresql":
        # Too many rows for this much memory, so PostgreSQL writes a file, and keeps nothing.
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET LOCAL work_mem = '64kB'")
            cursor.execute("SELECT count(*) FROM generate_series(1, 20000)")


def _try_redis() -> None:
    if not settings.EMBEDDED:
        server_at(settings.CACHES["default"]["LOCATION"]).check()


def _try_disks() -> None:
    """Uploads arrive in the temporary folder."""
    for folder in (None, settings.DATA_DIR) if settings.EMBEDDED else (None,):
        with TemporaryFile(dir=folder) as file:
            file.write(os.urandom(_TRIAL_BYTES))  # zeros may take no room


_PROBES = {
    Outage.DATABASE: _Probe(_try_database),
    Outage.CACHE: _Probe(_try_redis),
    Outage.DISK: _Probe(_try_disks),
}


def report(takes_jobs: bool = True) -> JsonResponse:
    deadline = time.monotonic() + _SECONDS
    tries = {outage: probe.start() for outage, probe in _PROBES.items()}
    found = {_failure(outage, attempt, deadline) for outage, attempt in tries.items()}
    if outages.disk_was_just_full():
        found.add(Outage.DISK)
    causes = {outage.value: outage.for_operators for outage in Outage if outage in found}
    down = causes if takes_jobs else causes | {"jobs": _NO_JOBS}
    body = {
        "status": "down" if down else "ok",
        "mode": "embedded" if settings.EMBEDDED else "servers",
        "backends": _EMBEDDED if settings.EMBEDDED else _SERVERS,
        "down": list(down),
        "causes": list(down.values()),
        # Without the embedding model the bank still works, so that is not "down".
        "search": "meaning and words" if vectors.is_available() else "words only",
        "distress_check": "full" if vectors.is_available() else "reduced",
        "warnings": warnings.for_server(),
    }
    return JsonResponse(body, status=503 if down else 200)


def _failure(outage: Outage, attempt: Future[object], deadline: float) -> Outage | None:
    try:
        attempt.result(max(deadline - time.monotonic(), 0))
    except Exception as error:
        outage = outage_of(error) or outage
        logger.error("The %s is down: %s", outage.value, error)
        return outage
    return None


@never_cache
@require_safe
def health(request: HttpRequest) -> JsonResponse:
    return report()


def middleware(get_response: Respond) -> Respond:
    """A container's probe knows neither the site's name nor HTTPS, so it skips those checks."""

    return lambda request: (health if request.path_info == "/health" else get_response)(request)
