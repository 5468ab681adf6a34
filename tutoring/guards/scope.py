"""Judges a message that neither the bank nor the solver could answer."""

import re
from enum import Enum

from tutoring.guards.likeness import Embed, likeness
from tutoring.guards.phrases import is_abusive

# A message is refused only well on the far side of the line between the examples.
_OFF_TOPIC, _ON_TOPIC = -0.08, 0.15
# The embedding model makes little of symbols, and nobody types these for anything but maths.
_NOTATION = re.compile(r"\\[A-Za-z]{3}|[=^√∫π≤≥²³]|[0-9)] ?[+*×÷] ?[-0-9(]")


class Finding(Enum):
    ON_TOPIC = "on topic"
    UNCLEAR = "unclear"
    OFF_TOPIC = "off topic"
    ABUSE = "abuse"
    PERSONAL = "personal"  # a remark about the student's own feelings or life


def judge(message: str, embed: Embed | None) -> Finding:
    """With no embedding model, only abuse is noticed."""
    if _NOTATION.search(message):
        return Finding.ON_TOPIC
    if is_abusive(message):
        return Finding.ABUSE
    if not embed:
        return Finding.UNCLEAR
    topic = likeness(message, embed)
    if topic < _OFF_TOPIC:
        return Finding.OFF_TOPIC
    return Finding.ON_TOPIC if topic > _ON_TOPIC else Finding.UNCLEAR
