import gc
import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from solver.client import pool


def main() -> None:
    gc.set_threshold(20_000)  # by default, collecting takes a fifth of the time to start
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "axiom.settings")
    if sys.argv[1:2] in (["solve"], ["mark"]):
        pool().start()  # loads SymPy while this process loads Django
    try:
        # Django would report bad settings as an unknown command.
        settings.INSTALLED_APPS  # noqa: B018
    except (ImproperlyConfigured, OSError) as error:
        sys.exit(f"Axiom cannot start: {error}")
    execute_from_command_line()
