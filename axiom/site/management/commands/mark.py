from typing import Any

from django.core.management import BaseCommand, CommandParser

import solver
from axiom.site.management.json_lines import BadLine, answer_each


class Command(BaseCommand):
    help = "Mark answers and working, given as lines of JSON. Nothing is stored."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--jsonl",
            action="store_true",
            required=True,
            help='Read {"id", "given", "expected"?, "question"?, "working"?} lines from '
            "standard input.",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        answer_each(
            self.stdout, _mark, lambda why, line: solver.Mark(result="unsure", feedback=why)
        )


def _mark(request: dict[str, Any]) -> solver.Mark:
    if (given := _text(request, "given")) is None:
        raise BadLine('has no "given"')
    expected, question, working = (_text(request, f) for f in ("expected", "question", "working"))
    return solver.mark(given, expected, question, working)


def _text(request: dict[str, Any], field: str) -> str | None:
    value = request.get(field)
    if isinstance(value, bool | list | dict):
        raise BadLine(f'has a "{field}" that is neither text nor a number')
    return None if value is None else str(value)
