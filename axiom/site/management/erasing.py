"""What the two commands that erase have in common."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from axiom.privacy import purging
from axiom.site.management.school_option import NotFound


class EraseCommand(BaseCommand):
    erase: Callable[..., None]  # given the command's options

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("school", help="Its name in URLs, such as northside.")
        parser.add_argument("--yes", action="store_true", help="Do not ask for confirmation.")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            self.erase(**options)
        except NotFound as missing:
            self._finish_earlier(missing)

    def confirm(self, what: str, name: str) -> None:
        with suppress(EOFError):
            if input(f"This erases {what} for good. To go on, type {name}: ").strip() == name:
                return
        raise CommandError("That was not confirmed, so nothing was erased.")

    def clear_remnants(self) -> None:
        if not purging.purge():
            self.stderr.write(
                "The rows are deleted, but the database was busy or the cache was away. "
                "The server will clear what they left."
            )

    def _finish_earlier(self, missing: NotFound) -> None:
        """An erasure that was killed after its last transaction has nobody left to find."""
        if not purging.is_owed():
            raise missing
        self.clear_remnants()
        self.stdout.write(f"{missing} An earlier erasure had traces left to clear, and is done.")
