"""Banks, rosters and documents: written in each format and read back, whole and then damaged."""

import csv
import html
import io
import json
import re
import warnings
import zipfile
from collections import Counter
from contextlib import suppress
from decimal import Decimal
from unittest.mock import patch

from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from axiom.courses.rosters.reading import read_roster
from axiom.lib import tables
from axiom.lib.tables import BadFile
from benchmarks.fuzzers import Case, Misread
from knowledge.bank.importing.files import read_file
from knowledge.bank.importing.items import Item
from knowledge.bank.importing.markup import plain_text
from knowledge.documents.reading import chunks, layout
from knowledge.documents.reading.pdf import read as read_pdf
from tests.documents import pdfs

_WORDS = [
    *"xy2+-=<>&;,|\"'é²−£%$#()[{", "15", "0.50", "1,200", "3/4", "x<y", "y>2",
    "find", "answer", "problem", r"\frac{1}{2}", r"\times", "&amp;", "]]>", "<b>", "a\nb",
]  # fmt: skip
_DAMAGE = [
    *"\"',;\t\n\r<>&/{}[]:\\\0=1- ", "\ufeff", "\ud800", "9" * 30, "1e999", "NaN", "null", "<![",
    "<!--", "&#0;", "&#x110000;", "&lt;![", "&lt;sup&gt;", "&lt;img&gt;", "\\ud800", "A0", "XFD",
]  # fmt: skip
_NAMES = ["Zoë", "O'Neil", "Anne-Marie", "de la Cruz", "Ng", "Müller", "Name", "Null", "St. John"]
Rows = list[list[object]]

# A process for each workbook would take a hundred times as long as reading it does.
_in_this_process = patch.object(tables, "run_in_subprocess", lambda read, data: read(data))


def _csv(case: Case, rows: Rows) -> bytes:
    dialect = {"delimiter": case.one_of(*",;\t|"), "lineterminator": case.one_of("\n", "\r\n")}
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    with suppress(UnicodeEncodeError):
        return text.getvalue().encode(case.one_of("utf-8", "utf-8-sig", "utf-16", "cp1252"))
    return text.getvalue().encode()


def _xlsx(rows: Rows, number_format: str = "General") -> bytes:
    book = Workbook()
    for row in rows:
        book.active.append(row)
    for cell in (cell for row in book.active.iter_rows() for cell in row):
        cell.number_format = number_format
        cell.data_type = "s" if cell.data_type in "fe" else cell.data_type
    book.save(file := io.BytesIO())
    return file.getvalue()


def _html(text: str) -> str:
    return html.escape("".join(f"<p>{html.escape(line)}</p>" for line in text.split("\n")))


def _moodle(pairs: list[list[str]]) -> str:
    return "<quiz>{}</quiz>".format(
        "".join(
            f'<question type="shortanswer"><questiontext format="html"><text>{_html(problem)}'
            f'</text></questiontext><answer fraction="100"><text>{html.escape(answer)}</text>'
            "</answer></question>"
            for problem, answer in pairs
        )
    )


def _canvas(pairs: list[list[str]]) -> str:
    return "<questestinterop>{}</questestinterop>".format(
        "".join(
            "<item><qtimetadatafield><fieldlabel>question_type</fieldlabel><fieldentry>"
            "short_answer_question</fieldentry></qtimetadatafield><presentation><material>"
            f'<mattext texttype="text/html">{_html(problem)}</mattext></material></presentation>'
            f"<respcondition><varequal>{html.escape(answer)}</varequal><setvar>100</setvar>"
            "</respcondition></item>"
            for problem, answer in pairs
        )
    )


def _zip(members: dict[str, bytes]) -> bytes:
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def _bank(case: Case) -> tuple[str, bytes, list[list[str]]]:
    def text() -> str:
        return " ".join([*case.random.choices(_WORDS, k=case.random.randint(1, 5)), "7"])

    pairs = [[text(), text()] for _ in range(case.random.randint(1, 3))]
    objects = [{"problem": problem, "answer": answer} for problem, answer in pairs]
    rows = [*[["Week 1"], []] * case.random.randint(0, 1), ["Problem", "Answer"], *pairs]
    writers = {
        "a.csv": lambda: _csv(case, rows),
        "a.tsv": lambda: _csv(case, rows),
        "a.xlsx": lambda: _xlsx(rows),
        "a.json": lambda: json.dumps(objects, ensure_ascii=False, indent=1).encode(),
        "a.jsonl": lambda: "\n".join(map(json.dumps, objects)).encode(),
        "moodle.xml": lambda: _moodle(pairs).encode(),
        "canvas.xml": lambda: _canvas(pairs).encode(),
        "canvas.zip": lambda: _zip({"quiz/a.xml": _canvas(pairs).encode()}),
    }
    name = case.one_of(*writers)
    data = writers[name]()
    if name.startswith(("moodle", "canvas")):  # a quiz's answer box has one line
        pairs = [[problem, answer.replace("\n", " ")] for problem, answer in pairs]
    return name, data, pairs


def _damaged(case: Case, data: bytes) -> bytes:
    if data.startswith(b"PK") and case.random.random() < 0.7:
        archive = zipfile.ZipFile(io.BytesIO(data))
        members = {name: archive.read(name) for name in archive.namelist()}
        name = case.one_of(*members, *[each for each in members if "sheet" in each] * 5)
        return _zip(members | {name: _damaged(case, members[name])})
    pieces = [each.encode("utf-8", "surrogatepass").decode("latin1") for each in _DAMAGE]
    if data.startswith(b"PK"):  # in place, or every offset after it is wrong
        at = case.random.randrange(len(data))
        return data[:at] + case.random.randbytes(1) + data[at + 1 :]
    return case.mutated(data.decode("latin1"), pieces).encode("latin1")


@_in_this_process
def banks(case: Case) -> None:
    name, data, pairs = _bank(case)
    case.input = (name, pairs if data.startswith(b"PK") else data)
    with suppress(BadFile):
        found = read_file(name, data)
        case.was_read = True
        if len(found) != len(pairs):
            raise Misread("problems were lost or added", found)
        for item, pair in zip(found, pairs, strict=True):
            if isinstance(item, Item) and [item.problem, item.answer] != pair:
                raise Misread("read as other text", item)


@_in_this_process
def damaged_banks(case: Case) -> None:
    name, data, _ = _bank(case)
    case.input = name, data = name, _damaged(case, data)
    with suppress(BadFile), warnings.catch_warnings(action="ignore"):
        for item in read_file(name, data):
            repr(item).encode()  # it must be fit to store
        case.was_read = True


@_in_this_process
def cells(case: Case) -> None:
    """What Excel shows, worked out here in whole thousandths."""
    n = case.random.randint(1, 99_999)
    cents, plain = (n + 5) // 10, f"{Decimal(n).scaleb(-3).normalize():f}"
    raised = CellRichText("10", TextBlock(InlineFont(vertAlign="superscript"), str(n)))
    value, number_format, shown = case.random.choice(
        [
            (n / 1000, "General", plain),
            (n / 1000, "0.00", f"{cents // 100}.{cents % 100:02}"),
            (n / 100_000, "0.000%", f"{plain}%"),
            (n, case.one_of('0"%"', r"0\%"), f"{n}%"),
            (n, case.one_of('0 "m/s"', r'General\ "m/s"'), f"{n} m/s"),
            (raised, "General", f"10^{{{n}}}"),
        ]
    )
    case.input = (value, number_format)
    (item,) = read_file("a.xlsx", _xlsx([["problem", "answer"], ["Find it", value]], number_format))
    case.was_read = isinstance(item, Item)
    if isinstance(item, Item) and item.answer != shown:
        raise Misread("read as other than Excel shows", item.answer)


def markup(case: Case) -> None:
    """People leave < unescaped, and editors raise text with styles."""
    raised = case.one_of("<sup>3</sup>", '<span style="vertical-align: super">3</span>')
    pieces = {f"10{raised}": "10³", "<b>y</b>": "y", '<i class="a">k</i>': "k", "&lt;": "<"}
    pieces |= {each: each for each in ("x<y", "a<b", "y>2", "1 < 2", "and", "0<t<5", "x<=3", "&")}
    chosen = case.random.choices(list(pieces), k=case.random.randint(1, 4))
    case.input = source = case.one_of("{}", "<p>{}</p>").format(" ".join(chosen))
    case.was_read = True
    if (text := plain_text(source)) != " ".join(map(pieces.get, chosen)):
        raise Misread("read as other text", text)


@_in_this_process
def rosters(case: Case) -> None:
    people = [
        [*case.random.choices(_NAMES, k=2), f"p{n}@example.org", str(case.random.randint(1, 10**9))]
        for n in range(case.random.randint(1, 3))
    ]
    order = case.random.sample(range(4), 4)
    header = ["First name", case.one_of("Surname", "LAST_NAME"), "E-mail", "Student ID"]
    rows = [[row[index] for index in order] for row in (header, *people)]
    data = _xlsx(rows) if case.random.random() < 0.1 else _csv(case, rows)
    is_whole = case.random.random() < 0.5
    case.input = data = data if is_whole else _damaged(case, data)
    with suppress(BadFile), warnings.catch_warnings(action="ignore"):
        found = read_roster(data).people
        case.was_read = True
        json.dumps([vars(person) for person in found], ensure_ascii=False).encode()
        read = [[p.first_name, p.last_name, p.email, p.roster_id] for p in found]
        if is_whole and read != people and not any(person.fault for person in found):
            raise Misread("read as other people", read)


def pages(case: Case) -> None:
    """However the characters lie, each is in the text once, and in some passage."""
    pick, x, glyphs = case.random.choice, 0, []
    for _ in range(case.random.randint(1, 12)):
        x, size = x + pick([0, 6, 6, 6, 12, -6, -12]), pick([10, 10, 7, 5])
        baseline = pick([0, 0, 0, 4, -2, 7, -7, 14, -14])
        glyphs.append(layout.Glyph(case.one_of(*"23456789xy+√"), x, x + 6, baseline, size))
    ends = [sorted(pick(glyphs).left + edge for edge in (0, 6)) for _ in range(3)]
    bars = [layout.Bar(left, right, pick([2.5, 3, 9])) for left, right in ends]
    case.input = ([(g.text, g.left, g.baseline, g.size) for g in glyphs], bars)
    text, case.was_read = layout.page_text(glyphs, bars), True
    drawn = Counter(glyph.text for glyph in glyphs if glyph.text != "√")
    if Counter(re.findall("[2-9xy+]", text)) != drawn:
        raise Misread("characters were lost or repeated", text)
    case.input = page = case.soup(["word ", "End. ", "\n\n", "1. ", "x" * 300, " " * 300], 40)
    covered = {at + n for at, passage in chunks.chunks(page) for n in range(len(passage))}
    if any(at not in covered for at, character in enumerate(page) if character.strip()):
        raise Misread("text is in no passage", "")


def damaged_pdfs(case: Case) -> None:
    drawn = pdfs.text("x = 2") + pdfs.text("3", 108, 705, 7) + pdfs.bar(72, 80, 698)
    numbers = ["0", "-1", "99999999999", ".000001", " 0 1 -1 0 0 0 Tm ", "\\000", "\\377", " Tj "]
    data = pdfs.pdf(case.mutated(drawn, numbers))
    case.input = data = _damaged(case, data) if case.random.random() < 0.5 else data
    with suppress(BadFile):
        if "\0" in (text := "".join(read_pdf(data))):
            raise Misread("PostgreSQL cannot store this", text)
        case.was_read = bool(text.encode())


TARGETS = {
    "banks": (banks, 2000),
    "damaged_banks": (damaged_banks, 4000),
    "cells": (cells, 200),
    "markup": (markup, 1000),
    "rosters": (rosters, 2000),
    "pages": (pages, 5000),
    "damaged_pdfs": (damaged_pdfs, 2000),
}
