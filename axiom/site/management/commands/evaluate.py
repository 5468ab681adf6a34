import json
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from axiom.site.management.bank_file import read_bank
from axiom.site.management.course_option import in_course
from knowledge.bank.importing.items import Skipped
from tutoring.chat.answering.evaluating import summary, trial


class Command(BaseCommand):
    help = "Run questions with known answers through the whole path, and report how it went."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="In any format that import_bank reads.")
        parser.add_argument("--course", metavar="SCHOOL/COURSE", help="Use its bank and documents.")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        trials = []
        with in_course(path) if (path := options["course"]) else nullcontext() as course:
            for item in read_bank(file):
                if isinstance(item, Skipped):
                    self.stderr.write(f"Skipped {item.where}: {item.why}")
                    continue
                trials.append(tried := trial(item.problem, item.answer, course))
                given = tried.answer.answer.latex if tried.answer.answer else tried.answer.reason
                self.stderr.write(f"{item.where}: {tried.label}, {tried.outcome}: {given}", str)
        if not trials:
            raise CommandError(f"{file} has no question with an answer.")
        self.stdout.write(json.dumps(summary(trials), indent=2))
