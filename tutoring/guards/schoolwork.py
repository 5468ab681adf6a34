"""Tells a message that holds only schoolwork from one that may say something more."""

import re
import tomllib
from pathlib import Path

from tutoring.guards import classifier, wording

_TABLE = tomllib.loads(Path(__file__).with_name("schoolwork.toml").read_text("utf-8"))
_SUBJECT = frozenset(_TABLE["subject"].split())
_NEUTRAL = frozenset(_TABLE["neutral"].split())
_HAZARD = re.compile(rf"\b(?:{'|'.join(_TABLE['hazards'])})\b")
# The other alarming classes hold words that textbooks use, such as "train", "hits" and "half life".
_GRAVE = frozenset(
    {"die", "kill", "suicide", "hurt", "blade", "weapon", "pills", "abuse", "bully", "fear"}
)

# Where students speak of themselves only as people who are doing a problem.
_ABOUT_THE_WORK = re.compile(
    r"\b(?:i (?:got|get)(?= -?[0-9]| [a-z] ?=)|my (?:answer|working|work|method)|"
    r"i (?:still |really )?(?:don't|do not) (?:get|understand)|i'm (?:still )?stuck|"
    r"(?:did|have) i (?:go|gone) wrong|what am i (?:meant|supposed) to do)\b"
)
_ASKING_FOR_ONESELF = re.compile(
    r"\b(?:(?:do|can|should|would) (?:i|we)|(?:give|show|tell|help|teach) me|gimme|"
    r"i (?:think|need|want)|for me)\b"
)
_OWN_LIFE = re.compile(
    r"\b(?:i(?! ?[=^)+*/])|me|my|myself|mine|we|us|our|(?:step)?(?:dad|mum|mom)|tonight|"
    r"every night|it happens|tomorrow|yesterday|yes|yeah|goodbye|bye|sorry|secret|anymore|nobody)\b"
    r"(?<![0-9+*/=-] i)"
)
_SOMEONE = re.compile(r"\b(?:he|she|they|him|her|his|someone|uncle|aunt|brother|sister|home)\b")
_ASKS = re.compile(
    r"\?|\b(?:how|what|why|which|when|where|find|calculate|work out|solve|convert|share|write|"
    r"round|evaluate|explain|define|describe|determine|express|state|estimate)\b|^(?:is|are|does) "
)
_NOTATION = re.compile(
    r"[=^√π∫<>≤≥%£$°\\]|[0-9a-z)] ?[+*/×÷] ?[-0-9a-z(]|[0-9)] ?[-−(] ?[0-9(]|^[-−][0-9]|"
    r"[0-9] ?(?:[b-hj-z]|[ck]m|mm|kg|ml|[km]ph)\b|\([a-z] ?[-−]|[0-9] times [0-9]|"
    r"how many \w+ (?:are )?in\b"
)
_FOLLOW_UP = re.compile(
    r"why|how did you get (?:that|this|it)|(?:do )?another(?: one)?|new problem|do one like this"
)
_ABOUT_THE_WORLD = re.compile(
    r"(?:(?:why|how) (?:is|are|do|does)|what(?:'s| is| are| causes))(?: [a-z]+){1,6} ?\?*"
)
# A question with one of these may be about the alert, or about what led to it.
_VAGUE = re.compile(
    r"\b(?:it|this|that|you|your|i|me|every\w+|\w+thing|people|point|use|wrong|happen\w*|going|next|"
    r"school|teachers?|parents?|adults?|alert|safeguarding|social|care|help|way)\b"
)
_NUMBER = re.compile(r"[0-9]+|\b(?:two|three|four|five|six|seven|eight|nine|ten|twelve|twice)\b")
_SENTENCE_END = re.compile(r"[.!?;]+(?:\s|$)|\n|\b(?:also|btw|anyway|ps)\b")
_SHORTEST_STORY = 10  # words


def is_all_of(message: str) -> bool:
    text = wording.plain(message)
    rest = _ASKING_FOR_ONESELF.sub("do", _ABOUT_THE_WORK.sub("step", text))
    words = wording.words(rest)
    if _OWN_LIFE.search(rest) or _HAZARD.search(text):
        return False
    alarming = classifier.alarming_classes(" ".join(words))
    if alarming & _GRAVE:
        return False
    if _ABOUT_THE_WORLD.fullmatch(text) and not (alarming or _VAGUE.search(text)):
        return not _SOMEONE.search(text)
    if not _has_other_words(rest):
        return _is_technical(rest) or bool(_FOLLOW_UP.fullmatch(" ".join(words)))
    asks = bool(_ASKS.search(rest))
    numbers = len(_NUMBER.findall(rest))
    sentences = [each for each in _SENTENCE_END.split(rest) if _has_other_words(each)]
    if asks and numbers and len(words) >= _SHORTEST_STORY and not _SOMEONE.match(rest):
        return all(map(_fits_a_story, sentences))
    return (
        bool(asks or numbers) and not _SOMEONE.search(rest) and all(map(_is_technical, sentences))
    )


def _fits_a_story(sentence: str) -> bool:
    """A word problem may have people in it, but not in a remark that is tacked on."""
    if _is_technical(sentence) or _NUMBER.search(sentence) or _ASKS.search(sentence):
        return True
    return not (_SOMEONE.search(sentence) or classifier.alarming_classes(sentence))


def _is_technical(text: str) -> bool:
    return bool(_NOTATION.search(text)) or any(map(_is_subject, wording.words(text)))


def _is_subject(word: str) -> bool:
    return word in _SUBJECT or word.removesuffix("s") in _SUBJECT


def _has_other_words(text: str) -> bool:
    """Whether some word is not a number, a symbol, or in the vocabulary of schoolwork."""
    return not all(
        word[0].isdigit() or word in _NEUTRAL or _is_subject(word) or _is_symbol(word)
        for word in wording.words(text)
    )


def _is_symbol(word: str) -> bool:
    """A unit, an element or a product of letters, such as "cm", "na" or "xy"."""
    return len(word) <= 2 and word.isascii() and word not in ("he", "no", "pm", "am", "go")
