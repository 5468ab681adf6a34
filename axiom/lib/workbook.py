"""Reads the cells of an Excel workbook as Excel shows them.

This uses openpyxl's private sheet parser, so its minor version is pinned. Its read-only mode cannot
tell which rows are hidden, and reads an inline 10³ as 103. Its full mode makes every empty cell, so
one formatted cell in a sheet's last row takes more memory than a reader may have.
"""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal, localcontext
from typing import Any

from axiom.lib.subprocesses import BadFile

MAX_COLUMNS = 1000
MAX_ROWS = 200_000  # that are not empty, over all sheets
MAX_CHARACTERS = 50_000_000  # cells can share one text, so the file's size does not bound this
ZIP_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
# What openpyxl lets through. SyntaxError is the base of both XML parsers' errors.
_DAMAGE = (*ZIP_DAMAGE, ArithmeticError, AttributeError, LookupError, SyntaxError, TypeError)
_FIXED_DECIMALS = re.compile(r"[#,]*0\.(0+)")
_LITERAL = re.compile(r'"([^"]*)"|\\(.)')
_SUFFIXED = re.compile(r'([#,0.]+|General)((?: |"[^"]*"|\\.)+)')
_SCRIPTS = {"superscript": "^", "subscript": "_"}


@dataclass(frozen=True)
class InvalidCell:
    """A cell that no longer holds what was typed into it."""

    why: str


Line = tuple[
    str, Sequence[str | InvalidCell], bool
]  # its place, its cells, and whether it is hidden


def too_wide(where: str) -> BadFile:
    return BadFile(f"There is text past the limit of {MAX_COLUMNS:,} columns at {where}.")


def sheets(data: bytes) -> list[list[Line]]:
    """The filled rows of each sheet that is not hidden. Call it with `run_in_subprocess`."""
    # Imported late, because only the process that reads the file needs it.
    from openpyxl.reader.excel import ExcelReader

    try:
        reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, rich_text=True)
        reader.read()
        paths = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
    except _DAMAGE:
        raise BadFile("The workbook is damaged. Open it and save it again.") from None
    found: list[list[Line]] = []
    rows = characters = 0
    for sheet in (each for each in reader.wb.worksheets if each.sheet_state == "visible"):
        found.append([])
        for line in _lines(reader, sheet, paths):
            rows += 1
            characters += sum(len(cell) + 1 if isinstance(cell, str) else 1 for cell in line[1])
            if rows > MAX_ROWS or characters > MAX_CHARACTERS:
                raise BadFile(
                    f"The workbook is over the limit of {MAX_ROWS:,} rows "
                    f"and {MAX_CHARACTERS:,} characters. Split it."
                )
            found[-1].append(line)
    return found


def _lines(reader: Any, sheet: Any, paths: dict[str, str]) -> Iterator[Line]:
    from openpyxl.cell.read_only import ReadOnlyCell
    from openpyxl.worksheet._reader import WorkSheetParser

    try:
        source = reader.archive.open(paths[sheet.title])
        parser: Any = WorkSheetParser(source, reader.shared_strings, data_only=True, rich_text=True)
        for number, cells in parser.parse():
            where = f"sheet {sheet.title}, row {number}"
            is_hidden = parser.row_dimensions.pop(str(number), {}).get("hidden") in ("1", "true")
            shown = ((cell["column"], _shown(ReadOnlyCell(sheet, **cell))) for cell in cells)
            if filled := {column: text for column, text in shown if text}:
                if max(filled) > MAX_COLUMNS:
                    raise too_wide(where)
                yield where, [filled.get(n, "") for n in range(1, max(filled) + 1)], is_hidden
    except _DAMAGE:
        raise BadFile(f"Sheet {sheet.title} is damaged. Open it and save it again.") from None


def _shown(cell: Any) -> str | InvalidCell:
    value = cell.value
    if cell.data_type == "e":
        return InvalidCell(f"is the error {value}.")
    if value is not None and cell.is_date:
        return InvalidCell(
            "is a date or a time, as Excel makes of 3/4. Format it as text, and retype."
        )
    if isinstance(value, int | float) and not isinstance(value, bool):
        # Excel's own precision, which hides a float's last digits.
        return _number(Decimal(f"{value:.15g}"), cell.number_format)
    runs = value if isinstance(value, list) else [] if value is None else [value]
    return "".join(map(_run, runs)).replace("_x000D_", "").strip()


def _run(run: Any) -> str:
    """A part of a cell's text. Were its font ignored, 10³ would be 103."""
    sign, text = _SCRIPTS.get(getattr(getattr(run, "font", None), "vertAlign", "")), str(run)
    if not (sign and text.strip()):
        return text
    return text.replace(text.strip(), f"{sign}{{{text.strip()}}}")


def _number(number: Decimal, form: str) -> str | InvalidCell:
    if suffixed := _SUFFIXED.fullmatch(form):  # such as 0.0 "m/s"
        suffix = _LITERAL.sub(r"\1\2", suffixed[2])
        return f"{_number(number, suffixed[1])}{suffix}".strip()
    form = _LITERAL.sub("", form)
    if "%" in form:
        return f"{(number * 100).normalize():f}%"
    if "?/" in form and number != number.to_integral_value():
        return InvalidCell("is a decimal shown as a fraction. Format it as text, and retype.")
    if decimals := _FIXED_DECIMALS.fullmatch(form):
        with localcontext(rounding=ROUND_HALF_UP):
            return f"{number:.{len(decimals[1])}f}"
    return f"{number:f}"
