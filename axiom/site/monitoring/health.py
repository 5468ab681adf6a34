"""Whether this process can reach its backends. It says so in good time, even if one hangs."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Lock

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponseBase, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from axiom.accounts.models import School
from axiom.lib.connections import brief_connection
from knowledge.search import vectors
from tutoring.safety import warnings

logger = logging.getLogger(__name__)

Respond = Callable[[HttpRequest], HttpResponseBase]
_SECONDS = 3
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


_PROBES = {
    "database": _Probe(brief_connection()(lambda: School.objects.exists())),
    "cache": _Probe(lambda: cache.get("health")),
}


def report(also_down: tuple[str, ...] = ()) -> JsonResponse:
    deadline = time.monotonic() + _SECONDS
    tries = {name: probe.start() for name, probe in _PROBES.items()}
    down = [*(name for name in tries if not _answers(name, tries[name], deadline)), *also_down]
    body = {
        "status": "down" if down else "ok",
        "mode": "embedded" if settings.EMBEDDED else "servers",
        "backends": _EMBEDDED if settings.EMBEDDED else _SERVERS,
        "down": down,
        # Without the embedding model the bank still works, so that is not "down".
        "search": "meaning and words" if vectors.is_available() else "words only",
        "distress_check": "full" if vectors.is_available() else "reduced",
        "warnings": warnings.for_server(),
    }
    return JsonResponse(body, status=503 if down else 200)


def _answers(name: str, attempt: Future[object], deadline: float) -> bool:
    try:
        attempt.result(max(deadline - time.monotonic(), 0))
    except Exception as error:
        logger.error("The %s is down: %s", name, error)
        return False
    return True


@never_cache
@require_safe
def health(request: HttpRequest) -> JsonResponse:
    return report()


def middleware(get_response: Respond) -> Respond:
    """A container's probe knows neither the site's name nor HTTPS, so it skips those checks."""

    return lambda request: (health if request.path_info == "/health" else get_response)(request)
