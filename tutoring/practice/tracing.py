"""What one answer says about a student's grasp of a skill.

The chance that they know it is found by Bayesian knowledge tracing (Corbett and Anderson, 1995),
with OATutor's threshold. By that alone, a few right answers to the easiest questions would do. So a
student also climbs five steps, which lead up through the levels.

With a fixed chance of learning, tracing forgets any number of misses, and a guesser need only wait
for a lucky run. So that chance falls with each miss, and the run that is needed grows.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from enum import Enum, auto

import fsrs

PRIOR = LEARN = SLIP = 0.1
GUESS = 0.25  # Some questions have only a few possible answers.
_LEARN_LEFT_BY_A_MISS = 0.6
_LEAST_LEARN = 0.001  # so eight right in a row always do, however late a student learns
THRESHOLD = 0.95
STEPS = 5
_SUREST = 0.99  # or after a long run, no number of mistakes could lower it
_STEPS_TO_STAY_MASTERED = STEPS - 1  # so one slip is forgiven
# With no learning steps, which are minutes long, every interval is in days.
_SCHEDULER = fsrs.Scheduler(
    learning_steps=(), relearning_steps=(), maximum_interval=180, enable_fuzzing=False
)


class Evidence(Enum):
    ALONE = auto()  # right at the first try, with no help
    HELPED = auto()  # right at the first try, with help
    MISSED = auto()  # wrong at the first try, skipped, or given up for the solution


@dataclass(frozen=True)
class Grasp:
    known: float = PRIOR
    steps: int = 0
    trouble: int = 0  # questions in a row that were not answered alone
    misses: int = 0  # on the way to mastery
    mastered_at: datetime | None = None
    # The review's schedule, as FSRS keeps it.
    stability: float | None = None
    difficulty: float | None = None
    reviewed_at: datetime | None = None
    due_at: datetime | None = None

    def is_due(self, now: datetime) -> bool:
        return bool(self.mastered_at and self.due_at and self.due_at <= now)


def level_for(grasp: Grasp, levels: Sequence[int]) -> int:
    """One step at the first level, two at the second, and the rest at the top."""
    return levels[min((grasp.steps + 1) // 2, len(levels) - 1)]


def traced(known: float, is_right: bool, misses: int = 0) -> float:
    if_known, if_not = (1 - SLIP, GUESS) if is_right else (SLIP, 1 - GUESS)
    knew = known * if_known / (known * if_known + (1 - known) * if_not)
    learn = max(LEARN * _LEARN_LEFT_BY_A_MISS**misses, _LEAST_LEARN)
    return min(knew + (1 - knew) * learn, _SUREST)


def after(
    grasp: Grasp, evidence: Evidence, level: int, levels: Sequence[int], now: datetime
) -> Grasp:
    """The grasp after a question at `level`, of a skill that has these `levels`."""
    is_alone = evidence is Evidence.ALONE
    misses = 0 if grasp.mastered_at else grasp.misses + (evidence is Evidence.MISSED)
    known, steps = traced(grasp.known, is_alone, misses), grasp.steps
    if is_alone and level >= level_for(grasp, levels):
        is_known = known >= THRESHOLD or grasp.mastered_at
        steps = min(steps + 1, STEPS if is_known else max(steps, STEPS - 1))
    elif evidence is Evidence.MISSED:
        steps = max(steps - 1, 0)
    trouble = 0 if is_alone else grasp.trouble + 1
    new = replace(grasp, known=known, steps=steps, trouble=trouble, misses=misses)
    if not grasp.mastered_at:
        return _reviewed(replace(new, mastered_at=now), True, now) if steps == STEPS else new
    if steps < _STEPS_TO_STAY_MASTERED:
        return replace(new, mastered_at=None, due_at=None)
    is_review = grasp.is_due(now) or evidence is Evidence.MISSED
    return _reviewed(new, is_alone, now) if is_review else new


def to_go(grasp: Grasp) -> int:
    """The questions still to answer alone. After many misses, they are more than the dots."""
    if grasp.mastered_at:
        return 0
    known, needed = grasp.known, 0
    while known < THRESHOLD:
        known, needed = traced(known, True, grasp.misses), needed + 1
    return max(STEPS - grasp.steps, needed)


def dots(grasp: Grasp) -> int:
    """Out of `STEPS`. Each one that is missing is a question still to answer alone."""
    return max(STEPS - to_go(grasp), 0)


def weakness(grasp: Grasp) -> tuple[bool, int, int, float]:
    """Sorts the weakest first."""
    return bool(grasp.mastered_at), -grasp.trouble, grasp.steps, grasp.known


def _reviewed(grasp: Grasp, remembered: bool, now: datetime) -> Grasp:
    card = fsrs.Card(
        card_id=0,
        state=fsrs.State.Review if grasp.reviewed_at else fsrs.State.Learning,
        stability=grasp.stability,
        difficulty=grasp.difficulty,
        last_review=grasp.reviewed_at,
    )
    rating = fsrs.Rating.Good if remembered else fsrs.Rating.Again
    card, _ = _SCHEDULER.review_card(card, rating, now)
    return replace(
        grasp,
        stability=card.stability,
        difficulty=card.difficulty,
        reviewed_at=now,
        due_at=card.due,
    )
