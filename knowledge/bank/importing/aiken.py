"""Aiken: a question, its options after "A." or "A)", and then "ANSWER: B"."""

import re
from collections.abc import Iterator
from functools import partial

from knowledge.bank.importing.items import InvalidItem, Item, Skipped
from knowledge.bank.importing.keys import SEVERAL_CHOICES, Key
from knowledge.bank.importing.questions import Question
from solver.marking.choices import LETTERS

_OPTION = re.compile(r"([A-Z])[.)]\s+(.*)", re.IGNORECASE)
_ANSWER = re.compile(r"ANSWER\s*:\s*(.*)", re.IGNORECASE)
_SEVERAL = re.compile(r"[A-Z](?:[ ,;]+[A-Z])+")


def is_aiken(text: str) -> bool:
    lines = list(map(str.strip, text.splitlines()))
    return any(map(_ANSWER.fullmatch, lines)) and any(map(_OPTION.fullmatch, lines))


def from_text(text: str) -> Iterator[Item | Skipped]:
    for first, lines in _questions(text):
        question = Question(f"line {first}")
        yield from question.read(partial(_items, question, lines))


def _questions(text: str) -> Iterator[tuple[int, list[str]]]:
    """One ends at its answer or, if that is missing, at a blank line with no option after it."""
    first, lines, after_blank = 0, [""], False
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if line:
            is_text = not (_OPTION.fullmatch(line) or _ANSWER.fullmatch(line))
            is_cut_short = is_text and after_blank and _OPTION.fullmatch(lines[-1])
            if not first or is_cut_short or _ANSWER.fullmatch(lines[-1]):
                if first:
                    yield first, lines
                first, lines = number, []
            lines.append(line)
        after_blank = not line
    if first:
        yield first, lines


def _items(question: Question, lines: list[str]) -> Iterator[Item]:
    if not (answer := _ANSWER.fullmatch(lines[-1])):
        raise InvalidItem("It does not end with a line such as ANSWER: B.")
    found = [_OPTION.fullmatch(line) for line in lines[:-1]]
    start = next((n for n, each in enumerate(found) if n and each and each[1] in "Aa"), len(found))
    options = {each[1].upper(): each[2] for each in found[start:] if each}
    if not options or "".join(options) != LETTERS[: len(found) - start]:
        raise InvalidItem("Its options should be a line each, starting A., B., C. and so on.")
    if _SEVERAL.fullmatch(answer[1]):
        raise InvalidItem(SEVERAL_CHOICES)
    if (letter := answer[1].upper().rstrip(".)")) not in options:
        raise InvalidItem(f"Its answer, “{answer[1][:40]}”, is not the letter of an option.")
    key = Key.of_choices(list(options.values()), [options[letter]])
    yield question.item("\n".join(lines[:start]), key)
