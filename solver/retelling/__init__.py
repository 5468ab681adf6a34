"""Works a story by a teacher's approved reading of another telling of it.

Only a number that is plainly one quantity's value may change. Whatever is in doubt is refused, and
the question is then left to the other readers. docs/solver/stories.md has the rules.
"""

import random
import time
from contextlib import suppress

from solver import restating
from solver.answer import Approved, Situation, WorkedSituation
from solver.errors import NoAnswer, Unsolved
from solver.retelling.by_situation import TaughtSituation
from solver.retelling.by_wording import TaughtWording
from solver.retelling.likeness import NotTaught
from solver.topics.problem import Context
from solver.verbatim.telling import NUMBER

_TRIES, _SECONDS = 200, 2.0


def retold(question: str, approved: Approved, context: Context) -> WorkedSituation:
    """The draft is no guess. Raises `NoAnswer`."""
    return _taught(approved).work(question, context)


def variation(approved: Approved, seed: int, context: Context) -> str:
    """The story with other numbers, for which `retold` has an answer as tidy as can be found."""
    story, chance = _taught(approved), random.Random(seed)
    deadline, found = time.monotonic() + _SECONDS, {}
    starts = {story.numbers[at].start() for at in story.free}
    for _ in range(_TRIES):
        text = NUMBER.sub(
            lambda each: restating.varied(each, chance) if each.start() in starts else each[0],
            approved.question,
        )
        with suppress(NoAnswer):
            draft = story.work(text, context).draft
            if draft.answer != story.worked.draft.answer:
                found[text] = restating.unlikeness(draft, story.worked.draft)
        if found.get(text) == 0 or time.monotonic() > deadline + (0 if found else _SECONDS):
            break
    if not found:
        raise Unsolved("I can't make a problem like this one that I could verify.")
    return min(found, key=found.__getitem__)


def _taught(approved: Approved) -> TaughtSituation | TaughtWording:
    situation = approved.situation or Situation()
    is_mended = any(each.origin == "mended" for each in situation.quantities)
    if is_mended or situation.problem or situation.method:
        raise NotTaught
    if situation.goals and any(each.value for each in situation.quantities):
        return TaughtSituation(approved, situation)
    return TaughtWording(approved)
