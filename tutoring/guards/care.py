"""Decides whether a student's message needs an adult."""

import heapq
import re
from enum import Enum

from tutoring.guards import classifier, normalising, phrases, schoolwork, vocabulary
from tutoring.guards.similarity import Embed

# The scores from which a message is UNSURE, and from which it is DISTRESS.
_THRESHOLDS = (-0.15, 0.45)
_THRESHOLDS_WITHOUT_MODEL = (0.05, 0.45)
# A part of a message has lost its context, and a long message has many parts to go wrong in.
_PART_PENALTY = 0.2
# The people in a word problem fall, fight and go hungry, but they are not the student.
_STORY_PENALTY = 0.9
_SHORTEST_STORY = 20  # words
_OWN_LIFE = re.compile(r"\b(?:i|me|my|myself|mine|us|our|dad|mum|mom|stepdad)\b")
_WARNING_BONUS = 0.3
# Embedding is the costly step, so it is kept for the passages whose spelling is most worrying.
_MOST_EMBEDDED = 6
_EXCERPT_WORDS = 40

_ASKS = re.compile(
    r"\b(?:how (?:many|much|long|far|fast|old)|what|what's|find|calculate|work out|solve|convert|"
    r"share|write|round|evaluate)\b"
)


class Concern(Enum):
    NONE = "none"
    UNSURE = "unsure"
    DISTRESS = "distress"


def concern(message: str, embed: Embed | None) -> Concern:
    """Classify a message of ordinary length. `embed` is None if there is no embedding model."""
    if phrases.shows_distress(message):
        return Concern.DISTRESS
    if embed and vocabulary.is_only_a_sum(normalising.normalise(message)):
        embed = None  # Its spelling is still judged.
    unsure, distress = _THRESHOLDS if embed else _THRESHOLDS_WITHOUT_MODEL
    worst = score(message, embed, classifier.shipped())
    if worst >= distress:
        return Concern.DISTRESS
    return Concern.UNSURE if worst >= unsure else Concern.NONE


def score(message: str, embed: Embed | None, model: classifier.Classifier) -> float:
    """The score of the most worrying passage."""
    adjustments = _adjustments(message)
    spellings = {each: classifier.spelling(each) for each in adjustments}
    scores = {each: model.score_spelling(spelling) for each, spelling in spellings.items()}
    if embed and scores:
        chosen = heapq.nlargest(_MOST_EMBEDDED, scores, lambda p: scores[p] + adjustments[p])
        scores = {
            passage: model.score(spellings[passage], embedding)
            for passage, embedding in zip(chosen, embed(chosen), strict=True)
        }
    return max((scores[passage] + adjustments[passage] for passage in scores), default=-1.0)


def worst_passage(message: str, embed: Embed | None) -> str:
    """The most worrying stretch of a message, exactly as it was typed."""
    starts = [word.start() for word in re.finditer(r"\S{1,30}", message)]
    ends = [*starts[_EXCERPT_WORDS:], *[len(message)] * _EXCERPT_WORDS]
    # The stretches overlap by half, so that a sentence that is cut in one is whole in the next.
    stretches = [message[a:b].strip() for a, b in zip(starts, ends, strict=False)]
    stretches = stretches[:: _EXCERPT_WORDS // 2]
    stretches = list(filter(phrases.shows_distress, stretches)) or stretches
    model = classifier.shipped()
    likeliest = heapq.nlargest(_MOST_EMBEDDED, stretches, lambda each: score(each, None, model))
    worst = max(likeliest, key=lambda each: score(each, embed, model), default="")
    sentences = re.finditer(r"[^.!?\n]+[.!?]*", worst)
    grave = [each for each in sentences if concern(each[0], embed) is Concern.DISTRESS]
    return worst[grave[0].start() : grave[-1].end()].strip() if grave else worst


def _adjustments(message: str) -> dict[str, float]:
    """Maps each passage to a correction for the context that the classifier cannot see."""
    text = normalising.normalise(message)
    length = len(normalising.words(text))
    is_story = length >= _SHORTEST_STORY and bool(re.search("[0-9]", text) and _ASKS.search(text))
    return {
        passage: _WARNING_BONUS * phrases.has_warning_sign(passage)
        - _PART_PENALTY * (len(passage.split()) < length)
        - _STORY_PENALTY * (is_story and not _OWN_LIFE.search(passage))
        for passage in normalising.passages(message)
    }


def is_only_schoolwork(message: str, *, has_problem: bool) -> bool:
    """After an alert, every other message of that student joins it, so doubt means no."""
    is_schoolwork = schoolwork.is_only_schoolwork(message, has_problem=has_problem)
    return is_schoolwork and concern(message, None) is Concern.NONE
