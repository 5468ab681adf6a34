# ruff: noqa: E501
import pytest

from axiom.lib.subprocesses import BadFile
from knowledge.documents.reading import pdf as pdf_reader
from knowledge.documents.reading import word as word_reader
from tests.documents import word_files as word
from tests.documents.pdfs import bar, pdf, text
from tutoring.assignments.worksheets.splitting import split


def rows(*pages):
    """Each as its label, its question on one line, and its answer."""
    return [f"{r.label}|{' '.join(r.text.split())}|{r.answer}" for r in split(pages).rows]


@pytest.mark.parametrize(
    "sheet",
    [
        "1. Solve 2x = 8\n2. Solve 3x = 9\nAnswers\n1. 4\n2. 3",
        "Name: ____ Date: ____\r\n\r\n1) Solve 2x = 8\r\n\r\n2) Solve 3x = 9\r\nANSWER KEY:\r\n1) 4 2) 3",
        "Q1 Solve 2x = 8 [2 marks]\nx = .......\nQ2: Solve 3x = 9\nAnswer ........\nKey\nQ1 4\nQ2 3",
        "Question 1\nSolve 2x = 8\nAnswer: 4\nQuestion 2\nSolve 3x = 9 (Ans: 3)",
        "(1) Solve 2x = 8\t(2) Solve 3x = 9\nAnswers: 1. 4, 2. 3",
        "1\tSolve 2x = 8\n2 Solve 3x = 9\nMark scheme\nQuestion\tAnswer\n1\t4\n2\t3",
        "# Week 1\n**1.** Solve 2x = 8\n**2.**\xa0Solve 3x = 9\n## Week 1 - Answers\n1. 4.\n2. 3.",
        "1: Solve 2x = 8\n(Total for Question 1 is 2 marks)\nExtension\n2 - Solve 3x = 9\nKey\n1. 4\n2 3",
        "1. Solve 2x = 8\n2. Solve 3x = 9\nANSWERS (teacher copy)\n1. Solve 2x = 8\n4\n2. Solve 3x = 9\t3",
        "Solve\n1. 2x = 8\n2. 3x = 9\nSolutions\n2. 3\n1. 4",
    ],
)
def test_a_sheet_gives_the_same_however_it_is_laid_out(sheet):
    assert rows(sheet) == ["1|Solve 2x = 8|4", "2|Solve 3x = 9|3"]


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        (
            "1. Let x = 2.\n(a) Find 3x.\n(b) Work out\n(i) x^2\n(ii) x^3\nAnswers\n1a) 6\n1(b)(i) 4\n(ii) 8",
            ["1(a)|Let x = 2. Find 3x.|6", "1(b)(i)|Let x = 2. Work out x^2|4", "1(b)(ii)|Let x = 2. Work out x^3|8"],
        ),
        (
            "1. Expand: a) 2(x + 1) b) 3(a + b) c) 4(x - 1)",
            ["1(a)|Expand: 2(x + 1)|", "1(b)|Expand: 3(a + b)|", "1(c)|Expand: 4(x - 1)|"],
        ),
        (
            "Solve each equation.\n1. 2x = 8\t3. 4x = 8\n2. 3x = 9\nFactorise.\n4. x^2 - 1\n5. What is 2 + 2?",
            ["1|Solve each equation. 2x = 8|", "2|Solve each equation. 3x = 9|", "3|Solve each equation. 4x = 8|", "4|Factorise. x^2 - 1|", "5|What is 2 + 2?|"],
        ),
        (
            "1. A car goes 100 m in 20 s.\nFind its speed.\nQuestions 2 and 3 are about a box.\nIts mass is 4 kg.\n2. Find its weight.\n3. Find half its mass.\n4. Find 1 + 1.",
            ["1|A car goes 100 m in 20 s. Find its speed.|", "2|Its mass is 4 kg. Find its weight.|", "3|Its mass is 4 kg. Find half its mass.|", "4|Find 1 + 1.|"],
        ),
        (
            "Section A\n1. Find 1 + 1\nSection B\n1. Find 2 + 2\nAnswers\nSection A\n1. 2\nSection B\n1. 4",
            ["1|Find 1 + 1|2", "1|Find 2 + 2|4"],
        ),
        (
            "1. Which is prime?\nA. 21\nB. 23\n2. Which is even?\na) 3\nb) 4\nAnswers\n1. B\n2. b",
            ["1|Which is prime? A) 21 B) 23|23", "2|Which is even? A) 3 B) 4|4"],
        ),
        (
            "1. Two whole numbers differ by 2, and when they are added they come to\n12. Find them.\n2. Round\n2.5 to a whole number.",
            ["1|Two whole numbers differ by 2, and when they are added they come to 12. Find them.|", "2|Round 2.5 to a whole number.|"],
        ),
        (
            "1) Reflect (1, 2) in y = x.\n2) Find the work.\nSolution:\n(75)(2) = F d = 150 J",
            ["1|Reflect (1, 2) in y = x.|", "2|Find the work.|150 J"],
        ),
        (
            "Question 1\nLet x = 2.\n1.1 Find 3x. (2)\n1.2 Find 4x. (3)\nAnswers\n1.1 6\n1b 8",
            ["1(a)|Let x = 2. Find 3x.|6", "1(b)|Let x = 2. Find 4x.|8"],
        ),
        (
            "Give each formula.\n1) sodium oxide\nSimplify. Use no brackets.\n2) 2(x + 1)",
            ["1|Give each formula. sodium oxide|", "2|Simplify. Use no brackets. 2(x + 1)|"],
        ),
        ("1. x^2 = 4\nFind x.\n2. 3 + 4 =", ["1|x^2 = 4 Find x.|", "2|3 + 4 =|"]),
        ("1. Solve x^2 = 4\nAnswers\n1. x = 2 or x = -2", ["1|Solve x^2 = 4|x = 2 or x = -2"]),
    ],
)  # fmt: skip
def test_parts_stems_and_keys_go_with_their_questions(sheet, expected):
    assert rows(sheet) == expected


def test_running_headers_and_page_numbers_are_no_part_of_a_question():
    pages = ["Year 9 maths\n1. Find half\n1", "Year 9 maths\nof 8.\n2. Find 1 + 1.\nPage 2 of 2"]
    assert rows(*pages) == ["1|Find half of 8.|", "2|Find 1 + 1.|"]


def test_what_fits_nowhere_is_listed_with_its_place():
    sheet = split(["Week 1\nNo calculators.\n1. 1 + 1\n3. 2 + 2", "", "Answers\n1. 2\n9. 77"])
    assert sheet.title == "Week 1"
    places = ["Before question 1", "Page 2", "Between questions 1 and 3", "Answer 9 in the key"]
    assert [loss.where for loss in sheet.losses] == places


def test_a_key_that_could_be_for_either_section_is_given_to_neither():
    sheet = split(["1. Find 1 + 1\n1. Find 2 + 2\nAnswers\n1. 4"])
    assert [row.answer for row in sheet.rows] == ["", ""]
    assert "4" in sheet.losses[0].why


def test_a_pdfs_figure_is_noted_on_its_own_question_and_a_blank_is_kept():
    triangle, box = "100 600 m 200 600 l 150 660 l s\n", "72 450 300 60 re S\n"
    first, second = text("1. Find the angle."), text("2. 3 +", y=550)
    blank = bar(120, 150, 549) + text("= 7", 155, 550)
    sheet = split(pdf_reader.read(pdf(first + second + blank + triangle + box), marked=True))
    assert [(row.text, row.is_whole) for row in sheet.rows] == [
        ("Find the angle.", False),
        ("3 + ___ = 7", True),
    ]


def test_a_word_table_of_questions_is_read_cell_by_cell():
    cells = [word.paragraph(f"Find {number} + 1", level=0) for number in (1, 2, 3)]
    last = word.paragraph("Solve ", word.OLD_EQUATION, level=0)
    sheet = split([word_reader.read(word.docx(word.table(cells[:2], [cells[2], last])))])
    assert [(row.label, row.text) for row in sheet.rows[:3]] == [
        (str(number), f"Find {number} + 1") for number in (1, 2, 3)
    ]
    assert "old editor" in sheet.rows[3].cautions[0]


@pytest.mark.parametrize(
    ("sheet", "caution"),
    [
        ("1. Solve 2x=4\n2.3x+1=7", "may hold question 2"),
        ("1. What is 2 + 2?\nPens cost 40p.\n2. What do 3 cost?", "questions below"),
        ("1. Hence find x.", "earlier one"),
        ("1. Find x in the diagram.", "picture"),
        ("1. Find the area of the rectangle below.", "picture"),
        ("1. What fraction is shaded?", "picture"),
    ],
)
def test_a_question_that_may_not_stand_alone_says_so(sheet, caution):
    first, *_ = split([sheet]).rows
    assert caution in first.cautions[0]
    assert not first.is_whole


def test_a_key_without_numbers_is_listed_and_not_guessed_at():
    sheet = split(["1. Solve 2x = 4\n2. Solve 3x = 21\nAnswers\n2\n7"])
    assert [row.answer for row in sheet.rows] == ["", ""]
    assert "2 7" in sheet.losses[0].why


def test_a_character_that_cannot_be_read_is_pointed_out():
    (row,) = split(["1. Find 2 \x1b 3"]).rows
    assert (row.text, row.is_whole) == ("Find 2 \ufffd 3", False)


def test_text_without_questions_is_refused():
    with pytest.raises(BadFile, match="No numbered questions"):
        split(["Dear parents"])
