"""Tells a question about an idea, whose answer opens at once, from an exercise.

An exercise can be put in any words, so a question has to show that it is about an idea. One that
is taken for an exercise by mistake only opens more slowly.
"""

import re

from solver.answer import Answer
from solver.marking.prose import is_prose
from tutoring.agents import words

_SENTENCE_END = re.compile(r"(?<=[.?!])\s+|\n+")
_MATHS = re.compile(r"(?<![A-Za-z_])[0-9]|[=^\\+²³√∫]|(?<![\w'’.-])[b-hj-tv-xz](?![\w'’-]|\.\w)")
# "A ball is dropped" or "if it is dropped": a case to work on, where an idea holds for all.
_SETS_A_SCENE = re.compile(r"^(?:an?|the|one|each|some)\b.*[^?]$|\b(?:suppose|let|given|if)\b")
# "The derivative of", "the gas given off when": one particular thing.
_ASKS_FOR_A_VALUE = re.compile(r"\bwhat(?:'?s| is| are| was| \w+ be) (?:the|its|(?:an? )?\w+ of)\b")
_YES_OR_NO = re.compile(r"(?:is|are|do|does|can)\b")
_TOPIC_WORDS = 3


def is_about_an_idea(question: str) -> bool:
    text = question.lower().replace("’", "'").strip()
    has_maths = _MATHS.search(text) or words.has("numbers", text)  # The digit of H2O is none.
    if has_maths or _sets_work(text) or words.has("program", text):
        return False
    if text.startswith("why"):
        return True
    if any(_SETS_A_SCENE.search(sentence) for sentence in _SENTENCE_END.split(text)):
        return False
    if _ASKS_FOR_A_VALUE.search(text) or words.has("task", text):
        return words.has("meaning", text) and not words.has("task", text)
    if len(text.split()) <= _TOPIC_WORDS and " of " not in text:  # "refraction"
        return True
    opens_an_enquiry = any(words.has(kind, text) for kind in ("explanation", "enquiry", "meaning"))
    return opens_an_enquiry or bool(_YES_OR_NO.match(text))


def is_explained_by(answer: Answer, question: str) -> bool:
    """Whether a stored answer is an explanation. Models' answers from earlier are judged anew."""
    if not (answer.answer and answer.answer.text) or answer.choices:
        return False
    if not answer.answer.latex:  # as only a model writes it
        return answer.general and is_about_an_idea(question)
    if _sets_work(question):
        return False
    has_figures = re.search("(?<![A-Za-z_])[0-9]", question)
    asks_why = words.has("explanation", question)
    # With figures, "Explain your answer" may only follow a question that has a value for its key.
    return (asks_why and is_prose(answer)) if has_figures else (asks_why or is_prose(answer))


def _sets_work(question: str) -> bool:
    """The "expand" of "Why does water expand?" is no instruction."""
    only_asks_why = question.lower().startswith("why") and not _SENTENCE_END.search(question)
    calculates = words.has("calculation", question) and not only_asks_why
    return calculates or words.has("proof", question)
