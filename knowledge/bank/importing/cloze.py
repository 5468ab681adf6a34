"""Moodle's embedded answers, such as {1:NUMERICAL:=12:0.5~%50%10#Close}."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import partial

from knowledge.bank.importing.items import InvalidItem, Item, Skipped
from knowledge.bank.importing.keys import SEVERAL_CHOICES, Key, Number, decimal
from knowledge.bank.importing.questions import CAPITALS, FEEDBACK, GAP, Question

_EMBEDDED = re.compile(r"\{[0-9]*:([A-Z_]{2,}):((?:\\[}#~]|[^}])*+)\}")
_ANSWER = re.compile(r"(?:(=)|%(-?[0-9.,]+)%)?((?:\\#|[^#])*)(?:#(.*))?", re.DOTALL)
_NUMERICAL = ("NUMERICAL", "NM")
_WORDS, _WORDS_WITH_CASE = ("SHORTANSWER", "SA", "MW"), ("SHORTANSWER_C", "SAC", "MWC")
_FULL = Decimal(100)


def items(question: Question, text: str) -> Iterator[Item | Skipped]:
    keys = [partial(_key, question, *found.groups()) for found in _EMBEDDED.finditer(text)]
    return question.items(_EMBEDDED.sub(GAP, text), keys)


def _key(question: Question, kind: str, answers: str) -> Key:
    marked = []
    for each in filter(str.strip, re.split(r"(?<!\\)~", answers)):
        found = _ANSWER.fullmatch(each.strip())
        assert found
        equals, share, text, feedback = found.groups()
        if feedback and feedback.strip():
            question.lose(FEEDBACK)
        mark = _FULL if equals else decimal(share or "0")
        marked.append((mark, re.sub(r'\\([}#~/"])', r"\1", text).strip()))
    if kind.startswith(("MULTIRESPONSE", "MR")):
        raise InvalidItem(SEVERAL_CHOICES)
    right = question.with_full_marks(marked, _FULL)
    if kind in _NUMERICAL:
        return Key.of_numbers([Number.within(*each.split(":", 1)) for each in right])
    if kind.startswith(("MULTICHOICE", "MC")):
        return Key.of_choices([text for _, text in marked], right)
    if kind in _WORDS_WITH_CASE:
        question.lose(CAPITALS)
    elif kind not in _WORDS:
        raise InvalidItem(f"Its gap is of the type {kind}, which Axiom cannot mark.")
    return Key.of_words(question.without_patterns(right))
