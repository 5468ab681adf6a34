"""What the two commands that erase have in common."""

import math
from contextlib import suppress

from django.core.management import BaseCommand, CommandError, CommandParser

from axiom.privacy import vacuum


class EraseCommand(BaseCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("school", help="Its name in URLs, such as northside.")
        parser.add_argument("--yes", action="store_true", help="Do not ask for confirmation.")

    def confirm(self, what: str, name: str) -> None:
        with suppress(EOFError):
            if input(f"This erases {what} for good. To go on, type {name}: ").strip() == name:
                return
        raise CommandError("That was not confirmed, so nothing was erased.")

    def clear_remnants(self) -> None:
        if not vacuum.purge_deleted_rows(rewrite_up_to=math.inf):
            self.stderr.write("The database was busy, so its files may still hold deleted rows.")
