from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from axiom.site.management.bank_file import read_bank
from axiom.site.management.course_option import in_course
from knowledge.bank.importing.items import Progress
from knowledge.bank.importing.loading import load

_SOLVERS = 2  # each is a process, so more would cost more memory than a small server has


class Command(BaseCommand):
    help = "Load JSON, JSON Lines, CSV, Excel, Moodle XML, QTI, GIFT or Aiken into a bank."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--course", metavar="SCHOOL/COURSE", required=True)
        parser.add_argument("--json", action="store_true", help="Print the report as JSON.")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        with in_course(options["course"]) as course:
            items = read_bank(file)
            try:
                report = load(items, course, on_progress=self._show_progress, solvers=_SOLVERS)
            except KeyboardInterrupt as stop:
                raise CommandError(" ".join(["Stopped.", *stop.__notes__])) from None
        if options["json"]:
            left_out = {"version"} if report.losses else {"version", "losses"}
            self.stdout.write(report.model_dump_json(exclude=left_out))
            return
        for skipped in report.skipped:
            self.stdout.write(f"Skipped {skipped.where}: {skipped.why}")
        for loss in report.losses:
            self.stdout.write(f"Note on {loss.where}: {loss.why}")
        self.stdout.write(f"{report}.")

    def _show_progress(self, progress: Progress) -> None:
        done, total = progress.done, progress.total
        if self.stderr.isatty():
            self.stderr.write(f"\r{done:,} of {total:,}", str, "\n" if done == total else "")
