from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from axiom.accounts import audit
from axiom.privacy import archives, exports
from axiom.site.management.school_option import OPERATOR, in_school, member_named


class Command(BaseCommand):
    help = "Write a school's data, or one member's, to a new ZIP file, without safety alerts."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("school", help="Its name in URLs, such as northside.")
        parser.add_argument("file", type=Path)
        parser.add_argument("--member", metavar="LOGIN", help="Only this member's data.")

    def handle(
        self, *args: Any, school: str, file: Path, member: str | None, **options: Any
    ) -> None:
        with in_school(school):
            person = None if member is None else member_named(member)
            try:
                archives.save(exports.of_member(person) if person else exports.of_school(), file)
            except OSError as error:
                raise CommandError(f"Cannot write {file}: {error.strerror or error}.") from None
            whose = "a member's" if person else "the school's"
            audit.record(OPERATOR, f"Exported {whose} data", person or "")
        self.stdout.write(f"Exported to {file}.")
