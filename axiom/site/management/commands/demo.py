import json
from contextlib import suppress
from dataclasses import asdict
from threading import Thread
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from axiom.site import startup
from axiom.site.demo import example_school
from knowledge.search import vectors
from solver.client import pool

HOST = "127.0.0.1"
# After this long the demo starts without the embedding model, and the download carries on.
_DOWNLOAD_SECONDS = 60


class Command(BaseCommand):
    help = "Set up an example school, print how to sign in, and serve it on this machine only."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--setup-only", action="store_true", help="Do not start the server.")
        parser.add_argument(
            "--empty", action="store_true", help="Leave out the starter bank and the example work."
        )
        parser.add_argument("--json", action="store_true", help="Print the sign-ins as JSON.")

    def handle(self, *args: Any, port: int, setup_only: bool, **options: Any) -> None:
        if not setup_only:
            startup.require_free_port(HOST, port)
        if not options["empty"]:
            pool().start()  # the solver loads while the database is made
        self._is_quiet = options["json"]
        self._announce("Preparing the database")
        startup.prepare()
        self._announce("Setting up the example school")
        try:
            school = example_school.set_up(with_bank=not options["empty"])
        except example_school.Unsafe as error:
            raise CommandError(error) from None
        if not (setup_only and options["empty"]):
            self._announce("Loading the embedding model, which is downloaded the first time")
            download = Thread(target=_download_model, daemon=True)
            download.start()
            download.join(_DOWNLOAD_SECONDS)
        if not options["empty"]:
            self._announce("Adding a term of example work")
            example_school.add_activity()
        if options["json"]:
            self.stdout.write(json.dumps(asdict(school)))
        else:
            self._describe(school, None if setup_only else port)
        self.stdout.flush()
        if not setup_only:
            startup.serve(HOST, port)

    def _announce(self, stage: str) -> None:
        if not self._is_quiet:
            self.stdout.write(f"{stage}...")
            self.stdout.flush()

    def _describe(self, school: example_school.Demo, port: int | None) -> None:
        where = (
            f"is at http://{HOST}:{port}/" if port else "is set up. Start it with `axiom serve`."
        )
        lines = ["", f"The example school {where}", "", f"  {'Role':10}{'Login':17}Password"]
        lines += [f"  {each.role:10}{each.login:17}{each.password}" for each in school.accounts]
        lines += ["", f"API key: {school.api_key}"]
        if settings.EMBEDDED:
            lines.append(f"Data:    {settings.DATA_DIR}")
        else:
            lines.append("Questions are answered by `axiom worker`: run it beside the server.")
        self.stdout.write("\n".join(lines))


def _download_model() -> None:
    # The first use of a missing model logs that, and the server tries the download again.
    with suppress(vectors.ModelUnavailable):
        vectors.download()
