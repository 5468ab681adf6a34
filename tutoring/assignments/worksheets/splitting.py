"""Makes a row of each question or part of a worksheet, with its answer from the key."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from axiom.lib.subprocesses import BadFile
from knowledge.documents.reading import marks
from solver import limits
from solver.marking import choices
from tutoring.assignments.worksheets.cautions import with_cautions
from tutoring.assignments.worksheets.keys import Key, without_key
from tutoring.assignments.worksheets.lines import Line, lines_of
from tutoring.assignments.worksheets.outline import (
    COMMAND,
    RANGE,
    WRAPPED,
    Item,
    is_heading,
    outline,
)
from tutoring.assignments.worksheets.records import Loss, Row, Sheet, quoted

MAX_CHARACTERS = 200_000
MAX_ROWS = 200

_ABOUT_THE_PUPIL = re.compile(r"(?i)(?:(?:name|date|class|period|number|teacher|score)\b[:_\s]*)+")
_OPTION = re.compile(r"(?:^|\s)\(?([A-E])[.)]\s")


def split(pages: Sequence[str]) -> Sheet:
    """Raises `BadFile`."""
    if sum(map(len, pages)) > MAX_CHARACTERS:
        raise BadFile(f"It is too long: the limit is {MAX_CHARACTERS:,} characters. Split it.")
    lines, key_lines = without_key(list(lines_of(pages)))
    # Numbers with no dot or bracket are labels only on a sheet that has next to no others.
    plain, bare = outline(lines), outline(lines, bare=True)
    questions = bare if len(bare) > 2 * len(plain) else plain
    if not questions:
        raise BadFile("No numbered questions were found. Start each on a new line, as 1. or 1).")
    if sum(not item.parts for each in questions for _, item in each.walk()) > MAX_ROWS:
        raise BadFile(f"It has over {MAX_ROWS} questions and parts, the limit. Split it.")
    key = Key(key_lines, questions)
    title, stems, losses = _stems(questions)
    rows = []
    for question, stem in _in_order(list(zip(questions, stems, strict=True))):
        for row in _rows(question, question.label, stem, key.of(question), key):
            if max(len(row.text), len(row.answer)) > limits.MAX_CHARACTERS:
                why = f"It is too long: the limit is {limits.MAX_CHARACTERS:,} characters."
                losses.append(Loss(where=f"Question {row.label}, page {row.page}", why=why))
            else:
                rows.append(with_cautions(row, marks.SCAN in pages[row.page - 1]))
    losses += [*_unread_pages(pages), *_missing_numbers(questions), *key.losses()]
    return Sheet(title=title, pages=len(pages), rows=tuple(rows), losses=tuple(losses))


def _stems(questions: list[Item]) -> tuple[str, list[str], list[Loss]]:
    """The sheet's title, what each question shares with others, and the lines that none took."""
    title, losses = "", []
    stems: list[str] = []
    shared: list[str] = []
    scope: range | None = None
    for question in questions:
        lines = [line for line in question.above if not _ABOUT_THE_PUPIL.fullmatch(line.text)]
        if not stems and lines and _could_be_title(lines[0]):
            title = lines.pop(0).text.replace(marks.PICTURE, "").strip()
        if question.above:
            unused, shared, scope = _instructions(lines)
            if unused:
                why = f"It is not part of a numbered question: {quoted(unused)}"
                losses.append(Loss(where=f"Before question {question.label}", why=why))
        own = _joined([line.text for _, item in question.walk() for line in item.lines])
        stands_alone = COMMAND.search(own) or re.search(r"[A-Za-z]{2}.{0,30}\?", own)
        applies = int(question.label) in scope if scope else not stands_alone
        stems.append(_joined(shared) if applies else "")
        if question.above and shared and not (applies or scope):
            why = f"It was added only to questions that ask nothing else: {quoted(shared)}"
            losses.append(Loss(where=f"Before question {question.label}", why=why))
    return title, stems, losses


def _could_be_title(line: Line) -> bool:
    is_sentence = line.text.endswith((".", ":")) or COMMAND.match(line.text)
    return line.is_heading or not (is_sentence or RANGE.search(line.text))


def _instructions(lines: list[Line]) -> tuple[list[str], list[str], range | None]:
    """The lines that no question needs, those that the next ones share, and which ones."""
    texts = [
        re.sub(r"(?i)^(?:(?:section|part|exercise) \w+|directions|instructions)[:.–— -]+", "", t)
        for t in (line.text for line in lines)
    ]
    start, scope = len(lines), None
    for index, text in enumerate(texts):
        if span := RANGE.search(text):
            start, scope = index, range(int(span[1]), int(span[2]) + 1)
            if text.lower().startswith(("for ", "in ")) and span.start() < 5:
                text = text[span.end() :].lstrip(",: ")
                texts[index] = text[:1].upper() + text[1:]
            elif not COMMAND.search(text) and text.endswith((".", ":")):  # it only points ahead
                texts[index] = text.partition(". ")[2]
            break
        if COMMAND.match(text) and (start == len(lines) or is_heading(lines[index])):
            start = index
    unused = [line.text for line in lines[:start] if not is_heading(line)]
    return unused, [text for text in texts[start:] if text], scope


def _in_order(questions: list[tuple[Item, str]]) -> list[tuple[Item, str]]:
    """Columns are read across, so 1, 3, 2, 4 is put right. Numbers that start again are not."""
    if max(Counter(question.label for question, _ in questions).values()) > 1:
        return questions
    return sorted(questions, key=lambda pair: int(pair[0].label))


def _rows(item: Item, label: str, stem: str, keyed: Item | None, key: Key) -> Iterator[Row]:
    text = "\n".join(filter(None, [stem, _joined([line.text for line in item.lines])]))
    parts = list(item.parts.values())
    if "a" in item.parts:
        parts.sort(key=lambda part: part.label)
    if chosen := _chosen_part(item, keyed):
        if keyed:
            key.use(keyed)
        options = {part.label: _joined([line.text for line in part.lines]) for part in parts}
        text = choices.written(text, list(options.values()))
        yield Row(label=label, page=item.page, text=text, answer=options[chosen])
    elif parts:
        for part in parts:
            answer = keyed.parts.get(part.label) if keyed else None
            yield from _rows(part, f"{label}({part.label})", text, answer, key)
    else:
        said = _without_question((key.use(keyed) if keyed else []) or item.answer or [], item)
        row = Row(label=label, page=item.page, text=_with_options(text))
        if len(said) > 1:
            working = f"The sheet has working, with no one answer. It ends {quoted(said[-1:])}"
            yield row.but(cautions=(working,))
        else:
            yield row.but(answer=_answer(said[0], row.text) if said else "")


def _without_question(said: list[str], question: Item) -> list[str]:
    """A teacher's copy repeats each question before its answer."""
    for line in question.lines:
        if (
            said
            and len(line.text) > 5
            and f"{said[0]} ".replace("\t", " ").startswith(f"{line.text} ")
        ):
            said = [*filter(None, [said[0][len(line.text) :].strip()]), *said[1:]]
    return [line for line in said if marks.BLANK not in line]


def _chosen_part(item: Item, keyed: Item | None) -> str | None:
    """If the answer is one of the parts' letters, they are options."""
    said = [*keyed.said, *keyed.parts] if keyed else []
    if keyed and any(part.said for part in keyed.parts.values()):
        return None
    if not said and item.parts:
        said = list(item.parts.values())[-1].answer or []
    letter = "".join(said).strip("(). ").lower()
    return letter if letter in item.parts and len(item.parts) > 1 else None


def _with_options(text: str) -> str:
    """Give each option a line of its own, which is how the bank knows a choice."""
    stem, *pieces = _OPTION.split(text)
    letters = "".join(pieces[::2])
    # Two letters in one line may only end sentences: "from A. Then ... to B. Find".
    is_listed = len(letters) > 2 or bool(re.search(r"\n\(?A[.)]", text))
    if not (stem and is_listed and len(letters) > 1 and choices.LETTERS.startswith(letters)):
        return text
    return choices.written(stem.strip(), [" ".join(option.split()) for option in pieces[1::2]])


def _answer(said: str, question: str) -> str:
    answer = " ".join(said.split())
    if option := choices.picked(answer, choices.split(question)[1]):
        return option
    if answer.count("=") > 1 and not re.search(r"[,;$<>]|\b(?:or|and)\b|[0-9] [a-z] ?=", answer):
        answer = answer.rpartition("=")[2].strip()  # the end of a line of working
    return answer if answer.endswith("..") else answer.removesuffix(".")


def _joined(lines: list[str]) -> str:
    """Lines that were only wrapped are joined, and the space for an answer is dropped."""
    text = ""
    for before, line in zip(["", *lines], lines, strict=False):
        if before and re.fullmatch(rf"(?:[A-Za-z]{{1,8}} ?=|[£$€])?\s?{marks.BLANK}.{{0,6}}", line):
            continue
        text += (" " if len(before) > WRAPPED and "\t" not in before + line else "\n") + line
    text = re.sub(rf"(?<=[.?=0-9$])\s*{marks.BLANK}$", "", text.strip())
    return text.replace("\t", "  ")


def _unread_pages(pages: Sequence[str]) -> Iterator[Loss]:
    why = "It has no text. If it is a scan, run text recognition (OCR) on it first."
    for number, page in enumerate(pages, 1):
        if not page.strip():
            yield Loss(where=f"Page {number}", why=why)


def _missing_numbers(questions: list[Item]) -> Iterator[Loss]:
    numbers = sorted({int(question.label) for question in questions})
    for before, after in pairwise(numbers):
        if after - before > 1:
            why = "No question with a number between them was found."
            yield Loss(where=f"Between questions {before} and {after}", why=why)
