"""Groups a worksheet's lines under its questions and their parts."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from tutoring.assignments.worksheets.lines import Line, take_number, take_part

COMMAND = re.compile(
    r"(?i)\b(solve|simplify|expand|factori[sz]e|factor|evaluate|calculate|work out|find|write"
    r"|differentiate|integrate|convert|round|balance|name|express|estimate|complete|rearrange"
    r"|multiply|divide|add|subtract|state|determine|compute|give|make|change|rationali[sz]e)\b"
)
RANGE = re.compile(
    r"(?i)\b(?:questions|problems|exercises|qs?) ?([0-9]{1,3}) ?"
    r"(?:[-–—&]|to|through|(?:, ?[0-9]{1,3}){0,9},? and) ?q?([0-9]{1,3})\b"
)
_TO_SEVERAL = re.compile(r"(?i)\b(each|these|following|all|below|[a-z]+(?:ion|ket|ial)s)\b|:$")
_SECTION = re.compile(
    r"(?i)(?:section|part|exercise|level) (?:[a-z]|[0-9ivx]{1,4})\b[^?=]{0,60}"
    r"|(?:extension|challenge|bonus|starter)(?: \w+)?:?"
)
_ANSWER = re.compile(r"(?i)(?:answer|ans|solution)\.? ?[:=]\s*|answer\b\s*(?=___)")
_ANSWER_IN_LINE = re.compile(r"(?<=[\s(\[])(?:Answer|Ans|ANSWER)\.?:")
_REFERS = re.compile(r"(?i)\b(parts?|in|from|and|or|to|of|question) $|[=+\-−×/^] $")
_ROMAN = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x"]
WRAPPED = 50  # characters; a shorter line was ended on purpose


@dataclass(eq=False)
class Item:
    """A question, or a part of one."""

    label: str
    page: int
    lines: list[Line] = field(default_factory=list)
    answer: list[str] | None = None  # what follows "Answer:"
    parts: dict[str, "Item"] = field(default_factory=dict)
    above: list[Line] = field(default_factory=list)  # instructions and headings before a question

    @property
    def said(self) -> list[str]:
        """Of an item in a key."""
        return self.answer or [line.text for line in self.lines]

    def walk(self, prefix: str = "") -> Iterator[tuple[str, "Item"]]:
        """It and all its parts, each with its full label."""
        label = f"{prefix}({self.label})" if prefix else self.label
        yield label, self
        for part in self.parts.values():
            yield from part.walk(label)


def outline(lines: Iterable[Line], *, bare: bool = False, is_key: bool = False) -> list[Item]:
    reader = _Reader(deque(lines), bare, is_key)
    while reader.waiting:
        reader.take(reader.waiting.popleft())
    return reader.questions


def is_heading(line: Line) -> bool:
    return line.is_heading or bool(_SECTION.fullmatch(line.text))


@dataclass
class _Reader:
    waiting: deque[Line]
    bare: bool
    is_key: bool
    questions: list[Item] = field(default_factory=list)
    path: list[Item] = field(default_factory=list)  # the question, part and subpart being read
    loose: list[Line] = field(default_factory=list)  # before the first question
    previous: str = ""
    instructed: bool = False  # an instruction has stood above a question

    def take(self, line: Line) -> None:
        rest = self._after_number(line)
        labelled, text = rest is not None, line.text if rest is None else rest
        while (rest := self._after_part(text, line.page, labelled)) is not None:
            labelled, text = True, rest
        if cut := self._next_label(text, labelled):
            self.waiting.appendleft(Line(line.page, text[cut:]))
            text = text[:cut].rstrip(" \t,;")
        self.previous = "" if cut else line.text
        if not self.path:
            self.loose.append(line)
        elif text:
            self._add(replace(line, text=text, is_heading=line.is_heading and not labelled))

    def _add(self, line: Line) -> None:
        item = self.path[-1]
        if opening := _ANSWER.match(line.text):
            item.answer = [rest] if (rest := line.text[opening.end() :]) else []
        elif item.answer is not None and not _is_instruction(line):
            item.answer.append(line.text)
        elif inner := _ANSWER_IN_LINE.search(line.text):
            question, answer = line.text[: inner.start()], line.text[inner.end() :].strip()
            item.lines.append(replace(line, text=question.rstrip("([ \t")))
            item.answer = [answer.rstrip(".")[:-1] if question[-1] in "([" else answer]
        else:
            item.lines.append(line)

    def _after_number(self, line: Line) -> str | None:
        if not (found := take_number(line.text, self.bare)):
            return None
        number, rest = found
        last = int(self.path[0].label) if self.path else 0
        if not take_number(line.text):
            starts = self.is_key or re.match(r"[A-Z]|\(?a\)", rest) or "\t" in line.text[:4]
            if number != last + 1 or not starts:
                return None
        elif self.path and number != last + 1 and self._runs_on(line):
            return None
        if not (self.path and number == last and take_part(rest)):
            above = self._instructions() if self.path else self.loose
            self.instructed |= any(COMMAND.search(each.text) for each in above)
            self.questions.append(Item(str(number), line.page, above=above))
        self.path = [self.questions[-1]]
        return rest

    def _runs_on(self, line: Line) -> bool:
        """Whether the line goes on with a sentence, as in "...adds up to" and then "12. Find"."""
        unfinished = re.search(r"(?:[a-z]{2}|[,=+])$", self.previous)
        return bool(unfinished) and len(self.previous) > WRAPPED and not line.after_gap

    def _instructions(self) -> list[Line]:
        """Take from the end of the last question the lines that belong to the next ones."""
        item = self.path[-1]
        for index, line in enumerate(item.lines):
            could_be_own = index == 0 and item.answer is None and not line.is_heading
            closes = len(item.lines) - index <= 2 and (
                _is_instruction(line) or self._is_new_command(line, item.lines[:index])
            )
            if not could_be_own and (is_heading(line) or RANGE.search(line.text) or closes):
                item.lines, above = item.lines[:index], item.lines[index:]
                return above
        return []

    def _is_new_command(self, line: Line, earlier: list[Line]) -> bool:
        """Such as "Expand.", after a question that is no story and has been asked already."""
        if not COMMAND.match(line.text) or re.search("[0-9=]", line.text):
            return False
        before = " ".join(each.text for each in earlier)
        stems = [each.text for item in self.path[:-1] for each in item.lines]
        asked = self.instructed or COMMAND.search(" ".join([*stems, before])) or "?" in before
        is_story = len(before) > WRAPPED or re.search(r"[a-z]{2}[.:?]$", before)
        to_several = _TO_SEVERAL.search(line.text) or len(line.text.split(".")[0].split()) <= 3
        set_apart = line.after_gap and "each" in line.text
        return bool(asked and to_several and (set_apart or not is_story))

    def _after_part(self, text: str, page: int, labelled: bool) -> str | None:
        if not self.path or not (found := take_part(text)):
            return None
        label, rest = found
        in_part = len(self.path) > 1
        letter = self.path[1].label if in_part else ""
        follows = len(letter) == len(label) == 1 and ord(label) == ord(letter) + 1
        is_subpart = in_part and label in _ROMAN and not follows
        if is_subpart and (letter not in _ROMAN or "a" in self.path[0].parts):
            self.path = self.path[:2]
        elif follows or label in _ROMAN or ord(label[0]) - ord("a") <= len(self.path[0].parts) + 6:
            self.path = self.path[:1]
        else:
            return None
        parent = self.path[-1]
        if label in parent.parts:  # met again, as under "Solution:"
            parent.parts[label].answer = []
        elif parent.answer == [] and not labelled:
            parent.answer.append(text)
            return ""
        self.path.append(parent.parts.setdefault(label, Item(label, page)))
        return rest

    def _next_label(self, text: str, labelled: bool) -> int | None:
        """Where another question or part starts in this line, as when they stand in columns."""
        gaps = re.finditer(r"\s", text) if self.path else ()
        return next((gap.end() for gap in gaps if self._label_follows(gap, labelled)), None)

    def _label_follows(self, gap: re.Match[str], labelled: bool) -> bool:
        start, text = gap.end(), gap.string
        ahead = text[start : start + 500]
        number, letter = take_number(ahead), take_part(ahead)
        if not (found := number or letter):
            return False
        if gap[0] == "\t":
            return bool(found[1] or self.is_key)
        before = text[max(start - 500, 0) : start]
        in_brackets = before.count("(") > before.count(")")  # as in the point (1, 2)
        if not found[1] or in_brackets or _REFERS.search(before[-12:]):
            return False
        if number:
            is_next = number[0] == int(self.path[0].label) + 1
            return labelled and is_next and (self.is_key or ")" in ahead[:4])
        part = self.path[-1].label if len(self.path) > 1 else ""
        return ")" in ahead[:6] and _is_next(str(found[0]), part, ahead)


def _is_next(label: str, part: str, ahead: str) -> bool:
    if not part:
        return label == "a" and bool(re.search(r"\s\(?b\)\s", ahead))
    if part in _ROMAN[:-1] and label == _ROMAN[_ROMAN.index(part) + 1]:
        return True
    return len(part) == 1 and label == chr(ord(part) + 1)


def _is_instruction(line: Line) -> bool:
    if is_heading(line) or RANGE.search(line.text):
        return True
    points_ahead = re.search(r"(?i)\b(these|the following)\b|:$", line.text)
    return bool(COMMAND.match(line.text) and points_ahead and "=" not in line.text)
