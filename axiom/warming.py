"""Does, before a process takes work, what the first class to ask would otherwise wait for."""

import gc

from django.urls import get_resolver

from solver.client import pool, version
from tutoring.agents.graph import graph


def warm_up() -> None:
    pool().start()
    get_resolver().reverse_dict  # noqa: B018  (imports every view)
    graph()
    version()
    # A full collection walks all that has been imported, and stops every thread for 250 ms.
    gc.freeze()
