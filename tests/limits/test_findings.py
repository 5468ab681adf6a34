"""What the fuzzers have found, and a short run of each."""

import io

import pytest
from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from axiom.lib.tables import BadFile, open_zip
from axiom.lib.workbook import sheets
from benchmarks import fuzz
from knowledge.bank.importing.items import InvalidItem
from knowledge.bank.importing.markup import plain_text
from knowledge.bank.templatetags.maths import MATHS
from solver import engine
from solver.errors import TooLarge, Unreadable, Unsolved
from solver.notation.parser import parse
from solver.notation.printer import latex
from tests.limits import inputs


@pytest.mark.parametrize("name", sorted(fuzz.targets().keys() - {"pumped"}))  # which is timed
def test_a_short_run_of_each_fuzzer_reads_something_and_finds_nothing(name):
    read, found = fuzz.findings(name, cases=20, seed=1)
    assert (read > 0, dict(found)) == (True, {})


def test_a_power_of_ten_before_a_letter_is_not_taken_for_a_subtraction():
    with pytest.raises(Unreadable, match=r"write \(1.5e-3\) for a power of ten"):
        parse("1.5e-3x")
    for typed, read in [("4e-2f", "4e - 2f"), ("1.5e - 3x", "1.5e - 3x")]:
        assert latex(parse(typed).node) == read


@pytest.mark.parametrize("typed", ["s q r t √y", "2 p h i", r"\phi \alpha \sqrt{x}"])
def test_letters_are_not_printed_as_a_word(typed):
    node = parse(typed).node
    assert parse(latex(node)).node == node


@pytest.mark.parametrize(
    "question",
    ["(x+y+z+w)^30", "(x+y+z+w)" * 12, "(sin(x)+y+z+sqrt(w))^30", "(x^2+x+1)^40"],
    ids=["power", "product", "functions", "one letter"],
)
def test_multiplying_out_is_counted_before_it_is_written(question):
    with pytest.raises(TooLarge, match="4,000 products"):
        engine.draft(f"expand {question}")


def test_multiplying_out_within_the_limit_is_answered():
    assert engine.draft("expand (x^2+x+1)^8").answer.latex.startswith("x^{16} + 8x^{15}")


def test_a_curve_with_a_root_of_high_order_is_not_solved_for_its_other_letter():
    with pytest.raises(Unsolved, match="which region"):
        engine.draft("area between y = x^1e-99 and y = 9x")


def test_solutions_are_listed_for_a_hundred_periods():
    assert engine.draft("solve cos x = 1 for 0° < x < 36000°").answer.latex.count("circ") == 99
    with pytest.raises(TooLarge, match="limit is 100"):
        engine.draft("solve cos x = 1 for 0° < x < 36360°")


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("if x<y and y>2", "if x<y and y>2"),
        ("<p>0<t<5, a<b</p>", "0<t<5, a<b"),
        ('<P ALIGN=left><b>a</b><i class="v">b</i></P><p >c<br/>d</p>', "ab\nc\nd"),
        ('10<span style="vertical-align:super">3</span>', "10³"),
    ],
)
def test_a_quizs_html_keeps_its_maths(html, text):
    assert plain_text(html) == text


def test_html_that_the_parser_rejects_costs_one_question():
    with pytest.raises(InvalidItem, match="damaged"):
        plain_text("<![ 7")


def test_a_cell_is_read_as_excel_shows_it():
    raised = CellRichText("10", TextBlock(InlineFont(vertAlign="superscript"), "-3 "), "m")
    cases = [
        (raised, "General", "10^{-3} m"),
        (25, '0"%"', "25%"),
        (9.8, '0.00 "m/s"', "9.80 m/s"),
        (2.345, "0.00", "2.35"),
        ("one_x000D_\ntwo", "General", "one\ntwo"),
    ]
    book = Workbook()
    for column, (value, number_format, _) in enumerate(cases, 1):
        book.active.cell(1, column, value).number_format = number_format
    book.save(file := io.BytesIO())
    (((_, cells, _),),) = sheets(file.getvalue())
    assert cells == [shown for _, _, shown in cases]


def test_a_zip_of_a_version_that_does_not_exist_is_damaged():
    data = bytearray(inputs.zipped({"a.xml": "<quiz/>"}))
    data[data.index(b"PK\x01\x02") + 6] = 255
    with pytest.raises(BadFile, match="damaged"):
        open_zip(bytes(data))


def test_the_search_for_the_end_of_a_formula_stops_at_the_next():
    found = MATHS.finditer(r"\( \(x\) \[ \[a \\[2mm] b\]")
    assert [match[match.lastindex] for match in found] == ["x", r"a \\[2mm] b"]
