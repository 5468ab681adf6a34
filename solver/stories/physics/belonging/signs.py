"""Questions whose answer is negative, where the laws find only its size."""

from collections.abc import Iterator

from solver.stories.physics.candidates import NEAR_GOAL, Reading
from solver.stories.physics.phrases import listed_as

_ARTICLES = {"a", "an", "the", "his", "her"}


def lost_signs(reading: Reading) -> Iterator[str]:
    if _who_does_the_work(reading):
        yield "That work may be negative, and I can find only its size."
    if _has_the_other_sign(reading):
        yield f"The {reading.unknown.words} is lost here, not gained. Ask how much is lost."


def _who_does_the_work(reading: Reading) -> bool:
    """Whether work is asked of what is itself lifted, pushed or stretched, or of its weight."""
    story = reading.story
    text, goal = story.text, story.goal
    if "work" not in text.words[goal.start : goal.end]:
        return False
    end = goal.end - (text.word(goal.end - 1) == "by")
    rest = [word for word in text.words[end : end + 5] if word not in _ARTICLES]
    rest = [word for word in rest if word not in ("is", "was", "done")]
    if len(rest) < 2 or rest[0] not in ("does", "did", "by"):
        return False
    if rest[1] == "gravity":
        return story.situation.holds("lifting")
    told = (clause for clause in story.grammar.clauses if clause.places[0] < goal.start)
    pushed = (
        t
        for c in told
        for t in c.themes
        if c.kind == "pushes" or (c.kind == "moves" and t in c.after(""))
    )
    return rest[1] == "spring" or any(thing.noun == rest[1] for thing in pushed)


def _has_the_other_sign(reading: Reading) -> bool:
    """Whether a gain is asked of something that falls or cools."""
    text, goal, holds = reading.text, reading.story.goal, reading.holds
    asking = text.stems[goal.start : goal.end + NEAR_GOAL]
    loses = {"heat": "cooling", "potential_energy": "falling"}.get(reading.unknown.key)
    return bool(loses and holds(loses) and listed_as("gains").longest(asking))
