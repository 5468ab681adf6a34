import csv
import re
from collections.abc import Iterable

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

# A spreadsheet that splits on semicolons or tabs would start a new cell after one.
_FORMULA = re.compile(r"(^|[;\t\r\n])(?=[\s\"]*[-=+@－＝＋＠])")


def csv_response(name: str, rows: Iterable[Iterable[object]]) -> HttpResponse:
    """A download in which no text can run as a formula. Numbers stay numbers."""
    disposition = content_disposition_header(True, f"{slugify(name) or 'export'}.csv") or ""
    response = HttpResponse("\ufeff", "text/csv; charset=utf-8")  # or Excel guesses the encoding
    response["Content-Disposition"] = disposition
    csv.writer(response).writerows(
        [_FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell for cell in row]
        for row in rows
    )
    return response
