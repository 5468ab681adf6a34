"""Cuts a worksheet's text into lines, and takes the label off each line that has one."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from string import ascii_lowercase

from knowledge.documents.reading import marks

_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff\xad"))
_CONTROL = re.compile(r"[\0-\x08\x0e-\x1f]")
_WIDE_GAP = re.compile(r"\s{3,}|\s?\t\s?")
_BOLD = re.compile(r"(?<![\w)])\*\*([^*]+)\*\*")
_RULED = re.compile(r"_{3,}|\.{5,}|…{2,}\.*|(?:\. ){5,}\.?")
_POINTS = re.compile(r"[(\[](?:total:? )?[0-9]{1,2} ?(?:marks?|points?|pts?\.?)[)\]]", re.I)
_POINTS_AT_END = re.compile(
    r"(?:^|(?<=[.?\t])|(?<=[.?] )|(?<=___ ))\[[0-9]{1,2}\]$|(?<=[a-z][.?]\s)\([0-9]{1,2}\)$"
)
_FOR_PAPER = re.compile(
    r"(?i)\(?(?:total\b.{0,30}\bmarks?|(?:please )?turn over|end of (?:paper|test|questions))\W*"
)
_DECIMAL_LABEL = re.compile(r"^([0-9]{1,2})\.([1-8])\.?(?=\s)")
_PAGE_NUMBER = re.compile(r"(?:page )?[-– ]{0,2}([0-9]+)(?: ?(?:of|/) ?[0-9]+)?[-– ]{0,2}", re.I)

_NUMBER = re.compile(
    r"(?i:question|problem|qn?)\.? ?([0-9]{1,3})(?![0-9]|\.[0-9])[.):]?(?: [-–—](?= ))?"
    r"|\(?([0-9]{1,3})(?:\.?\)|\.)(?=\s|$|[A-Za-z$]|\([a-z]\)|(?<=\.)\()"
    r"|([0-9]{1,3})(?:\)(?=[0-9])| \.(?=\s)| ?[-–:](?=\s[A-Z][a-z]))"
    r"|([0-9]{1,3})(?= ?\([a-h]\)|[a-h][.)](?:\s|$))"
)
_BARE_NUMBER = re.compile(r"([0-9]{1,3})(?=\s|$)")
_PART = re.compile(
    r"\(([a-z]|[ivx]{2,4})\)(?=\s|$|[A-Z$0-9]|\(i+\)|\(iv\))|([a-z]|[ivx]{2,4})[.)](?=\s|$)"
)


@dataclass(frozen=True)
class Line:
    page: int
    text: str
    is_heading: bool = False
    after_gap: bool = False  # an empty line comes before it


def lines_of(pages: Sequence[str]) -> Iterator[Line]:
    """Without the headers, footers, marks and room for working that only paper needs."""
    tidied = _with_lettered_parts([[_tidy(line) for line in page.splitlines()] for page in pages])
    running = _running_lines(tidied)
    for number, page in enumerate(tidied, 1):
        edges, after_gap = _edges(page), True
        for index, text in enumerate(page):
            numbered = _PAGE_NUMBER.fullmatch(text)
            is_folio = numbered and len(pages) > 1 and int(numbered[1][:9]) == number
            if not text or (index in edges and (is_folio or _shape(text) in running)):
                after_gap = True
                continue
            is_heading = bool(re.match(r"#+ ", text))
            yield Line(number, text.lstrip("# ") if is_heading else text, is_heading, after_gap)
            after_gap = False


def _tidy(line: str) -> str:
    line = _CONTROL.sub("\ufffd", line.translate(_INVISIBLE))
    line = _BOLD.sub(r"\1", line).replace(marks.SCAN, "")
    line = _WIDE_GAP.sub("\t", _POINTS.sub("", _RULED.sub(marks.BLANK, line)).strip())
    line = _POINTS_AT_END.sub("", re.sub(r"[^\S\t]+", " ", line)).strip()
    return line if line.strip("_-—= \t") and not _FOR_PAPER.fullmatch(line) else ""


def _with_lettered_parts(pages: list[list[str]]) -> list[list[str]]:
    """On a sheet that is numbered 1.1, 1.2, those are 1(a) and 1(b)."""
    if not all(
        any(
            re.match(rf"[0-9]+\.{part}\.?\s[A-Z][a-z]{{2}}", text)
            for page in pages
            for text in page
        )
        for part in (1, 2)
    ):
        return pages
    return [[_DECIMAL_LABEL.sub(_lettered, text) for text in page] for page in pages]


def _lettered(label: re.Match[str]) -> str:
    return f"{label[1]}({ascii_lowercase[int(label[2]) - 1]})"


def _edges(page: list[str]) -> set[int]:
    written = [index for index, text in enumerate(page) if text]
    return {*written[:2], *written[-2:]}


def _running_lines(pages: list[list[str]]) -> set[str]:
    """The lines that stand at the top or the foot of most pages."""
    counts = Counter(
        shape
        for page in pages
        for shape in {_shape(page[index]) for index in _edges(page)}
        if re.search(r"[A-Za-z]{4}", shape)
        and not (take_number(shape) or take_part(shape) or shape.endswith((".", "?")))
        and not re.match(r"(?i)answer|solution", shape)
    )
    return {shape for shape, count in counts.items() if count > max(1, len(pages) / 2)}


def _shape(text: str) -> str:
    return re.sub(r"(?i)\bpage [0-9]+", "page", text)


def take_number(text: str, bare: bool = False) -> tuple[int, str] | None:
    """The number that a line starts with, and the rest. A `bare` one has no dot or bracket."""
    match = _NUMBER.match(text) or (_BARE_NUMBER.match(text) if bare else None)
    return (int(match[match.lastindex or 0]), text[match.end() :].strip()) if match else None


def take_part(text: str) -> tuple[str, str] | None:
    match = _PART.match(text)
    return (match[1] or match[2], text[match.end() :].strip()) if match else None
