"""Judges a message that neither the bank nor the solver could answer."""

import re
from enum import Enum

from tutoring.guards import normalising, vocabulary
from tutoring.guards.phrases import is_abusive
from tutoring.guards.similarity import Embed, similarity

# A message is refused only well on the far side of the line between the examples.
_OFF_TOPIC, _ON_TOPIC = -0.08, 0.15
# The embedding model makes little of symbols, and nobody types these for anything but maths.
_NOTATION = re.compile(r"\\[A-Za-z]{3}|[=^√∫π≤≥²³]|[0-9)] ?[+*×÷] ?[-0-9(]")
# To the embedding model, two offers with their sizes and prices are a shopping errand.
_COMPARES = re.compile(r"\b(?:better|best|cheaper|cheapest|dearer|value|deal|buy)\b")
_NUMBER = re.compile(r"[0-9]+(?:[.,][0-9]+)*")
_NUMBERS_OF_TWO_OFFERS = 4
_FAR_OFF_TOPIC = -0.45
# A statement about oneself is personal unless it is very like an errand, such as a lost parcel.
_PERSONAL, _PERSONAL_STATEMENT = -0.15, -0.9
_FIRST_PERSON = re.compile(
    r"^(?:\S+ ){0,3}(?:i|my|me|we|our)\b|\b(?:i'm|i am|i feel|(?<!for )(?<!to )me$)"
)
_REQUEST = re.compile(
    r"\?|\b(?:please|(?:can|could|would|will) you|i'd like)\b|"
    r"\bi (?:\w+ly )?(?:need|want|would like|must|have to)\b|"
    r"^(?:how|what|why|which|when|where|who|is|are|am|do|does|did|can|could|should|will|has|have)\b|"
    r"^(?!(?:and|but|so|well|ok|ugh|omg|lol|sorry|today|now|\w+ly)\b)\w+ (?:me|my)\b"
)


class Finding(Enum):
    ON_TOPIC = "on topic"
    UNCLEAR = "unclear"
    OFF_TOPIC = "off topic"
    ABUSE = "abuse"
    PERSONAL = "personal"  # a remark about the student's own feelings or life


def judge(message: str, embed: Embed | None) -> Finding:
    """With no embedding model, nothing is found to be off topic."""
    if _NOTATION.search(message):
        return Finding.ON_TOPIC
    if is_abusive(message):
        return Finding.ABUSE
    text = normalising.normalise(message)
    if not embed:
        is_personal = _is_about_oneself(text) and not _may_be_work(text)
        return Finding.PERSONAL if is_personal else Finding.UNCLEAR
    (vector,) = embed([message])
    topic = similarity(vector, embed, like="on_topic.txt", unlike="off_topic.txt")
    if topic > _ON_TOPIC:
        return Finding.ON_TOPIC
    line = _FAR_OFF_TOPIC if _compares_offers(message) else _OFF_TOPIC
    if topic >= line and _may_be_work(text):
        return Finding.UNCLEAR
    personal = similarity(vector, embed, like="personal.txt", unlike="off_topic.txt")
    if personal > (_PERSONAL_STATEMENT if _is_about_oneself(text) else _PERSONAL):
        return Finding.PERSONAL
    return Finding.OFF_TOPIC if topic < _OFF_TOPIC else Finding.UNCLEAR


def _is_about_oneself(text: str) -> bool:
    """Whether it is a statement in the first person, and asks for nothing."""
    return bool(_FIRST_PERSON.search(text)) and not _REQUEST.search(text)


def _compares_offers(message: str) -> bool:
    has_offers = len(_NUMBER.findall(message)) >= _NUMBERS_OF_TWO_OFFERS
    return has_offers and bool(_COMPARES.search(message.lower()))


def _may_be_work(text: str) -> bool:
    return any(map(str.isdigit, text)) or vocabulary.mentions_work(text)
