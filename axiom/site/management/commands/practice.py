import json
from difflib import get_close_matches
from itertools import islice
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from solver.dialects import Dialect
from solver.skills.catalogue import LEVELS, Skill, skills
from solver.skills.records import PracticeQuestion

MAX_COUNT = 10_000
_FIELDS = {"id", "skill", "level", "question", "expected", "steps", "figure", "slips"}


class Command(BaseCommand):
    help = "Write checked practice questions. Nothing is stored."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("skills", nargs="*", metavar="SKILL", help="By default, all of them.")
        parser.add_argument("--level", type=int, choices=LEVELS, help="By default, each in turn.")
        parser.add_argument("--count", type=int, default=1, help="How many for each skill.")
        parser.add_argument("--seed", type=int, default=0)
        parser.add_argument("--american", action="store_true", help="Use American words.")
        parser.add_argument("--decimal-comma", action="store_true")
        parser.add_argument("--jsonl", action="store_true", help="Print one object a line.")

    def handle(self, *args: Any, **options: Any) -> None:
        from solver.skills.generating import questions  # SymPy is too slow to load for --help

        if not 1 <= options["count"] <= MAX_COUNT:
            raise CommandError(f"--count must be from 1 to {MAX_COUNT:,}.")
        dialect = Dialect(
            words="american" if options["american"] else "british",
            decimal_mark="comma" if options["decimal_comma"] else "point",
        )
        for skill in [*map(_skill, dict.fromkeys(options["skills"]))] or skills().values():
            levels = [options["level"]] if options["level"] else skill.levels
            endless = questions(skill, levels, options["seed"], dialect)
            for question in islice(endless, options["count"]):
                fields = question.model_dump(mode="json", include=_FIELDS)
                self.stdout.write(json.dumps(fields) if options["jsonl"] else _to_read(question))


def _skill(name: str) -> Skill:
    if name not in skills():
        close = "".join(f" Did you mean {each}?" for each in get_close_matches(name, skills(), 1))
        raise CommandError(f"There is no skill called {name}.{close} `axiom skills` lists them.")
    return skills()[name]


def _to_read(question: PracticeQuestion) -> str:
    lines = [f"{question.skill}, level {question.level}: {question.question}"]
    lines += [f"  {step.text}  {step.latex}" for step in question.steps]
    lines += [f"  Answer: {question.expected}"]
    lines += [f"  Not {slip.given}: {slip.mistake}" for slip in question.slips]
    return "\n".join(lines) + "\n\n"
