"""Where a student stands with a problem, for every page, export, API reply and score."""

from collections.abc import Sequence
from typing import Protocol

from django.db import models

from solver.answer import Draft

STUCK_AFTER_HINTS = 3  # more than the lines that the student has tried


class Standing(models.TextChoices):
    NOT_STARTED = "not_started", "Not started"
    IN_PROGRESS = "in_progress", "In progress"
    STUCK = "stuck", "Stuck"
    ALONE = "alone", "Solved alone"
    HELPED = "helped", "Solved with help"
    AFTER_SOLUTION = "after_solution", "Answered after seeing the solution"

    @property
    def earns_credit(self) -> bool:
        return self in (Standing.ALONE, Standing.HELPED)

    @property
    def is_unfinished(self) -> bool:
        return self in (Standing.IN_PROGRESS, Standing.STUCK)


class Work(Protocol):
    """The progress with one part, as a row or as the coach's `PartProgress`."""

    hints: int
    tries: int
    guesses: int
    rung: int
    solved: bool
    opened: bool
    answered: bool
    went_wrong: bool


WORK_FIELDS = tuple(Work.__annotations__)


def standing_with(progress: Sequence[Work], parts: int = 1) -> Standing:
    """Derive a standing from the progress with each begun part of a problem that has `parts`."""
    if sum(part.solved for part in progress) >= parts:
        return Standing.HELPED if any(part.hints for part in progress) else Standing.ALONE
    unfinished = [part for part in progress if not (part.solved or part.answered)]
    if len(progress) - len(unfinished) >= parts:
        return Standing.AFTER_SOLUTION
    if any(map(_is_stuck, unfinished)):
        return Standing.STUCK
    begun = any(getattr(part, name) for part in progress for name in WORK_FIELDS)
    return Standing.IN_PROGRESS if begun else Standing.NOT_STARTED


def count_parts(draft: Draft) -> int:
    """A part that has no answer cannot be marked, so it is not waited for."""
    return max(sum(part.answer is not None for part in draft.parts), 1)


def _is_stuck(part: Work) -> bool:
    return part.went_wrong or part.opened or part.hints - part.tries >= STUCK_AFTER_HINTS
