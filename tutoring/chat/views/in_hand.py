"""The problem that is pinned above the composer, with the student's lines of working."""

from collections.abc import Iterator
from dataclasses import dataclass

from axiom.accounts.prepared import Arg, Rows
from tutoring.chat.models import Attempt
from tutoring.chat.progress.turns import Turn
from tutoring.coach.remarks import Remark

MarkedLine = tuple[str, str]  # as the student wrote it, and an `Attempt.Result` or "nearly"

_ATTEMPTS = Rows(Attempt.objects.filter(problem=Arg("problem")).order_by("pk"), related=["message"])


@dataclass(frozen=True)
class InHand:
    turn: Turn
    lines: list[MarkedLine]


def lines_for(problem: Turn) -> list[MarkedLine]:
    attempts = _ATTEMPTS(problem=problem.question.pk)
    return [line for attempt in attempts for line in _marked_lines(attempt)]


def _marked_lines(attempt: Attempt) -> Iterator[MarkedLine]:
    """A mark that waits to be made again, as after a teacher's correction, is not shown."""
    stored = None if attempt.is_stale else attempt.message.remark
    remark = Remark.model_validate(stored) if stored else Remark(text="")
    lines = attempt.working.rstrip().splitlines()
    # The message's own mark is for its first wrong line, or else for its last.
    judged = lines.index(remark.wrong_line) + 1 if remark.wrong_line in lines else len(lines)
    for number, line in enumerate(lines, 1):
        mark = "correct" if number in remark.ticked_lines else "unsure"
        if number == judged:
            mark = "nearly" if remark.nearly else remark.result or "unsure"
        if line.strip():
            yield f"({attempt.part}) {line}" if attempt.part else line, mark
