from ctypes import c_uint8, c_ushort
from io import BytesIO
from pathlib import Path

import matplotlib
import pypdfium2
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pypdfium2 import raw

from knowledge.documents.reading.chunks import OVERLAP, SIZE, chunks
from knowledge.documents.reading.pdf import read
from tests.documents.pdfs import bar, pdf, text

ACUTE, CEDILLA = r"\302", r"\313"  # in the standard encoding of fonts


@pytest.mark.parametrize(
    ("drawn", "expected"),
    [
        (text("x", 72) + text("2", 79.2, 705, 8) + text("+ 1", 90), "x^2 + 1"),
        (text("10", 72) + text("-19", 86.4, 705, 8), "10^(-19)"),
        (text("H", 72) + text("2", 79.2, 698, 8) + text("O", 84), "H_2 O"),
        (
            text("y =", 72) + text("x+1", 100, 708) + bar(100, 121.6, 703) + text("2", 107, 692),
            "y = (x+1)/2",
        ),
        (text("e", 72) + text("x", 79.2, 704, 8) + text("2", 84, 709, 6), "e^(x^2)"),
        (text("a", 72) + text("n", 79.2, 697, 8) + text("k", 84, 694, 6), "a_(n_k)"),
        (text("20", 72) + text("o", 86.4, 705, 8) + text("C", 91.2), "20°C"),
        (text("caf", 72) + text(ACUTE, 93.6) + text("e au", 93.6), "café au"),
        (text("an", 72) + text(ACUTE, 93.6, 703) + text("Ecole", 93.6), "an École"),
        (text("garc", 72) + text(CEDILLA, 93.6) + text("on", 100.8), "garçon"),
        (text(f"it{ACUTE}s"), "it´s"),
        (bar(100.8, 136.8, 710) + text("degrees, to"), "degrees, to"),
        (bar(93.6, 122.4, 710) + text("degrees, to"), "degrees, to"),
        (text("One", 72) + bar(72, 93.6, 698) + text("Two", 72, 686), "One\nTwo"),
        (
            text("Left top") + text("left end", 72, 686) + text("Right top", 320),
            "Left top\nleft end\nRight top",
        ),
    ],
)
def test_a_page_keeps_its_maths_and_its_order(drawn, expected):
    assert read(pdf(drawn)) == [expected]


def test_a_large_root_of_texs_is_still_a_root():
    # Its font draws the sign where others have a p, and hangs it from the bar.
    font = Path(matplotlib.get_data_path(), "fonts/ttf/cmex10.ttf")
    document = pypdfium2.PdfDocument(pdf(bar(84, 105.6, 712) + text("x+1", 84)))
    page, data = document[0], font.read_bytes()
    buffer = (c_uint8 * len(data)).from_buffer_copy(data)
    loaded = raw.FPDFText_LoadFont(document, buffer, len(data), raw.FPDF_FONT_TRUETYPE, False)
    sign = raw.FPDFPageObj_CreateTextObj(document, loaded, 12)
    raw.FPDFText_SetText(sign, (c_ushort * 2)(ord("p"), 0))
    raw.FPDFPageObj_Transform(sign, 1, 0, 0, 1, 72, 712)
    raw.FPDFPage_InsertObjectAtIndex(page, sign, 0)
    page.gen_content()
    document.save(file := BytesIO())
    assert read(file.getvalue()) == ["√(x+1)"]


def test_passages_are_whole_sentences_and_overlap():
    page = " ".join(f"Sentence number {number} weighs 2.5 kg." for number in range(60))
    (_, first), (position, second), *_ = chunks(page)
    assert SIZE - 40 < len(first) <= SIZE
    assert OVERLAP - 40 < len(first) - position <= OVERLAP
    assert first.endswith("kg.")
    assert second.startswith("Sentence")


@given(st.lists(st.sampled_from(["word ", "End. ", "\n\n", "x" * 900, "long " * 120]), max_size=30))
def test_no_text_is_lost_and_no_passage_is_too_long(pieces):
    page, covered = "".join(pieces), set()
    for position, passage in chunks(page):
        assert page.startswith(passage, position)
        assert 0 < len(passage) <= SIZE
        covered.update(range(position, position + len(passage)))
    assert all(index in covered for index, letter in enumerate(page) if not letter.isspace())
