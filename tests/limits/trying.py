"""Tries the table under a cap on memory, and prints a line of JSON for each trial.

python -m tests.limits.trying [--full-size]
"""

import json
import os
import resource
import sys
import time
from functools import partial
from unittest.mock import patch

import django
import psutil

SPARE_BYTES = 700 * 1024**2


def outcome(attempt):
    """The refusal, if there is one, and the seconds of CPU, with the making of the input."""
    started = sum(os.times()[2:4]) + time.process_time()
    try:
        attempt()
        refusal = None
    except Exception as error:
        refusal = f"{type(error).__name__}: {error}"
    return refusal, round(sum(os.times()[2:4]) + time.process_time() - started, 3)


def trials(full_size):
    from axiom.lib import subprocesses, tables
    from tests.limits.table import BOMBS, MB, TABLE, Tried

    for what, limits in TABLE.items():
        for each in (each for each in limits if isinstance(each, Tried)):
            limit = (not full_size and each.small) or getattr(each.module, each.name)
            with patch.object(each.module, each.name, limit):
                within = outcome(partial(each.attempt, limit))
                past = outcome(partial(each.attempt, limit + each.step))
            words = str(limit // each.unit)
            yield {"what": f"{what}: {each.name}", "within": within, "past": past, "words": words}
    if not full_size:
        tables.MAX_UNPACKED_BYTES, subprocesses.MAX_MEMORY_BYTES = MB, 400 * MB
    for what, (attempt, words) in BOMBS.items():
        yield {"what": what, "past" if words else "within": outcome(attempt), "words": words}


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    import tests.limits.table  # noqa: F401  so that the cap is on top of the code

    cap = psutil.Process().memory_info().vms + SPARE_BYTES
    resource.setrlimit(resource.RLIMIT_AS, (cap, resource.RLIM_INFINITY))
    for trial in trials("--full-size" in sys.argv):
        print(json.dumps(trial), flush=True)


if __name__ == "__main__":
    main()
