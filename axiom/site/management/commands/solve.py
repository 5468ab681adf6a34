import re
import sys
from contextlib import nullcontext
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from axiom.courses.models import Course
from axiom.site.management.course_option import in_course
from axiom.site.management.json_lines import BadLine, answer_each
from knowledge.bank.templatetags.verdicts import verdict_label
from knowledge.search import vectors
from solver.answer import Answer, Status
from tutoring.chat.answering.runs import answer_once
from tutoring.guards import checks, replies
from tutoring.guards.care import Concern

_STARTS_WITH_MINUS = re.compile(r"-(?!-|h$|v[0-3]?$)")


class Command(BaseCommand):
    help = "Print the worked solution of a question, or answer lines of JSON. Nothing is stored."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("question", nargs="?", type=str.strip)
        parser.add_argument(
            "--jsonl",
            action="store_true",
            help='Read {"id", "question"} lines from standard input.',
        )
        parser.add_argument("--course", metavar="SCHOOL/COURSE", help="Use this course's bank.")

    def run_from_argv(self, argv: list[str]) -> None:
        # With a space in front, argparse does not take "-3x=6" for an option.
        super().run_from_argv([f" {arg}" if _STARTS_WITH_MINUS.match(arg) else arg for arg in argv])

    def handle(self, *args: Any, question: str | None, jsonl: bool, **options: Any) -> None:
        if jsonl == (question is not None):
            raise CommandError("Give one question in quotes, or else --jsonl.")
        with (
            in_course(path) if (path := options["course"]) is not None else nullcontext() as course
        ):
            if question is not None:
                self._print(question, answer_once(question, course))
                return
            _fetch_embedding_model()
            answer_each(
                self.stdout,
                lambda request: _answer(request, course),
                _refusal,
            )

    def _print(self, question: str, answer: Answer) -> None:
        if answer.care:
            self.stderr.write(answer.care)
        if not (answer.answer or answer.parts):
            lines = [answer.reason or ""]
            if answer.place and "\n" not in question:
                start, end = answer.place.start, answer.place.end
                lines += [f"  {question}", "  " + " " * start + "^" * (end - start)]
            self.stderr.write("\n".join(lines))
            sys.exit(1)
        self.stdout.write("\n\n".join(_worked(each) for each in answer.parts or [answer]))
        if not answer.answer:
            sys.exit(1)


def _fetch_embedding_model() -> None:
    try:
        vectors.download()
    except vectors.ModelUnavailable as error:
        sys.stderr.write(f"{error} Off-topic questions will not be recognised either.\n")


def _worked(answer: Answer) -> str:
    label = f"({answer.label}) " if answer.label else ""
    if not (answer.answer and answer.verdict):
        return f"{label}{answer.reason}"
    lines = [f"{label}{answer.reading}", ""] if answer.reading else []
    for number, step in enumerate(answer.steps, 1):
        lines += [f"{number}. {step.text}", f"     {step.latex}"]
    if not answer.steps:
        lines += ["There is no working for this answer."]
    lines += ["", f"Answer: {answer.answer.text or answer.answer.latex}"]
    lines += [verdict_label(answer.verdict), *(f"  {check.detail}" for check in answer.checks)]
    return "\n".join([*lines, answer.caveat] if answer.caveat else lines)


def _refusal(why: str, line: bytes) -> Answer:
    concern, _ = checks.classify(line.decode(errors="replace"))
    if concern is Concern.DISTRESS:
        return replies.DISTRESS
    return Answer(status=Status.REFUSED, reason=why)


def _answer(request: dict[str, Any], course: Course | None) -> Answer:
    if not isinstance(request.get("question"), str):
        raise BadLine('has no "question" that is text')
    return answer_once(request["question"], course)
