"""Finds the answer key at the end of a worksheet, and matches its answers to the questions."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from tutoring.assignments.worksheets.lines import Line, take_number
from tutoring.assignments.worksheets.outline import COMMAND, Item, is_heading, outline
from tutoring.assignments.worksheets.records import Loss, quoted

_KEY_HEADING = re.compile(
    r"(?i)(?:[^.?=]{1,60}[-–—:(] ?|(?:\w+ ){1,3}(?=answers|answer key))?"
    r"(?:answers|answer (?:key|sheet)|(?:worked )?solutions|mark(?:ing)? scheme|key)"
    r"(?: (?:to|for) [^.?=]{1,60}| \([^)]{1,40}\))?[:).]?"
)
_KEY_ON_ONE_LINE = re.compile(r"(?i)(answers|answer key|solutions):?\s+(?=\(?1[.)a])")
_COLUMN_NAMES = re.compile(r"(?i)(?:(?:question|q|no|number|part|answer|mark)s?\b[ .|]*)+")
_UNBRACKETED_PART = re.compile(r"^([0-9]{1,3})([a-h])\s(?![-+−×÷=] )")  # as in "1a 2x + 2"


def without_key(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """A key is a heading such as "Answers", after which the numbers start again."""
    seen: set[int] = set()
    for index, line in enumerate(lines):
        if found := take_number(line.text, bare=True):
            seen.add(found[0])
        elif seen and (opening := _KEY_ON_ONE_LINE.match(line.text)):
            return lines[:index], [Line(line.page, line.text[opening.end() :]), *lines[index + 1 :]]
        elif seen and _KEY_HEADING.fullmatch(line.text) and not COMMAND.match(line.text):
            following = (take_number(each.text, bare=True) for each in lines[index + 1 : index + 6])
            if (first := next(filter(None, following), None)) and first[0] in seen:
                return lines[:index], lines[index + 1 :]
    return lines, []


class Key:
    """Keeps account of the answers that were used, so that the others can be listed."""

    def __init__(self, lines: list[Line], questions: list[Item]) -> None:
        lines = [replace(line, text=_UNBRACKETED_PART.sub(r"\1(\2) ", line.text)) for line in lines]
        readings = [outline(lines, bare=bare, is_key=True) for bare in (False, True)]
        self._answers = max(readings, key=lambda answers: len(_matches(questions, answers)))
        self._matches = _matches(questions, self._answers)
        self._unnumbered = self._answers[0].above if self._answers else lines
        self._used: set[Item] = set()

    def of(self, question: Item) -> Item | None:
        return self._matches.get(question)

    def use(self, answer: Item) -> list[str]:
        self._used.add(answer)
        return answer.said

    def losses(self) -> Iterator[Loss]:
        unnumbered = (line.text for line in self._unnumbered if not is_heading(line))
        if loose := [text for text in unnumbered if not _COLUMN_NAMES.fullmatch(text)]:
            yield Loss(where="The key", why=f"This has no question's number: {quoted(loose)}")
        for answer in self._answers:
            for label, item in answer.walk():
                if item.said and item not in self._used:
                    why = f"It could not be matched to one question: {quoted(item.said)}"
                    yield Loss(where=f"Answer {label} in the key", why=why)


def _matches(questions: list[Item], answers: list[Item]) -> dict[Item, Item]:
    """Where numbers start again in each section, the second 1 answers the second 1."""
    asked, given = _by_label(questions), _by_label(answers)
    return {
        question: answer
        for label, items in asked.items()
        if len(items) == len(given[label])
        for question, answer in zip(items, given[label], strict=True)
    }


def _by_label(items: list[Item]) -> dict[str, list[Item]]:
    grouped = defaultdict(list)
    for item in items:
        grouped[item.label].append(item)
    return grouped
