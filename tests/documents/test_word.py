from pathlib import Path

import pytest

from axiom.lib.subprocesses import BadFile
from knowledge.documents.reading.extracting import extract
from knowledge.documents.reading.word import read
from tests.documents import word_files as word
from tests.documents.word_files import built, docx, equation, paragraph, run

FILES = Path(__file__).parent / "files"


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("doc-blank-makes-root.pdf", "The area of the field is"),
        ("doc-nested-exponent.pdf", "3^(log_3 20) exactly"),
        ("doc-degree-ring.pdf", "35° in radians"),
        ("doc-worksheet.docx", "Solve x^2 = 36."),
    ],
)
def test_an_upload_is_found_as_it_was_written_and_comes_back_whole(north, name, expected):
    content = (FILES / name).read_bytes()
    document = north.teacher.upload(name, content)
    assert expected in north.student.post("documents:ask", "maths", query=expected).text
    file = north.student.get("documents:file", document.pk)
    assert (file.filename, file.getvalue()) == (name, content)


@pytest.mark.parametrize(
    ("pieces", "expected"),
    [
        ([equation(built("f", num="x+1", den="2"), "=4 ")], r"$\frac{x + 1}{2} = 4$"),
        ([equation(built("rad", deg="3", e=built("sSup", e="x", sup="2")))], r"$\sqrt[3]{x^{2}}$"),
        ([equation("35°")], r"$35^{\circ}$"),
        (["10", run("-19", "super"), " H", run("2", "sub"), "O"], "10^(-19) H_2 O"),
        (["35", run("o", "super"), " on the 4", run("th", "super")], "35° on the 4th"),
        (["2", '<w:r><w:sym w:font="Symbol" w:char="F070"/></w:r>'], "2π"),
        ([word.tracked("del", "8"), word.tracked("ins", "7")], "7"),
        (["One", word.text_box(paragraph("Boxed"))], "One\n\nBoxed"),
        (["a", word.TAB, "b ", word.PICTURE, word.OLD_EQUATION], "a\tb [picture][unread equation]"),
    ],
)
def test_a_paragraph_keeps_its_maths(pieces, expected):
    assert read(docx(paragraph(*pieces))) == expected


def test_words_own_numbering_goes_on_after_an_interruption():
    levels = {"One": 0, "Part": 1, "Subpart": 2, "Aside": None, "Two": 0}
    text = read(docx(*(paragraph(words, level=level) for words, level in levels.items())))
    assert text.split("\n\n") == ["1. One", "(a) Part", "(i) Subpart", "Aside", "2. Two"]


def test_equations_that_cannot_be_read_are_counted(north):
    north.teacher.upload("notes.docx", docx(paragraph("Solve ", word.OLD_EQUATION)))
    assert "It has 1, each" in north.teacher.get("documents:library", "maths").text


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (docx(paragraph("Cut short"))[:200], "damaged"),
        (docx("<w:p>"), "damaged"),
        (docx(paragraph(word.PICTURE)), "no text"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "password"),
    ],
    ids=["cut", "bad XML", "scan", "encrypted"],
)
def test_a_bad_word_file_names_the_cause(content, cause):
    with pytest.raises(BadFile, match=cause):
        extract("a.docx", content)
