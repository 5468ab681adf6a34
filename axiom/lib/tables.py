"""Reads a CSV or Excel file, as people save it, into rows under a header."""

import csv
import io
import zipfile
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from bs4 import UnicodeDammit

from axiom.lib.subprocesses import BadFile, run_in_subprocess
from axiom.lib.workbook import MAX_COLUMNS, ZIP_DAMAGE, InvalidCell, Line, sheets, too_wide

MAX_UNPACKED_BYTES = 200 * 1024**2
MAX_LINES_ABOVE_HEADER = 50
_SEPARATORS = ",;\t|"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True)
class Columns:
    """`headings` gives each column's name the headings that it may have, in any letter case."""

    headings: Mapping[str, Collection[str]]
    required: Sequence[str]

    def name_of(self, heading: str) -> str | None:
        plain = _letters(heading)
        matching = (name for name, each in self.headings.items() if plain in map(_letters, each))
        return next(matching, None)

    def are_in(self, cells: Iterable[object]) -> bool:
        return {self.name_of(str(cell)) for cell in cells} >= set(self.required)


@dataclass(frozen=True)
class Row:
    where: str
    cells: dict[str, str]  # by the column's name
    fault: str | None = None  # why the cells cannot be trusted
    ignored: tuple[str, ...] = ()  # the headings of the columns that were not read
    has_more: bool = False  # whether it has anything in those columns


def read_table(data: bytes, columns: Columns) -> Iterator[Row]:
    if data.startswith(_OLD_EXCEL):
        raise BadFile("This is an old or password-protected Office file. Save it as .xlsx.")
    is_excel = data.startswith(b"PK\x03\x04")
    found = False
    for lines in _sheets(data) if is_excel else [_csv_lines(decode(data), columns)]:
        top = islice(lines, MAX_LINES_ABOVE_HEADER + 1)
        if header := next((cells for _, cells, _ in top if columns.are_in(cells)), None):
            found = True
            yield from _under([str(cell) for cell in header], lines, columns, is_excel)
    if not found:
        wanted = " and ".join(f"“{name}”" for name in columns.required)
        raise BadFile(f"There is no header row with the columns {wanted}.")


def decode(data: bytes) -> str:
    """Unicode, or what Excel saves on Windows in western Europe and the Americas."""
    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def open_zip(data: bytes) -> zipfile.ZipFile:
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except ZIP_DAMAGE:
        raise BadFile("The file is damaged or incomplete. Save or download it again.") from None
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise BadFile(f"The file unpacks to over {MAX_UNPACKED_BYTES // 1024**2} MB. Split it.")
    return archive


def _letters(heading: str) -> str:
    return "".join(filter(str.isalnum, heading.casefold()))


def _under(
    header: list[str], lines: Iterator[Line], columns: Columns, is_excel: bool
) -> Iterator[Row]:
    names = [columns.name_of(heading) for heading in header]
    for name in filter(None, names):
        if names.count(name) > 1:
            twins = " and ".join(f"“{h}”" for h, n in zip(header, names, strict=True) if n == name)
            raise BadFile(f"The columns {twins} could each be the {name}. Rename or remove one.")
    width = max(index for index, heading in enumerate(header, 1) if heading)
    ignored = tuple(h for h, name in zip(header, names, strict=True) if h and not name)
    for where, cells, is_hidden in lines:
        if not any(cells) or list(cells[:width]) == header[:width]:
            continue
        named = {name: cell for name, cell in zip(names, cells, strict=False) if name}
        faults = [
            f"Its {n} {cell.why}" for n, cell in named.items() if isinstance(cell, InvalidCell)
        ]
        if not is_excel and any(cells[width:]):
            faults.append("It has more cells than the header. Put quotes around text with commas.")
        if is_hidden:
            faults.insert(0, "It is hidden, as by a filter. Show it if you want it read.")
        texts = {name: cell for name, cell in named.items() if isinstance(cell, str)}
        fault = next(iter(faults), None)
        has_more = any(cell for name, cell in zip(names, cells, strict=False) if not name)
        yield Row(where, dict.fromkeys(columns.headings, "") | texts, fault, ignored, has_more)


def _csv_lines(text: str, columns: Columns) -> Iterator[Line]:
    """The separator is the one that makes a header: text is too full of commas to count them."""
    top = [line[:10_000] for line in islice(_lines_of(text), MAX_LINES_ABOVE_HEADER + 1)]
    fitting = (
        separator
        for line in top
        for separator in _SEPARATORS
        if columns.are_in(line.split(separator)[:MAX_COLUMNS])
    )
    reader = csv.reader(
        _lines_of(text), delimiter=next(fitting, ","), skipinitialspace=True, strict=True
    )
    start = 1
    try:
        for cells in reader:
            if any(cells[MAX_COLUMNS:]):
                raise too_wide(f"line {start}")
            yield f"line {start}", [cell.strip() for cell in cells[:MAX_COLUMNS]], False
            start = reader.line_num + 1
    except csv.Error as error:
        raise BadFile(f"Check the quotation marks from line {start} on: {error}.") from None


def _lines_of(text: str) -> Iterator[str]:
    return (line.rstrip(" \n") + "\n" for line in io.StringIO(text, newline=None))


def _sheets(data: bytes) -> list[Iterator[Line]]:
    if "xl/workbook.xml" not in open_zip(data).namelist():
        raise BadFile("This is not an Excel workbook. Save it as .xlsx or as CSV.")
    return [iter(lines) for lines in run_in_subprocess(sheets, data)]
