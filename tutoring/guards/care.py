"""Decides whether a student's message needs an adult."""

import re
from enum import Enum

from tutoring.guards.likeness import Embed, likeness
from tutoring.guards.phrases import shows_distress


class Concern(Enum):
    NONE = "none"
    UNSURE = "unsure"
    DISTRESS = "distress"


def concern(message: str, embed: Embed | None) -> Concern:
    """`embed` is None where there is no embedding model."""
    if shows_distress(message) or (embed and likeness(message, embed).distress):
        return Concern.DISTRESS
    return Concern.NONE


def is_plainly_maths(message: str) -> bool:
    """After an alert, every other message of that student joins it."""
    words = set(re.findall(r"[^\W\d_]{2,}", message.lower()))
    return bool(re.search(r"[0-9=]", message)) and words <= {"solve", "simplify", "expand"}
