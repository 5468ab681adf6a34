"""Writes entries to a file that imports again."""

import base64
import io
import json
from collections.abc import Iterator

from django.db.models import QuerySet

from knowledge.bank import pictures, variants, writing
from knowledge.bank.models import Exercise, Picture

_CELL_CHARACTERS = 32_767
_HEADINGS = ["id", "problem", "solution", "answer", "concepts", "accepted", "sets of numbers"]


class TooLongForExcel(Exception):
    pass


def to_json_lines(entries: QuerySet[Exercise]) -> bytes:
    rows = map(_with_pictures, _rows(entries))
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows).encode()


def _with_pictures(row: dict[str, str]) -> dict[str, object]:
    shown = Picture.objects.filter(name__in=pictures.named_in(*row.values()))
    encoded = {each.name: base64.b64encode(each.content).decode() for each in shown}
    return {**row, "pictures": encoded} if encoded else {**row}


def to_excel(entries: QuerySet[Exercise]) -> bytes:
    """Not CSV, where nothing can stop a spreadsheet from running "=…" or making a date of 3/4."""
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, Cell, WriteOnlyCell

    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("Bank")
    for column in "BC":
        sheet.column_dimensions[column].width = 60

    def as_text(text: str) -> Cell:
        if len(text) > _CELL_CHARACTERS:
            raise TooLongForExcel("A solution is too long for a cell. Export as JSON Lines.")
        cell = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub(" ", text))
        cell.data_type, cell.number_format, cell.quotePrefix = "s", "@", True
        return cell

    sheet.append(_HEADINGS)
    for row in _rows(entries):
        sheet.append([as_text(row[name]) for name in _HEADINGS])
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def _rows(entries: QuerySet[Exercise]) -> Iterator[dict[str, str]]:
    for entry in entries.select_related("solution").iterator(chunk_size=1000):
        assert entry.solution
        draft = entry.solution.content.draft
        yield {
            "id": entry.ref,
            "problem": entry.text,
            "solution": "\n".join(writing.step_lines(draft)),
            "answer": writing.answer_line(draft.answer),
            "concepts": ", ".join(draft.concepts),
            "accepted": "\n".join(draft.accepted),
            "sets of numbers": "\n".join(variants.value_lines(entry.solution.content.numbers)),
        }
