"""Tells advice on how to work from words that are part of what is asked.

A vocabulary's `advice` is harmless in "using the sum of cubes" and in a closing "Check for
extraneous roots". In the request itself ("find the extraneous roots") it may change the answer,
and no reader has used it. There it is owned up to as a guess.
"""

import re
from collections.abc import Iterable

from solver.reading.vocabulary import Instruction

_SENTENCE_END = re.compile(r"[.?!]\)?\s|[;\n]")
_ASKS = (
    r"(?:find|solve|evaluate|calculate|compute|determine|work out|what|which|simplify"
    r"|differentiate|integrate|estimate)\b"
)
_NAMES_A_METHOD = r"(?:use|using|by|via|apply|applying|without|check|checking|verify|and then)\b"
_OPENER = re.compile(rf"\b(?:(?P<asks>{_ASKS})|{_NAMES_A_METHOD})", re.IGNORECASE)
# "If it exists," but not "if there is no solution of kx = 3".
_CONDITION_START = re.compile(r"\b(?:if|when|where|as|assum\w+)\b[a-z' -]*$", re.IGNORECASE)
_CONDITION_END = re.compile(r"[a-z' -]*(?:[,.:;?)]|$)", re.IGNORECASE)
_MATHS = re.compile(r"[0-9=$]")


def unread_advice(question: str, instructions: Iterable[Instruction]) -> list[Instruction]:
    """The advice that stands in the request itself."""
    return [
        said
        for said in instructions
        if said.meaning == "advice" and not _is_aside(question, said.words.start, said.words.end)
    ]


def passed_over(advice: Instruction) -> str:
    return f"I took it that “{advice.words.text}” makes no difference."


def _is_aside(question: str, start: int, end: int) -> bool:
    *earlier, lead_in = _SENTENCE_END.split(question[:start])
    phrase = lead_in + question[start:end]
    if _CONDITION_START.search(phrase) and _CONDITION_END.match(question, end):
        return True
    if openers := list(_OPENER.finditer(phrase)):
        return not openers[-1]["asks"] and not _MATHS.search(phrase, openers[-1].end())
    return any(_OPENER.search(sentence) for sentence in earlier)
