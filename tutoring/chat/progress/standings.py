"""What counts as solving a problem alone, for a student's own page, the grid and the insights."""

from collections.abc import Sequence

from django.db import models

from tutoring.chat.models import Progress


class Standing(models.TextChoices):
    ALONE = "alone", "Solved alone"
    HELPED = "helped", "Solved with hints"
    STUCK = "stuck", "Stuck"  # they tried, or took help, and have not given the right answer
    NOT_STARTED = "not_started", "Not started"


def once_started(solved: bool, hints: int) -> Standing:
    if not solved:
        return Standing.STUCK
    return Standing.HELPED if hints else Standing.ALONE


def standing_with(progress: Sequence[Progress], parts: int) -> Standing:
    """Derive a student's standing from their progress with each part that they have begun."""
    if not progress:
        return Standing.NOT_STARTED
    solved = sum(part.solved for part in progress) >= max(parts, 1)
    return once_started(solved, sum(part.hints for part in progress))
