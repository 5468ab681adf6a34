from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError

from axiom.privacy.backups.contents import Refused, key_check
from axiom.privacy.backups.restoring import restore
from axiom.site import startup


class Command(BaseCommand):
    help = "Load a backup into an empty database, of either kind. Stop the server first."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            self.check(databases=["default"])
            manifest = restore(file, upgrade=lambda: startup.prepare(is_restoring=True))
        except Refused as refusal:
            raise CommandError(refusal) from None
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror or error}.") from None
        except DatabaseError as error:
            raise CommandError(f"Cannot prepare the database: {error}") from None
        self.stdout.write(f"Restored {manifest}, as of {manifest.made_at:%Y-%m-%d %H:%M} UTC.")
        if manifest.key_check != key_check():
            self.stdout.write(
                "The secret key is a new one. No data depends on it, but links that were sent to "
                "reset a password, confirm an address or register an LMS must be sent again."
            )
