import io
from datetime import date

import pytest
from openpyxl import Workbook

from axiom.lib.tables import BadFile, Columns, read_table

PEOPLE = Columns({"name": ["name", "full name"], "mark": ["mark"]}, required=["name", "mark"])


def cells(data):
    return [row.fault or tuple(row.cells.values()) for row in read_table(data, PEOPLE)]


def workbook(*rows, formats=(), hidden=()):
    book = Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("Marks")
    for row in rows:
        sheet.append(row)
    for place, number_format in dict(formats).items():
        sheet[place].number_format = number_format
    for number in hidden:
        sheet.row_dimensions[number].hidden = True
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        'name,mark\n"Zoë, A",7\nB,8'.encode(),
        "\ufeffNAME;Mark\r\nZoë, A;7\r\n;\r\n\r\nB;8\r\n".encode(),
        'sep=,\rYear 9\r\r Full_Name , mark,\r "Zoë, A", 7,\rB,8,\r'.encode("cp1252"),
        "room\tmark\tname\n1\t7\tZoë, A\nroom\tmark\tname\n2\t8\tB\n".encode("utf-16"),
        workbook(["Year 9"], [], [None, "Name", "Mark"], [None, "Zoë, A", 7], [], [1, "B", 8.0]),
    ],
    ids=["clean", "semicolons", "titled", "utf-16", "excel"],
)
def test_a_file_as_people_save_it_reads_as_a_clean_one(data):
    assert cells(data) == [("Zoë, A", "7"), ("B", "8")]


def test_a_row_is_named_by_the_line_that_it_starts_on():
    rows = read_table(b'title\nname,mark\n"two\nlines",1\nB,2', PEOPLE)
    assert [row.where for row in rows] == ["line 3", "line 5"]


def test_a_number_is_read_as_excel_shows_it():
    rows = [["name", "mark"], ["A", 0.25], ["B", 2.5], ["C", 0.1 + 0.2], ["D", 0.00001]]
    found = cells(workbook(*rows, formats={"B2": "0%", "B3": "0.00"}))
    assert [mark for _, mark in found] == ["25%", "2.50", "0.3", "0.00001"]


def test_a_row_that_cannot_be_trusted_says_why():
    as_date, error = cells(workbook(["name", "mark"], ["A", date(2026, 4, 3)], ["B", "#DIV/0!"]))
    assert "mark is a date" in as_date
    assert "#DIV/0!" in error
    assert "more cells than the header" in cells(b"name,mark\nA,1,200")[0]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"A,7\nB,8", "no header row"),
        (b"name,Full name,mark\nA,B,7", "could each be the name"),
        (b'name,mark\nA,7\n"B,8\nC,9', "quotation marks from line 3"),
        (workbook(["name", "mark"])[:500], "damaged"),
        (b"\xd0\xcf\x11\xe0", "Save it as .xlsx"),
    ],
    ids=["no header", "two names", "open quote", "cut short", "xls"],
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(data, cause):
    with pytest.raises(BadFile, match=cause):
        cells(data)


def test_a_row_that_a_filter_hides_is_reported():
    data = workbook(["name", "mark"], ["A", 1], [], [], ["B", 2], ["C", 3], hidden=[3, 5])
    first, hidden, last = cells(data)
    assert (first, last) == (("A", "1"), ("C", "3"))
    assert "is hidden" in hidden


def test_the_columns_that_are_not_read_are_named():
    (row,) = read_table(b"Form,name,,mark,Notes\n9B,A,,1,", PEOPLE)
    assert row.ignored == ("Form", "Notes")


@pytest.mark.parametrize("number_format", ["d-mmm", "h:mm", "[h]:mm"])
def test_a_date_format_spoils_a_number_but_not_text_or_an_empty_cell(number_format):
    formats = dict.fromkeys(["B2", "B3", "B4"], number_format)
    rows = [["name", "mark"], ["A", 0.75], ["B", "3/4"], ["C"]]
    as_date, *others = cells(workbook(*rows, formats=formats))
    assert "mark is a date" in as_date
    assert others == [("B", "3/4"), ("C", "")]


def test_a_formatted_cell_in_the_last_row_changes_nothing():
    data = workbook(["name", "mark"], ["A", 1], formats={"H1048576": "0.0"})
    assert cells(data) == [("A", "1")]
