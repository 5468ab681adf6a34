import json
import os
from contextlib import ExitStack
from pathlib import Path
from typing import Any, TextIO

from django.core.management import BaseCommand, CommandError, CommandParser

from axiom.llm.services import has_models
from axiom.site.management.bank_file import read_bank
from axiom.site.management.course_option import in_course
from knowledge.bank.importing.items import Item, Skipped
from tutoring.chat.answering.evaluating import BUILT_IN, Trial, judgement, summary, trial


class Command(BaseCommand):
    help = "Run questions with known answers through the whole path, and report how it went."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file",
            nargs="?",
            type=Path,
            help="In any format that import_bank reads. With none, the model is tried on a "
            "built-in set, and judged.",
        )
        parser.add_argument("--course", metavar="SCHOOL/COURSE", help="Use its bank and documents.")
        parser.add_argument(
            "--model-only", action="store_true", help="Ask the model even what the solver can read."
        )
        parser.add_argument(
            "--results", type=Path, help="Write each answer here as it comes, as a line of JSON."
        )

    def handle(self, *args: Any, file: Path | None, **options: Any) -> None:
        uses_solver = bool(file) and not options["model_only"]
        if not (uses_solver or has_models()):
            raise CommandError("No language model is set up. List one in AXIOM_MODELS.")
        trials, items = [], read_bank(file or BUILT_IN)
        with ExitStack() as stack:
            course = stack.enter_context(in_course(path)) if (path := options["course"]) else None
            try:
                results = stack.enter_context(
                    Path(options["results"] or os.devnull).open("w", encoding="utf-8")
                )
            except OSError as error:
                raise CommandError(f"Cannot write {error.filename}: {error.strerror}.") from None
            for item in items:
                if isinstance(item, Skipped):
                    self.stderr.write(f"Skipped {item.where}: {item.why}")
                    continue
                trials.append(trial(item.problem, item.answer, course, uses_solver=uses_solver))
                self._report(item, trials[-1], results)
        if not trials:
            raise CommandError(f"{file} has no question with an answer.")
        self.stdout.write(json.dumps(summary(trials), indent=2) if file else judgement(trials))

    def _report(self, item: Item, tried: Trial, results: TextIO) -> None:
        given = tried.answer.answer.latex if tried.answer.answer else tried.answer.reason
        self.stderr.write(f"{item.where}: {tried.label}, {tried.outcome}: {given}", str)
        line = {"id": item.ref or item.where, "outcome": tried.outcome, "tokens": tried.tokens}
        print(json.dumps(line | tried.answer.model_dump(mode="json")), file=results, flush=True)
