import gc
import os
import signal
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from solver.client import pool


def main() -> None:
    gc.set_threshold(20_000)  # by default, collecting takes a fifth of the time to start
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "axiom.site.settings")
    if sys.argv[1:2] in (["solve"], ["mark"]):
        pool().start()  # loads SymPy while this process loads Django
    if sys.argv[1:2] in (["serve"], ["worker"]):
        # Until the server sets its own handler. As a container's first process, it would ignore it.
        signal.signal(signal.SIGTERM, lambda *_: os._exit(0))
    try:
        # Django would report bad settings as an unknown command.
        settings.INSTALLED_APPS  # noqa: B018
    except (ImproperlyConfigured, OSError) as error:
        sys.exit(f"Axiom cannot start: {error}")
    _run_command()


def _run_command() -> None:
    # Imported late, so that the solver's process starts first.
    from axiom.lib.outages import outage_of
    from axiom.lib.postgresql import COMMAND, patience_of

    try:
        with patience_of(COMMAND):
            execute_from_command_line()
    except Exception as error:
        if "--traceback" in sys.argv or not (outage := outage_of(error)):
            raise
        said = f"{outage.for_operators} The command stopped, with “{error}”."
        sys.exit(" ".join(" ".join([said, *getattr(error, "__notes__", ())]).split()))
