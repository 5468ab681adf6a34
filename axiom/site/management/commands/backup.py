from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError

from axiom.privacy.backups.contents import Refused
from axiom.privacy.backups.saving import back_up


class Command(BaseCommand):
    help = "Write every school's data to one new file. The server may keep running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            manifest = back_up(file)
        except Refused as refusal:
            raise CommandError(refusal) from None
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror or error}.") from None
        except DatabaseError as error:
            raise CommandError(f"Cannot read the database: {error}") from None
        self.stdout.write(f"Backed up {manifest} to {file}.")
