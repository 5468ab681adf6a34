"""A process that is told to stop finishes what it can in good time. Leases cover the rest."""

import logging
import os
from threading import Event, Timer
from typing import Any, NoReturn

from django.conf import settings

from axiom.site.monitoring import metrics
from tutoring.chat.services import traces

logger = logging.getLogger(__name__)

_stop_requested = Event()


def begin(**kwargs: Any) -> None:
    _stop_requested.set()
    logger.info("Stopping")
    Timer(settings.STOP_SECONDS, end).start()


def end() -> NoReturn:
    """Python's own exit would wait for every job, and a model or an import can take minutes."""
    try:
        metrics.flush()
        if settings.EXPORTS_TRACES:
            traces.provider().force_flush(10_000)
        logger.info("Stopped")
    finally:
        os._exit(0 if _stop_requested.is_set() else 1)
