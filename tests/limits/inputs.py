"""Each function gives the product an input of some size, and lets its refusal be raised."""

import io
import json
import sys
import zipfile
from functools import cache
from unittest.mock import patch

from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management.base import OutputWrapper
from openpyxl import Workbook
from PIL import Image

from axiom.api.parsers import ShallowJSONParser
from axiom.courses.rosters.forms import RosterForm
from axiom.courses.rosters.reading import read_roster
from axiom.lib import workbook
from axiom.llm.http_client import limited_client
from axiom.site.management.json_lines import answer_each
from knowledge.bank import pictures, variants
from knowledge.bank.importing import files
from knowledge.bank.importing.items import Skipped
from knowledge.documents.reading.extracting import extract
from solver import Mark, engine
from tests.local_server import LocalServer
from tutoring.chat.answering import photos

MOODLE = (
    '<quiz><question type="numerical"><questiontext><text>{}</text></questiontext>'
    '<answer fraction="100"><text>2</text></answer></question>{}</quiz>'
)
LAUGHS = '<!DOCTYPE a [<!ENTITY a0 "ha">{}]>'.format(
    "".join(f'<!ENTITY a{n + 1} "{f"&a{n};" * 10}">' for n in range(9))
)


class Refused(Exception):
    """For what the product returns, and does not raise."""


def refuse(reason):
    if reason:
        raise Refused(reason)


solve = engine.draft


def fill(form, **fields):
    errors = form(fields).errors
    refuse(" ".join(message for name in fields for message in errors.get(name, [])))


def nested(levels):
    return '{"id":' + "[" * (levels - 1) + "]" * (levels - 1) + "}"


def api_body(text):
    ShallowJSONParser().parse(io.BytesIO(text.encode()))


def command_line(text):
    """The line after it must be answered, whatever becomes of this one."""
    mark, output = Mark(result="unsure", feedback=""), io.StringIO()
    with patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(f"{text}\n{{}}".encode()))):
        answer_each(OutputWrapper(output), lambda request: mark, lambda why, line: mark)
    first, second = map(json.loads, output.getvalue().splitlines())
    assert "error" not in second
    refuse(first.get("error"))


def bank(name, content, read=files.read_file):
    found = read(name, content.encode() if isinstance(content, str) else content)
    refuse(" ".join(each.why for each in found if isinstance(each, Skipped)))
    return found


def entry(**fields):
    bank("a.json", json.dumps({"problem": "Halve 4", "answer": "2"} | fields))


def zipped(members):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


@cache
def _empty_workbook():
    Workbook().save(file := io.BytesIO())
    archive = zipfile.ZipFile(file)
    return {name: archive.read(name) for name in archive.namelist()}


def row(number, **cells):
    texts = (f'<c r="{k}{number}" t="str"><v>{v}</v></c>' for k, v in cells.items())
    return f'<row r="{number}">{"".join(texts)}</row>'


def xlsx(rows, prologue="", padding=0):
    sheet = (
        f'{prologue}<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">'
        f"<sheetData>{row(1, A='problem', B='answer')}{rows}</sheetData></worksheet>"
    )
    return zipped(_empty_workbook() | {"xl/worksheets/sheet1.xml": sheet, "more": bytes(padding)})


def sheet_rows(count):
    workbook.sheets(xlsx("".join(row(n + 2, A=1) for n in range(count - 1))))


def sheet_characters(count):
    # Each cell counts one more than its text.
    workbook.sheets(xlsx(row(2, A="a" * (count - len("problem answer  ")))))


def roster_file(size):
    padded = b"name\nAda Byron\n".ljust(size, b" ")
    form = RosterForm({}, {"file": SimpleUploadedFile("a.csv", padded)})
    refuse(" ".join(form.errors.get("file", [])))


def roster(text):
    found = read_roster(text.encode())
    refuse("".join(person.fault for person in found.people))


def document(text, name="a.txt"):
    extract(name, text.encode() if isinstance(text, str) else text)


def photo(width=1, height=1, size=0):
    Image.new("1", (width, height)).save(file := io.BytesIO(), "PNG")
    photos.as_jpeg(SimpleUploadedFile("a.png", file.getvalue().ljust(size, b"\0")))


def picture(width=1, height=1, size=0):
    Image.new("1", (width, height)).save(file := io.BytesIO(), "PNG")
    pictures.as_webp(file.getvalue().ljust(size, b"\0"))


def sets_of_numbers(count):
    try:
        variants.read_values(["a = 1"] * count)
    except variants.BadTemplate as error:
        refuse(str(error))


def service_reply(size):
    with LocalServer(lambda request: (200, bytes(size))) as server:
        limited_client().get(server.url)
