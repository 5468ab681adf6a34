import json
from typing import Any

from django.core.management import BaseCommand, CommandParser

from solver.skills.catalogue import skills

_FIELDS = ("id", "name", "strand", "levels", "needs", "curricula")


class Command(BaseCommand):
    help = "List the skills that students can practise."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--json", action="store_true", help="Print them as one list.")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["json"]:
            listed = [{name: getattr(s, name) for name in _FIELDS} for s in skills().values()]
            self.stdout.write(json.dumps(listed))
        else:
            for skill in skills().values():
                self.stdout.write(f"{skill.strand:32} {skill.id:40} {skill.name}")
