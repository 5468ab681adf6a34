"""Does, before a process takes work, what the first class to ask would otherwise wait for."""

import gc
import logging
import time

from django.urls import get_resolver

from knowledge.search import vectors
from solver.client import pool, version
from solver.skills.recognising import word_scores
from tutoring.agents.graph import graph
from tutoring.coach.intent import intent_of
from tutoring.guards import checks

logger = logging.getLogger(__name__)

_RETRY_SECONDS = 600


def warm_up() -> None:
    pool().start()
    get_resolver().reverse_dict  # noqa: B018  (imports every view)
    graph()
    version()
    checks.classify("This loads the model, which screens every message.")
    intent_of("and this loads the coach's")
    word_scores("This indexes the skills.")
    # A full collection walks all that has been imported, and stops every thread for 250 ms.
    gc.freeze()


def fetch_embedding_model() -> None:
    """A job does this too, but a web process may be on a machine that runs no jobs."""
    while True:
        try:
            return vectors.download()
        except vectors.ModelUnavailable as error:
            logger.warning("%s It will be tried again.", error)
            time.sleep(_RETRY_SECONDS)
